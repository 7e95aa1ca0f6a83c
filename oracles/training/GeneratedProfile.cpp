// generated-profile: llvm-profgen says what the samples of a trace say.
#include "harness/Death.h"
#include "harness/training/TrainingBuild.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/training/TracedProfile.h"

namespace miscount {

using Entry = ProfileEntry;

static constexpr StringRef Name = "generated-profile";
static const Rule HeadRule(Name, "head-samples", Rule::Invariant,
                           "A function's head samples are its calls, or the "
                           "count of its first probe.");
static const Rule TargetRule(Name, "call-target", Rule::Invariant,
                             "A call lists what it called, and how often.");
static const Rule CountRule(
    Name, "count", Rule::Mirror,
    "In each context, a probe counts the runs of all its copies, and a line "
    "those of its hottest instruction.",
    "ProfileGeneratorBase::updateBodySamplesforFunctionProfile");
static const Rule TotalRule(
    Name, "total", Rule::Mirror,
    "A function's total is the runs of its probes, or the bytes of code that "
    "ran.",
    "ProfileGenerator::getLeafProfileAndAddTotalSamples");
static const Rule OtherContextRule(
    Name, "other-context", Rule::Invariant,
    "Samples have their true context, even where a stack lacks some frames.");
static const Rule ContextSumRule(
    Name, "context-sum", Rule::Invariant,
    "However contexts are cut and merged, a block probe keeps its count.");
static const Rule UnreadableRule(Name, "unreadable", Rule::Invariant,
                                 "It takes the samples, and writes a profile.");
static const Rule LoadAddressRule(
    Name, "load-address", Rule::Twins,
    "The profile does not depend on where the binary was loaded.");
static const Rule SectionOrderRule(
    Name, "section-order", Rule::Twins,
    "The profile does not depend on the order of the binary's sections.");
static const Rule ProcessesRule(
    Name, "processes", Rule::Twins,
    "The profile does not depend on how the samples of processes interleave.");

namespace {

class ProfileJudge {
public:
  ProfileJudge(Subject &Subj, const Run &Compiled, Verdict &Result)
      : Subj(Subj), Compiled(Compiled), Traced(traceOf(Compiled, Subj.S)),
        Places(CodePlaces::of(Traced, Subj.S)), Result(Result) {}

  void check();

private:
  std::optional<ProfileEntries> read(const Run &Generated);
  void compare(const Run &Generated, bool HasStacks);
  void checkSums(const Run &Generated);
  void checkTwin(const Rule &Broken, const Job &Twin, StringRef What);

