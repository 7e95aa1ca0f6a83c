#include "oracles/general/Endings.h"
#include "harness/Death.h"
#include "harness/OwnRefusals.h"
#include "oracles/FindingDetails.h"

namespace miscount {

StringRef failingFunction(StringRef Log) {
  if (StringRef Rest = Log.split("- function:").second; !Rest.empty())
    return Rest.split('\n').first.trim();
  // The innermost pass ends in: on function '@f', or on function "f".
  StringRef Line = Log.rsplit("Running pass ").second.split('\n').first;
  StringRef Name = Line.rsplit(" on function ").second.trim().trim("'\"");
  Name.consume_front("@");
  return Name.trim('"');
}

Verdict reportRunsThatEnded(Observation::EndingKind Ending, const Session &S,
                            const Rule &Fallback) {
  static constexpr StringRef Tools[] = {"opt",           "llc",
                                        "llvm-profdata", "the thin link",
                                        "the JIT",       "llvm-profgen"};
  Verdict Result;
  for (const Run &Past : S.history()) {
    // A run that was refused or avoided has not been tried.
    if (Past.Seen.Ending == Observation::Rejected &&
        (isOwnRefusal(Past.Seen) || Past.Asked.Tool != Job::ConvertProfile)) {
      Result.leaveUndecided("a run was refused or avoided");
      continue;
    }
    // A run that died has left no result for a verifier.
    if (Ending == Observation::InvalidOutput &&
        (Past.Seen.Ending == Observation::Crashed ||
         Past.Seen.Ending == Observation::TimedOut)) {
      Result.leaveUndecided("LLVM did not finish");
      continue;
    }
    Result.check();
    if (Past.Seen.Ending != Ending)
      continue;
    Death Cause = describeDeath(Past.Seen);
    const Rule *Broken = findRule(Fallback.Oracle, Cause.Kind);
    if (!Broken) {
      Broken = &Fallback;
      Cause.Place =
          cat(Cause.Kind, Cause.Place.empty() ? "" : ":", Cause.Place);
    }
    std::string Where =
        cat(Tools[Past.Asked.Tool],
            Past.Asked.Passes.empty() ? "" : " running ", Past.Asked.Passes);
    Result.report(inFunction(
        failingFunction(Past.Seen.Log),
        {Finding::Bug,
         Broken->name(),
         Cause.Place,
         explain(Where, "it finishes with a valid result", Cause.Message),
         {Past.Asked}}));
  }
  return Result;
}

std::optional<Finding> invalidCodeBefore(const Finding &Crash, Harness &LLVM) {
  if (Crash.Oracle != "crash" || Crash.Evidence.Run.Tool != Job::Compile ||
      Crash.Function.empty())
    return std::nullopt;
  Job Verified = Crash.Evidence.Run;
  Verified.Flags.set("-verify-machineinstrs");
  Session S(LLVM);
  S.run(Verified);
  const Rule &Verifier = *findRule("valid-output", "machine-verifier");
  for (Finding &Invalid :
       reportRunsThatEnded(Observation::InvalidOutput, S, Verifier).Findings)
    if (Invalid.Function == Crash.Function) {
      Invalid.Oracle = Verifier.Oracle.str();
      return std::move(Invalid);
    }
  return std::nullopt;
}

} // namespace miscount
