// miscount check, on a build or a folder.
#include "cases/TargetDefinition.h"
#include "cli/Commands.h"
#include "cli/build/CheckUnit.h"
#include "cli/build/FileProgress.h"
#include "cli/build/Summary.h"
#include "cli/reduce/Reproducer.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "verdicts/SwitchedOff.h"

namespace miscount {

static std::vector<FileResult> checkUnits(ArrayRef<Unit> Units,
                                          const Options &O,
                                          const OracleSettings &Settings) {
  std::vector<FileResult> Results(Units.size());
  ScratchFolder Claims;
  FileProgress Progress(Units.size());
  inParallel(
      Units.size(), O.Cores,
      [&](size_t Number) {
        return pack(checkUnit(Units[Number], O, Settings, Claims.path()));
      },
      [&](size_t Number, const std::optional<std::string> &Answer) {
        Results[Number] =
            Answer ? unpack<FileResult>(*Answer)
                   : FileResult{Units[Number].File, ProcessDied.str()};
        Progress.add(Results[Number]);
      });
  return Results;
}

static Error refuseOptions(const Options &O) {
  if (!O.TargetName.empty())
    if (Error Problem = parseTarget(O.TargetName).takeError())
      return Problem;
  return O.Out.empty() ? Error::success() : outputFolder(O.Out, "").takeError();
}

/// Says which oracles cannot apply to the build's kernels on their LLVM.
static std::string switchedOffIn(const BuildPlan &Plan, json::Object &Fields) {
  for (const Unit &Work : Plan.Units)
    if (Work.On && Work.Frontend && Work.Frontend->isForAMDGPU())
      return SwitchedOff(*Work.On->LLVM, targetFor(Topic::Schedules))
          .describe(Fields);
  return "";
}

static void explainKernels(ArrayRef<FileResult> Results, Outcome &Into) {
  json::Array All;
  for (const FileResult &Result : Results) {
    if (Result.KernelsJson.empty())
      continue;
    Into.Text += cat(shortPath(Result.File), ":\n", Result.Kernels);
    auto Kernels = llvm::cantFail(json::parse(Result.KernelsJson));
    for (json::Value &Kernel : *Kernels.getAsArray()) {
      (*Kernel.getAsObject())["file"] = jsonText(Result.File);
      All.push_back(std::move(Kernel));
    }
  }
  if (All.empty())
    Into.Text += "--explain has found no AMDGPU kernel. For what passes do to "
                 "weights, give it a file of IR.\n";
  Into.Json["functions"] = std::move(All);
}

/// \p Preface gets what is to be said before the summary.
static Expected<CheckSummary> checkBuild(const Options &O, Outcome &Preface) {
  Expected<OracleSettings> Settings = oracleSettings(O);
  if (!Settings)
    return Settings.takeError();
  // A named oracle may be one of the costly ones.
  if (!O.Thorough && O.Oracles.empty())
    Settings->Budget = Effort::Frugal;
  if (Error Problem = refuseOptions(O))
    return Problem;
  Expected<std::unique_ptr<BuildPlan>> Plan = BuildPlan::plan(O);
  if (!Plan)
    return Plan.takeError();

  ArrayRef<Unit> Units = (*Plan)->Units;
  std::vector<FileResult> Results = checkUnits(Units, O, *Settings);
  CheckSummary Summary = summarize(Results, (*Plan)->Shares, O);
  Summary.Notes = (*Plan)->Notes;
  std::set<std::string> Descriptions, Versions;
  for (const Unit &Work : Units)
    if (Work.On && Descriptions.insert(Work.On->LLVM->description()).second)
      Versions.insert(Work.On->LLVM->Version);
  Summary.LLVM =
      Descriptions.empty() ? "No LLVM" : llvm::join(Descriptions, " and ");

  Preface.Json["llvm"] = jsonText(llvm::join(Versions, ", "));
  Preface.Text = switchedOffIn(**Plan, Preface.Json);
  if (O.Explain)
    explainKernels(Results, Preface);
  return Summary;
}

Expected<CheckSummary> checkBuild(const Options &O) {
  Outcome Unsaid;
  return checkBuild(O, Unsaid);
}

Expected<Outcome> runCheckOfBuild(const Options &O) {
  Outcome Response;
  Expected<CheckSummary> Summary = checkBuild(O, Response);
  if (!Summary)
    return Summary.takeError();
  Response.Text += Summary->text();
  conclude(*Summary, O, Response);
  return Response;
}

} // namespace miscount
