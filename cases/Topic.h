#pragma once

#include "support/Support.h"

namespace miscount {

/// A kind of rule. What one kind has decided says nothing of another, so each
/// has a share of its own.
enum class Topic : uint8_t {
  LoadedCounts,
  PassWeights,
  Probes,
  Schedules,
  Summaries,
  ProfileFiles,
  Twins,
  KeptWeights,
  Analyses,
  Counters,
  Endings,
  MachineFlow,
  TrainedProfiles,
  Waits,
};

constexpr StringRef TopicNames[] = {
    "loaded counts",       "weights after passes", "probes",
    "schedules",           "profile summaries",    "profile files",
    "equivalent inputs",   "presence of weights",  "cached analyses",
    "instrumented counts", "how runs end",         "machine probabilities",
    "trained profiles",    "wait counts"};

inline StringRef nameOf(Topic Kind) { return TopicNames[unsigned(Kind)]; }

} // namespace miscount
