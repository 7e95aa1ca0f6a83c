// The control. Each pass's weights are replaced by the true ones of another
// mixture of runs with the same profile, so any alarm is a false one.

#include "cli/inputs/ModuleFolder.h"
#include "harness/lit/TestCommands.h"
#include "harness/lit/TestTraining.h"
#include "harness/weights/ModuleTraining.h"
#include "harness/weights/TrueWeights.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/PassSteps.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"
#include <cmath>

using namespace miscount;
using namespace miscount::test;

namespace {

/// An LLVM whose passes leave a given module.
class CorrectedHarness final : public Harness {
public:
  CorrectedHarness(Harness &Real, Stage Left)
      : Harness(Real), Real(Real), Left(std::move(Left)) {}

  Observation run(const Job &J) override {
    if (J.Detail != Job::PassByPass)
      return Real.run(J);
    return {Observation::Finished, Left.Module, "", {Left}};
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

private:
  Harness &Real;
  Stage Left;
};

/// The result of \p Judged, with true counts wherever the pass left any.
std::string withTrueWeights(Step &Judged, ArrayRef<double> Repeats) {
  std::vector<double> Counts = mixedCounts(Judged.runs().Executed, 1, Repeats);
  const SiteCounts &Index = *Judged.runs().After;
  ir::ProfileEdit Edits(*Judged.After.M);
  for (const WeightSite &Site : Judged.After.Sites)
    if (!Site.Weights.empty())
      Edits.set(*Site.I, trueNodeOf(Site, Index, Counts));
  for (const ir::Function *F : Judged.After.Functions)
    if (Judged.After.M->entryCount(*F))
      Edits.setEntryCount(*F, std::round(Index.entered(*F).in(Counts)));
  return Edits.apply();
}

/// Returns whether an oracle has judged the corrected step.
bool expectNoAlarm(Step &Judged, StringRef Pass, Harness &LLVM, Random &Rng,
                   Effort Budget = Effort::Thorough) {
  // A guess is no count, so no other runs can have the same.
  if (Judged.Before.hasGuess() || !Judged.mixtures().whyUnreal().empty() ||
      Judged.mixtures().entries() <= 1)
    return false;
  // True weights do not take back a mark, so its finding may be a true one.
  for (const ir::Function *Old : Judged.Before.Functions)
    if (const ir::Function *New = Judged.After.function(Old->Name);
        New && New->hasAttribute("cold") && !Old->hasAttribute("cold"))
      return false;
  std::optional<std::vector<double>> Repeats = Judged.mixtures().anyOther(Rng);
  if (!Repeats)
    return false;
  Case C{Target::Passes, {Judged.Before.M->Text.str()}};
  C.Passes = Judged.Pass;
  std::string Left = withTrueWeights(Judged, *Repeats);
  CorrectedHarness Corrected(LLVM, {Pass.str(), Left});
  Session S(Corrected);
  Evaluation Eval = must(
      evaluate(C, S, {{"counts-conserved", "weights-determined"}, Budget}));
  for (const Finding &Found : Eval.findings())
    // Its other functions still have the weights that the pass gave them.
    EXPECT_FALSE(Judged.After.function(Found.Function))
        << Found.signature() << "\n"
        << Found.Message << "\n"
        << C.Modules[0] << Left;
  return llvm::any_of(Eval.Verdicts,
                      [](const auto &Each) { return Each.second.applied(); });
}

unsigned setting(const char *Variable, unsigned Default) {
  const char *Asked = getenv(Variable);
  return Asked ? leadingNumber(Asked) : Default;
}

void runControl(StringRef Release) {
  unsigned Wanted = setting("MISCOUNT_CONTROL_CASES", 150), Controlled = 0;
  unsigned First = setting("MISCOUNT_CONTROL_SEED", 1), Tried = 0;
  std::unique_ptr<Harness> LLVM = openForFuzzing(Release);
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  OracleSettings Settings;
  Settings.Budget = Effort::Sampled;
  while (Controlled < Wanted && Tried < 3 * Wanted) {
    uint64_t Seed = First + Tried++;
    SCOPED_TRACE(cat("seed ", Seed));
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = generatedCase(Target::Passes, Seed, S);
    Subject Subj(C, S, Settings);
    PassSteps &All = PassSteps::of(Subj);
    if (All.Steps.empty() || All.Optimised.Seen.Stages.empty())
      continue;
    Random Rng(Seed);
    Step &Chosen = Rng.element(All.Steps);
    Controlled += expectNoAlarm(
        Chosen, All.Optimised.Seen.Stages[Chosen.Stage].Pass, *LLVM, Rng);
  }
  std::cout << Controlled << " cases of " << Tried << " were controlled\n";
  EXPECT_EQ(Controlled, Wanted);
}

/// Returns how many of its steps were controlled.
unsigned controlCommand(const TestCommand &Command, Harness &LLVM) {
  Session S(LLVM);
  if (!Command.Problem.empty() || Command.IsLlc ||
      !Command.Given.Profile.empty())
    return 0;
  auto C = llvm::expectedToOptional(caseForWeights(Command.Given, S));
  if (!C)
    return 0;
  C->Modules[0] = withTrueWeights(C->Modules[0], TestWeights, LLVM);
  if (C->Modules[0].empty())
    return 0;
  OracleSettings Settings;
  Settings.Budget = Effort::Ample;
  Subject Subj(*C, S, Settings);
  PassSteps &All = PassSteps::of(Subj);
  Random Rng(Command.Line);
  unsigned Controlled = 0;
  for (Step &Each : All.Steps)
    if (Each.BranchChange && !All.Optimised.Seen.Stages.empty())
      Controlled +=
          expectNoAlarm(Each, All.Optimised.Seen.Stages[Each.Stage].Pass, LLVM,
                        Rng, Settings.Budget);
  return Controlled;
}

TEST(WeightsControl, RaisesNoAlarmOnLLVMsTests) {
  if (StringRef(MISCOUNT_LLVM_SOURCE).empty())
    GTEST_SKIP() << "the build has no LLVM source";
  std::unique_ptr<Harness> LLVM = openForFuzzing("");
  std::vector<std::string> Paths =
      must(testsIn(cat(MISCOUNT_LLVM_SOURCE, "/test/Transforms")));
  unsigned Stride = getenv("MISCOUNT_ALL_LLVM_TESTS") ? 1 : 50, Controlled = 0;
  for (size_t At = 0; At < Paths.size(); At += Stride) {
    SCOPED_TRACE(Paths[At]);
    for (const TestCommand &Command :
         must(readTestCommands(Paths[At], *LLVM, false)))
      Controlled += controlCommand(Command, *LLVM);
  }
  std::cout << Controlled << " steps were controlled\n";
  EXPECT_GE(Controlled, 100u);
}

TEST(WeightsControl, RaisesNoAlarm) { runControl(""); }

TEST(WeightsControl, RaisesNoAlarmOn19) {
  REQUIRE_RELEASE(19);
  runControl("19");
}

} // namespace
