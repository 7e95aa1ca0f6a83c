// The fields of every struct that version 1 of the extension headers reached,
// in the order that users' aggregate initialisers rely on. New fields go last.
#include "fuzzers/Mutator.h"
#include "oracles/Oracle.h"

using namespace miscount;
using Text = std::string;
template <typename T> using List = std::vector<T>;
using Texts = List<Text>;

namespace {

/// Collects the structs whose aggregate initialisers would change meaning.
struct LayoutCheck {
  Texts Changed;

  /// \p Members must be the first fields of their struct, in this order.
  template <typename... Types, typename Struct>
  void fields(StringRef Name, Types Struct::*...Members) {
    Struct Value{Types()...};
    size_t End = 0;
    auto FollowsLast = [&](const auto &Member) {
      size_t Offset = reinterpret_cast<const char *>(&Member) -
                      reinterpret_cast<const char *>(&Value);
      size_t Padding = Offset - End;
      End = Offset + sizeof(Member);
      return Padding < alignof(decltype(Member));
    };
    if (!(FollowsLast(Value.*Members) && ...))
      Changed.push_back(Name.str());
  }
};

} // namespace

static void checkCaseLayouts(LayoutCheck &L) {
  L.fields<Target, Texts, bool, Text, ProfileEncoding, Text, Text, FlagList>(
      "Case", &Case::Kind, &Case::Modules, &Case::IsMIR, &Case::Profile,
      &Case::Encoding, &Case::Remapping, &Case::Passes, &Case::Flags);
  using Encoding = ProfileEncoding;
  L.fields<ProfileFormat, bool, bool, bool, bool, Text>(
      "ProfileEncoding", &Encoding::Format, &Encoding::Compressed,
      &Encoding::MD5Names, &Encoding::FlowSensitive, &Encoding::Partial,
      &Encoding::SymbolList);
  using D = Dialect;
  L.fields<bool, bool, bool, bool, bool, bool, bool, bool, bool, bool, bool,
           bool, bool, unsigned>(
      "Dialect", &D::OpaquePointers, &D::Probes, &D::FlowSensitiveProfiles,
      &D::ProfileFlags, &D::OrdersByProfile, &D::ProfiForRichProfiles,
      &D::ElidesCalleeSuffixes, &D::MarksPromotedTargets, &D::UniformProfiCosts,
      &D::ClearsProbeDiscriminators, &D::RewritesProfiles,
      &D::MatchesLongestSequence, &D::MatchesRenamedFunctions, &D::Version);
  using Recipe = ProfileRecipe;
  L.fields<uint32_t, bool, Recipe::Shape, uint8_t, bool, uint8_t, uint8_t,
           uint8_t, bool>("ProfileRecipe", &Recipe::Seed, &Recipe::ByProbe,
                          &Recipe::Contexts, &Recipe::InlinedPercent,
                          &Recipe::OmitZeros, &Recipe::NoisePercent,
                          &Recipe::MachineLoader, &Recipe::LostPercent,
                          &Recipe::DuplicatesIntoBase);
  L.fields<Text, uint64_t>("TrainingRoot", &TrainingRoot::Function,
                           &TrainingRoot::Entries);
  L.fields<Text, List<TrainingRoot>, Recipe>(
      "Training", &Training::Module, &Training::Roots, &Training::Recipe);
  L.fields<Case, Text, bool, unsigned, std::optional<Training>>(
      "Draft", &Draft::Partial, &Draft::SetupPasses,
      &Draft::MergeProbeLocations, &Draft::SplitCallPercent, &Draft::Run);
  L.fields<uint8_t, bool, uint64_t, List<Node>>(
      "Node", &Node::Tag, &Node::IsRecord, &Node::Value, &Node::Children);
  L.fields<Target, Node>("Model", &Model::Kind, &Model::Root);
}

