#include "oracles/diff/Facts.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/WeightSites.h"
#include "harness/Pipelines.h"
#include "harness/UnsupportedReads.h"
#include "harness/profile/Decoding.h"
#include "harness/training/TrainingBuild.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/machine/MachineChecks.h"
#include "oracles/machine/FlowComparison.h"
#include "oracles/probes/EmittedProbes.h"
#include "oracles/training/TracedProfile.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

static std::string sorted(std::vector<std::string> Items) {
  llvm::sort(Items);
  return llvm::join(Items, ", ");
}

static std::string probesOf(const ir::Module &M, const ir::Function &F) {
  std::vector<std::string> Probes;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      const ir::Location &At = M.location(I.Dbg);
      std::string Owner = At.empty() ? "" : At[0].Function + " ";
      if (std::optional<ir::BlockProbe> Probe = I.blockProbe())
        Probes.push_back(cat(Owner, "block ", Probe->Id, " at ",
                             Probe->Factor / (UINT64_MAX / 100), "%"));
      else if (I.isCall() && !At.empty())
        if (std::optional<CallProbe> Call = callProbe(At[0].Discriminator))
          Probes.push_back(
              cat(Owner, "call ", Call->Id, " at ", Call->Percent, "%"));
    }
  return sorted(std::move(Probes));
}

static void addFunction(const ir::Module &M, const ir::Function &F,
                        std::vector<Fact> &Facts) {
  std::vector<Annotation> Annotations = annotationsOf(M, F);
  std::string Shape;
  for (const Annotation &A : llvm::drop_begin(Annotations))
    Shape += A.Kind == Annotation::Branch ? "branch "
             : A.Kind == Annotation::Call ? A.Instruction->Callee + "() "
                                          : "pointer() ";
  Facts.push_back({"calls-and-branches", F.Name, Shape});
  std::string Premise = cat(llvm::xxh3_64bits(Shape));
  for (auto [Index, A] : llvm::enumerate(Annotations)) {
    Fact &Added =
        Facts.emplace_back(Fact{A.kindName(), A.where(), A.valueText(),
                                Index ? cat(Index, " ", Premise) : ""});
    for (auto [At, Value] : llvm::enumerate(A.Values))
      if (A.Kind == Annotation::Targets && (At % 2 || Value == PromotedTarget))
        Added.Counted += cat(Value, " ");
      else
        Added.Counts.push_back(Value);
  }
  for (const ir::WeightSite &Site : weightSitesOf(M, F))
    if (Site.Kind == ir::WeightSite::Select)
      Facts.push_back({"select-weight", Site.where(),
                       Site.Weights.empty() ? "none" : Site.weightText(),
                       cat(Site.Condition, " ", Premise), Site.Weights});
  if (F.Prof != ir::NoNode) {
    std::vector<std::string> Guids;
    for (uint64_t Guid : M.importedGuids(F))
      Guids.push_back(cat("i64 ", int64_t(Guid)));
    Facts.push_back({"imports", F.Name, llvm::join(Guids, ", ")});
  }
  if (M.isProbed())
    Facts.push_back({"probes", F.Name, probesOf(M, F), Premise});
}

/// A constant such as "i64 5". A ratio is given in billionths.
static uint64_t countIn(StringRef Constant) {
  auto [Type, Text] = Constant.rsplit(' ');
  if (Type != "double")
    return leadingNumber(Text);
  double Ratio = 0;
  if (uint64_t Bits = 0;
      Text.consume_front("0x") && !Text.getAsInteger(16, Bits))
    Ratio = llvm::bit_cast<double>(Bits);
  else
    Text.getAsDouble(Ratio);
  return Ratio > 0 && Ratio < 1e9 ? uint64_t(Ratio * 1e9) : 0;
}

static void addModule(StringRef Text, size_t Index, std::vector<Fact> &Facts) {
  size_t First = Facts.size();
  ir::Module M(Text);
  UnsupportedReads::note(M);
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty())
      addFunction(M, F, Facts);
  for (const auto &[Guid, Descriptor] : M.probeDescriptors())
    Facts.push_back(
        {"probe-checksum", Descriptor.Name, cat(Descriptor.Checksum)});
  ir::Operand Summary = M.moduleFlag("ProfileSummary").value_or(ir::Operand());
  for (StringRef Key :
       {"TotalCount", "MaxCount", "MaxFunctionCount", "NumCounts",
        "NumFunctions", "IsPartialProfile", "PartialProfileRatio"})
    for (const ir::Operand &Field : M.operands(Summary.Node))
      if (ir::Operands Pair = M.operands(Field.Node);
          Pair.size() == 2 && Pair[0].isString(Key))
        Facts.push_back({"profile-summary",
                         Key.str(),
                         Pair[1].Text.str(),
                         "",
                         {countIn(Pair[1].Text)}});
  for (Fact &Added : llvm::drop_begin(Facts, First))
    Added.Premise += cat(" in module ", Index);
}

