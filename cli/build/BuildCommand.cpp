// miscount check, on a build or a folder.
#include "cases/TargetDefinition.h"
#include "cli/Blindness.h"
#include "cli/Commands.h"
#include "cli/build/CheckUnit.h"
#include "cli/build/Summary.h"
#include "cli/reduce/Reproducer.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "llvm/Support/Path.h"

namespace miscount {

static std::vector<FileResult> checkUnits(ArrayRef<Unit> Units,
                                          const Options &O,
                                          const OracleSettings &Settings) {
  std::vector<FileResult> Results(Units.size());
  ScratchFolder Claims;
  size_t Done = 0;
  bool IsTerminal = llvm::errs().is_displayed();
  inParallel(
      Units.size(), O.Cores,
      [&](size_t Number) {
        return pack(checkUnit(Units[Number], O, Settings, Claims.path()));
      },
      [&](size_t Number, const std::optional<std::string> &Answer) {
        FileResult &Result = Results[Number];
        Result = Answer
                     ? unpack<FileResult>(*Answer)
                     : FileResult{Units[Number].File,
                                  "the process that checked it died; for lack "
                                  "of memory, try fewer --jobs"};
        llvm::errs() << (IsTerminal ? "\r\033[K" : "") << "[" << ++Done << "/"
                     << Units.size() << "] "
                     << llvm::sys::path::filename(Result.File)
                     << (Result.Problem.empty() ? "" : " failed")
                     << (IsTerminal && Result.Problem.empty() ? "" : "\n");
      });
  llvm::errs() << (IsTerminal ? "\r\033[K" : "");
  return Results;
}

static std::vector<std::string> gapsIn(const CheckSummary &Summary,
                                       const Options &O) {
  std::vector<std::string> Gaps;
  if (!Summary.Failed.empty())
    Gaps.push_back(cat(Summary.Failed.size(), " of ", Summary.Files,
                       " files could not be checked, such as ",
                       Summary.Failed[0].Path, ": ", Summary.Failed[0].Reason));
  if (Summary.Samples && !Summary.Annotated && O.TargetName.empty())
    Gaps.push_back("no function was annotated, so the loader was not checked" +
                   (Summary.Idle.empty() ? "" : ": " + Summary.Idle[0].Reason));
  auto HasApplied = [&](StringRef Name) {
    return llvm::any_of(
        Summary.Oracles, [&](const CheckSummary::OracleWork &Work) {
          return Work.Checks && (Name.empty() || Work.Oracle == Name);
        });
  };
  for (const std::string &Name : O.Oracles)
    if (!HasApplied(Name))
      Gaps.push_back(cat("the oracle ", Name, " never applied"));
  if (Gaps.empty() && !HasApplied(""))
    Gaps.push_back("no file has anything to check" +
                   (Summary.Idle.empty() ? "" : ": " + Summary.Idle[0].Reason));
  return Gaps;
}

static Error refuseOptions(const Options &O) {
  if (O.Explain)
    return failure(
        "--explain takes files of IR or MIR, and not a build or a folder");
  if (!O.TargetName.empty())
    if (Error Problem = parseTarget(O.TargetName).takeError())
      return Problem;
  return O.Out.empty() ? Error::success() : outputFolder(O.Out, "").takeError();
}

/// Says which oracles cannot apply to the build's kernels on their LLVM.
static std::string blindnessOf(const BuildPlan &Plan, json::Object &Fields) {
  std::vector<Target> ForKernels;
  llvm::copy_if(AllTargets, std::back_inserter(ForKernels),
                [](Target T) { return definitionOf(T).WatchesSchedulers; });
  for (const Unit &Work : Plan.Units)
    if (Work.On && Work.Frontend && Work.Frontend->isForAMDGPU())
      return describeBlindness(*Work.On->LLVM, ForKernels, Fields);
  return "";
}

Expected<Outcome> runCheckOfBuild(const Options &O) {
  Expected<OracleSettings> Settings = oracleSettings(O);
  if (!Settings)
    return Settings.takeError();
  Settings->ForBuild = true;
  // A named oracle may be one of the costly ones.
  Settings->Thorough = O.Thorough || !O.Oracles.empty();
  if (Error Problem = refuseOptions(O))
    return Problem;
  Expected<std::unique_ptr<BuildPlan>> Plan = BuildPlan::plan(O);
  if (!Plan)
    return Plan.takeError();

  ArrayRef<Unit> Units = (*Plan)->Units;
  CheckSummary Summary =
      summarize(checkUnits(Units, O, *Settings), (*Plan)->Shares, O);
  Summary.Unchecked = gapsIn(Summary, O);
  std::set<std::string> Descriptions, Versions;
  for (const Unit &Work : Units)
    if (Work.On && Descriptions.insert(Work.On->LLVM->description()).second)
      Versions.insert(Work.On->LLVM->Version);
  Summary.LLVM =
      Descriptions.empty() ? "No LLVM" : llvm::join(Descriptions, " and ");

  Outcome Response{Summary.hasFailed() ? FoundBug : NoBug, "", Summary.json()};
  Response.Json["llvm"] = jsonText(llvm::join(Versions, ", "));
  Response.Text = blindnessOf(**Plan, Response.Json) + Summary.text();
  for (const std::string &Gap : Summary.Unchecked)
    reportShortfall(failure(Gap), Response);
  if (!O.Out.empty())
    reportShortfall(Summary.save(O.Out), Response);
  return Response;
}

} // namespace miscount
