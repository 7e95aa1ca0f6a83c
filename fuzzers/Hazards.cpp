#include "fuzzers/Hazards.h"
#include "cases/IRText.h"

namespace miscount {

/// Probes go into a loop whose only exits are the unwind edges of invokes.
static bool probesInvokeLoop(const Draft &D) {
  auto HasLoop = [](StringRef Text) {
    if (!Text.contains("invoke "))
      return false;
    for (const ir::Function &F : ir::Module(Text).Functions)
      for (const ir::Block &Start : F.Blocks) {
        const ir::Block *B = &Start;
        size_t Steps =
            Start.terminator().Opcode == "invoke" ? F.Blocks.size() : 0;
        for (size_t Taken = 1; Taken <= Steps; ++Taken) {
          if (B->Successors.size() != 1 && B->terminator().Opcode != "invoke")
            break;
          if (Taken == Steps)
            return true;
          B = &F.Blocks[B->Successors[0]];
        }
      }
    return false;
  };
  return D.Run && D.Run->Recipe.ByProbe &&
         (HasLoop(D.Run->Module) || llvm::any_of(D.Partial.Modules, HasLoop));
}

static constexpr struct {
  StringRef Name;
  bool (*Matches)(const Draft &);
} Hazards[] = {
    {"probed-invoke-loop", probesInvokeLoop},
};

bool meetsHazard(ArrayRef<KnownBug> Bugs, const Draft &D) {
  for (const KnownBug &Bug : Bugs)
    for (const auto &Hazard : Hazards)
      if (Hazard.Name == Bug.Hazard && Hazard.Matches(D))
        return true;
  return false;
}

} // namespace miscount
