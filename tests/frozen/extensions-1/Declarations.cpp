// Uses every declaration that version 1 of the three extension headers reached.
// This file must keep compiling as it is: those headers may only gain things.
//
// Each header is included just before its uses, which shows that it still
// brings in all that it did. Layouts.cpp has the fields of the structs.
#include "oracles/Oracle.h"

using namespace miscount;
using Text = std::string;
template <typename T> using List = std::vector<T>;
using Texts = List<Text>;

/// Marks a function that must compile and link, but is never called.
#define LINKED [[gnu::used, gnu::retain]] static

/// Compiles only if the argument has the type \p Wanted.
template <typename Wanted, typename Actual> static void is(const Actual &) {
  static_assert(std::is_same_v<Wanted, Actual>);
}

template <typename Enum> static void enumerators(List<Enum>) {}

namespace {

struct AnyArchive {
  template <typename... Members> void operator()(Members &&...) {}
};

struct OneOfEachField {
  bool Flag = false;
  uint8_t Number = 0;
  List<uint8_t> Numbers;
  ProfileRecipe Recipe;
  List<ProfileRecipe> Recipes;

  void map(Fields &F) {
    F.flag(1, Flag);
    F.number(2, Number, 9);
    F.numbers(3, Numbers, 9, 4);
    F.record(4, Recipe);
    F.records(5, Recipes, 0, 4);
  }
};

struct UsersHarness : Harness {
  Observation run(const Job &) override { return {}; }
  bool knowsOption(StringRef) override { return false; }
};

} // namespace

template <typename... Structs> static void archived() {
  AnyArchive Archive;
  (Structs().fields(Archive), ...);
}

LINKED void useLibraries(StringRef Name) {
  is<bool>(llvm::is_contained(llvm::split(Name, ','), llvm::utostr(1)));
  is<bool>(llvm::DenseMap<int, int>().empty() &&
           llvm::SmallVector<int>().empty() && llvm::StringMap<int>().empty() &&
           std::deque<int>().empty() && std::unordered_map<int, int>().empty());
  is<Error>(failure(Twine(Name) + "!"));
  Text Joined = cat(Name, "/", 1, Text());
  appendPiece(Joined, Name);
  appendPiece(Joined, 2U);
  is<StringRef>(between(Name, "(", ")"));
  is<uint64_t>(leadingNumber(Name));
}

LINKED void useCases(Case &C, Model &M, StringRef Bytes) {
  enumerators<Target>({Target::IRLoader, Target::MIRLoader, Target::Probes,
                       Target::ThinLTO, Target::ProfileIO, Target::AMDGPUSched,
                       AllTargets[std::size(AllTargets) - 1]});
  is<StringRef>(nameOf(C.Kind));
  is<Expected<Target>>(parseTarget(Bytes));

  C.Flags = {"-a", "-b"};
  static_assert(std::is_base_of_v<Texts, FlagList>);
  is<std::optional<StringRef>>(C.Flags.value("a"));
  is<bool>(C.Flags.isOn("a") && C.Flags.isOn("a", true));
  C.Flags.remove("a");
  C.Flags.set("-a");
  is<StringRef>(FlagList::nameOf("-a"));
  is<Error>(saveCase(C, "folder"));
  is<Expected<Case>>(loadCase("folder"));

  enumerators<ProfileFormat>(
      {ProfileFormat::Text, ProfileFormat::Binary, ProfileFormat::ExtBinary});
  is<bool>(C.Encoding.needsExtBinary() && isBinaryProfile(Bytes));
  is<std::map<uint64_t, uint64_t>>(sectionFlagsOf(Bytes));
  is<ProfileEncoding>(encodingOf(Bytes));
  enumerators<ProfileRecipe::Shape>({ProfileRecipe::Nested,
                                     ProfileRecipe::ContextSensitive,
                                     ProfileRecipe::PreInlined});

  is<uint8_t>(ModelFormatVersion);
  is<size_t>(MaxModelBytes);
  is<Text>(encode(M));
  is<Model>(decode(Bytes, Target::IRLoader));
  is<bool>(hasModelHeader(Bytes) && M.Root == Node());
  is<Error>(checkModelVersion(Bytes));
  is<Node>(Fields::write(Fields::read<OneOfEachField>(M.Root)));
  is<Node>(Fields::write(OneOfEachField(), 1));
  is<Node>(normalize<OneOfEachField>(M.Root));
}

