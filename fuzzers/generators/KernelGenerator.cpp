// Swarm testing, as for programs: each kernel has a few features, and has them
// densely.
#include "cases/kernel/Kernel.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

namespace {

class KernelGenerator {
public:
  explicit KernelGenerator(Random &Rng) : Rng(Rng) {}
  Kernel kernel();

private:
  /// A rate for a feature that \p OnPercent of the kernels have.
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Rng.percent(OnPercent) ? Rate : 0;
  }
  KernelBase base();
  KernelStep::Kind kind();
  KernelStep step();
  KernelStep stepOf(KernelStep::Kind What, unsigned Repeats = 0);
  void chooseBuild(Kernel &K);
  void addMatrixLoop(Kernel &K);
  void addPressure(Kernel &K);
  void mixEncodings(Kernel &K);
  void addLoadsToLDS(Kernel &K);
  void addGroups(Kernel &K);
  void addDebugValues(Kernel &K);

  Random &Rng;
  unsigned Stores = feature(70, Rng.pick({20, 40, 70})),
           Updates = feature(20, 15), Ordered = feature(25, 20),
           Barriers = feature(25, 15), Hints = feature(20, 15),
           Groups = feature(8, 20), Matrices = feature(12, 20),
           Oddities = feature(15, 15), Branches = feature(25, 15),
           Arithmetic = feature(40, 20), Dependent = feature(35, 25),
           Aliases = feature(40, 50), MixedWidths = feature(70, 60),
           OddWidths = feature(25, 25), MixedSpaces = feature(60, 70),
           Variants = feature(60, 50), Runs = feature(70, 40),
           NegativeOffsets = feature(20, 50), Revisits = feature(35, 40),
           FarOffsets = feature(40, 40), Calls = feature(6, 12);
  uint8_t UsualVariant = Rng.below(8);
  /// A short range makes accesses overlap.
  unsigned OffsetRange = Rng.pick({4, 16, 64, 256});
  uint8_t UsualWidth = Rng.pick({0, 0, 0, 1, 1, 1, 2, 3, 3, 4, 5});
  KernelBase::SpaceKind UsualSpace = space();

  KernelBase::SpaceKind space() {
    return Rng.percent(25) ? Rng.pick({KernelBase::Global, KernelBase::LDS})
                           : KernelBase::SpaceKind(
                                 Rng.between(0, KernelBase::ScalarBuffer));
  }
};

} // namespace

KernelBase KernelGenerator::base() {
  KernelBase Base;
  Base.Space = Rng.percent(MixedSpaces) ? space() : UsualSpace;
  Base.IsDivergent = Rng.percent(Base.Space == KernelBase::Constant ? 20 : 65);
  Base.IsNoAlias = Rng.percent(50);
  Base.Aliases = Rng.percent(Aliases) ? Rng.between(1, 2) : 0;
  Base.Form = Rng.below(4);
  Base.IsArray = Rng.percent(30);
  return Base;
}

KernelStep::Kind KernelGenerator::kind() {
  if (Rng.percent(Barriers))
    return Rng.pick({KernelStep::Barrier, KernelStep::Fence});
  if (Rng.percent(Calls))
    return KernelStep::Call;
  if (Rng.percent(Groups))
    return Rng.percent(80) ? KernelStep::GroupBarrier
                           : KernelStep::InterleaveHint;
  if (Rng.percent(Matrices))
    return Rng.pick({KernelStep::MatrixMultiply, KernelStep::MatrixMultiply,
                     KernelStep::Transcendental});
  if (Rng.percent(Oddities))
    return Rng.pick(
        {KernelStep::InlineAssembly, KernelStep::Bundle, KernelStep::Constant});
  return Rng.percent(Hints)        ? KernelStep::SchedulingBarrier
         : Rng.percent(Branches)   ? KernelStep::Branch
         : Rng.percent(Arithmetic) ? KernelStep::Arithmetic
         : Rng.percent(Updates)    ? KernelStep::ReadModifyWrite
         : Rng.percent(Stores)     ? KernelStep::Store
                                   : KernelStep::Load;
}