static void addLoaderSteps(const Observation &Outcome,
                           std::vector<Fact> &Facts) {
  for (const MachineStep &Step : Outcome.MachineSteps) {
    std::string InputProbabilities;
    for (const MachineBlock &Block : Step.Before)
      for (auto [To, Share] : llvm::zip(Block.Successors, Block.Probabilities))
        InputProbabilities += cat(Block.Name, ">", To, ":", Share, " ");
    for (auto [Index, Block] : llvm::enumerate(Step.After))
      if (Step.IsLoader && Block.Successors.size() > 1)
        Facts.push_back(
            {"probability",
             whereInLoader(Step, Index),
             percentages(Block.Probabilities),
             cat(llvm::xxh3_64bits(InputProbabilities)),
             {Block.Probabilities.begin(), Block.Probabilities.end()}});
  }
}

static void addEmittedProbes(StringRef Assembly, std::vector<Fact> &Facts) {
  std::vector<std::string> Probes;
  for (const EmittedProbe &Probe : emittedProbes(Assembly)) {
    Probes.push_back(cat(Probe.Guid, ":", Probe.Id, ".", Probe.Discriminator));
    for (auto [Guid, Id] : Probe.Callers)
      Probes.back() += cat(" @ ", Guid, ":", Id);
  }
  Facts.push_back(
      {"emitted-probes", "the assembly", sorted(std::move(Probes))});
}

/// The order of each function's blocks, by the names that they had in the IR.
static void addBlockLayout(const Run &Compiled, std::vector<Fact> &Facts) {
  std::string Premise = cat(llvm::xxh3_64bits(Compiled.Asked.Modules[0]));
  for (StringRef Function : llvm::drop_begin(
           llvm::split(Compiled.Seen.Output, " -- Begin function "))) {
    std::string Order;
    for (StringRef Line : llvm::split(Function, '\n'))
      if (Line.starts_with(".LBB") || Line.contains(" %bb."))
        Order += cat(Line.rsplit(' ').second, " ");
    Facts.push_back(
        {"block-layout", Function.split('\n').first.str(), Order, Premise});
  }
}

static std::string graphOf(const FlowStage &Stage, bool WithWeights) {
  std::string Graph;
  for (const FlowBlock &Block : Stage.Blocks) {
    Graph += Block.Name;
    for (auto [Way, To] : llvm::enumerate(Block.Successors))
      Graph += cat(
          " ", To, ":",
          WithWeights && Way < Block.Weights.size() ? Block.Weights[Way] : 0);
  }
  return Graph;
}

/// They compare where a pass was given the same, and has left the same edges.
static void addPassProbabilities(const FlowTrace &Trace,
                                 std::vector<Fact> &Facts) {
  for (auto [Before, After] :
       llvm::zip(Trace.Stages, llvm::drop_begin(Trace.Stages))) {
    std::string Premise =
        cat(llvm::xxh3_64bits(graphOf(Before, true) + graphOf(After, false)));
    for (const FlowBlock &Block : After.Blocks)
      if (Block.Weights.size() > 1)
        Facts.push_back(
            {"pass-probability",
             cat(Block.Name, " of ", Trace.Function, " after ", After.Pass),
             sharesText(After.Blocks, Block), Premise, Block.Weights});
  }
}

/// They compare where the two binaries have run through the same addresses.
static void addTrainedCounts(const Run &Generated, std::vector<Fact> &Facts) {
  std::string Premise = cat(llvm::xxh3_64bits(Generated.Asked.Samples));
  if (auto Counts =
          llvm::expectedToOptional(Profile::parse(Generated.Seen.Output)))
    for (const auto &[Entry, Count] : entriesOf(*Counts))
      Facts.push_back(
          {"trained-count", Entry.text(), cat(Count), Premise, {Count}});
}

static bool accessesMemory(StringRef Mnemonic) {
  return Mnemonic.starts_with("ds_") || Mnemonic.starts_with("image_") ||
         Mnemonic.contains("_load") || Mnemonic.contains("_store") ||
         Mnemonic.contains("_atomic");
}

