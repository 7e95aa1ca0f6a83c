#include "oracles/training/SourceCounts.h"
#include "formats/ir/Discriminator.h"
#include <set>

namespace miscount {

namespace {

/// A probe's copies add up. A line's do only between inline contexts.
class Tally {
public:
  Tally(bool HasProbes, bool IsFlowSensitive)
      : HasProbes(HasProbes), IsFlowSensitive(IsFlowSensitive) {}

  SourceCount &add(InlinePath Path, uint32_t Column, uint64_t Count,
                   uint32_t Factor, StringRef Symbol,
                   const ir::Instruction *I = nullptr);

  SourceCounts Counts;

private:
  bool HasProbes, IsFlowSensitive;
  std::map<std::pair<std::string, Site>, std::pair<uint64_t, uint64_t>> Most;
};

} // namespace

SourceCount &Tally::add(InlinePath Path, uint32_t Column, uint64_t Count,
                        uint32_t Factor, StringRef Symbol,
                        const ir::Instruction *I) {
  for (ContextFrame &Frame : Path)
    if (HasProbes || IsFlowSensitive)
      Frame.CallSite.Discriminator &= HasProbes ? 0 : bitsOfFSPass(0);
  SourceCount &Sum = Counts[{Path.back().Function, Path.back().CallSite}];
  Sum.OfColumn[Column] = std::max(Sum.OfColumn[Column], Count);
  if (Count >= Sum.OfHottest)
    std::tie(Sum.OfHottest, Sum.Symbol, Sum.Hottest) =
        std::tuple(Count, Symbol, I);
  if (HasProbes) {
    Sum.Scaled = Sum.Count += Count;
    return Sum;
  }
  auto &[Plain, Scaled] = Most[{contextName(Path), Path.back().CallSite}];
  Sum.Count += std::max(Plain, Count) - Plain;
  Plain = std::max(Plain, Count);
  Sum.Scaled += std::max(Scaled, Count * Factor) - Scaled;
  Scaled = std::max(Scaled, Count * Factor);
  return Sum;
}

/// Empty for an instruction that no profile would count.
static InlinePath pathOf(const ir::Module &M, const ir::Instruction &I,
                         const std::map<uint64_t, ir::ProbeDescriptor> &Probed,
                         bool IsFlowSensitive) {
  const ir::Location &At = M.location(I.Dbg);
  if (I.Probe)
    return Probed.count(I.Probe->Guid)
               ? InlinePath{{Probed.at(I.Probe->Guid).Name, {I.Probe->Id}}}
               : InlinePath();
  if (At.empty())
    return {};
  if (!Probed.empty())
    return I.isCall() && callProbe(At[0].Discriminator)
               ? InlinePath{{At[0].Function, siteOf(At[0], true)}}
               : InlinePath();
  InlinePath Path;
  if (At[0].Line && !StringRef(I.Callee).starts_with("llvm.dbg."))
    for (const ir::Frame &Each : llvm::reverse(At))
      Path.push_back({Each.Function,
                      IsFlowSensitive ? Site{Each.offset(), Each.Discriminator}
                                      : siteOf(Each, false)});
  return Path;
}

static uint32_t columnOf(const ir::Module &M, const ir::Instruction &I) {
  return I.Dbg == ir::NoNode
             ? 0
             : leadingNumber(ir::field(M.node(I.Dbg), "column"));
}

SourceCounts sourceCountsOf(const ir::Module &M, const BlockCounts &Counts,
                            bool IsFlowSensitive, bool CountsPhis) {
  auto Probed = M.probeDescriptors();
  Tally Sums(!Probed.empty(), IsFlowSensitive);
  for (const ir::Function &F : M.Functions) {
    if (F.Blocks.empty())
      continue;
    ArrayRef<uint64_t> Runs = Counts.OfFunction.at(F.Name);
    for (auto [B, Count] : llvm::zip(F.Blocks, Runs)) {
      std::set<SourceCount *> InBlock;
      for (const ir::Instruction &I : B.Instructions)
        if (InlinePath Path = pathOf(M, I, Probed, IsFlowSensitive);
            !Path.empty() && (CountsPhis || I.Opcode != "phi"))
          if (SourceCount &Sum = Sums.add(std::move(Path), columnOf(M, I),
                                          Count, 1, F.Name, &I);
              InBlock.insert(&Sum).second || !Probed.empty())
            Sum.OfAllBlocks += Count;
    }
    // The code generator gives a function's prologue the line of its brace.
    if (ir::Frame Own = M.subprogram(F.Subprogram);
        Probed.empty() && F.Subprogram != ir::NoNode) {
      Own.Line = leadingNumber(ir::field(M.node(F.Subprogram), "scopeLine"));
      if (auto Brace = Sums.Counts.find({Own.Function, {Own.offset()}});
          Brace != Sums.Counts.end())
        Brace->second.OfAllBlocks += Runs[0];
    }
  }
  return std::move(Sums.Counts);
}

SourceCounts sourceCountsOf(const TracedBinary &Traced,
                            const CodePlaces &Places) {
  Tally Sums(Places.HasProbes, Places.IsFlowSensitive);
  for (const auto &[Where, Count] : countInstructions(Traced, false))
    if (const Executable::Function *F = Traced.Binary.functionAt(Where.second))
      for (const CodePlace &Place : Places.at(Where.second))
        Sums.add(Place.Path, Place.Column, Count, Place.Factor, F->Name);
  return std::move(Sums.Counts);
}

} // namespace miscount
