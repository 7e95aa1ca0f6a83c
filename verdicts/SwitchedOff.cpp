#include "verdicts/SwitchedOff.h"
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

SwitchedOff::SwitchedOff(const Harness &LLVM, ArrayRef<Target> Targets)
    : HasRunner(LLVM.HasRunner),
      IsOurTrouble(LLVM.IsLinked || LLVM.HasRunner || LLVM.HasRunnerFailed) {
  bool Schedules = false, GeneratesCode = false;
  for (Target T : Targets)
    if (definitionOf(T).LastStage == TargetDefinition::CodeGenerator &&
        definitionOf(T).Judges != Topic::MachineFlow)
      (definitionOf(T).Judges == Topic::Schedules ? Schedules : GeneratesCode) =
          true;
  Loss OfSchedules{{}, "", whyMissing(LLVM, Part::SchedulerWatcher)};
  for (const Oracle *Checker : allOracles())
    if (Checker->About == Topic::Schedules && !Checker->WorksWithTools)
      OfSchedules.Oracles.push_back(Checker->Name);
  if (Schedules && !OfSchedules.Why.empty())
    Losses.push_back(OfSchedules);
  else if (Schedules && LLVM.isMissing(Part::StageWatcher))
    Losses.push_back({{"occupancy"},
                      "",
                      whyMissing(LLVM, Part::StageWatcher),
                      /*IsExpected=*/true});
  if (std::string Why = whyMissing(LLVM, Part::FlowSensitiveWatcher);
      GeneratesCode && LLVM.capabilities().FlowSensitiveProfiles &&
      !Why.empty())
    Losses.push_back(
        {{"true-counts", "probe-discriminator"}, "FS discriminators", Why});
}

bool SwitchedOff::covers(Topic Kind) const {
  return llvm::any_of(Losses, [&](const Loss &Each) {
    return Each.Scope.empty() && !Each.IsExpected &&
           cantFail(findOracle(Each.Oracles[0]))->About == Kind;
  });
}

std::string SwitchedOff::Loss::text() const {
  return cat(Scope.empty() ? "" : " to ", Scope, ": ",
             llvm::join(Oracles, ", "), "; ", Why);
}

void SwitchedOff::addDemands(ArrayRef<std::string> Only, Ledger &Checks) const {
  for (const Loss &Each : Losses)
    if (IsOurTrouble && !Each.IsExpected &&
        llvm::any_of(Each.Oracles, [&](StringRef Name) {
          return Only.empty() || llvm::is_contained(Only, Name);
        }))
      Checks.demand(cat("switched off ", Each.Scope), false,
                    "cannot apply" + Each.text());
}

std::string SwitchedOff::describe(json::Object &Fields) const {
  std::string Text;
  json::Array Listed;
  for (const Loss &Each : Losses) {
    Text += cat("Cannot apply", Each.text(), "\n");
    for (StringRef Name : Each.Oracles)
      Listed.push_back(json::Object{{"oracle", Name},
                                    {"in_part", !Each.Scope.empty()},
                                    {"reason", jsonText(Each.Why)}});
  }
  Fields["runner"] = HasRunner;
  Fields["cannot_apply"] = std::move(Listed);
  return Text;
}

} // namespace miscount