  Subject &Subj;
  const Run &Compiled;
  const TracedBinary &Traced;
  const CodePlaces &Places;
  Verdict &Result;
};

} // namespace

/// Absent if the run has died, which is for other oracles, or is reported here.
std::optional<ProfileEntries> ProfileJudge::read(const Run &Generated) {
  const Observation &Seen = Generated.Seen;
  if (!Seen.finished() &&
      (Seen.Ending != Observation::Rejected ||
       !StringRef(Seen.Log).contains("llvm-profgen: error")))
    return std::nullopt;
  // Early releases refuse contexts with flow-sensitive discriminators.
  if (!Seen.finished() && StringRef(Seen.Log).contains("is not supported")) {
    Result.leaveUndecided("this llvm-profgen makes no such profile");
    return std::nullopt;
  }
  Expected<Profile> Counts = Seen.finished()
                                 ? Profile::parse(Seen.Output)
                                 : failure(describeDeath(Seen).Message);
  if (Counts)
    return entriesOf(*Counts);
  Result.report({Finding::Bug,
                 UnreadableRule.name(),
                 "",
                 explain("llvm-profgen on the samples of a whole run",
                         "a profile", toString(Counts.takeError())),
                 {Generated.Asked}});
  return std::nullopt;
}

/// A FileCheck line that \p Wrong fails, in a profile as text.
static std::string checkAgainst(const Entry &Which, uint64_t Right,
                                std::optional<uint64_t> Wrong, bool HasStacks) {
  InlinePath Path = parseContext(Which.Context);
  std::string Start =
      "{{^}}" + literalPattern(HasStacks ? Which.Context : Path[0].Function);
  uint64_t Value = Wrong.value_or(Right);
  StringRef Below = "{{:.*([[:space:]] .*)*[[:space:]] +}}";
  std::string Line =
      Which.Kind == Entry::Head ? cat("{{:[0-9]+:}}", Value, "{{$}}")
      : Which.Kind == Entry::Count
          ? cat(Below, Which.At.text(), ": ", Value, "{{( |$)}}")
      : Which.Kind == Entry::Target
          ? cat(Below, Which.At.text(), ":{{.* }}",
                literalPattern(Which.Callee), ":", Value, "{{( |$)}}")
      : Path.size() == 1
          ? cat(":", Value, ":")
          : cat(Below, "{{.* }}", literalPattern(Path.back().Function), ":",
                Value, "{{$}}");
  return cat(Wrong ? "CHECK-NOT: " : "CHECK: ", Start, Line);
}

void ProfileJudge::compare(const Run &Generated, bool HasStacks) {
  static const Rule *const Rules[] = {&HeadRule, &TargetRule, &CountRule,
                                      &TotalRule};
  std::optional<ProfileEntries> Written = read(Generated);
  if (!Written)
    return;
  TracedProfile True(Traced, Places, HasStacks);
  ProfileEntries All = True.Entries;
  for (const Entry &Each : llvm::make_first_range(*Written))
    All[Each];
  // One fault spoils several numbers, and the first kind says the most.
  std::set<std::string> Spoiled;
  for (const auto &[Each, Right] : All) {
    if (Each.Kind != Entry::Head &&
        True.Estimated.count({Each.Context, Each.At}))
      continue;
    std::string Function = parseContext(Each.Context).back().Function;
    auto Found = Written->find(Each);
    std::optional<uint64_t> Wrong =
        Found == Written->end() ? std::nullopt : std::optional(Found->second);
    Result.check({Function});
    if (Wrong == Right || (!Right && !Wrong && Each.Kind != Entry::Count) ||
        !Spoiled.insert(Function).second)
      continue;
    bool IsAtLoop = llvm::any_of(
        parseContext(Each.Context), [&](const ContextFrame &Frame) {
          return True.LoopsAtEntry.count(Frame.Function);
        });
    Finding Fault = inFunction(
        Function,
        {Finding::Bug,
         Rules[Each.Kind]->name(),
         cat(Places.HasProbes ? "probe" : "line",
             HasStacks ? "-contexts" : "s"),
         explain(Each.text(), cat(Right, ", as in the trace"),
                 Wrong ? cat(*Wrong) : "no record"),
         {Generated.Asked, {checkAgainst(Each, Right, Wrong, HasStacks)}}},
        {Right}, {Wrong.value_or(0)});
    Fault.Traits = {Wrong.value_or(0) > Right ? "too-high" : "too-low"};
    if (IsAtLoop)
      Fault.Traits.emplace_back("loop-at-entry");
    if (True.HasMarkedCall)
      Fault.Traits.emplace_back("call-discriminator");
    if (True.HasClone)
      Fault.Traits.emplace_back("clone");
    if (auto Callee = All.lower_bound({Entry::Target, Each.Context, Each.At});
        Callee != All.end() && Callee->first.Kind == Entry::Target &&
        Callee->first.Context == Each.Context && Callee->first.At == Each.At &&
        parseContext(Each.Context).size() > 1)
      Fault.Traits.emplace_back("nested-call");
    if (hasSplitFunction(Traced))
      Fault.Traits.emplace_back("split-function");
    if (!True.WhyOtherContexts.empty()) {
      Fault.Kind = Finding::Notice;
      Fault.Rule = OtherContextRule.name();
      Fault.WhyNotice = True.WhyOtherContexts;
      Fault.Message += cat("\n  because:  ", True.WhyOtherContexts);
    }
    Result.report(std::move(Fault));
  }
}

void ProfileJudge::checkSums(const Run &Generated) {
  std::optional<ProfileEntries> Written = read(Generated);
  if (!Written)
    return;
  std::map<std::pair<std::string, Site>, std::pair<uint64_t, uint64_t>> Sums;
  for (const auto &[Where, Count] : countInstructions(Traced, false))
    for (const CodePlace &Probe : Places.at(Where.second))
      if (const ContextFrame &Own = Probe.Path.back(); !Probe.IsCallProbe)
        Sums[{Own.Function, Own.CallSite}].first += Count;
  for (const auto &[Each, Count] : *Written)
    if (auto Sum =
            Sums.find({parseContext(Each.Context).back().Function, Each.At});
        Each.Kind == Entry::Count && Sum != Sums.end())
      Sum->second.second += Count;
  for (const auto &[Probe, Counts] : Sums) {
    Result.check({Probe.first});
    if (Counts.first == Counts.second)
      continue;
    std::vector<std::string> Lines;
    for (StringRef Line : llvm::split(Generated.Seen.Output, '\n'))
      if (Line.ltrim().starts_with(Probe.second.text() + ":") ||
          Line.starts_with("["))
        Lines.push_back(literalPattern(Line.trim()));
    return Result.report(inFunction(
        Probe.first,
        {Finding::Bug,
         ContextSumRule.name(),
         "",
         explain(cat("probe ", Probe.second.text(), " of ", Probe.first,
                     ", over all its contexts"),
                 cat(Counts.first, ", as in the trace"), cat(Counts.second)),
         {Generated.Asked,
          {Lines.empty() ? "CHECK: " + literalPattern(Probe.first)
                         : checkAgainstAll(Lines)}}},
        {Counts.first}, {Counts.second}));
  }
}

void ProfileJudge::checkTwin(const Rule &Broken, const Job &Twin,
                             StringRef What) {
  const Run &Usual = runTraining(Subj.C, Subj.S);
  std::optional<ProfileEntries> Right = read(Usual),
                                Wrong = read(Subj.S.run(Twin));
  if (!Right || !Wrong)
    return;
  Result.check();
  // Padding between functions belongs to none, but may get a record of zero.
  for (const ProfileEntries *Side : {&*Right, &*Wrong})
    for (const Entry &Each : llvm::make_first_range(*Side))
      if (uint64_t A = Right->count(Each) ? Right->at(Each) : 0,
          B = Wrong->count(Each) ? Wrong->at(Each) : 0;
          A != B) {
        Finding Fault = inFunction(
            "",
            {Finding::Bug,
             Broken.name(),
             "",
             explain(cat(Each.text(), ", ", What), cat(A, ", as without that"),
                     cat(B)),
             {Twin,
              {checkAgainst(Each, A, A ? std::nullopt : std::optional(B),
                            false)}}},
            {A}, {B});
        if (hasSplitFunction(Traced))
          Fault.Traits.emplace_back("split-function");
        return Result.report(std::move(Fault));
      }
}

void ProfileJudge::check() {
  if (!Places.Problem.empty())
    return Result.leaveUndecided(Places.Problem);
  // The probes that are inlined into such a function lose their callers.
  if (ir::Module M(Compiled.Asked.Modules[0]);
      Places.HasProbes && llvm::any_of(M.Functions, [](const ir::Function &F) {
        return F.Subprogram == ir::NoNode &&
               llvm::any_of(F.Blocks, [](const ir::Block &B) {
                 return llvm::any_of(B.Instructions, [](const auto &I) {
                   return I.Probe && I.Dbg != ir::NoNode;
                 });
               });
      }))
    return Result.leaveUndecided("a probed function has no debug info");
  compare(runTraining(Subj.C, Subj.S), /*HasStacks=*/false);

  if (Subj.samples(2)) {
    Job J = profilingJob(Traced, {/*HasStacks=*/true});
    J.Flags = {"-gen-cs-nested-profile=0"};
    if (Places.HasProbes && Subj.samples(4))
      checkSums(Subj.S.run(J));
    J.Flags.insert(J.Flags.end(),
                   {"-csspgo-preinliner=0", "-compress-recursion=0",
                    "-csprof-merge-cold-context=0"});
    compare(Subj.S.run(J), /*HasStacks=*/true);
  }

  constexpr uint64_t Low = 0x555555555000, High = 0x566666666000;
  if (Subj.samples(12, 1))
    checkTwin(
        LoadAddressRule, profilingJob(Traced, {false, {High, Low}}),
        "if two processes load the binary elsewhere, one after the other");
  if (Subj.samples(12, 3) && !Result.hasReported(LoadAddressRule.Name))
    checkTwin(ProcessesRule, profilingJob(Traced, {false, {Low, High}, true}),
              "if two processes take turns");
  if (Subj.samples(12, 5))
    if (const TracedBinary &Reversed = traceOf(Compiled, Subj.S, true);
        Reversed.Problem.empty() &&
        // A program may go by its own addresses.
        Reversed.Run.Branches.size() == Traced.Run.Branches.size())
      checkTwin(SectionOrderRule, profilingJob(Reversed),
                "if the sections are linked in reverse");
}

static Verdict check(Subject &Subj) {
  Verdict Result;
  const Run &Compiled = runTrainingCompile(Subj.C, Subj.S);
  if (!Compiled.finished())
    return Verdict::notApplicable("LLVM did not finish");
  if (StringRef Why = traceOf(Compiled, Subj.S).Problem; !Why.empty())
    Result.leaveUndecided(Why);
  else
    ProfileJudge(Subj, Compiled, Result).check();
  return Result;
}

const Oracle &generatedProfileOracle() {
  static const Oracle Self{Name,
                           Topic::TrainedProfiles,
                           "llvm-profgen gives the counts, calls and contexts "
                           "of the trace, however the binary was linked and "
                           "loaded.",
                           {Target::Training},
                           check};
  return Self;
}

} // namespace miscount
