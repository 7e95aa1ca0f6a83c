#include "cases/program/Program.h"

namespace miscount {

ArrayRef<StringRef> programOptions() {
  // Models store indices into this table: only ever append to it.
  static constexpr StringRef Options[] = {
      "-sample-profile-use-profi=true",
      "-sample-profile-use-profi=false",
      "-disable-sample-loader-inlining",
      "-sample-profile-prioritized-inline=true",
      "-sample-profile-prioritized-inline=false",
      "-sample-profile-inline-size=true",
      "-sample-profile-inline-size=false",
      "-sample-profile-merge-inlinee=false",
      "-use-profiled-call-graph=false",
      "-sort-profiled-scc-member=false",
      "-sample-profile-recursive-inline",
      "-sample-profile-use-preinliner",
      "-profile-sample-accurate",
      "-profile-sample-block-accurate",
      "-profile-accurate-for-symsinlist=false",
      "-overwrite-existing-weights",
      "-salvage-stale-profile=true",
      "-salvage-stale-profile=false",
      "-salvage-unused-profile",
      "-report-profile-staleness",
      "-persist-profile-staleness",
      "-min-func-count-for-cg-matching=0",
      "-min-call-count-for-cg-matching=0",
      "-sample-profile-icp-max-prom=1",
      "-sample-profile-icp-max-prom=8",
      "-sample-profile-icp-relative-hotness=0",
      "-sample-profile-hot-inline-threshold=30",
      "-sample-profile-cold-inline-threshold=3000",
      "-sample-profile-inline-limit-min=1",
      "-sample-profile-inline-growth-limit=1",
      "-profile-summary-hot-count=1000 -profile-summary-cold-count=10",
      "-profile-summary-cutoff-hot=500000",
      "-profile-summary-contextless",
      "-sample-profile-even-flow-distribution=false",
      "-sample-profile-rebalance-unknown=false",
      "-sample-profile-join-islands=false",
      "-sample-profile-check-record-coverage=100",
      "-sample-profile-check-sample-coverage=100",
      "-sample-profile-remove-probe",
      "-improved-fs-discriminator",
      "-jump-threading-threshold=40",
      "-tail-merge-size=1",
      "-tail-dup-size=12",
      "-tail-dup-placement-threshold=12",
      "-enable-split-machine-functions",
      "-function-sections",
      "-sample-profile-top-down-load=false",
      "-enable-ext-tsp-block-placement",
      "-disable-ra-fsprofile-loader=true",
      "-disable-layout-fsprofile-loader=true",
      "-salvage-unused-profile -salvage-stale-profile "
      "-min-func-count-for-cg-matching=1 -min-call-count-for-cg-matching=1",
      "-report-profile-staleness -persist-profile-staleness",
      "-salvage-stale-profile-max-callsites=2",
      "-min-functions-for-staleness-error=2",
      "-verify-pseudo-probe",
  };
  return Options;
}

} // namespace miscount
