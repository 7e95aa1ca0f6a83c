// loaded-counters: a program that is instrumented, executed and given its own
// counters gets its true counts back.

#include "formats/ir/IRSyntax.h"
#include "harness/Pipelines.h"
#include "harness/weights/TrueWeights.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/loader/instrumented/CounterValues.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/flow/FlowVerdict.h"
#include "support/Random.h"
#include <cmath>

namespace miscount {

static const Rule WeightsRule(
    "loaded-counters", "weights", Rule::Invariant,
    "With the counters of its own runs, each branch and select gets its true "
    "counts.");
static const Rule EntryCountRule(
    "loaded-counters", "entry-count", Rule::Invariant,
    "With the counters of its own runs, each function gets its true entry "
    "count.");
static const Rule ValueProfileRule(
    "loaded-counters", "value-profile", Rule::Invariant,
    "With the counters of its own runs, each indirect call lists its three "
    "hottest targets, and their total.");

namespace {

/// Compares the loader's result with the runs of the module that it was given.
struct Comparison {
  const ir::Module &Plain;
  const Run &Loaded;
  const SiteCounts &Index;
  ArrayRef<double> Counts;
  Verdict &Result;

  void compare(const ir::Function &Given, const ir::Function &F);

private:
  void compareDecision(const WeightSite &Given, const WeightSite &Site);
  void compareTargets(const WeightSite &Given, const WeightSite &Site);
  void report(const Rule &Broken, const ir::Function &F, StringRef Where,
              StringRef Right, StringRef Wrong,
              std::vector<std::string> Checks);
};

} // namespace

void Comparison::report(const Rule &Broken, const ir::Function &F,
                        StringRef Where, StringRef Right, StringRef Wrong,
                        std::vector<std::string> Checks) {
  Result.report(
      inFunction(F.Name, {Finding::Bug,
                          Broken.name(),
                          "",
                          explain(Where, Right, Wrong.empty() ? "none" : Wrong),
                          {Loaded.Asked, std::move(Checks)}}));
}

static std::vector<std::string> checksFor(const WeightSite &Site,
                                          const ir::Module &M) {
  std::vector<std::string> Checks = checksUpTo(Site);
  Checks.push_back(Site.I->Prof == ir::NoNode
                       ? "CHECK: {{^}}[[PROF]] = !{!\""
                       : "CHECK-NOT: {{^}}[[PROF]] = " +
                             literalPattern(M.node(Site.I->Prof)));
  return Checks;
}

void Comparison::compareDecision(const WeightSite &Given,
                                 const WeightSite &Site) {
  WeightSite Right = Site;
  Right.Weights.clear();
  for (unsigned Way = 0; Way < Given.ways(); ++Way)
    Right.Weights.push_back(Index.way(Given, Way).in(Counts));
  // Counts above 32 bits are divided by a whole number.
  uint64_t Scale = *llvm::max_element(Right.Weights) / UINT32_MAX + 1;
  for (uint64_t &Weight : Right.Weights)
    Weight /= Scale;
  Result.check({Site.Parent->Name});
  if (Right.total() ? Site.Weights != Right.Weights : Site.total() > 0)
    report(WeightsRule, *Site.Parent, Site.where(), Right.weightText(),
           Site.weightText(), checksFor(Site, Loaded.module()));
}

void Comparison::compareTargets(const WeightSite &Given,
                                const WeightSite &Site) {
  constexpr size_t MostListed = 3;
  std::map<uint64_t, uint64_t> Called;
  std::vector<uint64_t> Right, Listed;
  uint64_t Total = 0;
  for (auto [Callee, Calls] : Index.targets(Given))
    if (uint64_t Count = Calls.in(Counts))
      Total += Right.emplace_back(Called[guidOf(Callee)] = Count);
  llvm::sort(Right, std::greater<>());
  Right.resize(std::min(Right.size(), MostListed));
  for (auto [Guid, Count] : Site.Targets)
    Listed.push_back(Called[Guid] == Count ? Count : 0);
  auto Text = [](double All, ArrayRef<uint64_t> Targets) {
    WeightSite Each;
    Each.Weights = Targets;
    return cat(countText(All), " calls, to targets with ", Each.weightText());
  };
  Result.check({Site.Parent->Name});
  if (Listed != Right || Site.total() != Total)
    report(ValueProfileRule, *Site.Parent, Site.where(), Text(Total, Right),
           Text(Site.total(), Listed), checksFor(Site, Loaded.module()));
}

void Comparison::compare(const ir::Function &Given, const ir::Function &F) {
  const ir::Module &M = Loaded.module();
  std::vector<WeightSite> Old = weightSitesOf(Plain, Given),
                          New = weightSitesOf(M, F);
  // Edges are split, which adds no site and moves none.
  if (Old.size() != New.size())
    return Result.leaveUndecided("the loader has changed the code", {F.Name});
  uint64_t Entries = Index.entered(Given).in(Counts);
  std::optional<uint64_t> Claim = M.entryCount(F);
  Result.check({F.Name});
  if (Claim != Entries)
    report(EntryCountRule, F, "the entry count of " + F.Name, cat(Entries),
           Claim ? cat(*Claim) : "",
           {checkForDefinition(F) + "{{.*}} !prof [[PROF:![0-9]+]]",
            cat("CHECK: {{^}}[[PROF]] = !{!\"function_entry_count\", i64 ",
                Entries, "}")});
  for (auto [Was, Is] : llvm::zip(Old, New))
    if (Was.Kind == WeightSite::IndirectCall)
      compareTargets(Was, Is);
    else if (!Was.isCall() && Was.I->Opcode != "invoke" && Was.hasCondition())
      compareDecision(Was, Is);
}

/// A plan for all functions of \p M, entered as a program's would be.
static ExecutionPlan planFor(const ir::Module &M) {
  ExecutionPlan Plan{{}, {}, 512, /*SkipsFunctions=*/true};
  Plan.CountsAllSelects = true;
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty()) {
      Plan.Bodies.push_back(F.Name);
      if (!F.isLocal())
        Plan.Roots.push_back(F.Name);
    }
  return Plan;
}