KernelStep KernelGenerator::stepOf(KernelStep::Kind What, unsigned Repeats) {
  KernelStep Step{What};
  Step.Repeats = Repeats;
  Step.Variant = Rng.below(8);
  Step.DataFrom = Rng.between(1, 4);
  Step.Scope = What == KernelStep::Fence ? Rng.below(3) : 0;
  if (What == KernelStep::GroupBarrier ||
      (What == KernelStep::SchedulingBarrier && Rng.percent(50)))
    Step.Mask = 1 << Rng.below(11) | (Rng.percent(30) ? 1 << Rng.below(11) : 0);
  if (What == KernelStep::GroupBarrier) {
    Step.Width = Rng.below(4);
    Step.Base = Rng.percent(15);
  }
  return Step;
}

KernelStep KernelGenerator::step() {
  KernelStep Step{kind()};
  if (Step.What > KernelStep::Arithmetic)
    return stepOf(Step.What, Step.mayRepeat() ? Rng.below(4) : 0);
  Step.Variant = !Step.isAccess() || Rng.percent(Variants) ? Rng.below(8) : 0;
  if (Step.Variant && Rng.percent(60))
    Step.Variant = UsualVariant;
  Step.Base = Rng.below(6);
  Step.Width = Rng.percent(OddWidths)     ? Rng.between(6, 10)
               : Rng.percent(MixedWidths) ? Rng.below(6)
                                          : UsualWidth;
  Step.Offset = Rng.below(Rng.percent(FarOffsets) ? 256 : OffsetRange);
  Step.IsNegative = Rng.percent(NegativeOffsets);
  Step.Samples = Rng.percent(40);
  if (Rng.percent(Runs)) {
    Step.Repeats = Rng.between(1, Rng.pick({2, 4, 10}));
    // In IR, accesses without a gap are merged.
    Step.Gap = Rng.pick({0, 1, 3, 7, 63});
    Step.Descends = Rng.percent(25);
  }
  if (Rng.percent(Ordered))
    Step.Order = Rng.pick({KernelStep::Volatile, KernelStep::Volatile,
                           KernelStep::Monotonic, KernelStep::AcquireRelease});
  Step.AddressFrom = Rng.percent(Dependent) ? Rng.between(1, 4) : 0;
  Step.DataFrom = Rng.percent(60) ? Rng.between(1, 6) : 0;
  return Step;
}

void KernelGenerator::chooseBuild(Kernel &K) {
  K.Level = Rng.pick({Kernel::IR, Kernel::IR, Kernel::VirtualMIR,
                      Kernel::VirtualMIR, Kernel::PhysicalMIR});
  K.Processor = Rng.below(processors().size());
  // A generation with one processor has opcodes of its own all the same.
  if (unsigned Generation = Rng.between(8, 12); Rng.percent(50))
    while (processors()[K.Processor].Generation != Generation)
      K.Processor = Rng.below(processors().size());
  // Stores are clustered only on the later generations.
  if (Stores && Rng.percent(30))
    while (processors()[K.Processor].Generation < 11)
      K.Processor = Rng.below(processors().size());
  K.Scheduler = Rng.percent(25) ? Rng.below(kernelSchedulers().size()) : 0;
  while (Rng.percent(35))
    K.Options.push_back(Rng.below(kernelOptions().size()));
  K.IsWave64 = Rng.percent(40);
  K.UsesGlobalISel = Rng.percent(25);
  K.ClusterDwords = Rng.percent(30) ? Rng.pick({1, 2, 4, 7, 12, 16, 32}) : 0;
  K.MinWaves = Rng.percent(20) ? Rng.between(1, 8) : 0;
  K.KeepsResults = Rng.percent(30);
  K.RegisterShortage = Rng.below(8);
  K.IsCallee = Rng.percent(8);
  K.HasTypeTags = Rng.percent(30);
}

