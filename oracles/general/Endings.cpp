#include "oracles/general/Endings.h"
#include "harness/Death.h"

namespace miscount {

Verdict reportRunsThatEnded(Observation::EndingKind Ending, const Session &S) {
  static constexpr StringRef Tools[] = {"opt", "llc", "llvm-profdata",
                                        "the thin link"};
  Verdict Result;
  for (const Run &Made : S.history()) {
    ++Result.Checked;
    if (Made.Seen.Ending != Ending)
      continue;
    Death Cause = describeDeath(Made.Seen);
    std::string Where =
        cat(Tools[Made.Asked.Tool],
            Made.Asked.Passes.empty() ? "" : " running ", Made.Asked.Passes);
    Result.report(
        {Finding::Bug,
         Cause.Kind,
         Cause.Place,
         explain(Where, "it finishes with a valid result", Cause.Message),
         {Made.Asked}});
  }
  return Result;
}

} // namespace miscount
