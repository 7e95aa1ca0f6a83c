#include "cases/program/SplitCalls.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSyntax.h"
#include "support/Random.h"

namespace miscount {

/// The text of \p Call, with \p Percent of its probe.
static std::string withShare(const ir::Module &M, const ir::Instruction &Call,
                             uint32_t Percent) {
  uint32_t Bits = M.location(Call.Dbg)[0].Discriminator;
  return ir::withDiscriminator(M, Call, withProbePercent(Bits, Percent));
}

std::string splitCalls(StringRef Module, unsigned Percent) {
  ir::Module M(Module);
  ir::Edit Change(Module);
  Random Rng(Percent, Module);
  unsigned Number = 0;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks) {
      // A part that a pass has split off may lack the argument.
      if (!F.Parameters.ends_with("i32 %x"))
        continue;
      // A phi names the block that its value comes from.
      if (llvm::any_of(B.Successors, [&](unsigned To) {
            return F.Blocks[To].Instructions[0].Opcode == "phi";
          }))
        continue;
      for (const ir::Instruction &I : B.Instructions) {
        if (!I.isCall() || I.Opcode != "call" || I.IsMustTail ||
            !I.Result.empty() || !Rng.percent(Percent))
          continue;
        const ir::Location &At = M.location(I.Dbg);
        if (At.empty() ||
            callProbe(At[0].Discriminator).value_or(CallProbe()).Percent != 100)
          continue;
        std::string Name = cat("copy", ++Number);
        uint32_t Share = Rng.pick({10, 25, 50, 80});
        Change.replace(I.Text,
                       cat("  %", Name, " = icmp ult i32 %x, ", Number,
                           "\n  br i1 %", Name, ", label %", Name, "a, label %",
                           Name, "b\n", Name, "a:\n", withShare(M, I, Share),
                           "\n  br label %", Name, "c\n", Name, "b:\n",
                           withShare(M, I, 100 - Share), "\n  br label %", Name,
                           "c\n", Name, "c:"));
      }
    }
  return Change.apply();
}

} // namespace miscount