/// The loop of a tiled product: it fetches the next tile into one half of LDS,
/// while it multiplies the tile in the other.
void KernelGenerator::addMatrixLoop(Kernel &K) {
  while (!processors()[K.Processor].hasMFMA() &&
         processors()[K.Processor].Generation < 11)
    K.Processor = Rng.below(processors().size());
  K.Bases.resize(2);
  K.Bases[0] = {Rng.pick({KernelBase::Global, KernelBase::Buffer}), true, true};
  K.Bases[1] = {KernelBase::LDS, true, true, 0, 1};
  K.Steps.resize(Rng.below(3));
  llvm::erase_if(K.Steps, [](const KernelStep &Step) {
    return Step.What == KernelStep::Branch;
  });

  auto Access = [&, Width = Rng.pick({0, 1, 3, 3})](
                    KernelStep::Kind What, bool IsLDS, unsigned Repeats) {
    KernelStep Step = stepOf(What, Repeats);
    Step.Base = Step.Alternates = IsLDS;
    Step.Width = Width;
    Step.Offset = 4 * Rng.below(32);
    Step.Gap = Rng.pick({0, 4, 60});
    Step.Variant %= 2;
    K.Steps.push_back(Step);
  };
  KernelStep Loop{KernelStep::Branch};
  Loop.Variant = 4;
  K.Steps.push_back(Loop);
  bool Interleaves = Rng.percent(35);
  if (Interleaves)
    K.Steps.push_back(stepOf(KernelStep::InterleaveHint));
  unsigned Fetched = Rng.below(4);
  Access(KernelStep::Load, false, Fetched);
  for (unsigned Left = Rng.between(1, 3); Left; --Left) {
    Access(KernelStep::Load, true, Rng.between(1, 3));
    K.Steps.push_back(stepOf(KernelStep::MatrixMultiply, Rng.below(4)));
    if (Rng.percent(25))
      K.Steps.push_back(
          stepOf(Rng.pick({KernelStep::Transcendental,
                           Interleaves ? KernelStep::Arithmetic
                                       : KernelStep::SchedulingBarrier})));
  }
  Access(KernelStep::Store, true, Fetched);
  for (unsigned Left = Interleaves ? 0 : Rng.below(7); Left; --Left) {
    K.Steps.push_back(stepOf(KernelStep::GroupBarrier));
    // Matrix instructions, reads of vector memory, and reads and writes of LDS.
    K.Steps.back().Mask = Rng.pick({0x8, 0x8, 0x20, 0x100, 0x200});
  }
  K.Steps.insert(K.Steps.end(), {{KernelStep::Barrier}, Loop});
}

/// Values that stay live across the kernel's steps lower its occupancy. That
/// sets off the scheduler's later stages, which may revert or rematerialise.
void KernelGenerator::addPressure(Kernel &K) {
  K.KeepsResults = true;
  K.Steps.resize(Rng.between(1, 4));
  KernelStep First = stepOf(KernelStep::Constant, Rng.between(16, 44));
  KernelStep Between{KernelStep::Branch}, Last = Between;
  if (Rng.percent(60)) {
    K.Bases[0] = {KernelBase::Global, true};
    First = stepOf(KernelStep::Load, Rng.between(3, 10));
    First.Width = Rng.pick({6, 7, 7});
    First.Gap = 48;
    First.Variant = 0;
    Last = First;
    Last.What = KernelStep::Store;
    Last.Offset = Rng.below(256);
    Between =
        stepOf(Rng.pick({KernelStep::Bundle, KernelStep::InlineAssembly,
                         KernelStep::SchedulingBarrier, KernelStep::Barrier}));
  }
  // With a floor under the waves, the same values are too many, and would
  // spill.
  if (Rng.percent(40))
    K.MinWaves = Rng.between(4, 8);
  K.Steps.insert(K.Steps.begin(), {First, Between});
  K.Steps.push_back(Last);
}

/// Encodings scale their offsets differently. A wrong scale shows only where
/// accesses of two encodings take turns along one base.
void KernelGenerator::mixEncodings(Kernel &K) {
  K.Bases.resize(1);
  uint8_t Other = Rng.between(1, 7), Width = Rng.below(4);
  // LDS has the most encodings: pairs of dwords or of qwords, near or strided.
  // Only MIR can ask for them.
  if (Rng.percent(60)) {
    K.Bases[0] = {KernelBase::LDS, true};
    K.Level = Kernel::VirtualMIR;
    Other = Rng.pick({1, 7, 7});
    Width = Rng.pick({1, 3});
  }
  for (KernelStep &Step : K.Steps) {
    Step = {KernelStep::Load};
    Step.Width = Width;
    Step.Variant = Rng.percent(40) ? Other : 0;
    Step.Offset = Rng.below(Step.Variant ? 5 : 256);
  }
}

