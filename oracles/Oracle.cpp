#include "oracles/Oracle.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/Legend.h"
#include "harness/Death.h"
#include "harness/UnsupportedReads.h"
#include "oracles/Pinning.h"
#include "oracles/Rule.h"
#include "oracles/general/Economy.h"
#include "oracles/known/Precedence.h"
#include "support/Assert.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

Subject::Subject(const Case &C, Session &S, const OracleSettings &Settings)
    : C(C), S(S), Settings(Settings), Hash(llvm::xxh3_64bits(C.Profile)) {
  for (const std::string &Module : C.Modules)
    Hash += llvm::xxh3_64bits(Module);
}

const ProfileView *Subject::profile() {
  if (C.Profile.empty())
    ProfileProblem = "there is no profile";
  if (!View && ProfileProblem.empty())
    if (Error Problem = viewProfile(C, S).moveInto(View))
      ProfileProblem = toString(std::move(Problem));
  return View ? &*View : nullptr;
}

void Verdict::report(Finding Found) {
  auto Earlier = llvm::find_if(Findings, [&](const Finding &Other) {
    return Other.Rule == Found.Rule && Other.Place == Found.Place;
  });
  if (Earlier == Findings.end())
    return Findings.push_back(std::move(Found));
  if (NewBugsFirst::prefers(Found, *Earlier))
    std::swap(*Earlier, Found);
  auto IsListed = [&](const Finding &Other) {
    return Other.Function == Found.Function && Other.Rule == Found.Rule &&
           Other.Place == Found.Place;
  };
  if (IsListed(*Earlier) || llvm::any_of(Alike, IsListed))
    return;
  // Each would hold a copy of the module.
  Found.Evidence = Witness();
  Alike.push_back(std::move(Found));
}

bool Verdict::hasReported(StringRef Rule) const {
  return llvm::any_of(Findings,
                      [&](const Finding &Found) { return Found.Rule == Rule; });
}

ArrayRef<const Oracle *> allOracles() {
  static const Oracle *const Oracles[] = {
#define MISCOUNT_ORACLE(Name) &Name(),
#include "oracles/Oracles.def"
  };
  return Oracles;
}

Expected<const Oracle *> findOracle(StringRef Name) {
  for (const Oracle *Candidate : allOracles())
    if (Candidate->Name == Name)
      return Candidate;
  return failure("unknown oracle '" + Name +
                 "'; 'miscount oracles' lists them");
}

std::vector<Finding> Evaluation::findings() const {
  std::vector<Finding> All;
  for (const auto &[Checker, Outcome] : Verdicts)
    llvm::append_range(All, Outcome.Findings);
  return All;
}

const Finding *Evaluation::find(StringRef Signature) const {
  for (const auto &[Checker, Outcome] : Verdicts)
    for (const Finding &Found : Outcome.Findings)
      if (Found.signature() == Signature)
        return &Found;
  return nullptr;
}

Expected<Evaluation> evaluate(const Case &C, Session &S,
                              const OracleSettings &Settings) {
  std::optional<Subject> Subj(std::in_place, C, S, Settings);
  generateCodeOnce(*Subj);
  const Run &Last = runTarget(C, S);
  Evaluation Result;
  for (const Oracle *Checker : allOracles()) {
    if (!llvm::is_contained(Checker->Targets, C.Kind) ||
        (!Settings.Only.empty() &&
         !llvm::is_contained(Settings.Only, Checker->Name)))
      continue;
    UnsupportedReads Unsupported;
    NewBugsFirst Precedence(Checker->Name, S.LLVM.Major);
    Verdict Outcome = Checker->Check(*Subj);
    confirmWithPins(*Checker, *Subj, Outcome);
    if (!Unsupported.reason().empty()) {
      Outcome = Verdict::notApplicable(Unsupported.reason());
      // The next oracle must not find what was derived from that module.
      Subj.emplace(C, S, Settings);
    }
    for (Finding &Found : Outcome.Findings) {
      MISCOUNT_ASSERT(findRule(Checker->Name, Found.Rule),
                      "a finding names a rule of its oracle");
      Found.Oracle = Checker->Name.str();
      std::vector<StringRef> Sources = {C.Profile};
      llvm::append_range(Sources, C.Modules);
      llvm::append_range(Sources, Found.Evidence.Run.Modules);
      Found.Message = withNamesForGuids(Found.Message, Sources);
    }
    for (Finding &Found : Outcome.Alike)
      Found.Oracle = Checker->Name.str();
    Result.Verdicts.emplace_back(Checker, std::move(Outcome));
  }
  if (!S.Trouble.empty())
    return failure(S.Trouble);
  // Rejecting a damaged profile is what is asked of a reader.
  if (Last.Seen.Ending == Observation::Rejected && Result.findings().empty() &&
      !definitionOf(C.Kind).takesOnlyProfile())
    return failure(describeDeath(Last.Seen).Message);
  return Result;
}

} // namespace miscount
