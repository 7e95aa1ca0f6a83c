// flow.
#include "tests/rules/TextFaults.h"

namespace miscount::test {

/// profi would rather lower a sampled count than raise another.
static void swapCosts(Job &J) {
  J.Flags.set("-sample-profile-profi-cost-block-inc=20");
  J.Flags.set("-sample-profile-profi-cost-block-dec=10");
}

/// Either of these steps is enough to even out a plain diamond.
static void skipBalancing(Job &J) {
  J.Flags.set("-sample-profile-even-flow-distribution=false");
  J.Flags.set("-sample-profile-rebalance-unknown=false");
}

Demonstrations flowDemonstrations() {
  CaseSource Programs = generated(Target::IRLoader);
  CaseSource WithProfi = Programs.withFlag("-sample-profile-use-profi");
  CaseSource UnsampledArms = sampledFunction(
      {{100, {1, 2}}, {std::nullopt, {3}}, {std::nullopt, {3}}, {100, {}}});
  return {
      {"flow/not-conserved", knownBug("remapped-loaded-twice")},
      {"flow/not-cheapest", WithProfi, beforeEachRun(swapCosts)},
      {"flow/uneven-shares",
       UnsampledArms.withFlag("-sample-profile-use-profi"),
       beforeEachRun(skipBalancing)},
      {"flow/samples-ignored", Programs, doublesCallCounts()},
      {"flow/beyond-samples", Programs,
       inBranchWeights([](Weights &Branch) { Branch[0] = UINT32_MAX; })},
      {"flow/call-targets", knownBug("inlinees-not-shared")},
      {"flow/promotion-factor", knownBug("second-promotion-factor")},
      {"flow/hot-target-unpromoted", Programs,
       actsAsIfGiven(Job::Optimize, "-disable-sample-loader-inlining")},
      // The calls that a promotion takes are not taken off the rest.
      {"flow/promotion-total", Programs,
       inBranchWeights([](Weights &Branch) { Branch[1] += Branch[0]; })},
  };
}

} // namespace miscount::test
