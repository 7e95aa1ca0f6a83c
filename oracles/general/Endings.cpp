#include "oracles/general/Endings.h"
#include "harness/Death.h"

namespace miscount {

Verdict reportRunsThatEnded(Observation::EndingKind Ending, const Session &S,
                            const Rule &Fallback) {
  static constexpr StringRef Tools[] = {"opt", "llc", "llvm-profdata",
                                        "the thin link"};
  Verdict Result;
  for (const Run &Past : S.history()) {
    ++Result.Checked;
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
    Result.report(
        {Finding::Bug,
         Broken->name(),
         Cause.Place,
         explain(Where, "it finishes with a valid result", Cause.Message),
         {Past.Asked}});
  }
  return Result;
}

} // namespace miscount
