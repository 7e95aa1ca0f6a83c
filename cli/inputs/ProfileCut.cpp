#include "cli/inputs/ProfileCut.h"
#include "cli/inputs/UserCases.h"
#include "formats/ir/Suffixes.h"
#include "harness/Pipelines.h"
#include "harness/ProfileSteps.h"
#include "oracles/loader/Twins.h"
#include "oracles/loader/summary/Summary.h"

namespace miscount {

/// Every name under which the module of \p C may look for samples.
static llvm::StringSet<> namesIn(const Case &C, Session &S) {
  if (C.IsMIR) {
    llvm::StringSet<> Names;
    for (StringRef Line : llvm::split(C.Modules[0], '\n'))
      if (Line.consume_front("name:"))
        for (StringRef Cut : cutsOf(Line.trim(" \t'\"")))
          Names.insert(Cut);
    return Names;
  }
  Case Alone{C.Kind, C.Modules};
  Alone.Flags = C.Flags;
  return cutsOfNamesIn(runPreparation(Alone, S).module());
}

/// The first record always stays, so that the part is a profile of its kind.
static std::string cutText(StringRef Whole, const llvm::StringSet<> &Names) {
  std::string Part;
  bool IsKept = false;
  for (StringRef Line : llvm::split(Whole, '\n')) {
    if (Line.empty() || Line[0] == '#')
      continue;
    if (Line[0] != ' ')
      IsKept =
          Part.empty() ||
          llvm::any_of(parseContext(Line.rsplit(':').first.rsplit(':').first),
                       [&](const ContextFrame &Frame) {
                         return Names.contains(Frame.Function);
                       });
    if (IsKept)
      Part.append(Line.begin(), Line.end()) += '\n';
  }
  return Part;
}

/// Runs \p J outside any session, which would keep copies of \p Profile.
static Observation runBorrowing(Harness &LLVM, Job J, std::string &Profile) {
  J.Profile = std::move(Profile);
  Observation Observed = LLVM.run(J);
  Profile = std::move(J.Profile);
  return Observed;
}

/// Empty if the linked LLVM cannot read \p Whole.
static std::string cutBinary(std::string &Whole,
                             const llvm::StringSet<> &Names) {
  Job Cut{Job::ConvertProfile};
  Cut.Passes = CutStep;
  Cut.Modules.assign(Names.keys().begin(), Names.keys().end());
  Observation Observed = runBorrowing(*makeIsolatedHarness(), Cut, Whole);
  return Observed.finished() ? Observed.Output : "";
}

/// Fewer functions would have other thresholds, and so other calls inlined.
static void keepThresholds(const ir::Module &Loaded, FlagList &Flags) {
  std::optional<Summary> Whole = Summary::of(Loaded);
  for (auto [Heat, Cutoff] : {std::pair("hot", 990000u), {"cold", 999999u}}) {
    std::string Option = cat("profile-summary-", Heat, "-count");
    if (auto Given = Flags.value(cat("profile-summary-cutoff-", Heat)))
      Cutoff = leadingNumber(*Given);
    if (Whole && Whole->reaching(Cutoff) && !Flags.value(Option))
      Flags.set(cat("-", Option, "=", Whole->reaching(Cutoff)->MinCount));
  }
}

static std::set<std::string> differingFunctions(const ir::Module &A,
                                                const ir::Module &B) {
  std::set<std::string> Names;
  for (const ir::Function &F : A.Functions)
    if (const ir::Function *Other = B.function(F.Name);
        !F.isDeclaration() &&
        (!Other ||
         firstDisagreement(annotationsOf(A, F), annotationsOf(B, *Other),
                           [](const Annotation &X, const Annotation &Y) {
                             return meaningOf(X) == meaningOf(Y);
                           })))
      Names.insert(F.Name);
  return Names;
}

/// The run of the IR loader alone, in the first of \p Cases that has one.
static std::optional<Job> firstLoaderJob(ArrayRef<Case> Cases, Session &S) {
  for (const Case &C : Cases)
    if (!C.IsMIR && !splitPasses(C.Passes).Loading.empty()) {
      Job Alone = loaderJob(C, runPreparation(C, S).Seen.Output);
      Alone.Passes = "sample-profile";
      return Alone;
    }
  return std::nullopt;
}

std::optional<ProfileCut> cutProfile(Case Given, std::string &Whole,
                                     std::optional<Target> Wanted, Session &S) {
  llvm::StringSet<> Names = namesIn(Given, S);
  Given.Profile =
      isBinaryProfile(Whole) ? cutBinary(Whole, Names) : cutText(Whole, Names);
  Case OnlyProfile;
  OnlyProfile.Profile = Given.Profile;
  // Each error comes again with the whole, and then has the right line number.
  ProfileCut Cut;
  if (Given.Profile.empty() || Given.Profile.size() > Whole.size() / 2 ||
      errorToBool(validate(OnlyProfile, S)) ||
      errorToBool(casesForUserFile(Given, Wanted, S).moveInto(Cut.Cases)))
    return std::nullopt;

  std::optional<Job> Loader = firstLoaderJob(Cut.Cases, S);
  if (!Loader)
    return Cut;
  Observation OnWhole = runBorrowing(S.LLVM, *Loader, Whole);
  if (!OnWhole.finished())
    return std::nullopt;
  ir::Module Expected(OnWhole.Output);
  keepThresholds(Expected, Loader->Flags);
  for (Case &C : Cut.Cases)
    if (!C.Modules.empty())
      keepThresholds(Expected, C.Flags);
  const Run &OnPart = S.run(*Loader);
  if (!OnPart.finished())
    return std::nullopt;
  Cut.Differing = differingFunctions(Expected, OnPart.module());
  return Cut;
}

} // namespace miscount
