// A call's probe lives in its discriminator, which other passes write too.
#include "formats/ir/Discriminator.h"
#include "oracles/FindingDetails.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

/// A merged call has none at all.
static bool hasPlainDiscriminator(const ir::Module &M,
                                  const ir::Instruction &I) {
  if (!I.isCall() || I.Dbg == ir::NoNode)
    return false;
  const ir::Location &At = M.location(I.Dbg);
  return !At.empty() && At[0].Discriminator && !callProbe(At[0].Discriminator);
}

static std::vector<const ir::Instruction *>
instructionsOf(const ir::Function &F) {
  std::vector<const ir::Instruction *> All;
  for (const ir::Block &B : F.Blocks)
    llvm::append_range(All, llvm::make_pointer_range(B.Instructions));
  return All;
}

bool hasPlainDiscriminator(const ir::Module &M) {
  for (const ir::Function &F : M.Functions)
    for (const ir::Instruction *I : instructionsOf(F))
      if (hasPlainDiscriminator(M, *I))
        return true;
  return false;
}

void ProbeCatalog::compareStep(const ir::Module &Before,
                               const ir::Module &After, const Job &Evidence,
                               Faults &Reported,
                               llvm::function_ref<void(Finding)> Report) const {
  for (const ir::Function &F : After.Functions) {
    const ir::Function *Earlier = Before.function(F.Name);
    if (!Earlier)
      continue;
    auto Old = instructionsOf(*Earlier), New = instructionsOf(F);
    if (!llvm::all_of_zip(Old, New, [](const auto *A, const auto *B) {
          return A->Operation == B->Operation;
        }))
      continue;
    for (auto [Was, Is] : llvm::zip(Old, New)) {
      if (!hasPlainDiscriminator(After, *Is) ||
          Before.location(Was->Dbg).empty())
        continue;
      const ir::Frame &At = Before.location(Was->Dbg)[0];
      std::optional<CallProbe> Probe = callProbe(At.Discriminator);
      if (Probe &&
          Reported.emplace(CallProbeLostRule.Name, ownerOf(At.Function)).second)
        Report(inFunction(
            F.Name, {Finding::Bug,
                     CallProbeLostRule.name(),
                     "",
                     explain(cat("'", Is->Operation.trim(), "' in ", F.Name),
                             cat("it keeps call probe ", Probe->Id, " of ",
                                 At.Function),
                             cat("the discriminator ",
                                 After.location(Is->Dbg)[0].Discriminator,
                                 " in its place")),
                     {Evidence, checksOfCall(After, F, *Is, 0)}}));
    }
  }
}

} // namespace miscount
