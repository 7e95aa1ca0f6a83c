#include "oracles/loader/LoaderReach.h"
#include "cases/TargetDefinition.h"
#include "harness/Pipelines.h"
#include "harness/profile/Decoding.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/instrumented/CounterReach.h"
#include "oracles/loader/stale/Anchors.h"
#include "llvm/Support/MD5.h"

namespace miscount {

namespace {

/// What a profile has of one function, over all its contexts.
struct Presence {
  bool HasSamples = false;
  std::set<uint64_t> Checksums;
};

/// What decides whether a loader annotates one defined function.
struct FunctionFacts {
  bool IsMatched = false, IsAnnotated = false, HasSamples = false;
  bool WantsProfile = true, HasDebugInfo = true;
  bool IsStale = false, HadCounts = false;
  std::string ProfileName;

  StringRef obstacle() const {
    return IsAnnotated     ? ""
           : !WantsProfile ? "it is not compiled with -fprofile-sample-use"
           : !HasDebugInfo ? "it has no debug info"
           : IsStale       ? "its probe checksum has changed since the training"
           : HadCounts     ? "it has its counts already"
                           : "the loader found no sample on its code";
  }
};

class ReachMeter {
public:
  ReachMeter(const Case &C, Session &S);

  void measureIRLoader(const std::string &Module);
  void measureMIRLoaders();
  LoaderReach result() const;

private:
  const Presence *match(StringRef Name, FunctionFacts &Facts) const;
  std::string cause() const;

