#include "oracles/loader/BlockSamples.h"
#include "formats/ir/Discriminator.h"

namespace miscount {

/// Raises \p Count to what the profile says of \p I. False if that is unclear.
static bool addSamples(const LoadedProfile &Attribution,
                       const Samples &FunctionSamples, const ir::Instruction &I,
                       MaybeCount &Count, bool &HasSharedProbes) {
  if (!Attribution.isWeighed(I))
    return true;
  std::optional<ir::BlockProbe> Probe = I.blockProbe();
  const ir::Location &At = Attribution.Loaded.location(I.Dbg);
  if (At.empty())
    return !Probe;
  Site Key = Attribution.siteOf(At[0]);
  double Share = 1;
  if (Probe) {
    Key = {Probe->Id, At[0].Discriminator};
    Share = double(Probe->Factor) / double(UINT64_MAX);
  } else if (Attribution.ByProbe) {
    if (!callProbe(At[0].Discriminator))
      return true;
    Share = callProbe(At[0].Discriminator)->Percent / 100.0;
  }
  const Samples *Context = Attribution.contextOf(FunctionSamples, At);
  if (!Context)
    return !Attribution.ByProbe;

  // The samples of a call that was inlined in training are all in its callee.
  // The loader takes any nested profile for that of an alias, as a constructor
  // often is.
  bool CallsAlias =
      I.isCall() && !I.CallsPointer && !Attribution.Loaded.function(I.Callee);
  if (!Attribution.ByProbe && !Attribution.ContextSensitive &&
      (CallsAlias
           ? Context->Inlinees.count(Key) != 0
           : Context->findInlinee(Key, withoutAddedSuffixes(I.Callee).str()) !=
                 nullptr)) {
    Count = Count.value_or(0);
  } else if (auto Line = Context->Body.find(Key); Line != Context->Body.end()) {
    HasSharedProbes |= Share < 1;
    uint64_t Whole = Line->second.Count;
    Count = std::max<uint64_t>(
        Count.value_or(0), Share < 1 ? uint64_t(Whole * Share + 0.5) : Whole);
  }
  return true;
}

std::optional<BlockSamples> BlockSamples::of(const LoadedProfile &Attribution,
                                             const ir::Function &F) {
  const Samples *FunctionSamples = Attribution.samplesOf(F);
  if (!FunctionSamples)
    return std::nullopt;
  BlockSamples Result{std::vector<MaybeCount>(F.Blocks.size())};
  for (auto [B, Count] : llvm::zip(F.Blocks, Result.Counts))
    for (const ir::Instruction &I : B.Instructions)
      if (!addSamples(Attribution, *FunctionSamples, I, Count,
                      Result.HasSharedProbes))
        return std::nullopt;
  return Result;
}

} // namespace miscount
