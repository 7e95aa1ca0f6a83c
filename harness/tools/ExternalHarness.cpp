// Runs jobs through an installed LLVM's tools.
#include "formats/ir/IRSource.h"
#include "harness/Death.h"
#include "harness/linked/StagesInOpt.h"
#include "harness/runner/RunnerBuild.h"
#include "harness/tools/External.h"
#include "harness/tools/Plugins.h"
#include "harness/tools/Script.h"
#include "support/Archive.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SaveAndRestore.h"
#include <set>

namespace miscount {

/// For a run that has next to nothing to do.
static constexpr unsigned TrivialSeconds = 5, TrivialWaitSeconds = 20;

namespace {

class ExternalHarness final : public Harness {
public:
  Observation run(const Job &J) override;
  bool knowsOption(StringRef Name) override;

  /// Why \p Failed's tool cannot be believed: it fails on a trivial input too.
  /// Empty if it does not.
  std::string faultOfTool(const Job &Failed);

private:
  Observation spawn(const Job &J, unsigned WaitSeconds = 0);
  StringRef recorderFor(const Job &J);

  llvm::StringSet<> Options;
  /// The path of our plugin for opt; empty if there can be none.
  std::optional<std::string> Recorder;
  /// The tools that have yet to pass a trivial job. Opening has tried opt.
  std::set<Job::ToolKind> Unproven = {Job::Compile, Job::ConvertProfile};
};

} // namespace

/// Empty if the dumps of opt will do for \p J.
StringRef ExternalHarness::recorderFor(const Job &J) {
  constexpr size_t SmallModule = 48 << 10;
  if (J.Detail != Job::PassByPass || !J.CutsStages || !hasPlugin(J.Flags) ||
      J.Modules[0].size() < SmallModule)
    return "";
  if (!Recorder)
    if (Error Problem =
            runner::preparePlugin(*this, "stages").moveInto(Recorder.emplace()))
      llvm::errs()
          << "miscount: warning: without a recorder, large modules are slow: "
          << toString(std::move(Problem)) << "\n";
  return *Recorder;
}

Observation ExternalHarness::spawn(const Job &J, unsigned WaitSeconds) {
  std::string NoRoom;
  ScratchFolder Folder(NoRoom);
  if (!NoRoom.empty())
    return troubled(NoRoom);
  Script Steps = scriptFor(J, Major);
  StringRef Plugin = recorderFor(J);
  if (!Plugin.empty()) {
    Job Recorded = J;
    Recorded.Detail = Job::Plain;
    Recorded.Flags.push_back(cat("-load-pass-plugin=", Plugin));
    Steps = scriptFor(Recorded, Major);
  }
  for (const Script::File &Input : Steps.Inputs)
    if (Error Problem = writeFile(Folder / Input.Name, Input.Contents))
      return troubled("the temporary folder has no room: " +
                      toString(std::move(Problem)));

  Observation Observed;
  if (J.Detail == Job::Schedulers || J.Detail == Job::FlowSensitivePasses)
    Observed.WhyUnwatched = "this LLVM runs through its tools";
  for (const Command &Step : Steps.Commands) {
    std::string Program = cat(ToolFolder, "/", Step.Tool);
    ChildResult Child =
        runProgram(Program, Step.Arguments, Folder.path(),
                   timeLimitFor(J, TimeLimitSeconds), WaitSeconds);
    if (std::string Cause = troubleOf(cat("'", Program, "'"), Child);
        !Cause.empty())
      return troubled(Cause);
    Observed.Ending = endingOf(Child);
    Observed.Log += Child.Log;
    if (!Observed.finished())
      return Observed;
  }
  if (Error Problem = readFile(Folder / Steps.Output).moveInto(Observed.Output))
    return troubled(cat(
        "'", ToolFolder, "/", Steps.Commands.back().Tool,
        "' exits with 0 but writes no output: ", toString(std::move(Problem))));

  if (!Plugin.empty()) {
    Expected<std::string> Packed = readFile(Folder / linked::StagesFile);
    if (!Packed)
      return troubled(toString(Packed.takeError()));
    Observed.Stages = unpack<std::vector<Stage>>(*Packed);
  } else if (J.Detail == Job::PassByPass) {
    Observed.Stages =
        readPrintedStages(std::exchange(Observed.Log, ""), Observed.Output);
  }
  if (J.Detail == Job::FlowSensitivePasses)
    Observed.MachineSteps =
        readPrintedLoaderSteps(std::exchange(Observed.Log, ""), J);
  if (J.Detail == Job::Probabilities)
    Observed.Flows = readPrintedFlows(std::exchange(Observed.Log, ""));
  if (J.Tool == Job::ThinLink)
    readThinLinkFiles(J, Folder.path(), Observed);
  return Observed;
}

/// A job for the tool of \p Failed that any LLVM can do.
static Job trivialJobLike(const Job &Failed) {
  if (Failed.Tool == Job::ConvertProfile)
    return {Job::ConvertProfile, Job::Plain, {}, false, "trivial:1:1\n 1: 1\n"};
  Job J{
      Job::Optimize, Job::Plain, {"define void @trivial() {\n  ret void\n}\n"}};
  if (Failed.Tool != Job::Compile)
    return J;
  // A build need not have the back end of the machine that it runs on.
  J.Tool = Job::Compile;
  StringRef Triple = Failed.Flags.value("mtriple").value_or(
      ir::tripleOf(Failed.Modules[0]).value_or(""));
  if (!Triple.empty())
    J.Flags.push_back(cat("-mtriple=", Triple));
  return J;
}

std::string ExternalHarness::faultOfTool(const Job &Failed) {
  Job Trivial = trivialJobLike(Failed);
  llvm::SaveAndRestore Limit(TimeLimitSeconds, TrivialSeconds);
  Observation Control = spawn(Trivial, TrivialWaitSeconds);
  if (!Control.Trouble.empty() ||
      (Control.finished() && StringRef(Control.Output).contains("trivial")))
    return Control.Trouble;
  return cat("'", ToolFolder, "/", scriptFor(Trivial, Major).Commands[0].Tool,
             "' does not work even on a trivial input: ",
             Control.finished() ? "its output is junk"
             : Control.Ending == Observation::TimedOut
                 ? "it hangs"
                 : describeDeath(Control).Message);
}

Observation ExternalHarness::run(const Job &J) {
  // A program means the same to any LLVM that can read it.
  if (J.Tool == Job::Execute)
    return makeIsolatedHarness()->run(J);
  Observation Observed = spawn(J);
  bool IsBelievable =
      Observed.finished()
          ? J.Tool != Job::Optimize ||
                StringRef(Observed.Output).starts_with("; ModuleID")
          : Observed.Ending == Observation::Rejected &&
                StringRef(Observed.Log).contains("error");
  if (!Observed.Trouble.empty() || (IsBelievable && !Unproven.erase(J.Tool)))
    return Observed;
  std::string Fault = faultOfTool(J);
  if (Fault.empty())
    return Observed;
  Unproven.insert(J.Tool);
  return troubled(Fault);
}

bool ExternalHarness::knowsOption(StringRef Name) {
  if (Options.empty())
    for (StringRef Tool : {"/opt", "/llc"}) {
      ChildResult Help = runProgram(cat(ToolFolder, Tool), {"--help-hidden"},
                                    ".", TimeLimitSeconds);
      for (StringRef Line : llvm::split(Help.Log, '\n'))
        if (Line.starts_with("  -"))
          Options.insert(Line.ltrim(" -").take_until(
              [](char C) { return C == ' ' || C == '=' || C == '['; }));
    }
  return Options.contains(Name);
}

bool acceptsOption(Harness &LLVM, StringRef Name) {
  if (LLVM.IsLinked || LLVM.HasRunner || LLVM.knowsOption(Name))
    return LLVM.knowsOption(Name);
  static thread_local llvm::StringMap<bool> Answers;
  auto [Known, IsNew] = Answers.try_emplace(cat(LLVM.ToolFolder, " ", Name));
  if (!IsNew)
    return Known->second;
  ChildResult Reply =
      runProgram(cat(LLVM.ToolFolder, "/opt"),
                 {cat("-", Name, "=0"), "--version"}, ".", TrivialSeconds);
  // An error in the arguments is printed before the version.
  return Known->second = Reply.Status == 0 &&
                         !StringRef(Reply.Log).contains(cat("-", Name));
}

Expected<std::unique_ptr<Harness>> makeExternalHarness(StringRef ToolFolder) {
  for (StringRef Tool : {"opt", "llc", "llvm-profdata"})
    if (!llvm::sys::fs::can_execute(ToolFolder + "/" + Tool))
      return failure("the LLVM in '" + ToolFolder + "' has no " + Tool);
  auto LLVM = std::make_unique<ExternalHarness>();
  LLVM->ToolFolder = ToolFolder.str();
  LLVM->HasLinkTools = llvm::sys::fs::can_execute(ToolFolder + "/llvm-lto2") &&
                       llvm::sys::fs::can_execute(ToolFolder + "/llvm-dis");
  LLVM->HasProfileGenerator =
      llvm::sys::fs::can_execute(ToolFolder + "/llvm-profgen");
  ChildResult Answer = runProgram(cat(ToolFolder, "/opt"), {"--version"}, ".",
                                  TrivialSeconds, TrivialWaitSeconds);
  if (Answer.TimedOut)
    return failure("'" + ToolFolder + "/opt --version' hangs");
  if (std::string Cause = troubleOf(cat("'", ToolFolder, "/opt'"), Answer);
      !Cause.empty())
    return failure(Cause);
  LLVM->Version = between(Answer.Log, "LLVM version ", "\n").trim().str();
  LLVM->Major = leadingNumber(LLVM->Version);
  if (LLVM->Major == 0)
    return failure("'" + ToolFolder + "/opt --version' names no LLVM version");
  if (LLVM->Major < 10)
    return failure("'" + ToolFolder + "' holds LLVM " + LLVM->Version +
                   ", and miscount needs 10 or later");
  if (std::string Fault = LLVM->faultOfTool({Job::Optimize}); !Fault.empty())
    return failure(Fault);
  return LLVM;
}

} // namespace miscount
