// Swarm testing: each case switches a few features on and leaves the rest off,
// so that rare ones are dense where they appear and can meet each other.
#include "fuzzers/generators/Generator.h"

namespace miscount {

namespace {

class ProgramGenerator {
public:
  ProgramGenerator(const ProgramStyle &Style, Random &Rng)
      : Style(Style), Rng(Rng) {}
  Program program();

private:
  /// A rate for a feature that \p OnPercent of the cases have.
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Rng.percent(OnPercent) ? Rate : 0;
  }
  /// With \p Rate, one of the enumerators after the plain one.
  template <typename Enum> Enum unusual(unsigned Rate, Enum Last) {
    return Enum(Rng.percent(Rate) ? Rng.between(1, uint64_t(Last)) : 0);
  }
  uint8_t callee() {
    return Rng.percent(Recursion) ? Rng.between(12, 15) : Rng.below(12);
  }

  Operation operation();
  ProgramBlock block(unsigned Number, unsigned BlocksAfter);
  std::vector<ProgramBlock> forwardingBlocks();
  void choosePasses(Program &P);
  ProgramFunction function(unsigned Index);
  void chooseProfile(Program &P);
  void chooseBuild(Program &P);

  const ProgramStyle &Style;
  Random &Rng;
  unsigned Recursion = feature(15, 20), IndirectCalls = feature(35, 25),
           CopiedCalls = feature(35, 25), OddLocations = feature(25, 30),
           TailMarkers = feature(20, 40), Loops = feature(50, 25),
           CriticalEdges = feature(25, 60), Invokes = feature(15, 20),
           OddExits = feature(25, 15), Baits = feature(45, 30),
           GivenWeights = feature(Style.Percent.GivenWeights, 40),
           OddNames = feature(25, 60), OddLinkages = feature(30, 50),
           OddInlining = feature(50, 50), Traits = feature(20, 35),
           Changes = feature(18, 40), HugeCounts = feature(12, 50),
           LineGaps = feature(5, 50),
           ThinBlocks = feature(Style.Percent.ThinBlocks, 70),
           SelfLoops = feature(8, 40), Results = feature(15, 30),
           Bundles = feature(IndirectCalls ? 25 : 0, 60),
           Wrappers = feature(10, 50),
           TailCalls = feature(Style.Percent.TailCalls, 50),
           Coroutines = feature(Style.StrainsProbes ? 10 : 0, 50);
  /// A pass that moves, merges, outlines or clones code, and that gets baits.
  std::optional<Program::Pass> Mover =
      Rng.percent(Style.Percent.MovingPasses)
          ? std::optional(Program::Pass(Rng.between(
                Program::SinkByValue, Program::SpecialiseFunctions)))
          : std::nullopt;
  Operation::Placement UsualPlacement =
      unusual(100, Operation::WidelyDiscriminated);
  unsigned UsualTrait =
      Rng.percent(25) ? 0 : Rng.below(ProgramFunction::Anonymous);
};

} // namespace

Operation ProgramGenerator::operation() {
  Operation Op;
  Op.What =
      Rng.percent(IndirectCalls)
          ? (Rng.percent(Bundles) ? Operation::CallWithBundle
                                  : Operation::CallIndirect)
      : Rng.percent(Results)
          ? Rng.pick({Operation::CallForResult, Operation::Compute})
      : Rng.percent(CopiedCalls)
          ? Operation::CopyCall
          : Rng.pick({Operation::CallDirect, Operation::CallDirect,
                      Operation::CallDirect, Operation::CallDirect,
                      Operation::CallExternal, Operation::CallExternal,
                      Operation::Work, Operation::Store, Operation::Intrinsic});
  Op.Operand = callee();
  Op.Where = Rng.percent(OddLocations)
                 ? UsualPlacement
                 : unusual(OddLocations, Operation::WidelyDiscriminated);
  Op.Marker = unusual(TailMarkers, Operation::NoTail);
  return Op;
}

