#include "verdicts/known/KnownShapes.h"
#include "cases/training/FlowGraph.h"
#include "formats/ir/Discriminator.h"
#include "oracles/Digraph.h"
#include "oracles/loader/stale/Anchors.h"
#include "verdicts/known/KernelShapes.h"
#include "verdicts/known/ProfileFileShapes.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/JSON.h"

namespace miscount {

bool hasInvokeLoop(const ir::Function &F) {
  for (const ir::Block &Start : F.Blocks) {
    if (Start.terminator().Opcode != "invoke")
      continue;
    const ir::Block *B = &Start;
    size_t Steps = 0;
    while ((B->Successors.size() == 1 || B->terminator().Opcode == "invoke") &&
           ++Steps <= F.Blocks.size())
      B = &F.Blocks[B->Successors[0]];
    if (Steps > F.Blocks.size())
      return true;
  }
  return false;
}

static bool probesInvokeLoop(const FailureScope &Scope) {
  return StringRef(Scope.job().Passes + ",").contains("pseudo-probe,") &&
         Scope.contains("invoke ") &&
         Scope.anyRelatedFunction(
             [](const ir::Module &, const ir::Function &F) {
               return hasInvokeLoop(F);
             });
}

bool callsOnlyByInvoke(const ir::Function &F) {
  if (F.Blocks.empty())
    return false;
  std::vector<bool> Reached = FlowGraph::of(F).reachable();
  bool Invokes = false;
  for (auto [B, IsReached] : llvm::zip(F.Blocks, Reached)) {
    if (!IsReached)
      continue;
    Invokes |= B.terminator().Opcode == "invoke";
    if (llvm::any_of(B.Instructions, [](const ir::Instruction &I) {
          return I.isCall() && I.Opcode != "invoke";
        }))
      return false;
  }
  return Invokes;
}

/// Whether the failing function has samples nested below an inlinee whose only
/// calls are invokes.
static bool isBelowOnlyInvokes(const FailureScope &Scope) {
  std::set<std::string> Invokers;
  Scope.anyRelatedFunction([&](const ir::Module &, const ir::Function &F) {
    if (callsOnlyByInvoke(F))
      Invokers.insert(profileNameOf(F));
    return false;
  });
  if (Scope.isWhole())
    return !Invokers.empty();
  bool Found = false;
  for (const auto &[Name, Root] : Scope.nestedCounts())
    forEachInlinee(Root, [&](const Samples &Nested) {
      if (Invokers.count(Nested.Name))
        forEachInlinee(Nested, [&](const Samples &S) {
          Found |= Scope.isFailing(S.Name);
        });
    });
  return Found;
}

/// Whether a function with debug info has inlined the blocks of one without.
static bool hasForeignUnplacedProbe(const FailureScope &Scope) {
  return Scope.anyRelatedFunction(
      [](const ir::Module &, const ir::Function &F) {
        for (const ir::Block &B : F.Blocks)
          for (const ir::Instruction &I : B.Instructions)
            if (auto Probe = I.blockProbe();
                Probe && I.Dbg == ir::NoNode && F.Subprogram != ir::NoNode &&
                Probe->Guid != guidOf(profileNameOf(F)))
              return true;
        return false;
      });
}

bool isRecursiveContext(StringRef Name) {
  std::set<std::pair<std::string, Site>> CallSites;
  std::vector<ContextFrame> Frames = parseContext(Name);
  return llvm::any_of(llvm::drop_end(Frames), [&](const ContextFrame &Frame) {
    return !CallSites.emplace(Frame.Function, Frame.CallSite).second;
  });
}

static std::string functionOf(const Samples &S) {
  return parseContext(S.Name).back().Function;
}

static bool hasRecursiveContext(const FailureScope &Scope) {
  const Job &J = Scope.job();
  return !J.Modules.empty() && StringRef(J.Profile).starts_with("[") &&
         llvm::any_of(Scope.counts().Functions, [&](const Samples &S) {
           return isRecursiveContext(S.Name) && Scope.isRelated(functionOf(S));
         });
}

template <unsigned Bits> static bool hasCountsFrom(const FailureScope &Scope) {
  return Scope.largestCount() >> Bits;
}

static bool hasMD5Names(const FailureScope &Scope) {
  const Job &J = Scope.job();
  return J.Encoding.MD5Names || encodingOf(J.Profile).MD5Names;
}

/// The names that have samples, and with \p WithTargets those that are called.
static std::set<std::string> profiledNames(const FailureScope &Scope,
                                           bool WithTargets) {
  std::set<std::string> Names;
  Scope.counts().forEach([&](const Samples &S) {
    Names.insert(functionOf(S));
    for (const auto &[At, Line] : S.Body)
      for (const auto &[Callee, Count] : Line.Targets)
        if (WithTargets)
          Names.insert(Callee);
  });
  return Names;
}

static bool hashesUniqueNames(const FailureScope &Scope) {
  return hasMD5Names(Scope) &&
         llvm::any_of(profiledNames(Scope, true), [&](StringRef Name) {
           return Name.contains(".__uniq.") && Scope.isRelatedOrCalled(Name);
         });
}

/// Whether \p S, of a line profile, has a call where its function has none.
static bool hasMovedCall(const ir::Module &M, const Samples &S) {
  const ir::Function *F = M.function(functionOf(S));
  if (!F || F->isDeclaration())
    return false;
  Anchors InCode = anchorsInCode(M, *F, false).value_or(Anchors());
  return llvm::any_of(anchorsInProfile(&S), [&](const auto &Call) {
    return !InCode.count(Call.first);
  });
}

/// The related functions whose checksum or calls in the profile are not the
/// module's.
static std::set<std::string> staleFunctions(const FailureScope &Scope) {
  std::set<std::string> Stale;
  for (const ir::Module &M : Scope.modules()) {
    auto Descriptors = M.probeDescriptors();
    Scope.counts().forEach([&](const Samples &S) {
      std::string Name = functionOf(S);
      if (Scope.isRelated(Name) &&
          (S.Checksum ? isStale(Descriptors, Name, {S.Checksum})
                      : Scope.job().Flags.isOn("salvage-stale-profile") &&
                            hasMovedCall(M, S)))
        Stale.insert(Name);
    });
  }
  return Stale;
}

/// Whether some function calls one of \p New where its samples have \p Old
/// among their callees. LLVM learns a renaming there, and applies it
/// everywhere.
static bool someCallerPairs(const FailureScope &Scope, const std::string &Old,
                            const std::set<std::string> &New) {
  std::set<std::string> Callers;
  auto Visit = [&](const Samples &S) {
    if (llvm::is_contained(llvm::make_second_range(anchorsInProfile(&S)), Old))
      Callers.insert(S.Name);
  };
  for (const auto &[Name, Root] : Scope.nestedCounts()) {
    Visit(Root);
    forEachInlinee(Root, Visit);
  }
  for (const ir::Module &M : Scope.modules())
    for (const ir::Function &F : M.Functions)
      if (Callers.count(profileNameOf(F)))
        for (const ir::Block &B : F.Blocks)
          for (const ir::Instruction &I : B.Instructions)
            if (New.count(std::string(I.Callee)))
              return true;
  return false;
}

/// The loader looks for renamed functions if it is asked to, and from LLVM 21
/// in any probe profile. It pairs a name that the module lacks with a function
/// that the profile lacks.
static bool matchesRenamedFunctions(const FailureScope &Scope) {
  if (!Scope.job().Flags.isOn("salvage-unused-profile",
                              Scope.counts().isProbeBased()))
    return false;
  std::set<std::string> Unused = profiledNames(Scope, false), New;
  for (const ir::Module &M : Scope.modules())
    for (const ir::Function &F : M.Functions)
      if (!F.Blocks.empty() && !Unused.count(profileNameOf(F)))
        New.insert(F.Name);
  for (const ir::Module &M : Scope.modules())
    for (const ir::Function &F : M.Functions)
      Unused.erase(profileNameOf(F));
  auto IsNear = [&](StringRef Name) { return Scope.isRelatedOrCalled(Name); };
  bool NewIsNear = llvm::any_of(New, IsNear);
  return llvm::any_of(Unused, [&](const std::string &Old) {
    return IsNear(Old) && (NewIsNear || someCallerPairs(Scope, Old, New));
  });
}

/// Stale matching runs on every function of a line profile if it is asked for,
/// and by default on those of a probe profile whose checksum has changed.
static bool matchesStaleProfile(const FailureScope &Scope) {
  return matchesRenamedFunctions(Scope) ||
         (Scope.counts().isProbeBased()
              ? !staleFunctions(Scope).empty()
              : Scope.job().Flags.isOn("salvage-stale-profile"));
}

/// Whether merging may put a stale function's samples where none were: it has
/// no profile of its own, or is nested in another inlinee.
static bool hasStaleInlineeOnly(const FailureScope &Scope) {
  std::set<std::string> Stale = staleFunctions(Scope);
  bool IsDeep = false;
  for (const Samples &Root : Scope.counts().Functions)
    forEachInlinee(Root, [&](const Samples &Nested) {
      forEachInlinee(Nested,
                     [&](const Samples &S) { IsDeep |= Stale.count(S.Name); });
    });
  for (const Samples &S : Scope.counts().Functions)
    Stale.erase(S.Name);
  return IsDeep || !Stale.empty();
}

template <bool WithInlinees>
static bool hasStaleInlinee(const FailureScope &Scope) {
  std::set<std::string> Stale = staleFunctions(Scope);
  bool Found = false;
  for (const Samples &Root : Scope.counts().Functions)
    forEachInlinee(Root, [&](const Samples &Nested) {
      Found |= Stale.count(Nested.Name) &&
               (!WithInlinees || !Nested.Inlinees.empty());
    });
  return Found;
}

static bool hasSharedCallProbe(const FailureScope &Scope) {
  return Scope.anyRelatedFunction(
      [](const ir::Module &M, const ir::Function &F) {
        for (const ir::Block &B : F.Blocks)
          for (const ir::Instruction &I : B.Instructions)
            for (const ir::Frame &At : M.location(I.Dbg))
              if (auto Probe = callProbe(At.Discriminator);
                  Probe && Probe->Percent < 100)
                return true;
        return false;
      });
}

/// Tail recursion counts, as it becomes a loop.
static bool hasLoop(const FailureScope &Scope) {
  return Scope.anyRelatedFunction(
      [](const ir::Module &, const ir::Function &F) {
        SuccessorLists Edges = FlowGraph::of(F).Successors;
        for (auto [B, Successors] : llvm::zip(F.Blocks, Edges))
          for (const ir::Instruction &I : B.Instructions)
            if (I.Callee == F.Name)
              Successors.push_back(0);
        return llvm::any_of(componentsBottomUp(Edges),
                            [](const Component &SCC) { return SCC.HasCycle; });
      });
}

static bool hasSymbolUnlikeDebugName(const FailureScope &Scope) {
  return Scope.anyRelatedFunction(
      [](const ir::Module &M, const ir::Function &F) {
        return F.Subprogram != ir::NoNode &&
               M.subprogram(F.Subprogram).Function != F.Name;
      });
}

static bool hasPreInlinedCycle(const FailureScope &Scope) {
  return Scope.contains("!Attributes") &&
         llvm::any_of(orderByCalls(Scope.nestedCounts()).Unordered,
                      [&](StringRef Name) { return Scope.isRelated(Name); });
}

/// Whether a rule such as "name 3old 3new" has a piece of a related name.
static bool isRemapped(const FailureScope &Scope) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Scope.job().Remapping, Words);
  if (Scope.isWhole())
    return !Words.empty();
  return Scope.anyRelatedFunction([&](const ir::Module &,
                                      const ir::Function &F) {
    StringRef Name = F.Name;
    return Name.starts_with("_Z") && llvm::any_of(Words, [&](StringRef Word) {
             return Name.contains(Word);
           });
  });
}

