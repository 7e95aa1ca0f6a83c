#include "cli/lit/CheckTest.h"
#include "cases/TargetDefinition.h"
#include "cli/check/RememberingHarness.h"
#include "cli/inputs/UserCases.h"
#include "formats/ir/IRSource.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/lit/TestCommands.h"
#include "harness/lit/TestTraining.h"
#include "harness/weights/ModuleTraining.h"
#include "support/Messages.h"
#include "verdicts/SwitchedOff.h"

namespace miscount {

namespace {

struct TestChecker {
  Harness &LLVM;
  const Compiler &On;
  const Options &O;
  const OracleSettings &Settings;
  StringRef Claims;
  TestResult &Result;

  /// Returns why nothing was decided; empty if something was.
  Expected<std::string> check(const TestCommand &Command);

private:
  Expected<std::string> checkCase(const Case &C, unsigned Line,
                                  bool CountsSteps);
};

} // namespace

/// The module with true weights, and then with its own if it has any.
static Expected<std::vector<Case>> weightedCases(const Case &Given,
                                                 Session &S) {
  Expected<Case> Own = caseForWeights(Given, S);
  if (!Own)
    return Own.takeError();
  std::vector<Case> Cases = {*Own};
  Cases[0].Modules[0] = withTrueWeights(Own->Modules[0], TestWeights, S.LLVM);
  if (Cases[0].Modules[0].empty())
    Cases.clear();
  if (StringRef(Own->Modules[0]).contains("!prof "))
    Cases.push_back(std::move(*Own));
  if (Cases.empty())
    return failure(
        "no function that returns has a branch, a select or a call of another");
  return Cases;
}

static Expected<std::vector<Case>> casesOf(const TestCommand &Command,
                                           Session &S) {
  if (!Command.Problem.empty())
    return failure(Command.Problem);
  const Case &Given = Command.Given;
  bool MakesProbes = StringRef(Given.Passes).contains("pseudo-probe");
  if (!Command.IsLlc && Given.Profile.empty() && !MakesProbes)
    return weightedCases(Given, S);
  constexpr StringRef NoTarget = "no target is for such a command";
  if (Command.IsLlc && Given.Profile.empty() && !isForAMDGPU(Given) &&
      !ir::hasProbeDescriptors(Given.Modules[0]) &&
      !StringRef(Given.Modules[0]).contains("!\"branch_weights\""))
    return failure(NoTarget);
  Expected<std::vector<Case>> Cases = casesForUserFile(Given, std::nullopt, S);
  if (!Cases)
    return Cases;
  llvm::erase_if(*Cases, [&](const Case &C) {
    return definitionOf(C.Kind).LastStage !=
           (Command.IsLlc ? TargetDefinition::CodeGenerator
                          : TargetDefinition::Optimizer);
  });
  if (Cases->empty())
    return failure(NoTarget);
  return Cases;
}

Expected<std::string> TestChecker::checkCase(const Case &C, unsigned Line,
                                             bool CountsSteps) {
  FileResult &File = Result.File;
  std::string Place = cat(File.File, ":", Line);
  Expected<Judgement> Judged = Judge{LLVM, *On.Labels, File.Checks}.judge(
      C, Settings, {Place, O.Oracles, /*IsAsked=*/false},
      [&](const Finding &Found, const Label &Given, const Case &Shown) {
        Hit &Added = File.addHit(Found, Given, nullptr);
        Added.Line = Line;
        return saveFirstOfCause(Found, Shown, LLVM, O.Out, Claims, Added);
      });
  if (!Judged && Judged.errorIsA<RejectedCase>())
    return "LLVM refuses it: " + kindOfMessage(toString(Judged.takeError()));
  if (!Judged)
    return Judged.takeError();
  SwitchedOff(LLVM, C.Kind).addDemands(Settings.Only, File.Checks);
  if (CountsSteps)
    Result.Tally.addSteps(Judged->Eval);

  std::string Why;
  Topic Wanted = definitionOf(C.Kind).Judges;
  for (const auto &[Checker, Outcome] : Judged->Eval.Verdicts) {
    bool IsWanted = !O.Oracles.empty() || Checker->About == Wanted ||
                    Checker->About == Topic::Probes;
    if (Outcome.count(Check::Violated) || (IsWanted && Outcome.applied()))
      return "";
    if (IsWanted && Why.empty())
      Why = Outcome.Reason;
  }
  return Why.empty() ? "no oracle applies" : Why;
}

Expected<std::string> TestChecker::check(const TestCommand &Command) {
  Session S(LLVM);
  TestCommand Own = Command;
  for (const std::string &Flag : On.UsersFlags)
    Own.Given.Flags.set(Flag);
  Expected<std::vector<Case>> Cases = casesOf(Own, S);
  if (!S.Trouble.empty())
    return llvm::joinErrors(failure(S.Trouble), Cases.takeError());
  if (!Cases)
    return toString(Cases.takeError());
  std::optional<std::string> WhyUnjudged;
  for (const Case &C : *Cases) {
    Expected<std::string> Why = checkCase(C, Command.Line, !WhyUnjudged);
    if (!Why)
      return Why;
    if (!WhyUnjudged || Why->empty())
      WhyUnjudged = *Why;
  }
  return *WhyUnjudged;
}

TestResult checkTest(const std::string &Path, const Compiler &On, Harness &LLVM,
                     const Options &O, const OracleSettings &Settings,
                     StringRef Claims) {
  TestResult Result{{Path}};
  RememberingHarness Remembering(LLVM);
  Expected<std::vector<TestCommand>> Commands =
      readTestCommands(Path, Remembering, O.Trust);
  if (!Commands)
    return {{Path, toString(Commands.takeError())}};
  TestChecker Checker{Remembering, On, O, Settings, Claims, Result};
  std::string WhyIdle = "it has no RUN line with opt or llc";
  for (const TestCommand &Command : *Commands) {
    if (Error Problem = Checker.check(Command).moveInto(WhyIdle)) {
      Result.File.Problem = toString(std::move(Problem));
      WhyIdle = "its test could not be checked";
    }
    Result.Tally.addCommand(WhyIdle);
  }
  if (!Result.Tally.judged())
    Result.File.WhyIdle = WhyIdle;
  return Result;
}

} // namespace miscount