static ProgramBlock::BaitKind baitFor(Program::Pass Pass) {
  switch (Pass) {
  case Program::SinkByValue:
  case Program::HoistByValue:
    return ProgramBlock::Twinned;
  case Program::InlinePartially:
  case Program::SplitColdCode:
    return ProgramBlock::Outlinable;
  case Program::SpecialiseFunctions:
    return ProgramBlock::Splittable;
  default:
    return ProgramBlock::NoBait;
  }
}

ProgramBlock ProgramGenerator::block(unsigned Number, unsigned BlocksAfter) {
  ProgramBlock B;
  B.Bait = Mover && Rng.percent(40) ? baitFor(*Mover)
           : Rng.percent(85)        ? unusual(Baits, ProgramBlock::Mergeable)
                                    : unusual(Baits, ProgramBlock::Outlinable);
  for (unsigned Left = Rng.pick({0, 1, 1, 2}) + (B.Bait != 0); Left--;)
    B.Operations.push_back(operation());
  B.Exit = Rng.percent(Invokes) ? ProgramBlock::Invoke
           : Rng.percent(OddExits)
               ? Rng.pick({ProgramBlock::Return, ProgramBlock::MustTailCall,
                           ProgramBlock::Unreachable, ProgramBlock::Jump})
               : Rng.pick({ProgramBlock::Branch, ProgramBlock::Branch,
                           ProgramBlock::Branch, ProgramBlock::Switch,
                           ProgramBlock::FallThrough});
  unsigned Ways = B.Exit == ProgramBlock::Switch   ? Rng.between(3, 5)
                  : B.Exit == ProgramBlock::Branch ? 2
                  : B.Exit == ProgramBlock::Invoke
                      ? Rng.between(1, 2)
                      : B.Exit == ProgramBlock::Jump;
  // One way leads to the next block, so that most blocks can be reached.
  unsigned Onward = Rng.below(Ways + (B.Exit == ProgramBlock::Jump));
  for (unsigned Way = 0; Way < Ways; ++Way)
    B.Successors.push_back(Rng.percent(Loops) &&
                                   (Way != Onward || Rng.percent(30))
                               ? BlocksAfter + Rng.between(1, 3)
                           : Way == Onward ? 0
                                           : 1 + Rng.below(BlocksAfter));
  B.Operand = callee();
  B.IsThin = Rng.percent(ThinBlocks);
  B.TestsArgument = Rng.percent(10);
  B.KeepsCriticalEdges = Rng.percent(CriticalEdges);
  B.GivenWeight = Rng.percent(GivenWeights) ? Rng.between(1, 100) : 0;
  if (Number && Ways > 1 && Rng.percent(SelfLoops)) {
    B.Successors[(Onward + 1) % Ways] = Number + BlocksAfter;
    B.KeepsCriticalEdges = true;
  }
  return B;
}

/// A function that only passes its argument on, perhaps to one of two callees.
std::vector<ProgramBlock> ProgramGenerator::forwardingBlocks() {
  auto Forward = [&] {
    ProgramBlock B{{operation()}, ProgramBlock::Return};
    if (!B.Operations[0].isCall())
      B.Operations[0].What = Operation::CallDirect;
    B.Operations[0].Marker = TailCalls ? Operation::Tail : Operation::Plain;
    B.IsThin = true;
    return B;
  };
  if (Rng.percent(TailCalls ? 35 : 100))
    return {Forward()};
  ProgramBlock Test{{}, ProgramBlock::Branch, {0, 1}};
  Test.IsThin = Test.KeepsCriticalEdges = true;
  return {Test, Forward(), Forward()};
}