LINKED void useProfiles(Profile &P, Samples &Counts, Site At) {
  is<bool>(At < Site() || At == Site() || At.tie() < Site().tie());
  is<Text>(At.text());
  is<Samples>(Counts.inlinee(At, "f"));
  is<const Samples *>(Counts.findInlinee(At, "f"));
  Counts.add(Samples());
  Counts.sumTotals();
  enumerators<ContextAttribute>(
      {WasInlined, ShouldBeInlined, DuplicatedIntoBase});
  is<Expected<Profile>>(Profile::parse(P.text()));
  is<bool>(P.isProbeBased() && P.isContextSensitive());
  is<Profile>(P.renamed([](StringRef Name) { return Name.str(); }));
  P.forEach([](Samples &) {});
  static_cast<const Profile &>(P).forEach([](const Samples &) {});
  is<uint64_t>(guidOf(UnknownNamePrefix));
  is<List<ContextFrame>>(parseContext(Counts.Name));
  is<Text>(contextName({ContextFrame{"f", At}}));
}

LINKED void useIR(StringRef Printed) {
  const ir::Module M(Printed);
  is<StringRef>(M.Text);
  is<StringRef>(M.Triple);
  is<List<ir::Function>>(M.Functions);
  const ir::Function &F = *M.function("f");
  const ir::Instruction &I = F.Blocks[0].terminator();
  is<bool>(F.isLocal() && I.isIntrinsic() && I.isCall() && M.isProbed());
  is<std::optional<ir::BlockProbe>>(I.blockProbe());
  is<uint32_t>(ir::NoNode);
  is<StringRef>(M.node(I.Dbg));
  is<List<ir::NodeId>>(M.namedNodes("llvm.module.flags"));
  is<ir::NodeId>(M.firstFreeNode());
  is<List<ir::Frame>>(M.location(I.Dbg));
  ir::Frame Head = M.subprogram(F.Subprogram);
  is<bool>(Head.tie() == ir::Frame().tie());
  is<uint32_t>(Head.offset());
  is<std::optional<uint64_t>>(M.entryCount(F));
  is<List<uint64_t>>(M.branchWeights(I));
  is<std::optional<ir::ValueProfile>>(M.valueProfile(I));
  is<std::map<uint64_t, ir::ProbeDescriptor>>(M.probeDescriptors());

  ir::Edit Change(Printed);
  Change.replace(I.Text, "ret void");
  Change.insertAfter(F.Header, "\n");
  is<bool>(Change.empty());
  is<Text>(Change.apply());
  is<StringRef>(ir::takeName(Printed));
  is<Text>(ir::unquote(Printed));
  is<Text>(ir::quote(Printed));
  is<StringRef>(ir::field(Printed, "line"));
  is<ir::NodeId>(ir::nodeId("!1"));
}

