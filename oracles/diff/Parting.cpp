#include "oracles/diff/Parting.h"
#include "harness/Death.h"
#include "oracles/diff/MachineDumps.h"

namespace miscount {

std::string Parting::text() const {
  if (PassOnA == PassOnB)
    return PassOnA;
  if (PassOnA.empty() || PassOnB.empty())
    return cat(PassOnA, PassOnB, ", only on ", PassOnA.empty() ? "B" : "A");
  return cat(PassOnA, " on A, ", PassOnB, " on B");
}

std::vector<const Run *> stepsOf(const Case &C, Session &S) {
  const Run &Last = runTarget(C, S);
  std::vector<const Run *> Steps;
  // Any other such run only encodes the profile for the next.
  for (const Run &Step : S.history())
    if (Step.Asked.Tool != Job::ConvertProfile || &Step == &Last)
      Steps.push_back(&Step);
  return Steps;
}

/// What \p Module shows of \p Change, or all that it shows if that is null.
static std::string stateOf(StringRef Module, const Difference *Change) {
  std::string State;
  for (const Fact &Shown : factsOfModule(Module))
    if (!Change || (Shown.Kind == Change->Kind && Shown.Where == Change->Where))
      State += cat(Shown.Where, ": ", Shown.Value, "\n");
  return State;
}

/// Each pass that changed that state. Releases run other passes, so two of
/// these are compared by their states alone.
static std::vector<Stage> changesIn(const Run &Optimised, Harness &LLVM,
                                    const Difference *Change) {
  Job Traced = Optimised.Asked;
  Traced.Detail = Job::PassByPass;
  Session S(LLVM);
  std::vector<Stage> Changes = {{"", stateOf(Traced.Modules[0], Change)}};
  std::vector<Stage> Stages = S.run(Traced).Seen.Stages;
  // A pass may claim to have changed nothing, and is then not among them.
  Stages.push_back({Traced.Passes, Optimised.Seen.Output});
  for (const Stage &After : Stages)
    if (std::string State = stateOf(After.Module, Change);
        State != Changes.back().Module)
      Changes.push_back({After.Pass, std::move(State)});
  Changes.erase(Changes.begin());
  return Changes;
}

static Parting inOptimizer(const Run &OnA, const Run &OnB, Harness &A,
                           Harness &B, const Difference *Change) {
  std::vector<Stage> OfA = changesIn(OnA, A, Change),
                     OfB = changesIn(OnB, B, Change);
  auto [First, Second] = std::mismatch(
      OfA.begin(), OfA.end(), OfB.begin(), OfB.end(),
      [](const Stage &X, const Stage &Y) { return X.Module == Y.Module; });
  return {&OnA, &OnB, First == OfA.end() ? "" : First->Pass,
          Second == OfB.end() ? "" : Second->Pass};
}

static Parting inCodeGenerator(const Run &OnA, const Run &OnB, Harness &A,
                               Harness &B, const Difference &Change) {
  // These are compared only where the pass was given the same.
  if (Change.Kind == "probability")
    return {&OnA, &OnB, "fs-profile-loader", "fs-profile-loader"};
  if (std::string Pass = StringRef(Change.Where).rsplit(" after ").second.str();
      Change.Kind == "pass-probability")
    return {&OnA, &OnB, Pass, Pass};
  auto Dumps = [](const Run &Compiled, Harness &LLVM) {
    Job Printing = Compiled.Asked;
    Printing.Detail = Job::Plain;
    Printing.Flags.set("-print-after-all");
    return Session(LLVM).run(Printing).Seen.Log;
  };
  auto [PassOnA, PassOnB] =
      firstMachinePassApart(Dumps(OnA, A), Dumps(OnB, B), Change.Kind);
  if (StringRef Scheduler = StringRef(Change.Where).rsplit(" in ").second;
      Change.Kind == "clusters" && PassOnA.empty() && PassOnB.empty())
    PassOnA = PassOnB = Scheduler.str();
  return {&OnA, &OnB, PassOnA, PassOnB};
}

static std::string passThatDied(const Run &Step) {
  return Step.finished() ? "" : runningPass(Step.Seen.Log);
}

Parting findParting(const Difference &Change, ArrayRef<const Run *> StepsOfA,
                    ArrayRef<const Run *> StepsOfB, Harness &A, Harness &B) {
  // What shows only after the optimiser may follow from anything that it did.
  bool ShowsInIR = llvm::any_of(StepsOfA, [&](const Run *Step) {
    return Step->Asked.Tool == Job::Optimize && Step->finished() &&
           !stateOf(Step->Seen.Output, &Change).empty();
  });
  const Difference *Followed = ShowsInIR ? &Change : nullptr;
  for (auto [OnA, OnB] : llvm::zip(StepsOfA, StepsOfB)) {
    if (!OnA->finished() || !OnB->finished())
      return {OnA, OnB, passThatDied(*OnA), passThatDied(*OnB)};
    if (Change.Kind == "ending")
      continue;
    if (OnA->Asked.Tool == Job::Optimize &&
        stateOf(OnA->Seen.Output, Followed) !=
            stateOf(OnB->Seen.Output, Followed))
      return inOptimizer(*OnA, *OnB, A, B, Followed);
    // With one binary, only llvm-profgen is left to differ.
    if (Change.Kind == "trained-count" && OnA->Asked.Tool == Job::Compile &&
        OnA->Seen.Output == OnB->Seen.Output)
      continue;
    if (OnA->Asked.Tool == Job::GenerateProfile)
      return {OnA, OnB, "llvm-profgen", "llvm-profgen"};
    if (OnA->Asked.Tool == Job::Compile)
      return inCodeGenerator(*OnA, *OnB, A, B, Change);
    if (OnA->Asked.Tool == Job::ThinLink)
      return {OnA, OnB};
  }
  return {StepsOfA.back(), StepsOfB.back()};
}

} // namespace miscount
