// miscount lit: checks the commands of LLVM's own tests.
#include "cli/Commands.h"
#include "cli/build/FileProgress.h"
#include "cli/build/Summary.h"
#include "cli/inputs/ModuleFolder.h"
#include "cli/lit/CheckTest.h"
#include "cli/reduce/Reproducer.h"
#include "harness/Fixed.h"
#include "harness/Toolchains.h"
#include "harness/tools/Plugins.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "support/Process.h"

namespace miscount {

/// The linked LLVM sets its JIT up on first use, which children then inherit.
static void warmUp(Harness &InProcess) {
  Job J{Job::Execute, Job::Plain, {"define void @f() {\n  ret void\n}\n"}};
  J.Plan = {{"f"}, {"f"}, 1};
  InProcess.run(J);
}

static std::vector<TestResult> checkTests(ArrayRef<std::string> Paths,
                                          const Compiler &On, const Options &O,
                                          const OracleSettings &Settings) {
  std::unique_ptr<Harness> InProcess;
  if (isThisBuild(*On.LLVM)) {
    warmUp(*makeLinkedHarness());
    InProcess = withToolsForPlugins(makeRecoveringHarness());
    InProcess->TimeLimitSeconds = O.TimeLimitSeconds;
  }
  ScratchFolder Claims;
  auto Check = [&](size_t Number, Harness &LLVM) {
    return pack(checkTest(Paths[Number], On, LLVM, O, Settings, Claims.path()));
  };
  // A process for each job costs more than most jobs do. Only a test that hangs
  // or spoils the one process is checked again in that way.
  auto CheckQuickly = [&](size_t Number) {
    MemoryFile Answer;
    if (InProcess)
      runChild([&] { return Answer.append(Check(Number, *InProcess)), 0; },
               6 * O.TimeLimitSeconds);
    std::string Bytes = Answer.read();
    return Bytes.empty() ? Check(Number, *On.LLVM) : Bytes;
  };
  std::vector<TestResult> Results(Paths.size());
  FileProgress Progress(Paths.size());
  inParallel(Paths.size(), O.Cores, CheckQuickly,
             [&](size_t Number, const std::optional<std::string> &Answer) {
               Results[Number] =
                   Answer ? unpack<TestResult>(*Answer)
                          : TestResult{{Paths[Number], ProcessDied.str()}};
               Progress.add(Results[Number].File);
             });
  return Results;
}

static Error openCompiler(const Options &O, Compiler &On) {
  if (Error Problem =
          (O.llvm().empty() ? openHarness("")
                            : openHarness(O.llvm(), Isolation::AfterDeath))
              .moveInto(On.LLVM))
    return Problem;
  On.LLVM->TimeLimitSeconds = O.TimeLimitSeconds;
  if (Error Problem = usersFlags(O, *On.LLVM).moveInto(On.UsersFlags))
    return Problem;
  if (Error Problem =
          Labeller::open(*On.LLVM, labelSettings(O)).moveInto(On.Labels))
    return Problem;
  On.Labels->prepareBaseline();
  return Error::success();
}

Expected<Outcome> runLit(const Options &O) {
  Expected<OracleSettings> Settings = oracleSettings(O);
  if (!Settings)
    return Settings.takeError();
  if (!O.Thorough)
    Settings->Budget = Effort::Ample;
  Expected<std::vector<std::string>> Paths = testsIn(O.Operands);
  if (!Paths)
    return Paths.takeError();
  if (!O.Out.empty())
    if (Error Problem = llvm::joinErrors(CheckSummary::withdraw(O.Out),
                                         outputFolder(O.Out, "").takeError()))
      return Problem;
  Compiler On;
  if (Error Problem = openCompiler(O, On))
    return Problem;

  LitTally Tally;
  std::vector<FileResult> Files;
  for (TestResult &Each : checkTests(*Paths, On, O, *Settings)) {
    Tally.add(Each.Tally);
    Files.push_back(std::move(Each.File));
  }
  Files[0].Checks.demand(
      "commands", Tally.judged(),
      cat("no command was judged: ", Files[0].File, ": ",
          Files[0].Problem.empty() ? Files[0].WhyIdle : Files[0].Problem));
  CheckSummary Summary = summarize(Files, SampleShares(), O);
  Summary.LLVM = On.LLVM->description();

  Outcome Response;
  Response.Json["llvm"] = jsonText(On.LLVM->Version);
  Tally.addTo(Response.Json);
  Response.Text = Summary.text(Tally.text());
  conclude(Summary, O, Response);
  return Response;
}

} // namespace miscount