LINKED void useObservations(const Observation &Result) {
  enumerators<Observation::EndingKind>(
      {Observation::Finished, Observation::Rejected, Observation::InvalidOutput,
       Observation::Crashed, Observation::TimedOut});
  using Machine = MachineInstruction;
  enumerators<Machine::KindType>({Machine::Ordinary, Machine::Meta,
                                  Machine::Call, Machine::BlockProbe,
                                  Machine::CallProbe});
  using Scheduled = ScheduledInstruction;
  enumerators<Scheduled::OrderingKind>({Scheduled::Free, Scheduled::Plain,
                                        Scheduled::Ordered, Scheduled::Fence,
                                        Scheduled::Boundary});
  using Access = RegionAccess;
  enumerators<Access::FamilyKind>(
      {Access::Other, Access::LDS, Access::LDSPair, Access::Buffer,
       Access::TypedBuffer, Access::Image, Access::Scalar, Access::Flat});
  is<bool>(Result.finished() && Machine().isProbe());
  is<unsigned>(NewInstruction);
  is<uint64_t>(RegisterCell());
  is<StringRef>(ScheduledFunction().pass());
  archived<ProfileEncoding, ir::Frame, Job, LinkTrace, Stage, Machine,
           MachineBlock, MachineStep, Observation, Footprint, Scheduled,
           ScheduledBlock, BaseOperand, Access, RegionEdge, ClusterStep,
           ScheduledFunction, ScheduleTrace>();
}

LINKED void useHarness(const Case &C, const Job &J) {
  enumerators<Job::ToolKind>(
      {Job::Optimize, Job::Compile, Job::ConvertProfile, Job::ThinLink});
  enumerators<Job::DetailKind>({Job::Plain, Job::PassByPass, Job::ObjectFile,
                                Job::FlowSensitivePasses, Job::Schedulers});
  is<bool>(J.needsEncoding() && hasWholePipeline(MergeProbeLocationsPass));
  is<Job>(J.encodingJob());

  is<std::unique_ptr<Harness>>(makeLinkedHarness());
  is<std::unique_ptr<Harness>>(makeRecoveringHarness());
  is<std::unique_ptr<Harness>>(makeIsolatedHarness());
  is<Expected<std::unique_ptr<Harness>>>(openHarness("19"));
  is<List<unsigned>>(installedReleases());
  UsersHarness LLVM;
  is<Dialect>(LLVM.dialect());
  is<Text>(LLVM.description());
  is<unsigned>(LLVM.Major);
  is<Text>(LLVM.Version);
  is<Text>(LLVM.ToolFolder);
  is<bool>(LLVM.IsLinked);
  is<unsigned>(LLVM.TimeLimitSeconds);

  Run ByHand(J, LLVM.run(J));
  is<Job>(ByHand.Asked);
  is<Observation>(ByHand.Seen);
  is<bool>(ByHand.finished());
  is<ir::Module>(ByHand.module());
  Session S(LLVM);
  is<Run>(S.run(J));
  is<std::deque<Run>>(S.history());
  is<Harness>(S.LLVM);
  is<std::function<bool(const Job &)>>(S.Avoids);
  is<bool>(S.HasAvoided);

  is<SplitPasses>(splitPasses(C.Passes));
  is<Run>(runPreparation(C, S));
  is<Job>(loaderJob(C, C.Modules[0]));
  is<Run>(runOptimizer(C, S));
  is<Run>(runCodeGen(C, S));
  is<Run>(runTarget(C, S));
  is<Error>(validate(C, S));
  is<Expected<ProfileView>>(viewProfile(C, S));
  is<ProfileEncoding>(effectiveEncoding(C));
}

