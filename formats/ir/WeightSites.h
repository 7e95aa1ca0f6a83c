// The instructions of a function that can carry a profile.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount::ir {

struct WeightSite {
  /// A Branch is any terminator with several successors, but for a switch. An
  /// invoke is both a branch and a call.
  enum KindType : uint8_t { Branch, Switch, Select, Call, IndirectCall };

  KindType Kind = Branch;
  const Function *Parent = nullptr;
  const Instruction *I = nullptr;
  unsigned Block = 0;
  /// Its position among the selects, or the indirect calls, of its block.
  unsigned Index = 0;
  /// What a decision goes by, such as "%c"; empty for an invoke.
  StringRef Condition;
  /// One for each way of a decision, or a call's count. Empty if it has none.
  std::vector<uint64_t> Weights;
  /// The GUIDs and counts of an indirect call's targets.
  std::vector<std::pair<uint64_t, uint64_t>> Targets;
  /// The weights say that they come from llvm.expect.
  bool IsGuess = false;

  bool isCall() const { return Kind == Call || Kind == IndirectCall; }
  bool isTerminator() const { return Kind == Branch || Kind == Switch; }
  /// Whether it goes by a value that is not a constant.
  bool hasCondition() const { return Condition.starts_with("%"); }
  /// Whether its weights say which way it goes. All zeros do not.
  bool hasShares() const;
  double total() const;
  /// What a value profile says of one target, and what it leaves unsaid.
  double listedCount(uint64_t Guid) const;
  double unlistedCount() const;
  unsigned ways() const;
  /// "branch", "switch", "select" or "call".
  StringRef kindName() const;
  /// Such as "the branch in %a of f".
  std::string where() const;
  /// Such as "3:1".
  std::string weightText() const;
};

/// In the order of the text. Selects of vectors of conditions are left out.
std::vector<WeightSite> weightSitesOf(const Module &M, const Function &F);

/// The metadata node for \p Weights, as LLVM prints it.
std::string branchWeightsNode(ArrayRef<uint64_t> Weights);

/// \p M without its weights and counts.
std::string withoutWeights(const Module &M);

/// Replaces !prof attachments in a module.
class ProfileEdit : public Edit {
public:
  explicit ProfileEdit(const Module &M)
      : Edit(M.Text), Text(M.Text), NextNode(M.firstFreeNode()) {}

  /// An empty \p Node removes the attachment.
  void set(const Instruction &I, StringRef Node);
  void setEntryCount(const Function &F, uint64_t Count);
  /// Removes the attachment from an instruction's text or a function's header.
  void remove(StringRef Piece);
  /// Returns a reference to the new node.
  std::string addNode(StringRef Node);
  void addLine(StringRef Line) { insertAfter(Text, cat(Line, "\n")); }

private:
  StringRef Text;
  NodeId NextNode;
};

} // namespace miscount::ir
