#include "fuzzers/seeds/CodeEdits.h"
#include "formats/ir/IRSyntax.h"

namespace miscount {

static const ir::Instruction *anyOf(const ir::Function &F,
                                    ArrayRef<StringRef> Opcodes, Random &Rng) {
  std::vector<const ir::Instruction *> Found;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (llvm::is_contained(Opcodes, I.Opcode))
        Found.push_back(&I);
  return Found.empty() ? nullptr : Rng.element(Found);
}

static StringRef lastWordOf(StringRef Text) { return Text.rsplit(' ').second; }

static void changeConstant(const ir::Function &F, Random &Rng,
                           ir::Edit &Change) {
  const ir::Instruction *I = anyOf(F, {"icmp", "add", "and", "select"}, Rng);
  int64_t Old = 0;
  if (!I || lastWordOf(I->Operation).getAsInteger(10, Old))
    return;
  // These fit any type but i1, whose constants are words.
  Old %= 60;
  Change.replace(lastWordOf(I->Operation),
                 cat(Rng.pick<int64_t>(
                     {0, 1, 2, 3, 4, 7, 16, Old + 1, Old - 1, 2 * Old, -Old})));
}

static void changePredicate(const ir::Function &F, Random &Rng,
                            ir::Edit &Change) {
  static constexpr StringRef All[] = {"eq",  "ne",  "ult", "ule", "ugt",
                                      "uge", "slt", "sle", "sgt", "sge"};
  if (const ir::Instruction *I = anyOf(F, {"icmp"}, Rng))
    for (StringRef Word : llvm::split(I->Operation, ' '))
      if (llvm::is_contained(All, Word))
        return Change.replace(Word, Rng.element(All).str());
}

static std::vector<ir::WeightSite> twoWaySites(const ir::Module &M,
                                               const ir::Function &F) {
  std::vector<ir::WeightSite> Sites = ir::weightSitesOf(M, F);
  llvm::erase_if(Sites, [](const ir::WeightSite &Site) {
    return Site.Kind == ir::WeightSite::Switch || !Site.hasCondition();
  });
  return Sites;
}

/// Half of the time the condition is negated too, which keeps what it does.
static void swapWays(const ir::Module &M, const ir::WeightSite &Site,
                     Random &Rng, ir::Edit &Change) {
  std::vector<StringRef> Items = ir::splitList(Site.I->Operation);
  Change.replace(Items[1], Items[2].str());
  Change.replace(Items[2], Items[1].str());
  if (Rng.percent(50))
    return;
  // The text only grows, so its size is a name that no earlier edit has used.
  std::string Negated = cat("%not.", M.Text.size());
  Change.insertAfter(
      Site.I->Text.take_front(0),
      cat("  ", Negated, " = xor i1 ", Site.Condition, ", true\n"));
  Change.replace(Site.Condition, Negated);
}

/// An opaque call keeps its block from being merged, and counts its runs.
static void addCall(const ir::Module &M, const ir::Function &F, Random &Rng,
                    ir::ProfileEdit &Change) {
  const ir::Block &B = Rng.element(F.Blocks);
  if (llvm::any_of(B.Instructions, std::mem_fn(&ir::Instruction::IsMustTail)))
    return;
  std::string Callee = cat("@mark.", M.Text.size());
  Change.insertAfter(B.terminator().Text.take_front(0),
                     cat("  call void ", Callee, "()\n"));
  Change.addLine(cat("declare void ", Callee, "()"));
}

void editCode(SeedEdit::Kind What, const ir::Module &M, const ir::Function &F,
              Random &Rng, ir::ProfileEdit &Change) {
  if (What == SeedEdit::ChangeConstant)
    return changeConstant(F, Rng, Change);
  if (What == SeedEdit::ChangePredicate)
    return changePredicate(F, Rng, Change);
  if (What == SeedEdit::AddCall)
    return addCall(M, F, Rng, Change);
  std::vector<ir::WeightSite> Sites = twoWaySites(M, F);
  if (Sites.empty())
    return;
  const ir::WeightSite &Site = Rng.element(Sites);
  if (What == SeedEdit::SwapWays)
    return swapWays(M, Site, Rng, Change);
  // The first condition is the likeliest to be known wherever the others are.
  if (&Site != Sites.data())
    Change.replace(Site.Condition, Sites[0].Condition.str());
}

} // namespace miscount