LINKED void useOracles(const Case &C, Session &S, const Evaluation &Eval) {
  enumerators<Finding::KindType>({Finding::Bug, Finding::Notice});
  is<Text>(Finding().signature());
  is<StringRef>(Finding().kindName());
  is<Text>(explain("where", "expected", "actual"));

  OracleSettings Settings;
  Subject Input(C, S, Settings);
  is<Case>(Input.C);
  is<Session>(Input.S);
  is<OracleSettings>(Input.Settings);
  is<bool>(Input.samples(2) && Input.samples(2, 1));
  is<const ProfileView *>(Input.profile());
  is<StringRef>(Input.whyNoProfile());
  is<std::map<const Run *, std::shared_ptr<LoadedProfile>>>(
      Input.LoadedProfiles);

  Verdict Result = Verdict::notApplicable("reason");
  Result.report(Finding());
  is<bool>(Result.applied() && Result.hasReported("rule"));
  for (const Oracle &(*Definition)() :
       {mergeOnceOracle, strayBaseCounterOracle, probeDiscriminatorOracle,
        workingSetOracle, clusterBytesOracle, clusterMembersOracle,
        scheduleOrderOracle, trueCountsOracle, flowOracle, probeIdentityOracle,
        sameProfileOracle, roundTripOracle, determinismOracle,
        validOutputOracle, crashOracle, hangOracle})
    is<Verdict>(Definition().Check(Input));
  is<ArrayRef<const Oracle *>>(allOracles());
  is<Expected<const Oracle *>>(findOracle("crash"));
  is<List<Finding>>(Eval.findings());
  is<const Finding *>(Eval.find("crash/assertion"));
  is<Expected<Evaluation>>(evaluate(C, S, Settings));
}

#include "fuzzers/Mutator.h"

LINKED void useMutators(Model &M, List<int> &Choices) {
  Random Dice(1), Salted(1, "salt");
  is<uint64_t>(Dice.next() + Dice.below(2) + Dice.between(1, 2) +
               Salted.boundary());
  is<bool>(Dice.percent(50));
  is<int>(Dice.pick({1, 2}) + Dice.element(Choices));
  for (bool (*Mutator)(Model &, Random &) :
       {changeNumber, dropNode, repeatNode, swapNodes, graftFreshPart, copyCall,
        restoreTruth})
    Mutator(M, Dice);
  is<Model>(mutate(M, Dice));
  is<Text>(mutateBytes(M.Kind, "bytes", "other", Dice));
  is<bool>(graft(M, Model(), Dice));
  is<std::optional<NodePlace>>(pickNode(M.Root, Dice));
  is<Node>(NodePlace{&M.Root}.node());
}

#include "reducers/Reduction.h"

LINKED void useReductions(Case &C) {
  static_assert(std::is_same_v<Reduction, void(Case &, Picker &)>);
  Picker None, Pick(0, 1);
  is<bool>(None() || Pick("kind"));
  is<size_t>(Pick.asked());
  for (Reduction *Apply :
       {dropModules,      dropFunctions,   dropFunctionBodies,
        dropProfiles,     dropPasses,      dropOptions,
        dropGlobals,      foldBranches,    dropInstructions,
        skipBlocks,       mergeBlocks,     dropSwitchCases,
        dropInlinees,     hoistContexts,   dropRecords,
        dropProfileBytes, dropArguments,   turnIntoArguments,
        dropModuleLines,  dropAttachments, dropDebugFields,
        flattenLocations, dropAttributes,  roundCounts,
        retrain,          shortenNames})
    Apply(C, Pick);
  changeProfile(C, [](Profile &) {});
  erasePicked(C.Modules, Pick);
}

// Users may also include any of the reached files by its path.
#include "cases/Case.h"
#include "cases/Draft.h"
#include "cases/IRText.h"
#include "cases/Model.h"
#include "cases/Profile.h"
#include "cases/ProfileEncoding.h"
#include "cases/Random.h"
#include "cases/Support.h"
#include "cases/Target.h"
#include "harness/Harness.h"
#include "harness/Job.h"
#include "harness/LinkTrace.h"
#include "harness/Observation.h"
#include "harness/Pipelines.h"
#include "harness/ScheduleTrace.h"
#include "harness/Session.h"
#include "oracles/Finding.h"

LINKED Texts useLists() {
  return {
#define MISCOUNT_ORACLE(Name) #Name,
#include "oracles/Oracles.def"
#define MISCOUNT_MUTATOR(Name, Weight) #Name,
#include "fuzzers/Mutators.def"
#define MISCOUNT_REDUCTION(Name) #Name,
#include "reducers/Reductions.def"
  };
}