ProgramFunction ProgramGenerator::function(unsigned Index) {
  ProgramFunction F;
  for (unsigned Left = Rng.pick({1, 1, 2, 2, 3, 4, 7}); Left--;)
    F.Blocks.push_back(block(F.Blocks.size(), Left));
  if (Rng.percent(TailCalls) || (Index && Rng.percent(Wrappers)))
    F.Blocks = forwardingBlocks();
  // The partial inliner takes a function that may return at once.
  if (Mover == Program::InlinePartially && Index && Rng.percent(60)) {
    F.Blocks.insert(F.Blocks.begin(),
                    {{}, ProgramBlock::Branch, {0, uint8_t(F.Blocks.size())}});
    F.Blocks[0].KeepsCriticalEdges = true;
  }
  if (Index == 0 || Rng.percent(50))
    F.Entries = Rng.percent(HugeCounts)
                    ? Rng.boundary()
                    : Rng.between(1, Rng.pick({20, 1000, 1000, 50000}));
  F.Name = unusual(OddNames, ProgramFunction::Dotted);
  // Only ir-loader has a rule for such names, and they keep others from
  // applying.
  if (Style.ForMIRLoaders && F.Name == ProgramFunction::Dotted)
    F.Name = {};
  F.Linkage =
      unusual(Index ? OddLinkages : 0, ProgramFunction::AvailableExternally);
  F.Inlining = Rng.percent(OddInlining / 2)
                   ? ProgramFunction::NoInline
                   : unusual(OddInlining, ProgramFunction::InlineHint);
  while (Rng.percent(Traits))
    F.Traits.push_back(ProgramFunction::Trait(
        Rng.percent(60) ? UsualTrait : Rng.below(ProgramFunction::Anonymous)));
  if (Rng.percent(Results))
    F.Traits.push_back(ProgramFunction::ReturnsValue);
  if (Rng.percent(Coroutines))
    F.Traits.push_back(ProgramFunction::Coroutine);
  F.Change = unusual(Changes, ProgramFunction::Renamed);
  if (Rng.percent(LineGaps))
    F.LineGap =
        Rng.pick({1 << 8, 1 << 12, 1 << 15, 1 << 16}) - Rng.between(1, 8);
  return F;
}

void ProgramGenerator::chooseProfile(Program &P) {
  ProfileRecipe &Recipe = P.Recipe;
  Recipe.Seed = Rng.below(1 << 14);
  Recipe.ByProbe = Rng.percent(40);
  Recipe.Contexts =
      unusual(Recipe.ByProbe ? 45 : 22, ProfileRecipe::PreInlined);
  // Without probes, an inlined wrapper leaves no instruction in its context.
  if (Wrappers && !Style.ForMIRLoaders && Rng.percent(50)) {
    Recipe.ByProbe = false;
    Recipe.Contexts = ProfileRecipe::ContextSensitive;
  }
  Recipe.InlinedPercent = Rng.pick({0, 30, 60, 60, 100});
  Recipe.OmitZeros = Rng.percent(15);
  // Propagation has code of its own for a block that leads to itself.
  Recipe.NoisePercent =
      SelfLoops ? feature(50, 60) : feature(15, Rng.pick({5, 20, 60}));
  Recipe.LostPercent = feature(8, Rng.pick({15, 40, 60}));
  Recipe.DuplicatesIntoBase = Rng.percent(25);
  Recipe.RecordsVTables = IndirectCalls && Rng.percent(40);
  Recipe.FlatPercent = feature(10, 60);
  Recipe.HasLaterBits = Rng.percent(40);
  P.Format = unusual(30, ProfileFormat::ExtBinary);
  P.Compressed = Rng.percent(5);
  P.MD5Names = Rng.percent(8);
  P.PartialProfile = Rng.percent(4);
  P.HasSymbolList = Rng.percent(6);
  P.Remapped = OddNames && Rng.percent(20);
}

void ProgramGenerator::choosePasses(Program &P) {
  if (P.MergeProbeLocations)
    P.Passes.push_back(Program::Inline);
  while (Rng.percent(Baits ? 60 : 15))
    P.Passes.push_back(Program::Pass(
        Rng.below(Rng.percent(50) ? 4 : Program::EliminateTailCalls + 1)));
  // A pass that goes by counts does more once they are loaded.
  if (Mover)
    (Rng.percent(30) ? P.LaterPasses : P.Passes).push_back(*Mover);
  if (IndirectCalls && Rng.percent(Bundles ? 40 : 5))
    P.LaterPasses.push_back(Program::PromoteCalls);
  P.DiscriminatesLate =
      Style.StrainsProbes && Rng.percent(OddLocations ? 12 : 2);
  if (P.DiscriminatesLate)
    P.Passes.push_back(Program::AddDiscriminators);
  P.IsUnoptimised = Style.StrainsProbes && Rng.percent(12);
  // A whole pipeline would hide what a single pass or an empty block gives.
  if (Style.StrainsProbes && (Mover || P.IsUnoptimised) && Rng.percent(50))
    P.Pipeline = Program::Bare;
}

