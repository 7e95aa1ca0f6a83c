#include "cases/program/Program.h"
#include "fuzzers/Mutator.h"

namespace miscount {

/// Copies a call directly, or baits a pass and adds it to the pipeline.
bool copyCall(Model &M, Random &Rng) {
  if (!holdsProgram(M))
    return false;
  auto P = Fields::read<Program>(M.Root);
  ProgramBlock &B = Rng.element(Rng.element(P.Functions).Blocks);
  uint8_t Operand = Rng.below(12);
  if (Rng.percent(40)) {
    B.Operations.push_back({Operation::CopyCall, Operand});
  } else {
    auto [Bait, Pass] =
        Rng.pick({std::pair(ProgramBlock::Unrollable, Program::Unroll),
                  {ProgramBlock::Threadable, Program::ThreadJumps},
                  {ProgramBlock::Splittable, Program::SplitCallSites}});
    B.Operations = {{Operation::CallDirect, Operand}};
    B.Bait = Bait;
    P.Passes.insert(P.Passes.begin(), Pass);
  }
  M.Root = Fields::write(std::move(P));
  return true;
}

} // namespace miscount