/// The search for one function's old name rereads the samples of all, so the
/// trigger need not be near the failure.
static bool isRemappedAndSalvaged(const FailureScope &Scope) {
  const Job &J = Scope.job();
  return !J.Remapping.empty() &&
         J.Flags.isOn("salvage-unused-profile", Scope.counts().isProbeBased());
}

/// Whether a related context passes through a name that a new function may have
/// had. Asking extensible binary for that name reads the context again.
static bool hasContextOfOldName(const FailureScope &Scope) {
  const Job &J = Scope.job();
  const Profile &Counts = Scope.counts();
  if (!Counts.isContextSensitive() || hasMD5Names(Scope) ||
      !J.Flags.isOn("salvage-unused-profile", Counts.isProbeBased()) ||
      (J.Encoding.Format != ProfileFormat::ExtBinary &&
       !isBinaryProfile(J.Profile)))
    return false;
  std::set<std::string> Profiled = profiledNames(Scope, false);
  return llvm::any_of(Scope.modules(), [&](const ir::Module &M) {
    std::set<std::string> InModule = profileNamesIn(M);
    auto IsNew = [&](const ir::Function &F) {
      return !F.isDeclaration() && !Profiled.count(profileNameOf(F));
    };
    auto IsOld = [&](const ContextFrame &Frame) {
      return !InModule.count(Frame.Function);
    };
    return llvm::any_of(M.Functions, IsNew) &&
           llvm::any_of(Counts.Functions, [&](const Samples &S) {
             return Scope.isRelated(functionOf(S)) &&
                    llvm::any_of(parseContext(S.Name), IsOld);
           });
  });
}

