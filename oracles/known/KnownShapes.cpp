#include "oracles/known/KnownShapes.h"
#include "cases/training/FlowGraph.h"
#include "formats/ir/Discriminator.h"
#include "oracles/known/ProfileFileShapes.h"
#include "oracles/loader/ProfileShape.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount {

static Profile countsOf(const Job &J) {
  return llvm::expectedToOptional(Profile::parse(J.Profile))
      .value_or(Profile());
}

/// Whether the normal edges from an invoke lead into a loop with no other exit.
static bool hasInvokeLoop(const ir::Function &F) {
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

static bool probesInvokeLoop(const Job &J) {
  return StringRef(J.Passes + ",").contains("pseudo-probe,") &&
         llvm::any_of(J.Modules, [](StringRef Text) {
           return Text.contains("invoke ") &&
                  llvm::any_of(ir::Module(Text).Functions, hasInvokeLoop);
         });
}

/// Whether the code that \p F can reach has invokes, but no call.
static bool callsOnlyByInvoke(const ir::Function &F) {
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

static bool hasOnlyInvokes(const Job &J) {
  return llvm::any_of(J.Modules, [](StringRef Text) {
    return llvm::any_of(ir::Module(Text).Functions, callsOnlyByInvoke);
  });
}

/// A context that goes through one call site twice.
static bool hasRecursiveContext(const Job &J) {
  if (J.Modules.empty() || !StringRef(J.Profile).starts_with("["))
    return false;
  return llvm::any_of(countsOf(J).Functions, [](const Samples &S) {
    std::set<std::pair<std::string, Site>> Seen;
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    return llvm::any_of(llvm::drop_end(Frames), [&](const ContextFrame &Frame) {
      return !Seen.emplace(Frame.Function, Frame.CallSite).second;
    });
  });
}

/// A few merges can take such counts past 2^50.
static bool hasHugeCounts(const Job &J) {
  return largestCount(countsOf(J)) >> 47;
}

static bool hasMD5Names(const Job &J) {
  return J.Encoding.MD5Names || encodingOf(J.Profile).MD5Names;
}

static bool hashesUniqueNames(const Job &J) {
  return hasMD5Names(J) && StringRef(J.Profile).contains(".__uniq.");
}

/// The functions whose checksum in \p Counts is not the module's.
static std::set<std::string> staleFunctions(const Job &J,
                                            const Profile &Counts) {
  std::set<std::string> Stale;
  for (StringRef Text : J.Modules) {
    auto Descriptors = ir::Module(Text).probeDescriptors();
    Counts.forEach([&](const Samples &S) {
      std::string Name = parseContext(S.Name).back().Function;
      auto Own = Descriptors.find(guidOf(Name));
      if (Own != Descriptors.end() && Own->second.Checksum != S.Checksum)
        Stale.insert(Name);
    });
  }
  return Stale;
}

/// The loader looks for renamed functions if it is asked to, and from LLVM 21
/// whenever a probe profile has a name that the module lacks.
static bool matchesRenamedFunctions(const Job &J) {
  std::set<std::string> Names;
  for (StringRef Text : J.Modules)
    for (const ir::Function &F : ir::Module(Text).Functions)
      Names.insert(profileNameOf(F));
  Profile Counts = countsOf(J);
  bool HasUnused = false;
  Counts.forEach([&](const Samples &S) {
    HasUnused |= !Names.count(parseContext(S.Name).back().Function);
  });
  return J.Flags.isOn("salvage-unused-profile",
                      HasUnused && Counts.isProbeBased());
}

/// Stale matching runs on every function of a line profile if it is asked for,
/// and by default on those of a probe profile whose checksum has changed.
static bool matchesStaleProfile(const Job &J) {
  Profile Counts = countsOf(J);
  return matchesRenamedFunctions(J) ||
         (Counts.isProbeBased() ? !staleFunctions(J, Counts).empty()
                                : J.Flags.isOn("salvage-stale-profile"));
}

/// Whether merging may put a stale function's samples where none were: it has
/// no profile of its own, or is nested in another inlinee.
static bool hasStaleInlineeOnly(const Job &J) {
  Profile Counts = countsOf(J);
  std::set<std::string> Stale = staleFunctions(J, Counts);
  bool IsDeep = false;
  for (const Samples &Root : Counts.Functions)
    forEachInlinee(Root, [&](const Samples &Nested) {
      forEachInlinee(Nested,
                     [&](const Samples &S) { IsDeep |= Stale.count(S.Name); });
    });
  for (const Samples &S : Counts.Functions)
    Stale.erase(S.Name);
  return IsDeep || !Stale.empty();
}

static bool hasStaleInlineeWithInlinees(const Job &J) {
  Profile Counts = countsOf(J);
  std::set<std::string> Stale = staleFunctions(J, Counts);
  bool Found = false;
  for (const Samples &Root : Counts.Functions)
    forEachInlinee(Root, [&](const Samples &Nested) {
      Found |= Stale.count(Nested.Name) && !Nested.Inlinees.empty();
    });
  return Found;
}

static bool hasSharedCallProbe(const Job &J) {
  return llvm::any_of(J.Modules, [](StringRef Text) {
    return llvm::any_of(llvm::split(Text, "discriminator: "),
                        [](StringRef Rest) {
                          return callProbe(leadingNumber(Rest))
                                     .value_or(CallProbe{0, 100})
                                     .Percent < 100;
                        });
  });
}

static bool hasPreInlinedCycle(const Job &J) {
  return StringRef(J.Profile).contains("!Attributes") &&
         !orderByCalls(nestContexts(countsOf(J))).Unordered.empty();
}

KnownShape findKnownShape(StringRef Name) {
  return llvm::StringSwitch<KnownShape>(Name)
      .Case("probed-invoke-loop", probesInvokeLoop)
      .Case("recursive-context", hasRecursiveContext)
      .Case("saturated-weights",
            [](const Job &J) { return largestCount(countsOf(J)) >> 31 != 0; })
      .Case("shared-call-probe", hasSharedCallProbe)
      .Case("large-counts",
            [](const Job &J) { return largestCount(countsOf(J)) >> 24 != 0; })
      .Case("pre-inlined-cycle", hasPreInlinedCycle)
      .Case("only-invokes", hasOnlyInvokes)
      .Case("remapped", [](const Job &J) { return !J.Remapping.empty(); })
      .Case("huge-counts", hasHugeCounts)
      .Case("md5-names", hasMD5Names)
      .Case("md5-unique-names", hashesUniqueNames)
      .Case("stale-inlinee-only", hasStaleInlineeOnly)
      .Case("stale-inlinee-with-inlinees", hasStaleInlineeWithInlinees)
      .Case("renamed-functions", matchesRenamedFunctions)
      .Case("stale-matching", matchesStaleProfile)
      .Case(
          "md5-stale-matching",
          [](const Job &J) { return hasMD5Names(J) && matchesStaleProfile(J); })
      .Case("islands-kept",
            [](const Job &J) {
              return !J.Flags.isOn("sample-profile-join-islands", true);
            })
      .Case("sample-coverage",
            [](const Job &J) {
              return J.Flags.value("sample-profile-check-sample-coverage")
                  .has_value();
            })
      .Default(findProfileFileShape(Name));
}

} // namespace miscount