/// A read past the end of a variable must find the same in both modules, and
/// so not the names that only one has.
static std::string withOpaqueNames(StringRef Instrumented) {
  std::string Text;
  for (StringRef Line : llvm::split(Instrumented, '\n')) {
    auto [Start, Rest] = Line.split(" constant ");
    Text += Line.contains("@__profn_") && Line.starts_with("@") && !Rest.empty()
                ? cat(Start, " global ", Rest, "\n")
                : cat(Line, "\n");
  }
  return Text;
}

static Verdict check(Subject &Subj) {
  constexpr size_t MostBytes = 256 << 10;
  Case Plain{Subj.C.Kind, Subj.C.Modules};
  if (!Subj.S.LLVM.capabilities().InstrumentedProfiles)
    return Verdict::notApplicable("it needs LLVM 19 or later");
  if (Plain.Modules[0].size() > MostBytes)
    return Verdict::notApplicable("the module is too large to execute");
  if (!Subj.samples(Subj.Settings.Only.size() == 1 ? 1 : 8, 0))
    return Verdict::notApplicable("not among the cases that are instrumented");
  // A summary would have the loader take the module for annotated.
  Plain.Modules[0] = llvm::join(
      llvm::split(ir::withoutWeights(runPreparation(Plain, Subj.S).module()),
                  "!\"ProfileSummary\""),
      "!\"FormerSummary\"");
  // Every pipeline has removed such blocks before it instruments.
  if (StringRef(Plain.Modules[0]).contains("; No predecessors!"))
    Plain.Passes = "function(simplifycfg)";
  const Run &Printed = runPreparation(Plain, Subj.S);
  Verdict Result = Verdict::notApplicable("LLVM did not finish");
  if (!Printed.finished() ||
      StringRef(Printed.Seen.Output).contains("@llvm.instrprof."))
    return Result;

  Random Rng(0, Printed.Seen.Output);
  bool CountsEntries = Rng.percent(30);
  Job Instrument{Job::Optimize, Job::Plain, {Printed.Seen.Output}};
  Instrument.Passes = "pgo-instr-gen";
  if (CountsEntries)
    Instrument.Flags = {"-pgo-instrument-entry"};
  const Run &Instrumented = Subj.S.run(Instrument);
  if (!Instrumented.finished())
    return Result;
  Job Execute{Job::Execute,
              Job::Plain,
              {Printed.Seen.Output, withOpaqueNames(Instrumented.Seen.Output)}};
  Execute.Plan = planFor(Printed.module());
  // This is our run and not the case's, so it stays out of the session.
  RunCounts Executed = Subj.S.LLVM.run(Execute).Executed;
  llvm::erase_if(Executed.Runs, std::mem_fn(&CountedRun::Differs));
  if (Executed.Runs.empty())
    return Verdict::notApplicable("no function can be executed");
  std::vector<double> Repeats =
      mixtureOf(Executed, {uint32_t(Rng.next()),
                           Rng.pick({WeightRecipe::Uneven, WeightRecipe::Sparse,
                                     WeightRecipe::Alike}),
                           Rng.pick<uint8_t>({0, 6, 24})});
  auto Values =
      counterValuesOf(Instrumented.module(), SiteCounts(Executed.Counters[1]),
                      mixedCounts(Executed, 1, Repeats));
  if (!Values || Values->empty())
    return Verdict::notApplicable("no counter is understood");

  Job Load{Job::Optimize, Job::Plain, {Printed.Seen.Output}};
  Load.Passes = "pgo-instr-use";
  Load.Counters = indexedProfileOf(*Values, CountsEntries);
  // By default it scales an entry count to make up for rough frequencies.
  Load.Flags = {"-pgo-fix-entry-count=false"};
  const Run &Loaded = Subj.S.run(Load);
  if (!Loaded.finished())
    return Result;
  SiteCounts Index(Executed.Counters[0]);
  std::vector<double> Counts = mixedCounts(Executed, 0, Repeats);
  Comparison Both{Printed.module(), Loaded, Index, Counts, Result};
  for (const ir::Function &F : Printed.module().Functions) {
    const ir::Function *Counted = Instrumented.module().function(F.Name),
                       *Annotated = Loaded.module().function(F.Name);
    if (!Counted || !Annotated || !Counted->Text.contains("@llvm.instrprof."))
      continue;
    if (Index.counts(F))
      Both.compare(F, *Annotated);
    else
      Result.leaveUndecided("the function is not executed", {F.Name});
  }
  return Result;
}

const Oracle &loadedCountersOracle() {
  static const Oracle Self{
      "loaded-counters",
      Topic::Counters,
      "A program that is instrumented, executed and given its own counters "
      "gets its true counts.",
      {Target::Passes},
      check};
  return Self;
}

} // namespace miscount