/// Reads each function's accesses, and the figures that llc prints below it.
static void addKernels(StringRef Assembly, std::vector<Fact> &Facts) {
  static constexpr StringRef Figures[][3] = {
      {"; NumVgprs: ", "registers", "VGPRs"},
      {"; NumSgprs: ", "registers", "SGPRs"},
      {"; TotalNumSgprs: ", "registers", "SGPRs"},
      {"; Occupancy: ", "occupancy", "waves"}};
  for (StringRef Function :
       llvm::drop_begin(llvm::split(Assembly, "; -- Begin function "))) {
    StringRef Name = Function.split('\n').first;
    std::string Order;
    for (StringRef Line : llvm::split(Function, '\n')) {
      StringRef Mnemonic = Line.ltrim().split(' ').first;
      // Registers are named differently for all sorts of reasons.
      if (Line.starts_with("\t") && !Mnemonic.starts_with(".") &&
          accessesMemory(Mnemonic))
        Order += cat(Mnemonic, "+",
                     leadingNumber(Line.split(" offset:").second), " ");
      for (const auto &[Label, Kind, Unit] : Figures)
        if (Line.consume_front(Label))
          Facts.push_back({Kind,
                           cat(Unit, " of ", Name),
                           Line.str(),
                           "",
                           {leadingNumber(Line)}});
    }
    Facts.push_back({"memory-order", Name.str(), Order});
  }
}

static void addClusters(const ScheduleTrace &Trace, std::vector<Fact> &Facts) {
  for (const ScheduledFunction &F : Trace.Functions) {
    std::vector<std::string> Links;
    for (const ClusterStep &Step : F.Steps)
      for (const RegionEdge &Link : Step.Links)
        Links.push_back(cat(F.Blocks[Step.Block].Name, " SU(",
                            Step.Accesses[Link.From].Node, ")-SU(",
                            Step.Accesses[Link.To].Node, ")"));
    llvm::sort(Links);
    Links.erase(std::unique(Links.begin(), Links.end()), Links.end());
    Facts.push_back(
        {"clusters", cat(F.Name, " in ", F.pass()), llvm::join(Links, ", ")});
  }
}

std::vector<Fact> factsOfModule(StringRef Text) {
  std::vector<Fact> Facts;
  addModule(Text, 0, Facts);
  return Facts;
}

std::vector<Fact> factsOf(const Case &C, Session &S) {
  static constexpr StringRef Endings[] = {
      "finishes", "rejects it", "gives invalid output", "crashes", "hangs"};
  const Run &Last = runTarget(C, S);
  std::vector<Fact> Facts = {
      {"ending", "the run", Endings[Last.Seen.Ending].str()}};
  if (!Last.finished())
    return Facts;

  const TargetDefinition &Definition = definitionOf(C.Kind);
  if (Definition.takesOnlyProfile()) {
    const Run &Read = S.run(decodingJob(Last.Seen.Output));
    std::vector<std::string> Lines;
    for (StringRef Line : llvm::split(Read.Seen.Output, '\n'))
      Lines.push_back(Line.trim().str());
    Facts.push_back({"profile-text", "the profile, written and read back",
                     sorted(std::move(Lines))});
  } else if (Definition.linksModules()) {
    for (auto [Index, Module] : llvm::enumerate(Last.Seen.Link.Imported))
      addModule(Module, Index, Facts);
  } else if (Definition.Judges == Topic::TrainedProfiles) {
    addModule(runOptimising(C, S).Seen.Output, 0, Facts);
  } else if (!C.IsMIR && !C.Passes.empty()) {
    addModule(runOptimizer(C, S).Seen.Output, 0, Facts);
  }
  if (Definition.Judges == Topic::Schedules) {
    addKernels(Last.Seen.Output, Facts);
    addClusters(Last.Seen.Schedule, Facts);
  } else if (Last.Asked.Tool == Job::GenerateProfile) {
    addTrainedCounts(Last, Facts);
  } else if (Definition.LastStage == TargetDefinition::CodeGenerator &&
             Last.Asked.Tool == Job::Compile) {
    addLoaderSteps(Last.Seen, Facts);
    for (const FlowTrace &Trace : Last.Seen.Flows)
      addPassProbabilities(Trace, Facts);
    addBlockLayout(Last, Facts);
    addEmittedProbes(Last.Seen.Output, Facts);
  }
  return Facts;
}

} // namespace miscount