void ProgramGenerator::chooseBuild(Program &P) {
  bool IsMachine = Style.ForMIRLoaders;
  P.FlowSensitiveMode = Rng.percent(Style.Percent.FlowSensitiveMode);
  P.FlowSensitiveProfile = Rng.percent(Style.Percent.FlowSensitiveProfile);
  P.Recipe.MachineLoader = IsMachine ? Rng.pick({0, 1, 1, 1, 2, 2, 3}) : 0;
  P.AArch64 = Rng.percent(Bundles || TailCalls ? 50 : 20);
  P.MergeProbeLocations = Rng.percent(Style.Percent.MergedProbeLocations);
  P.SplitCallPercent = feature(IndirectCalls ? 30 : 12, Rng.pick({30, 80}));
  P.Pipeline = IsMachine && Rng.percent(15)
                   ? Program::Bare
                   : unusual(Style.Percent.OtherPipeline, Program::Bare);
  choosePasses(P);
  for (unsigned Left = Rng.pick({0, 0, 1, 1, 2, 4}); Left--;)
    P.Options.push_back(Rng.below(programOptions().size()));
  auto Add = [&](bool Wanted, StringRef Option) {
    if (Wanted)
      P.Options.push_back(llvm::find(programOptions(), Option) -
                          programOptions().begin());
  };
  if (Changes)
    for (auto [Index, Option] : llvm::enumerate(programOptions()))
      if (Option.contains("stale") &&
          Rng.percent(Option.ends_with("false") ? 30 : 10))
        P.Options.push_back(Index);
  bool SkipsMerging = !IsMachine && Rng.percent(5);
  Add(SkipsMerging, "-sample-profile-merge-inlinee=false");
  // That option acts only on calls that were inlined in training and not now.
  if (SkipsMerging && P.Recipe.InlinedPercent >= 60)
    for (ProgramFunction &F : P.Functions)
      F.Inlining = ProgramFunction::NoInline;
  Add(IsMachine && Rng.percent(45), "-improved-fs-discriminator");
  // An earlier loader changes the code that a later one was trained on.
  bool IsAlone = P.FlowSensitiveProfile && Rng.percent(60);
  Add(IsAlone && P.Recipe.MachineLoader > 1,
      "-disable-ra-fsprofile-loader=true");
  Add(IsAlone && P.Recipe.MachineLoader > 2,
      "-disable-layout-fsprofile-loader=true");
}

Program ProgramGenerator::program() {
  Program P;
  for (unsigned Index = 0, Count = Rng.pick({2, 3, 3, 3, 4, 4, 6});
       Index < Count; ++Index)
    P.Functions.push_back(function(Index));
  if (Mover == Program::MergeFunctions) {
    P.Functions.back().Traits.push_back(ProgramFunction::Anonymous);
    P.Functions.push_back(P.Functions.back());
  }
  chooseProfile(P);
  chooseBuild(P);
  if (Style.ForMIRLoaders && P.FlowSensitiveMode && Rng.percent(4))
    P.Functions[0].Blocks[0].Bait = ProgramBlock::Expanded;
  // FS mode masks discriminators in many places, and a call's shows a wrong
  // mask.
  if (P.FlowSensitiveMode && Rng.percent(Style.ForMIRLoaders ? 10 : 40))
    for (ProgramFunction &F : P.Functions)
      for (ProgramBlock &B : F.Blocks)
        for (Operation &Op : B.Operations)
          Op.Where = Operation::WidelyDiscriminated;
  return P;
}

Program generateProgram(const ProgramStyle &Style, Random &Rng) {
  return ProgramGenerator(Style, Rng).program();
}

} // namespace miscount