/// Loads to LDS have no register that says who waits for them.
void KernelGenerator::addLoadsToLDS(Kernel &K) {
  K.Level = Kernel::IR;
  while (!processors()[K.Processor].loadsToLDS())
    K.Processor = Rng.below(processors().size());
  K.Bases.resize(1);
  for (unsigned Left = Rng.between(1, 3); Left; --Left)
    K.Bases.push_back({KernelBase::LDS, Rng.percent(20), Rng.percent(50), 0, 0,
                       /*IsArray=*/Rng.percent(70)});
  for (unsigned Left = Rng.between(1, 5); Left; --Left) {
    KernelStep Step = stepOf(KernelStep::LoadToLDS);
    Step.Base = Rng.below(6);
    Step.Offset = Rng.percent(50) ? 0 : Rng.below(OffsetRange);
    K.Steps.insert(K.Steps.begin() + Rng.below(K.Steps.size()), Step);
  }
}

/// Ends the kernel's code, or a part of it, with groups of the kinds that most
/// code has.
void KernelGenerator::addGroups(Kernel &K) {
  size_t At = Rng.percent(70) ? K.Steps.size() : Rng.below(K.Steps.size()) + 1;
  for (unsigned Left = Rng.between(2, 8); Left; --Left) {
    KernelStep Step = stepOf(KernelStep::GroupBarrier);
    if (Rng.percent(70))
      Step.Mask =
          Rng.pick({0x1, 0x2, 0x2, 0x4, 0x10, 0x20, 0x40, 0x80, 0x100, 0x12});
    K.Steps.insert(K.Steps.begin() + At, Step);
  }
}

void KernelGenerator::addDebugValues(Kernel &K) {
  unsigned Rate = Rng.pick({15, 50});
  for (const KernelStep &Step : std::exchange(K.Steps, {})) {
    K.Steps.push_back(Step);
    // One that starts a region is easily taken for its first instruction.
    if (Rng.percent(Step.isAccess() ? Rate : 60))
      K.Steps.push_back(stepOf(KernelStep::DebugValue));
  }
}

Kernel KernelGenerator::kernel() {
  Kernel K;
  chooseBuild(K);
  for (unsigned Left = Rng.between(1, 4); Left; --Left)
    K.Bases.push_back(base());
  for (unsigned Left = Rng.between(6, Runs ? 16 : 26); Left; --Left) {
    KernelStep Step = step();
    // Accesses of the same bytes are the ones whose order must be kept.
    if (!K.Steps.empty() && Rng.percent(Revisits)) {
      const KernelStep &Earlier = Rng.element(K.Steps);
      std::tie(Step.Base, Step.Offset, Step.IsNegative) =
          std::tie(Earlier.Base, Earlier.Offset, Earlier.IsNegative);
    }
    K.Steps.push_back(Step);
  }
  // Register pressure, or a region that LLVM clusters fast of its own accord.
  bool IsHuge = K.Level != Kernel::IR && Rng.below(400) == 0;
  if (IsHuge || Rng.percent(4)) {
    K.KeepsResults = true;
    for (KernelStep &Step : llvm::drop_end(K.Steps, K.Steps.size() - 4)) {
      Step.What = KernelStep::Load;
      Step.Repeats = IsHuge ? 255 : Rng.between(4, 16);
    }
  } else if (Rng.percent(10)) {
    addMatrixLoop(K);
  } else if (Rng.percent(14)) {
    addPressure(K);
  } else if (Rng.percent(10)) {
    mixEncodings(K);
  } else if (Rng.percent(10)) {
    addLoadsToLDS(K);
  }
  if (!IsHuge && Rng.percent(K.has(KernelStep::LoadToLDS) ? 30 : 10))
    addGroups(K);
  if (!IsHuge && Rng.percent(22))
    addDebugValues(K);
  return K;
}

Node generateKernel(Random &Rng) {
  return Fields::write(KernelGenerator(Rng).kernel());
}

} // namespace miscount
