// As in swarm testing, each graph has much of a few features and none of the
// others.
#include "cases/branching/Branching.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

using Block = BranchingBlock;

namespace {

class BranchingGenerator {
public:
  explicit BranchingGenerator(Random &Rng) : Rng(Rng) {}
  Branching program();

private:
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Rng.percent(OnPercent) ? Rate : 0;
  }
  uint32_t weight();
  FreshTest test(unsigned Depth);
  uint8_t target(unsigned From);
  void addActions(Block &B);
  void addCases(Block &B, unsigned Position);
  Block block(unsigned Position);

  Random &Rng;
  unsigned Size = Rng.between(3, Rng.pick({6, 10, 14}));
  unsigned Switches = feature(45, 40), Compounds = feature(45, 50),
           Loops = feature(45, 25), Selects = feature(30, 40),
           Expansions = feature(12, 30), Oddities = feature(20, 20),
           Exits = feature(50, 20), Marks = Rng.pick({40, 70, 100}),
           Shared = feature(45, 60), Copies = feature(40, 40),
           Zeros = feature(25, 20), Guesses = feature(8, 30);
  uint32_t Scale = Rng.pick({1u, 1u, 1u, 1000u, 400000u});
  std::vector<Block> Blocks;
  std::vector<bool> IsReached = std::vector<bool>(Size);
};

} // namespace

uint32_t BranchingGenerator::weight() {
  return Rng.percent(Zeros)
             ? 0
             : Scale * Rng.between(1, Rng.pick({10, 100, 100, 10000}));
}

FreshTest BranchingGenerator::test(unsigned Depth) {
  using T = FreshTest;
  T Made{Rng.pick({T::Integer, T::Integer, T::Integer, T::Bit, T::Float}),
         uint8_t(Rng.below(Shared ? 2 : 64)), Rng.percent(50)};
  if (Depth < 3 && Rng.percent(Compounds >> Depth / 2)) {
    Made.What = Rng.pick({T::And, T::And, T::Or, T::Or, T::Not});
    Made.Parts = {test(Depth + 1), test(Depth + 1)};
  }
  return Made;
}

uint8_t BranchingGenerator::target(unsigned From) {
  unsigned To = From && Rng.percent(Loops) ? Rng.between(1, From)
                                           : Rng.between(From + 1, Size - 1);
  // A block that nothing leads to would be gone before the first pass.
  if (auto Unreached =
          std::find(IsReached.begin() + From + 1, IsReached.end(), false);
      Unreached != IsReached.end() && (!IsReached[From + 1] || Rng.percent(50)))
    To = Unreached - IsReached.begin();
  IsReached[To] = true;
  return To - 1;
}

void BranchingGenerator::addActions(Block &B) {
  auto Add = [&](Action::Kind What, unsigned Variant) {
    B.Actions.push_back({What, uint8_t(Variant), weight(), weight()});
  };
  if (Rng.percent(Marks))
    Add(Action::Call, Rng.percent(Shared / 2) ? Rng.between(1, 3) : 0);
  if (Rng.percent(Selects))
    Add(Action::Kind(Rng.between(Action::Select, Action::DivisionSelect)),
        Rng.below(8));
  if (Rng.percent(Expansions))
    Add(Action::Kind(Rng.between(Action::CountZeros, Action::Atomic)),
        Rng.below(8));
  while (B.Actions.size() < 4 && Rng.percent(35))
    Add(Rng.pick({Action::Store, Action::Arithmetic}), Rng.below(8));
  // Equal ends are what tail merging looks for.
  if (Rng.percent(Shared)) {
    Add(Action::Call, 1);
    Add(Action::Store, 5);
  }
}

