// working-set.
#include "tests/rules/TextFaults.h"

namespace miscount::test {

static void leaveRatioUnset(const Job &, Observation &Result) {
  for (std::string &Module : Result.Link.Imported)
    changeBetween(Module, "!\"PartialProfileRatio\", double ", "}",
                  [](StringRef) { return "0.000000e+00"; });
}

Demonstrations summaryDemonstrations() {
  CaseSource Links = generated(Target::ThinLTO);
  return {
      {"working-set/partial-flag", Links,
       beforeEachRun([](Job &J) { J.Encoding.Partial = false; })},
      {"working-set/total-overflow", knownBug("summary-total-wraps")},
      {"working-set/summary", Links, loaderAdds(1, "!\"MaxCount\", i64 ")},
      {"working-set/percentile", Links, loaderAdds(1, "!{i32 990000, i64 ")},
      {"working-set/ratio", Links, afterEachRun(leaveRatioUnset)},
      {"working-set/hot-threshold", Links,
       actsAsIfGiven(Job::Compile, "-profile-summary-cutoff-hot=500000")},
      {"working-set/cold-threshold", Links,
       actsAsIfGiven(Job::Compile, "-profile-summary-cold-count=0")},
      // As before D79831, a partial profile's working set is not scaled.
      {"working-set/huge", Links,
       actsAsIfGiven(Job::Compile,
                     "-scale-partial-sample-profile-working-set-size=false")},
      {"working-set/large", Links,
       ignoresOption("profile-summary-large-working-set-size-threshold")},
  };
}

} // namespace miscount::test
