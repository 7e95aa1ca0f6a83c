// Which decision of a pass's input each decision of its result is, and which
// way is which. This executes nothing, and so holds for any weights and any
// code.
#pragma once

#include "oracles/weights/Conditions.h"
#include "oracles/weights/Step.h"

namespace miscount {

struct Counterpart {
  enum RelationKind : uint8_t {
    /// No decision of the input is known to be this one.
    None,
    /// Each way has the share that it had.
    Kept,
    /// The ways have the old shares, but not each its own.
    Reversed,
    Reweighted,
  };

  RelationKind Relation = None;
  const WeightSite *Old = nullptr;
  /// For each way, which it was.
  std::vector<unsigned> OldWays;
  /// Why it must go as the old one did; empty if it need not.
  StringRef Proof;
  /// It is reweighted, though its place and its test are as they were.
  bool IsInPlace = false;

  /// Whether the pass has negated the condition or reordered the successors.
  bool isTurned() const { return !llvm::is_sorted(OldWays); }
  /// The old weights, in the order of the new ways.
  std::vector<uint64_t> oldWeights() const;
};

class Counterparts {
public:
  explicit Counterparts(const Step &Judged);

  /// \p Decision is in the pass's result, and has shares.
  Counterpart of(const WeightSite &Decision) const;

private:
  struct FunctionPair {
    Conditions Old, New;
    bool KeepsGraph = false, KeepsCode = false;
    /// The old decisions, by block and by the form of their conditions.
    std::multimap<uint64_t, const WeightSite *> ByBlock, ByForm;
    llvm::DenseMap<StringRef, const WeightSite *> ByLabel{};
  };

  Counterpart ofSwitch(const WeightSite &Switch,
                       const FunctionPair &Both) const;
  std::optional<Counterpart> inPlace(const WeightSite &Decision,
                                     const FunctionPair &Both) const;

  const Step &Judged;
  std::map<const ir::Function *, FunctionPair> ByResult;
  /// The input's decisions in all functions, as code may move between them.
  std::multimap<std::vector<uint64_t>, std::pair<uint64_t, const WeightSite *>>
      ByWeightsIfTrue;
};

} // namespace miscount