/// The cases come in runs, each of which suits a table, bit tests or neither.
void BranchingGenerator::addCases(Block &B, unsigned Position) {
  B.Ways = {{target(Position), Rng.percent(30) ? 0 : weight()}};
  for (unsigned Runs = Rng.pick({1, 1, 2, 3, 5}); Runs; --Runs) {
    std::vector<uint8_t> Targets(Rng.pick({1, 2, 3, 8}));
    for (uint8_t &Each : Targets)
      Each = Rng.percent(8) ? B.Ways[0].Target : target(Position);
    unsigned Spread = Rng.pick({1, 1, 2, 4, 200});
    size_t First = B.Ways.size();
    for (unsigned Cases = Rng.between(1, 7); Cases; --Cases)
      B.Ways.push_back(
          {Rng.element(Targets), weight(), uint16_t(Rng.below(Spread))});
    B.Ways[First].Gap = First > 1 ? Rng.pick({0, 3, 500}) : 0;
  }
}

Block BranchingGenerator::block(unsigned Position) {
  Block B;
  addActions(B);
  B.Variant = Rng.below(16);
  B.Forward = Rng.below(2);
  B.LacksWeights = Rng.percent(Guesses);
  bool MayEnd = Position + 1 == Size || IsReached[Position + 1];
  if (Position + 1 == Size || (MayEnd && Rng.percent(Exits))) {
    B.Ending = Rng.pick({Block::Return, Block::Return, Block::TailCall});
    if (Position + 1 < Size && Rng.percent(Oddities))
      B.Ending = Block::Abort;
    if (B.Ending == Block::TailCall && Rng.percent(50))
      B.Actions.clear();
    return B;
  }
  // Two blocks that end alike, with other weights, may be merged.
  if (const Block *Model = Position ? &Rng.element(Blocks) : nullptr;
      Model && MayEnd && Model->Ending == Block::Branch &&
      Rng.percent(Copies)) {
    B.Ending = Block::Branch;
    B.Test = Model->Test;
    B.Forward = Model->Forward;
    for (const Way &Each : Model->Ways)
      B.Ways.push_back({Each.Target, weight()});
    return B;
  }
  B.Ending =
      Rng.percent(Switches)   ? Rng.pick({Block::Switch, Block::Switch,
                                          Block::Switch, Block::CoveredSwitch})
      : Rng.percent(Oddities) ? Rng.pick({Block::IndirectBranch, Block::Invoke})
      : MayEnd && Rng.percent(60) ? Block::Jump
                                  : Block::Branch;
  if (B.Ending == Block::Switch || B.Ending == Block::CoveredSwitch) {
    addCases(B, Position);
    return B;
  }
  B.Test = test(0);
  for (unsigned Ways = B.Ending == Block::Jump             ? 1
                       : B.Ending == Block::IndirectBranch ? 3
                                                           : 2;
       Ways; --Ways)
    B.Ways.push_back({target(Position), weight()});
  if (Rng.percent(50))
    std::reverse(B.Ways.begin(), B.Ways.end());
  // The way that has to lead forward is one that does.
  B.Forward = B.Ways[0].Target < Position;
  return B;
}

Branching BranchingGenerator::program() {
  using P = Branching;
  Branching Program;
  for (unsigned Position = 0; Position < Size; ++Position)
    Blocks.push_back(block(Position));
  Program.Blocks = std::move(Blocks);
  Program.Machine = Rng.percent(8)
                        ? Rng.pick({P::GFX9, P::GFX10})
                        : Rng.pick({P::X86, P::X86, P::X86, P::Skylake, P::I686,
                                    P::AArch64, P::AArch64, P::Neoverse});
  if (Rng.percent(15))
    Program.Size = Rng.pick({P::OptSize, P::MinSize});
  Program.HasPhis = Rng.percent(50);
  Program.HasSummary = Rng.percent(50);
  Program.IsDivergent = Rng.percent(40);
  // The first options choose the selector, and turn select optimisation on.
  if (Rng.percent(30))
    Program.Options.push_back(Rng.below(2));
  if (Selects && Rng.percent(50))
    Program.Options.push_back(2);
  while (Rng.percent(45))
    Program.Options.push_back(Rng.below(branchingOptions().size()));
  return Program;
}

Node generateBranching(Random &Rng) {
  return Fields::write(BranchingGenerator(Rng).program());
}

} // namespace miscount
