#include "reducers/ReduceByScript.h"
#include "harness/Death.h"
#include "harness/Pipelines.h"
#include "reducers/FollowProbes.h"
#include "reducers/ReduceCase.h"
#include "support/Process.h"

namespace miscount {

Expected<std::string> encodedProfile(const Case &C, Harness &LLVM) {
  if (C.Encoding.Format == ProfileFormat::Text || C.Profile.empty())
    return C.Profile;
  Observation Result = LLVM.run(
      {Job::ConvertProfile, Job::Plain, {}, false, C.Profile, C.Encoding});
  if (!Result.finished())
    return failure(describeDeath(Result).Message);
  return Result.Output;
}

static Error runScript(const ScriptReducer &Given, const Case &C) {
  ScratchFolder Folder;
  std::vector<std::string> Paths = {Folder / Given.ModuleName};
  if (Error Problem = writeFile(Paths[0], C.Modules[0]))
    return Problem;
  if (!Given.ProfileName.empty()) {
    Expected<std::string> Bytes = encodedProfile(C, Given.LLVM);
    if (!Bytes)
      return Bytes.takeError();
    Paths.push_back(Folder / Given.ProfileName);
    if (Error Problem = writeFile(Paths[1], *Bytes))
      return Problem;
  }
  ChildResult Answer =
      runProgram(Given.Script, Paths, Folder.path(),
                 timeLimitFor({Job::Optimize, Job::Plain, C.Modules},
                              Given.LLVM.TimeLimitSeconds));
  if (Answer.Status == 0)
    return Error::success();
  return failure(cat("'", Given.Script, "' ",
                     Answer.TimedOut ? "ran past --time-limit"
                                     : cat("exits with ", Answer.Status),
                     " on the input, where it has to exit with 0",
                     Answer.Log.empty() ? "" : "; it ends with:\n",
                     StringRef(Answer.Log).take_back(1000).rtrim()));
}

static bool isValid(const Case &C, Harness &LLVM) {
  if (C.IsMIR)
    return true;
  Observation Parsed = LLVM.run({Job::Optimize, Job::Plain, C.Modules});
  return Parsed.finished() && !hasInvalidDebugInfo(Parsed);
}

Expected<Case> ScriptReducer::reduce(const Case &Start) const {
  // Passes and options are the script's own business.
  Case Files{DefaultTarget, Start.Modules, Start.IsMIR, Start.Profile};
  for (const std::string &Flag : Start.Flags)
    if (Files.IsMIR)
      Files.Flags.push_back(Flag);
  if (Error Problem = runScript(*this, Files))
    return Problem;
  bool WasValid = isValid(Files, LLVM);
  Search S(
      Files,
      [&](const Case &Before, Case &C) {
        followProbes(Before, C, LLVM);
        // LLVM takes an empty profile for an error. A candidate on which the
        // script
        // cannot be run is turned down like one on which it fails.
        return C.Profile.empty() == Before.Profile.empty() &&
               C.Flags == Before.Flags && !errorToBool(runScript(*this, C)) &&
               (!WasValid || C.Modules == Before.Modules || isValid(C, LLVM));
      },
      Settings);
  reduceCase(S, LLVM);
  return S.best();
}

} // namespace miscount
