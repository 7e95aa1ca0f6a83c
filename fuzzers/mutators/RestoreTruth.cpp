#include "cases/program/Program.h"
#include "fuzzers/Mutator.h"

namespace miscount {

/// Coverage favours settings under which no true count is known. This keeps the
/// program that it found, and takes those settings back.
bool restoreTruth(Model &M, Random &) {
  if (!holdsProgram(M))
    return false;
  auto P = Fields::read<Program>(M.Root);
  P.Recipe.NoisePercent = P.Recipe.LostPercent = 0;
  P.Recipe.OmitZeros = P.Remapped = false;
  P.Pipeline = Program::Usual;
  llvm::erase_if(P.Options, [](uint8_t Index) {
    return programOptions()[Index % programOptions().size()].contains(
        "salvage");
  });
  for (ProgramFunction &F : P.Functions)
    F.Change = {};
  Node Restored = Fields::write(std::move(P));
  return !(std::exchange(M.Root, Restored) == Restored);
}

} // namespace miscount