static bool hasSeveralFunctions(const FailureScope &Scope) {
  unsigned Definitions = 0;
  return Scope.anyRelatedFunction(
      [&](const ir::Module &, const ir::Function &) {
        return ++Definitions > 1;
      });
}

/// Whether the failing function has two profiles nested at one call.
static bool hasSeveralInlinedTargets(const FailureScope &Scope) {
  bool Found = false;
  auto Visit = [&](const Samples &S) {
    for (const auto &[At, Callees] : S.Inlinees)
      Found |= Callees.size() > 1 && Scope.isRelated(S.Name);
  };
  for (const auto &[Name, Root] : Scope.nestedCounts()) {
    Visit(Root);
    forEachInlinee(Root, Visit);
  }
  return Found;
}

/// Whether GVN sinking runs on probes, or has left one without a constant id.
static bool hasSunkProbe(const FailureScope &Scope) {
  return Scope.anyRelatedFunction([&](const ir::Module &,
                                      const ir::Function &F) {
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.Probe && (!I.Probe->Id || !I.Probe->Guid))
          return true;
    return false;
  }) || (Scope.contains("gvn-sink") &&
         (Scope.contains("pseudo-probe") || Scope.contains("pseudoprobe")));
}

static bool hasProbeLikeDiscriminator(const FailureScope &Scope) {
  auto IsProbeLike = [](const ir::Frame &At) {
    return At.Discriminator <= bitsOfFSPass(0) && callProbe(At.Discriminator);
  };
  return Scope.job().Flags.isOn("enable-fs-discriminator") &&
         Scope.anyRelatedFunction(
             [&](const ir::Module &M, const ir::Function &F) {
               for (const ir::Block &B : F.Blocks)
                 for (const ir::Instruction &I : B.Instructions)
                   if ((I.isCall() || M.inlinedAt(I.Dbg) != ir::NoNode) &&
                       llvm::any_of(M.location(I.Dbg), IsProbeLike))
                     return true;
               return false;
             });
}

