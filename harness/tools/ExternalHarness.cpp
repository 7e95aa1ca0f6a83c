// Runs jobs through an installed LLVM's tools.
#include "harness/Death.h"
#include "harness/tools/External.h"
#include "harness/tools/Script.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

namespace {

class ExternalHarness final : public Harness {
public:
  Observation run(const Job &J) override;
  bool knowsOption(StringRef Name) override;

private:
  llvm::StringSet<> Options;
};

} // namespace

Observation ExternalHarness::run(const Job &J) {
  ScratchFolder Folder;
  Script Steps = scriptFor(J, Major);
  for (const Script::File &Input : Steps.Inputs)
    if (Error Problem = writeFile(Folder / Input.Name, Input.Contents))
      llvm::report_fatal_error(std::move(Problem), false);

  Observation Observed;
  for (const Command &Step : Steps.Commands) {
    ChildResult Child =
        runProgram(cat(ToolFolder, "/", Step.Tool), Step.Arguments,
                   Folder.path(), timeLimitFor(J, TimeLimitSeconds));
    Observed.Ending = endingOf(Child);
    Observed.Log += Child.Log;
    if (!Observed.finished())
      return Observed;
  }
  if (Error Problem = readFile(Folder / Steps.Output).moveInto(Observed.Output))
    return {Observation::Rejected, "", toString(std::move(Problem))};

  if (J.Detail == Job::PassByPass)
    Observed.Stages = readPrintedStages(std::exchange(Observed.Log, ""));
  if (J.Detail == Job::FlowSensitivePasses)
    Observed.MachineSteps =
        readPrintedLoaderSteps(std::exchange(Observed.Log, ""), J);
  if (J.Tool == Job::ThinLink)
    readThinLinkFiles(J, Folder.path(), Observed);
  return Observed;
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

Expected<std::unique_ptr<Harness>> makeExternalHarness(StringRef ToolFolder) {
  for (StringRef Tool : {"opt", "llc", "llvm-profdata"})
    if (!llvm::sys::fs::can_execute(ToolFolder + "/" + Tool))
      return failure("the LLVM in '" + ToolFolder + "' has no " + Tool);
  auto LLVM = std::make_unique<ExternalHarness>();
  LLVM->ToolFolder = ToolFolder.str();
  ChildResult Answer = runProgram(cat(ToolFolder, "/opt"), {"--version"}, ".",
                                  LLVM->TimeLimitSeconds);
  LLVM->Version = between(Answer.Log, "LLVM version ", "\n").trim().str();
  LLVM->Major = leadingNumber(LLVM->Version);
  if (LLVM->Major == 0)
    return failure("'" + ToolFolder + "/opt --version' names no LLVM version");
  if (LLVM->Major < 10)
    return failure("'" + ToolFolder + "' holds LLVM " + LLVM->Version +
                   ", and miscount needs 10 or later");
  return LLVM;
}

} // namespace miscount