static void checkFormatLayouts(LayoutCheck &L) {
  L.fields<uint32_t, uint32_t>("Site", &Site::Offset, &Site::Discriminator);
  L.fields<uint64_t, std::map<Text, uint64_t>>("Record", &Record::Count,
                                               &Record::Targets);
  L.fields<Text, uint64_t, uint64_t, std::map<Site, Record>,
           std::map<Site, std::map<Text, Samples>>, uint64_t, uint32_t>(
      "Samples", &Samples::Name, &Samples::Total, &Samples::Head,
      &Samples::Body, &Samples::Inlinees, &Samples::Checksum,
      &Samples::Attributes);
  L.fields<List<Samples>>("Profile", &Profile::Functions);
  L.fields<Text, Site>("ContextFrame", &ContextFrame::Function,
                       &ContextFrame::CallSite);

  using namespace ir;
  L.fields<Text, uint32_t, uint32_t, uint32_t>(
      "ir::Frame", &Frame::Function, &Frame::FunctionLine, &Frame::Line,
      &Frame::Discriminator);
  L.fields<uint64_t, uint32_t, uint64_t>("ir::BlockProbe", &BlockProbe::Guid,
                                         &BlockProbe::Id, &BlockProbe::Factor);
  L.fields<StringRef, StringRef, Text, bool, NodeId, NodeId>(
      "ir::Instruction", &Instruction::Text, &Instruction::Opcode,
      &Instruction::Callee, &Instruction::CallsPointer, &Instruction::Dbg,
      &Instruction::Prof);
  L.fields<StringRef, List<Instruction>, List<unsigned>>(
      "ir::Block", &Block::Label, &Block::Instructions, &Block::Successors);
  L.fields<Text, StringRef, StringRef, NodeId, NodeId, List<Block>>(
      "ir::Function", &Function::Name, &Function::Header, &Function::Attributes,
      &Function::Subprogram, &Function::Prof, &Function::Blocks);
  L.fields<uint64_t, List<std::pair<uint64_t, uint64_t>>>(
      "ir::ValueProfile", &ValueProfile::Total, &ValueProfile::Targets);
  L.fields<uint64_t, Text>("ir::ProbeDescriptor", &ProbeDescriptor::Checksum,
                           &ProbeDescriptor::Name);
}

static void checkHarnessLayouts(LayoutCheck &L) {
  L.fields<Job::ToolKind, Job::DetailKind, Texts, bool, Text, ProfileEncoding,
           Text, Text, FlagList, unsigned>(
      "Job", &Job::Tool, &Job::Detail, &Job::Modules, &Job::IsMIR,
      &Job::Profile, &Job::Encoding, &Job::Remapping, &Job::Passes, &Job::Flags,
      &Job::Attempt);
  L.fields<Texts>("LinkTrace", &LinkTrace::Imported);
  L.fields<Text, Text>("Stage", &Stage::Pass, &Stage::Module);
  using Machine = MachineInstruction;
  L.fields<Machine::KindType, uint32_t, ir::Location, uint64_t, bool>(
      "MachineInstruction", &Machine::Kind, &Machine::ProbeId, &Machine::At,
      &Machine::ProbeGuid, &Machine::IsPseudo);
  L.fields<Text, List<unsigned>, List<uint32_t>, List<Machine>>(
      "MachineBlock", &MachineBlock::Name, &MachineBlock::Successors,
      &MachineBlock::Probabilities, &MachineBlock::Instructions);
  L.fields<bool, unsigned, Text, List<MachineBlock>, List<MachineBlock>>(
      "MachineStep", &MachineStep::IsLoader, &MachineStep::FSPass,
      &MachineStep::Function, &MachineStep::Before, &MachineStep::After);
  using O = Observation;
  L.fields<O::EndingKind, Text, Text, List<Stage>, List<MachineStep>,
           ScheduleTrace, LinkTrace>("Observation", &O::Ending, &O::Output,
                                     &O::Log, &O::Stages, &O::MachineSteps,
                                     &O::Schedule, &O::Link);
  L.fields<Text, Text>("SplitPasses", &SplitPasses::Preparing,
                       &SplitPasses::Loading);
  L.fields<Profile, ProfileEncoding>("ProfileView", &ProfileView::Counts,
                                     &ProfileView::Encoding);
}

