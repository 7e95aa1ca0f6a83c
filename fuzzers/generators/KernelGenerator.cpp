// Swarm testing, as for programs: each kernel has a few features, and has them
// densely.
#include "cases/kernel/Kernel.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

namespace {

class KernelGenerator {
public:
  explicit KernelGenerator(Random &Dice) : Dice(Dice) {}
  Kernel kernel();

private:
  /// A rate for a feature that \p OnPercent of the kernels have.
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Dice.percent(OnPercent) ? Rate : 0;
  }
  KernelBase base();
  KernelStep::Kind kind();
  KernelStep step();
  void chooseBuild(Kernel &K);

  Random &Dice;
  unsigned Stores = feature(70, Dice.pick({20, 40, 70})),
           Updates = feature(20, 15), Ordered = feature(25, 20),
           Barriers = feature(25, 15), Hints = feature(12, 15),
           Branches = feature(25, 15), Arithmetic = feature(40, 20),
           Dependent = feature(35, 25), Aliases = feature(40, 50),
           MixedWidths = feature(70, 60), OddWidths = feature(25, 25),
           MixedSpaces = feature(60, 70), Variants = feature(60, 50),
           Runs = feature(70, 40), NegativeOffsets = feature(20, 50),
           Revisits = feature(35, 40), FarOffsets = feature(40, 40);
  uint8_t UsualVariant = Dice.below(8);
  /// A short range makes accesses overlap.
  unsigned OffsetRange = Dice.pick({4, 16, 64, 256});
  uint8_t UsualWidth = Dice.pick({0, 0, 0, 1, 1, 1, 2, 3, 3, 4, 5});
  KernelBase::SpaceKind UsualSpace = space();

  KernelBase::SpaceKind space() {
    return Dice.percent(25)
               ? Dice.pick({KernelBase::Global, KernelBase::LDS})
               : KernelBase::SpaceKind(Dice.between(0, KernelBase::Image));
  }
};

} // namespace

KernelBase KernelGenerator::base() {
  KernelBase Base;
  Base.Space = Dice.percent(MixedSpaces) ? space() : UsualSpace;
  Base.IsDivergent = Dice.percent(Base.Space == KernelBase::Constant ? 20 : 65);
  Base.IsNoAlias = Dice.percent(50);
  Base.Aliases = Dice.percent(Aliases) ? Dice.between(1, 2) : 0;
  Base.Form = Dice.below(4);
  return Base;
}

KernelStep::Kind KernelGenerator::kind() {
  if (Dice.percent(Barriers))
    return Dice.pick({KernelStep::Barrier, KernelStep::Fence});
  return Dice.percent(Hints)        ? KernelStep::SchedulingBarrier
         : Dice.percent(Branches)   ? KernelStep::Branch
         : Dice.percent(Arithmetic) ? KernelStep::Arithmetic
         : Dice.percent(Updates)    ? KernelStep::ReadModifyWrite
         : Dice.percent(Stores)     ? KernelStep::Store
                                    : KernelStep::Load;
}

KernelStep KernelGenerator::step() {
  KernelStep Step;
  Step.What = kind();
  Step.Variant = !Step.isAccess() || Dice.percent(Variants) ? Dice.below(8) : 0;
  if (Step.What > KernelStep::Arithmetic)
    return Step;
  if (Step.Variant && Dice.percent(60))
    Step.Variant = UsualVariant;
  Step.Base = Dice.below(6);
  Step.Width = Dice.percent(OddWidths)     ? Dice.between(6, 10)
               : Dice.percent(MixedWidths) ? Dice.below(6)
                                           : UsualWidth;
  Step.Offset = Dice.below(Dice.percent(FarOffsets) ? 256 : OffsetRange);
  Step.IsNegative = Dice.percent(NegativeOffsets);
  if (Dice.percent(Runs)) {
    Step.Repeats = Dice.between(1, Dice.pick({2, 4, 10}));
    // In IR, accesses without a gap are merged.
    Step.Gap = Dice.pick({0, 1, 3, 7, 63});
    Step.Descends = Dice.percent(25);
  }
  if (Dice.percent(Ordered))
    Step.Order = Dice.pick({KernelStep::Volatile, KernelStep::Volatile,
                            KernelStep::Monotonic, KernelStep::AcquireRelease});
  Step.AddressFrom = Dice.percent(Dependent) ? Dice.between(1, 4) : 0;
  Step.DataFrom = Dice.percent(60) ? Dice.between(1, 6) : 0;
  return Step;
}

void KernelGenerator::chooseBuild(Kernel &K) {
  K.Level = Dice.pick({Kernel::IR, Kernel::IR, Kernel::VirtualMIR,
                       Kernel::VirtualMIR, Kernel::PhysicalMIR});
  K.Processor = Dice.below(processors().size());
  // A generation with one processor has opcodes of its own all the same.
  if (unsigned Generation = Dice.between(8, 12); Dice.percent(50))
    while (processors()[K.Processor].Generation != Generation)
      K.Processor = Dice.below(processors().size());
  // Stores are clustered only on the later generations.
  if (Stores && Dice.percent(30))
    while (processors()[K.Processor].Generation < 11)
      K.Processor = Dice.below(processors().size());
  K.Scheduler = Dice.percent(25) ? Dice.below(kernelSchedulers().size()) : 0;
  while (Dice.percent(35))
    K.Options.push_back(Dice.below(kernelOptions().size()));
  K.IsWave64 = Dice.percent(40);
  K.UsesGlobalISel = Dice.percent(25);
  K.ClusterDwords = Dice.percent(30) ? Dice.pick({1, 2, 4, 7, 12, 16, 32}) : 0;
  K.MinWaves = Dice.percent(20) ? Dice.between(1, 8) : 0;
  K.KeepsResults = Dice.percent(30);
  K.RegisterShortage = Dice.below(8);
}

Kernel KernelGenerator::kernel() {
  Kernel K;
  chooseBuild(K);
  for (unsigned Left = Dice.between(1, 4); Left; --Left)
    K.Bases.push_back(base());
  for (unsigned Left = Dice.between(6, Runs ? 16 : 26); Left; --Left) {
    KernelStep Step = step();
    // Accesses of the same bytes are the ones whose order must be kept.
    if (!K.Steps.empty() && Dice.percent(Revisits)) {
      const KernelStep &Earlier = Dice.element(K.Steps);
      std::tie(Step.Base, Step.Offset, Step.IsNegative) =
          std::tie(Earlier.Base, Earlier.Offset, Earlier.IsNegative);
    }
    K.Steps.push_back(Step);
  }
  // Register pressure, or a region that LLVM clusters fast of its own accord.
  bool IsHuge = K.Level != Kernel::IR && Dice.below(400) == 0;
  if (IsHuge || Dice.percent(4)) {
    K.KeepsResults = true;
    for (KernelStep &Step : llvm::drop_end(K.Steps, K.Steps.size() - 4)) {
      Step.What = KernelStep::Load;
      Step.Repeats = IsHuge ? 255 : Dice.between(4, 16);
    }
  }
  return K;
}

Node generateKernel(Random &Dice) {
  return Fields::write(KernelGenerator(Dice).kernel());
}

} // namespace miscount