  const Case &C;
  Session &S;
  std::optional<Profile> Counts;
  std::map<uint64_t, Presence> ByGuid;
  /// By module and symbol.
  std::map<std::pair<const void *, std::string>, FunctionFacts> Functions;
  bool HasIRLoader = false, HasFinished = true, LacksProbes = false;
};

} // namespace

static Expected<Profile> countsIn(const Case &C, Session &S) {
  std::optional<StringRef> Text = profileAsText(C, S);
  return Text ? Profile::parse(*Text) : failure("LLVM cannot write it as text");
}

std::string whyProfileIsUnread(const Case &C, Session &S) {
  if (C.Profile.empty())
    return "";
  std::string Why = toString(countsIn(C, S).takeError());
  if (Why.empty() || !S.run(decodingJob(C.Profile)).finished())
    return "";
  return cat(isBinaryProfile(C.Profile) ? "as text, " : "", Why);
}

ReachMeter::ReachMeter(const Case &C, Session &S)
    // Without the counts nothing is matched, and cause() says why.
    : C(C), S(S), Counts(llvm::expectedToOptional(countsIn(C, S))) {
  if (!Counts)
    return;
  bool IsHashed = encodingOf(C.Profile).MD5Names;
  Counts->forEach([&](const Samples &Context) {
    Presence *Leaf = nullptr;
    for (const ContextFrame &Frame : parseContext(Context.Name))
      Leaf = &ByGuid[IsHashed ? leadingNumber(Frame.Function)
                              : llvm::MD5Hash(Frame.Function)];
    Leaf->HasSamples |= Context.Total != 0;
    Leaf->Checksums.insert(Context.Checksum);
  });
}

const Presence *ReachMeter::match(StringRef Name, FunctionFacts &Facts) const {
  auto Found = ByGuid.find(llvm::MD5Hash(Name));
  if (Found == ByGuid.end())
    return nullptr;
  Facts.IsMatched = true;
  Facts.ProfileName = Name;
  Facts.HasSamples |= Found->second.HasSamples;
  return &Found->second;
}

static bool hasNewCounts(ArrayRef<Annotation> Before,
                         ArrayRef<Annotation> After) {
  // An accurate profile gives a zero to each function that it lacks.
  bool IsMarkedCold = After[0].Values == std::vector<uint64_t>{0};
  size_t First = IsMarkedCold;
  return !std::equal(Before.begin() + First, Before.end(),
                     After.begin() + First, After.end(),
                     [](const Annotation &Old, const Annotation &New) {
                       return Old.Values == New.Values;
                     });
}

void ReachMeter::measureIRLoader(const std::string &Module) {
  HasIRLoader = true;
  Case Single = C;
  Single.Modules = {Module};
  const Run &Prepared = runPreparation(Single, S);
  if (!Prepared.finished()) {
    HasFinished = false;
    return;
  }
  // Later passes make up weights of their own.
  Job Alone = loaderJob(Single, Prepared.Seen.Output);
  Alone.Passes = "sample-profile";
  const Run &Loaded = S.run(Alone);
  HasFinished &= Loaded.finished();

  const ir::Module &Before = Prepared.module(), &After = Loaded.module();
  bool ByProbe = Counts && Counts->isProbeBased();
  LacksProbes |= ByProbe && !Before.isProbed();
  std::map<uint64_t, ir::ProbeDescriptor> Probed = Before.probeDescriptors();
  for (const ir::Function &F : Before.Functions) {
    if (F.isDeclaration())
      continue;
    FunctionFacts &Facts = Functions[{&Module, F.Name}];
    std::string Name = profileNameOf(F);
    const Presence *Present = match(Name, Facts);
    Facts.IsStale =
        ByProbe && Present && isStale(Probed, Name, Present->Checksums);
    Facts.WantsProfile = F.hasAttribute("use-sample-profile");
    Facts.HasDebugInfo = F.Subprogram != ir::NoNode;
    Facts.HadCounts = Before.entryCount(F).has_value();
    if (const ir::Function *Result = After.function(F.Name))
      Facts.IsAnnotated =
          hasNewCounts(annotationsOf(Before, F), annotationsOf(After, *Result));
  }
}

void ReachMeter::measureMIRLoaders() {
  const Run &Compiled = runCodeGen(C, S);
  HasFinished &= Compiled.finished();
  const std::string &Module = C.Modules[0];
  auto Define = [&](const std::string &Symbol, bool HasDebugInfo) {
    FunctionFacts &Facts = Functions[{&Module, Symbol}];
    Facts.HasDebugInfo = HasDebugInfo;
    if (!match(withoutAddedSuffixes(Symbol), Facts))
      match(StringRef(Symbol).split('.').first, Facts);
  };
  if (C.IsMIR) {
    bool HasDebugInfo = StringRef(Module).contains("DISubprogram");
    for (StringRef Line : llvm::split(Module, '\n'))
      if (Line.consume_front("name:"))
        Define(Line.trim(" \t'\"").str(), HasDebugInfo);
  } else if (!HasIRLoader) {
    for (const ir::Function &F : runPreparation(C, S).module().Functions)
      if (!F.isDeclaration())
        Define(F.Name, F.Subprogram != ir::NoNode);
  }

  for (const MachineStep &Step : Compiled.Seen.MachineSteps)
    if (auto Found = Functions.find({&Module, Step.Function});
        Step.IsLoader && Found != Functions.end())
      for (auto [Before, After] : llvm::zip(Step.Before, Step.After))
        Found->second.IsAnnotated |=
            Before.Probabilities != After.Probabilities;
}

std::string ReachMeter::cause() const {
  if (!Counts)
    return "miscount cannot read the profile";
  if (Counts->Functions.empty())
    return "the profile has no function in it";
  if (!HasFinished)
    return "LLVM did not finish";

  std::vector<FunctionFacts> Left;
  llvm::append_range(Left, llvm::make_second_range(Functions));
  if (Left.empty())
    return "the module defines no function";
  // Each obstacle that stops all the functions that are left is a cause.
  std::vector<std::string> Causes;
  auto Require = [&](bool FunctionFacts::*Fact, bool Value, StringRef Cause) {
    auto Fails = [&](const FunctionFacts &Facts) {
      return Facts.*Fact != Value;
    };
    if (llvm::all_of(Left, Fails))
      Causes.push_back(Cause.str());
    else
      llvm::erase_if(Left, Fails);
  };
  Require(&FunctionFacts::IsMatched, true,
          "the profile has none of the module's functions, so it may be "
          "another program's");
  bool IsAnyMatched = Causes.empty();
  StringRef Which = IsAnyMatched ? "no profiled function" : "no function";
  Require(&FunctionFacts::WantsProfile, true,
          cat(Which, " has the attribute \"use-sample-profile\", which clang "
                     "adds under -fprofile-sample-use"));
  Require(&FunctionFacts::HasDebugInfo, true,
          cat(Which, " has debug info, which -gline-tables-only adds"));
  if (LacksProbes)
    Causes.emplace_back(
        "the profile has pseudo probes and the module has none");
  Require(&FunctionFacts::IsStale, false,
          "the profile is stale: its probe checksums are not the module's");
  if (IsAnyMatched)
    Require(&FunctionFacts::HasSamples, true,
            "the profile has no samples in the module's functions");
  if (Causes.empty())
    Require(&FunctionFacts::HadCounts, false,
            "the module has its counts already, and the loader changed none");
  if (!Causes.empty())
    return llvm::join(Causes, "; ");
  return HasIRLoader ? "no record of the profile falls on a line or probe of "
                       "its function, so the profile may be stale"
                     : "the MIR loaders changed no branch probability";
}

LoaderReach ReachMeter::result() const {
  LoaderReach Reach{/*HasLoader=*/true, unsigned(Functions.size())};
  bool IsAnyUsable = false;
  for (const auto &[Key, Facts] : Functions) {
    // Remapping and stale matching find samples under other names.
    Reach.Matched += Facts.IsMatched || Facts.IsAnnotated;
    Reach.Annotated += Facts.IsAnnotated;
    if (Facts.IsMatched)
      Reach.Functions.push_back(
          {Key.second, Facts.ProfileName, Facts.obstacle()});
    IsAnyUsable |= Facts.HasSamples && Facts.HasDebugInfo;
  }
  Reach.MustLeaveAlone = !HasIRLoader && HasFinished && IsAnyUsable &&
                         !effectiveEncoding(C).FlowSensitive;
  if (!Reach.Annotated && !Reach.MustLeaveAlone)
    Reach.Cause = cause();
  return Reach;
}

LoaderReach measureLoaderReach(const Case &C, Session &S) {
  if (!C.Counters.empty())
    return measureCounterReach(C, S);
  const TargetDefinition &Definition = definitionOf(C.Kind);
  bool HasIRLoader = !C.IsMIR && (Definition.linksModules() ||
                                  !splitPasses(C.Passes).Loading.empty());
  if (C.Profile.empty() || C.Modules.empty() ||
      !(HasIRLoader || Definition.runsMIRLoaders()))
    return {};
  ReachMeter Meter(C, S);
  if (HasIRLoader)
    for (const std::string &Module : C.Modules)
      Meter.measureIRLoader(Module);
  if (Definition.runsMIRLoaders())
    Meter.measureMIRLoaders();
  return Meter.result();
}

} // namespace miscount
