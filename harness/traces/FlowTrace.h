// A function's weighted graph on its way through code generation. IR and
// machine code have the same form.
#pragma once

#include "support/Support.h"

namespace miscount {

struct FlowSelect {
  /// As in FlowBlock.
  std::string Condition;
  /// How often the condition holds; negative without weights.
  double Share = -1;

  template <typename Archive> void fields(Archive &A) { A(Condition, Share); }
};

struct FlowBlock {
  enum EndingKind : uint8_t {
    Other,
    Branch,
    /// In machine code, any jump through a register or a table.
    Switch,
    Unreachable,
    /// It may leave the function by a way that no edge stands for.
    ConditionalTailCall,
  };
  static constexpr unsigned NoOrigin = ~0u;

  /// Such as "%a" or "%bb.2".
  std::string Name;
  EndingKind Ending = Other;
  /// Positions in the function.
  std::vector<unsigned> Successors;
  /// An IR block's weights, or a machine block's probabilities in units of
  /// 2^-31. Empty if it has none.
  std::vector<uint64_t> Weights;
  /// The functions that it calls by name, in order.
  std::vector<std::string> Calls;
  /// The value that an IR branch goes by, if that has a name. A frozen value
  /// counts as its operand.
  std::string Condition;
  std::vector<FlowSelect> Selects;
  /// The position of a machine block's IR block.
  unsigned Origin = NoOrigin;
  /// The same in each stage that has the block. LLVM's tools leave it zero.
  unsigned Identity = 0;
  uint64_t Frequency = 0;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Ending, Successors, Weights, Calls, Condition, Selects, Origin,
      Identity, Frequency);
  }
};

/// A function as one pass has left it.
struct FlowStage {
  /// As in -stop-after; empty for the input.
  std::string Pass;
  /// How often the pipeline has that pass before this one.
  unsigned Instance = 0;
  bool IsMachineCode = false;
  /// The blocks have the frequencies that the next pass would be told.
  bool HasFrequencies = false;
  /// In the order of their layout.
  std::vector<FlowBlock> Blocks;

  template <typename Archive> void fields(Archive &A) {
    A(Pass, Instance, IsMachineCode, HasFrequencies, Blocks);
  }
};

struct FlowTrace {
  std::string Function;
  std::vector<FlowStage> Stages;

  template <typename Archive> void fields(Archive &A) { A(Function, Stages); }
};

/// The weight of a machine block's only successor.
constexpr uint64_t WholeProbability = uint64_t(1) << 31;

} // namespace miscount
