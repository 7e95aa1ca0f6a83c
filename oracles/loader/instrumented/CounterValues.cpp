#include "oracles/loader/instrumented/CounterValues.h"
#include "formats/ir/IRSyntax.h"

namespace miscount {

/// The name that the variable \p Symbol holds for the runtime.
static std::string nameIn(const ir::Module &M, StringRef Symbol) {
  for (const ir::Global &Each : M.Globals)
    if (Each.Symbol == Symbol)
      return ir::unquote(cat("\"", between(Each.Text, " c\"", "\""), "\""));
  return "";
}

/// The first site of \p Kind after \p Intrinsic in its block, which is what it
/// counts.
static const ir::WeightSite *siteAfter(const ir::Instruction &Intrinsic,
                                       unsigned Block,
                                       ir::WeightSite::KindType Kind,
                                       ArrayRef<ir::WeightSite> Sites) {
  for (const ir::WeightSite &Site : Sites)
    if (Site.Block == Block && Site.Kind == Kind && Site.I > &Intrinsic)
      return &Site;
  return nullptr;
}

static bool addCounters(const ir::Module &M, const ir::Function &F,
                        const SiteCounts &Index, ArrayRef<double> Counts,
                        FunctionCounters &Into) {
  std::vector<ir::WeightSite> Sites = weightSitesOf(M, F);
  for (auto [Block, B] : llvm::enumerate(F.Blocks))
    for (const ir::Instruction &I : B.Instructions) {
      StringRef Kind = I.Callee;
      if (!Kind.consume_front("llvm.instrprof."))
        continue;
      std::vector<StringRef> Arguments = ir::splitList(ir::argumentsOf(I));
      auto Number = [&](size_t Position) {
        int64_t Value = 0;
        Arguments[Position].rsplit(' ').second.getAsInteger(10, Value);
        return uint64_t(Value);
      };
      Into.Name =
          nameIn(M, cat("@", between(cat(Arguments[0], " "), "@", " ")));
      Into.Hash = Number(1);
      if (Kind == "value.profile" && Number(3)) {
        ++Into.MemoryOperations;
      } else if (Kind == "value.profile") {
        const ir::WeightSite *Call =
            siteAfter(I, Block, ir::WeightSite::IndirectCall, Sites);
        if (!Call)
          return false;
        Into.Targets.resize(
            std::max<size_t>(Into.Targets.size(), Number(4) + 1));
        for (auto [Callee, Called] : Index.targets(*Call))
          if (uint64_t Count = Called.in(Counts))
            Into.Targets[Number(4)].emplace_back(guidOf(Callee), Count);
      } else {
        const ir::WeightSite *Select =
            siteAfter(I, Block, ir::WeightSite::Select, Sites);
        if (Kind != "increment" && (Kind != "increment.step" || !Select))
          return false;
        Into.Counts.resize(Number(2));
        Into.Counts[Number(3)] += (Kind == "increment" ? Index.entered(F, Block)
                                                       : Index.way(*Select, 0))
                                      .in(Counts);
      }
    }
  return true;
}

std::optional<std::vector<FunctionCounters>>
counterValuesOf(const ir::Module &Instrumented, const SiteCounts &Index,
                ArrayRef<double> Counts) {
  std::vector<FunctionCounters> All;
  for (const ir::Function &F : Instrumented.Functions) {
    FunctionCounters Own;
    if (Index.counts(F) && !addCounters(Instrumented, F, Index, Counts, Own))
      return std::nullopt;
    if (!Own.Counts.empty())
      All.push_back(std::move(Own));
  }
  return All;
}

} // namespace miscount
