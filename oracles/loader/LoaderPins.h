// The defaults of the sample loaders' options that rules assume.
#pragma once

#include "oracles/Pin.h"
#include <vector>

namespace miscount {

constexpr Pin MergeInlineesPin{"sample-profile-merge-inlinee", "true"};
constexpr Pin TopDownPin{"sample-profile-top-down-load", "true"};
constexpr Pin ProfiledCallGraphPin{"use-profiled-call-graph", "true"};
constexpr Pin GrowthLimitPin{"sample-profile-inline-growth-limit", "12"};
constexpr Pin MinSizeLimitPin{"sample-profile-inline-limit-min", "100"};
constexpr Pin MaxSizeLimitPin{"sample-profile-inline-limit-max", "10000"};
constexpr Pin OverwriteWeightsPin{"overwrite-existing-weights", "false"};
constexpr Pin BlockAccuratePin{"profile-sample-block-accurate", "false"};
constexpr Pin MaxPromotionsPin{"sample-profile-icp-max-prom", "3"};
constexpr Pin HotCutoffPin{"profile-summary-cutoff-hot", "990000"};
constexpr Pin IterationsPin{"sample-profile-max-propagate-iterations", "100"};

StringRef defaultUseOfProfi(Subject &Subj);
constexpr Pin UseProfiPin{"sample-profile-use-profi", "", defaultUseOfProfi};

StringRef defaultUseOfPriority(Subject &Subj);
constexpr Pin PriorityInlinerPin{"sample-profile-prioritized-inline", "",
                                 defaultUseOfPriority};

/// \p Further, and what it takes to know which samples a function gets and how
/// its counts are inferred.
std::vector<Pin> loaderPinsAnd(std::vector<Pin> Further);

} // namespace miscount
