#include "formats/ir/WeightSites.h"
#include "formats/ir/IRSyntax.h"
#include <numeric>

namespace miscount::ir {

double WeightSite::total() const {
  return std::accumulate(Weights.begin(), Weights.end(), 0.0);
}

bool WeightSite::hasShares() const {
  return !isCall() && total() > 0 && (hasCondition() || Condition.empty());
}

double WeightSite::listedCount(uint64_t Guid) const {
  double Sum = 0;
  for (auto [Target, Count] : Targets)
    Sum += Target == Guid ? Count : 0;
  return Sum;
}

double WeightSite::unlistedCount() const {
  double Left = total();
  for (auto [Target, Count] : Targets)
    Left -= Count;
  return std::max(Left, 0.0);
}

unsigned WeightSite::ways() const {
  return isTerminator()   ? Parent->Blocks[Block].Successors.size()
         : Kind == Select ? 2
                          : 1;
}

StringRef WeightSite::kindName() const {
  static constexpr StringRef Names[] = {"branch", "switch", "select", "call",
                                        "call"};
  return Names[Kind];
}

std::string WeightSite::where() const {
  std::string What = Kind == Select ? cat("select ", I->Result)
                     : Kind == Call ? cat("call to ", I->Callee)
                     : isCall()     ? "indirect call"
                                    : kindName().str();
  StringRef Label = Parent->Blocks[Block].Label;
  return cat("the ", What, " in ",
             Label.empty() ? "the entry" : cat("%", Label), " of ",
             Parent->Name);
}

std::string WeightSite::weightText() const {
  return llvm::join(
      llvm::map_range(Weights, [](uint64_t Weight) { return cat(Weight); }),
      ":");
}

/// The first operand of a branch, a switch or a select, with its type.
static StringRef firstOperand(const Instruction &I) {
  StringRef Rest = span(I.Opcode, I.Operation).drop_front(I.Opcode.size());
  return takeItem(Rest);
}

std::vector<WeightSite> weightSitesOf(const Module &M, const Function &F) {
  std::vector<WeightSite> Sites;
  for (unsigned Block = 0; Block < F.Blocks.size(); ++Block) {
    const ir::Block &B = F.Blocks[Block];
    unsigned Selects = 0, IndirectCalls = 0;
    for (const Instruction &I : B.Instructions) {
      auto Add = [&](WeightSite::KindType Kind, unsigned Index = 0) -> auto & {
        WeightSite &Site =
            Sites.emplace_back(WeightSite{Kind, &F, &I, Block, Index});
        if (I.Prof == NoNode)
          return Site;
        if (std::vector<uint64_t> Weights = M.branchWeights(I);
            Weights.size() == Site.ways())
          Site.Weights = std::move(Weights);
        Site.IsGuess = M.node(I.Prof).contains("!\"expected\"");
        return Site;
      };
      if (I.CallsPointer) {
        WeightSite &Call = Add(WeightSite::IndirectCall, IndirectCalls++);
        if (std::optional<ValueProfile> Listed = M.valueProfile(I)) {
          Call.Weights = {Listed->Total};
          // This count says that a target has been promoted.
          llvm::copy_if(
              Listed->Targets, std::back_inserter(Call.Targets),
              [](auto Target) { return Target.second != UINT64_MAX; });
        }
      } else if (I.isCall()) {
        Add(WeightSite::Call);
      }

      bool Decides = &I == &B.terminator() && B.Successors.size() > 1;
      if (!Decides && I.Opcode != "select")
        continue;
      if (Decides && I.Opcode != "br" && I.Opcode != "switch") {
        Add(WeightSite::Branch);
        continue;
      }
      std::vector<StringRef> Words = splitList(firstOperand(I), ' ');
      if (Decides)
        Add(I.Opcode == "br" ? WeightSite::Branch : WeightSite::Switch)
            .Condition = Words.back();
      else if (llvm::is_contained(Words, "i1"))
        Add(WeightSite::Select, Selects++).Condition = Words.back();
    }
  }
  return Sites;
}

std::string branchWeightsNode(ArrayRef<uint64_t> Weights) {
  std::string Node = "!{!\"branch_weights\"";
  for (uint64_t Weight : Weights)
    Node += cat(", i32 ", int32_t(Weight));
  return Node + "}";
}

std::string withoutWeights(const Module &M) {
  ProfileEdit Edits(M);
  for (const Function &F : M.Functions) {
    Edits.remove(F.Header);
    for (const Block &B : F.Blocks)
      for (const Instruction &I : B.Instructions)
        if (I.Prof != NoNode)
          Edits.remove(I.Text);
  }
  return Edits.apply();
}

std::string ProfileEdit::addNode(StringRef Node) {
  addLine(cat("!", NextNode, " = ", Node));
  return cat("!", NextNode++);
}

void ProfileEdit::remove(StringRef Piece) {
  for (auto [Kind, Attached] : attachmentsIn(Piece))
    if (Kind == "prof")
      replace(Attached, "");
}

void ProfileEdit::set(const Instruction &I, StringRef Node) {
  remove(I.Text);
  // This is the one terminator with several ways that takes no weights.
  if (!Node.empty() && I.Opcode != "catchswitch")
    insertAfter(I.Operation, cat(", !prof ", addNode(Node)));
}

void ProfileEdit::setEntryCount(const Function &F, uint64_t Count) {
  remove(F.Header);
  replace(F.Header.substr(F.Header.rfind('{'), 1),
          cat("!prof ",
              addNode(cat("!{!\"function_entry_count\", i64 ", Count, "}")),
              " {"));
}

} // namespace miscount::ir
