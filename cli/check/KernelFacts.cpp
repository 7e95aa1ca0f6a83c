#include "cli/check/KernelFacts.h"
#include "formats/amdgpu/Opcodes.h"
#include "oracles/amdgpu/Stages.h"
#include "oracles/amdgpu/groups/Hints.h"
#include "oracles/amdgpu/waits/WrongWaits.h"

namespace miscount {

unsigned KernelFacts::resource(StringRef Key) const {
  for (const Resource &Each : Resources)
    if (Each.Key == Key)
      return Each.Value;
  return 0;
}

/// Reads the comments that llc prints after a function's code.
static void readResources(StringRef Assembly, KernelFacts &Into) {
  static constexpr struct {
    StringRef Label, Word, Key;
  } Resources[] = {{"NumSgprs: ", "SGPRs", "sgprs"},
                   {"; NumVgprs: ", "VGPRs", "vgprs"},
                   {"; NumAgprs: ", "AGPRs", "agprs"},
                   {"; LDSByteSize: ", "LDS bytes", "lds_bytes"},
                   {"; ScratchSize: ", "scratch bytes", "scratch_bytes"},
                   {"; Occupancy: ", "occupancy", "occupancy"}};
  for (const auto &[Label, Word, Key] : Resources)
    if (unsigned Value = 0; !Assembly.split(Label)
                                 .second.take_while(llvm::isDigit)
                                 .getAsInteger(10, Value))
      Into.Resources.push_back({Word, Key, Value});
}

static void readSpills(StringRef Assembly, KernelFacts &Into) {
  StringRef Source;
  bool IsInLoop = false;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    StringRef Comment = Line.split("; ").second;
    if (Line.starts_with(".LBB") || Line.starts_with("; %bb."))
      IsInLoop = false;
    IsInLoop |= Comment.contains("Loop");
    // Spill code often has no line, and then goes by the code before it.
    if (Line.starts_with("\t.loc\t") &&
        !Comment.split(" @[").first.rsplit(':').first.ends_with(":0"))
      Source = Comment.split(" @[").first.rsplit(':').first;
    if (!Comment.contains("-byte Folded "))
      continue;
    KernelFacts::Spills &Own = Into.SpillsByLine[Source.str()];
    (Comment.contains("Spill") ? Own.StoredBytes : Own.ReloadedBytes) +=
        leadingNumber(Comment);
    Own.IsInLoop |= IsInLoop;
  }
}

/// The sizes of the register files are those of AMD's ISA documents.
static StringRef limitOf(const KernelFacts &Facts, const Subtarget &Chip,
                         StringRef Assembly) {
  bool IsWave32 = Chip.Generation >= 10 && !Chip.has("wavefrontsize64");
  bool IsRDNA1 = StringRef(Chip.Processor).starts_with("gfx101");
  unsigned MostWaves = Chip.isCDNA2()         ? 8
                       : Chip.Generation < 10 ? 10
                       : IsRDNA1              ? 20
                                              : 16;
  unsigned File = Chip.isCDNA2() || Chip.Generation >= 10 ? 512 : 256,
           Granule = File == 256 || IsRDNA1 ? 4 : 8;
  if (amdgpu::startsWithAny(Chip.Processor, "gfx1100 gfx1101 gfx1151 gfx120"))
    File = 768, Granule = 12;
  unsigned VGPRs = std::max<unsigned>(
      {1, Facts.resource("vgprs"),
       unsigned(leadingNumber(Assembly.split("; TotalNumVgprs: ").second))});
  unsigned Waves = Facts.resource("occupancy");
  if (!Waves || Waves >= MostWaves)
    return Waves ? "the processor" : "";
  if ((File << IsWave32) / llvm::alignTo(VGPRs, Granule << IsWave32) <= Waves)
    return "VGPRs";
  constexpr unsigned ScalarFile = 800;
  if (Chip.Generation < 10 &&
      ScalarFile / std::max(Facts.resource("sgprs"), 1U) <= Waves)
    return "SGPRs";
  return Facts.resource("lds_bytes") ? "LDS and the size of a workgroup"
                                     : "its attributes";
}

static void readSchedule(const ScheduledFunction &F, KernelFacts &Into) {
  for (size_t Index = 1; Index < F.Stages.size(); ++Index) {
    Into.StartingWaves = wavesAfter(F, F.Stages[0]);
    unsigned From = wavesAfter(F, F.Stages[Index - 1]),
             To = wavesAfter(F, F.Stages[Index]);
    if (From != To)
      Into.Losses.push_back({F.Stages[Index].Name, From, To});
  }
  // The last scheduler has the last word.
  if (!F.Groups.empty())
    Into.Hints.clear();
  groups::forEachFinalRegion(
      F, [&](const groups::GroupRegion &Region, ArrayRef<unsigned> Order) {
        static constexpr StringRef Outcomes[] = {"", "unmet", "infeasible",
                                                 "undecided"};
        for (const auto &[Id, Groups] : Region.Pipelines) {
          groups::HintOutcome Outcome = judgeHints(Region, Groups, Order);
          if (Outcome.Missing.empty())
            continue;
          Into.Hints.push_back({F.Blocks[Region.Step.Block].Name,
                                Outcome.Proof,
                                {},
                                unsigned(Groups.size()),
                                Outcomes[Outcome.Kind]});
          for (unsigned Index : Outcome.Missing)
            Into.Hints.back().Missing.push_back(
                cat(Index + 1, " (", Groups[Index].text(), ")"));
        }
      });
}

static void readWaits(const waits::WaitCode &Code, KernelFacts &Into) {
  if (!Code.WhyUnknown.empty())
    return;
  for (const waits::WrongWait &Wait : reviewWaits(Code).Wrong) {
    const waits::Step &Next = Code.Steps[Wait.Step];
    if (Wait.Kind != waits::WrongWait::TooWeak &&
        Code.Blocks[Wait.Block].IsInLoop)
      Into.Waits.push_back({Code.Blocks[Wait.Block].Name.str(),
                            Next.Code ? Next.Code->Source.str() : "",
                            Code.spell(Wait.On, Next.Given[Wait.On]),
                            Code.spell(Wait.On, Wait.Needed.Count),
                            describe(Wait.Why).second});
  }
}

std::vector<KernelFacts> gatherKernelFacts(const Case &C, Session &S) {
  const Run &Compiled = runCodeGen(C, S);
  Subtargets Chips(Compiled.Asked, S.LLVM.Major);
  std::vector<KernelFacts> All;
  llvm::StringMap<size_t> Positions;
  auto FactsOf = [&](StringRef Name) -> KernelFacts & {
    if (Positions.try_emplace(Name, All.size()).second)
      All.push_back({Name.str(), Chips.title(Name), Chips.of(Name).Processor});
    return All[Positions[Name]];
  };
  for (StringRef Assembly : llvm::drop_begin(
           llvm::split(Compiled.Seen.Output, "-- Begin function "))) {
    KernelFacts &Facts = FactsOf(Assembly.split('\n').first);
    readResources(Assembly, Facts);
    readSpills(Assembly, Facts);
    Facts.Limit = limitOf(Facts, Chips.of(Facts.Name), Assembly);
  }
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions)
    readSchedule(F, FactsOf(F.Name));
  waits::forEachWaitCode(Compiled, S,
                         [&](StringRef Name, const waits::WaitCode &Code) {
                           readWaits(Code, FactsOf(Name));
                         });
  return All;
}

} // namespace miscount