static void checkScheduleLayouts(LayoutCheck &L) {
  L.fields<unsigned, int64_t, uint64_t, bool>(
      "Footprint", &Footprint::Origin, &Footprint::Offset, &Footprint::Bytes,
      &Footprint::IsWrite);
  using I = ScheduledInstruction;
  using Cells = List<RegisterCell>;
  L.fields<Text, I::OrderingKind, bool, bool, Cells, Cells, Cells,
           List<Footprint>>("ScheduledInstruction", &I::Text, &I::Ordering,
                            &I::AccessesMemory, &I::MayRematerialize, &I::Reads,
                            &I::Writes, &I::Undefines, &I::Footprints);
  L.fields<Text, List<unsigned>, List<unsigned>>(
      "ScheduledBlock", &ScheduledBlock::Name, &ScheduledBlock::Before,
      &ScheduledBlock::After);
  L.fields<bool, int64_t, unsigned>("BaseOperand", &BaseOperand::IsFrameIndex,
                                    &BaseOperand::Number,
                                    &BaseOperand::SubRegister);
  using A = RegionAccess;
  L.fields<unsigned, unsigned, Text, A::FamilyKind, bool, bool,
           List<BaseOperand>, int64_t, bool, unsigned, unsigned, unsigned,
           bool>("RegionAccess", &A::Node, &A::Instruction, &A::Text,
                 &A::Family, &A::Loads, &A::Stores, &A::Bases, &A::Offset,
                 &A::HasStride64, &A::Bytes, &A::Object, &A::ChainGroup,
                 &A::WasClustered);
  L.fields<unsigned, unsigned>("RegionEdge", &RegionEdge::From,
                               &RegionEdge::To);
  using Step = ClusterStep;
  L.fields<bool, unsigned, unsigned, unsigned, unsigned, List<A>,
           List<RegionEdge>, List<RegionEdge>>(
      "ClusterStep", &Step::OfLoads, &Step::Block, &Step::Region, &Step::Visit,
      &Step::NodeCount, &Step::Accesses, &Step::Dependences, &Step::Links);
  using F = ScheduledFunction;
  L.fields<Text, bool, Text, List<I>, List<ScheduledBlock>, List<Step>>(
      "ScheduledFunction", &F::Name, &F::IsAfterAllocation, &F::ClusterDwords,
      &F::Instructions, &F::Blocks, &F::Steps);
  L.fields<List<F>>("ScheduleTrace", &ScheduleTrace::Functions);
}

static void checkOracleLayouts(LayoutCheck &L) {
  L.fields<Job, Texts, bool, std::optional<Job>>(
      "Witness", &Witness::Run, &Witness::Checks, &Witness::ChecksLog,
      &Witness::Twin);
  L.fields<Finding::KindType, Text, Text, Text, Witness, Text>(
      "Finding", &Finding::Kind, &Finding::Rule, &Finding::Place,
      &Finding::Message, &Finding::Evidence, &Finding::Oracle);
  L.fields<Texts, bool, unsigned>("OracleSettings", &OracleSettings::Only,
                                  &OracleSettings::Thorough,
                                  &OracleSettings::ClusterBytes);
  L.fields<unsigned, Text, List<Finding>>("Verdict", &Verdict::Checked,
                                          &Verdict::Reason, &Verdict::Findings);
  L.fields<StringRef, StringRef, List<Target>, Verdict (*)(Subject &)>(
      "Oracle", &Oracle::Name, &Oracle::Invariant, &Oracle::Targets,
      &Oracle::Check);
  L.fields<List<std::pair<const Oracle *, Verdict>>>("Evaluation",
                                                     &Evaluation::Verdicts);
}

namespace miscount {

/// The structs that no longer start with the fields of version 1.
Texts structsWithMovedFields() {
  LayoutCheck L;
  checkCaseLayouts(L);
  checkFormatLayouts(L);
  checkHarnessLayouts(L);
  checkScheduleLayouts(L);
  checkOracleLayouts(L);
  L.fields<Node *, size_t, Text>("NodePlace", &NodePlace::Parent,
                                 &NodePlace::Index, &NodePlace::Path);
  return L.Changed;
}

} // namespace miscount