KnownShape findKnownShape(StringRef Name) {
  using Scope = const FailureScope &;
  if (KnownShape OfKernels = findKernelShape(Name))
    return OfKernels;
  return llvm::StringSwitch<KnownShape>(Name)
      .Case("probed-invoke-loop", probesInvokeLoop)
      .Case("recursive-context", hasRecursiveContext)
      // The targets of one call can then add up to more than a float holds.
      .Case("rounded-counts", hasCountsFrom<20>)
      .Case("large-counts", hasCountsFrom<24>)
      .Case("saturated-weights", hasCountsFrom<31>)
      // A few merges can take such counts past 2^50.
      .Case("huge-counts", hasCountsFrom<47>)
      .Case("shared-call-probe", hasSharedCallProbe)
      .Case("foreign-unplaced-probe", hasForeignUnplacedProbe)
      .Case("pre-inlined-cycle", hasPreInlinedCycle)
      .Case("only-invokes", isBelowOnlyInvokes)
      .Case("remapped", isRemapped)
      .Case("remapped-and-salvaged", isRemappedAndSalvaged)
      .Case("context-of-old-name", hasContextOfOldName)
      .Case("probe-like-discriminator", hasProbeLikeDiscriminator)
      .Case("square-root",
            [](const FailureScope &Scope) {
              return Scope.contains(" @sqrt(") || Scope.contains(" @sqrtf(");
            })
      .Case("loop", hasLoop)
      .Case("several-functions", hasSeveralFunctions)
      .Case("several-inlined-targets", hasSeveralInlinedTargets)
      .Case("symbol-unlike-debug-name", hasSymbolUnlikeDebugName)
      .Case("md5-names", hasMD5Names)
      .Case("md5-unique-names", hashesUniqueNames)
      .Case("stale-inlinee-only", hasStaleInlineeOnly)
      .Case("stale-inlinee", hasStaleInlinee<false>)
      .Case("stale-inlinee-with-inlinees", hasStaleInlinee<true>)
      .Case("renamed-functions", matchesRenamedFunctions)
      .Case("stale-matching", matchesStaleProfile)
      .Case("md5-stale-matching",
            [](Scope S) {
              return hasMD5Names(S) &&
                     (matchesStaleProfile(S) ||
                      S.job().Flags.isOn("persist-profile-staleness"));
            })
      .Case("probed-binary",
            [](Scope S) {
              return StringRef(S.job().Binary).contains(".pseudo_probe_desc");
            })
      .Case("outlining",
            [](Scope S) {
              return S.contains("partial-inliner") ||
                     S.contains("hotcoldsplit");
            })
      .Case("sunk-probe", hasSunkProbe)
      .Case("not-utf8",
            [](Scope S) {
              return !llvm::json::isUTF8(S.counts().Functions.empty()
                                             ? S.job().Profile
                                             : S.counts().text());
            })
      .Case("pass-after-codegenprepare",
            [](Scope S) {
              return StringRef(S.job().Passes)
                  .split("codegenprepare")
                  .second.contains(',');
            })
      .Case("islands-kept",
            [](Scope S) {
              return !S.job().Flags.isOn("sample-profile-join-islands", true);
            })
      .Case("inlinees",
            [](Scope S) {
              return llvm::any_of(S.nestedCounts(), [](const auto &Record) {
                return !Record.second.Inlinees.empty();
              });
            })
      .Case("sample-coverage",
            [](Scope S) {
              return S.job()
                  .Flags.value("sample-profile-check-sample-coverage")
                  .has_value();
            })
      .Default(findProfileFileShape(Name));
}

} // namespace miscount
