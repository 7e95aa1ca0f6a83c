#include "cli/Blindness.h"
#include "cases/TargetDefinition.h"
#include "harness/Parts.h"

namespace miscount {

/// Empty if \p LLVM has \p Needed.
static std::string whyMissing(const Harness &LLVM, Part Needed) {
  if (!LLVM.IsLinked && !LLVM.HasRunner)
    return cat("only this LLVM's tools are used, as ", LLVM.WhyNoRunner);
  for (const MissingPart &Missing : LLVM.MissingParts)
    if (Missing.Which == Needed)
      return cat(partName(Needed), " is missing: ", Missing.Why);
  return "";
}

std::string describeBlindness(const Harness &LLVM, ArrayRef<Target> Targets,
                              json::Object &Fields) {
  std::string Text;
  json::Array Listed;
  auto Add = [&](Part Needed, ArrayRef<StringRef> Oracles, StringRef Scope,
                 auto Concerns) {
    std::string Why = whyMissing(LLVM, Needed);
    if (Why.empty() || llvm::none_of(Targets, [&](Target T) {
          return Concerns(definitionOf(T));
        }))
      return;
    Text += cat("Cannot apply", Scope.empty() ? "" : " to ", Scope, ": ",
                llvm::join(Oracles, ", "), "; ", Why, "\n");
    for (StringRef Name : Oracles)
      Listed.push_back(json::Object{{"oracle", Name},
                                    {"in_part", !Scope.empty()},
                                    {"reason", jsonText(Why)}});
  };
  Add(Part::SchedulerWatcher,
      {"cluster-bytes", "cluster-members", "schedule-order", "memory-operands"},
      "", [](const TargetDefinition &T) { return T.WatchesSchedulers; });
  Add(Part::FlowSensitiveWatcher, {"true-counts", "probe-discriminator"},
      "FS discriminators", [&](const TargetDefinition &T) {
        return (T.WatchesMIRLoaders || T.WatchesProbes) &&
               LLVM.dialect().FlowSensitiveProfiles;
      });
  Fields["runner"] = LLVM.HasRunner;
  Fields["cannot_apply"] = std::move(Listed);
  return Text;
}

} // namespace miscount
