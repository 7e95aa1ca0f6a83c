#include "oracles/audit/Blame.h"
#include "oracles/weights/PassKinds.h"
#include <cmath>
#include <map>

namespace miscount::audit {

namespace {

/// The copies of one site, taken together.
struct Family {
  /// The runs that go the first way, less those that the loader gave it.
  double Excess = 0, Runs = 0;
  const BranchEvent *Copying = nullptr;

  bool fitsLoader() const { return std::abs(Excess) <= Tolerance * Runs; }
};

} // namespace

static bool changesWeights(const BranchEvent &Event) {
  return Event.Kind != BranchEvent::Copied &&
         Event.Kind != BranchEvent::Bypassed;
}

static std::map<uint64_t, Family> familiesIn(const RealRun &Run) {
  std::map<uint64_t, Family> All;
  for (const CountedSite &Each : Run.Sites) {
    const BranchHistory &History = Each.Site->History;
    if (History.Events.empty())
      continue;
    Family &Own = All[History.Origin];
    for (const BranchEvent &Event : History.Events)
      Own.Copying = Event.Kind == BranchEvent::Copied ? &Event : Own.Copying;
    if (float Loaded = History.Events[0].Share;
        Loaded >= 0 && Each.Counts.size() == 2) {
      Own.Excess +=
          (Each.Counts[0] - Loaded * Each.Runs) * (History.IsTurned ? -1 : 1);
      Own.Runs += Each.Runs;
    }
  }
  return All;
}

/// The last event that has made most of the error of \p Wrong, or else the
/// first.
static const BranchEvent &lastWorsening(const CountedSite &Wrong) {
  ArrayRef<BranchEvent> Events = Wrong.Site->History.Events;
  for (size_t At = Events.size(); --At;) {
    float Before = Events[At - 1].Share;
    bool WasAsWrong = Before >= 0 && Wrong.Counts.size() == 2 &&
                      std::abs(Before - Wrong.share(0)) > Wrong.error() / 2;
    if (changesWeights(Events[At]) &&
        (!WasAsWrong || Events[At].Kind == BranchEvent::Lost))
      return Events[At];
  }
  return Events[0];
}

/// What has sent other runs to \p Wrong than its weights were made for, if
/// that can be the cause.
static const BranchEvent *lastRerouting(const CountedSite &Wrong,
                                        const Family &Copies) {
  ArrayRef<BranchEvent> Events = Wrong.Site->History.Events;
  // Sampled weights are often wrong from the start, and counted ones never.
  if (Events[0].Pass == "SampleProfileLoaderPass" &&
      (!Copies.fitsLoader() || !Copies.Copying))
    return nullptr;
  for (BranchEvent::KindType Kind :
       {BranchEvent::Copied, BranchEvent::Bypassed}) {
    for (const BranchEvent &Event : llvm::reverse(Events))
      if (Event.Kind == Kind)
        return &Event;
    // What is left to an original is no longer the average either.
    if (Copies.Copying)
      return Copies.Copying;
  }
  return nullptr;
}

static Cause causeOf(const CountedSite &Wrong,
                     const std::map<uint64_t, Family> &Families) {
  const BranchHistory &History = Wrong.Site->History;
  if (History.Events.empty())
    return {Cause::Lost, "loader", "unprofiled",
            "Its function has no profile, or the profile was discarded"};
  const BranchEvent *Event = &lastWorsening(Wrong);
  if (Event->Kind == BranchEvent::Loaded && Wrong.Site->HasWeights)
    if (const BranchEvent *Later =
            lastRerouting(Wrong, Families.at(History.Origin)))
      Event = Later;
  std::string Pass = pipelineNameOf(Event->Pass);
  bool IsPlugins = !isClassOfLLVM(Event->Pass);
  switch (Event->Kind) {
  case BranchEvent::Loaded:
    return {
        Cause::Estimate, Pass, "loaded",
        Wrong.Site->HasWeights
            ? "The weights that came from the profile are not those of this run"
            : "The profile has no count for the branch"};
  case BranchEvent::Copied:
    return {Cause::Estimate, Pass, "copied",
            "Each copy has the average weights of all uses"};
  case BranchEvent::Bypassed:
    return {Cause::Estimate, Pass, "bypassed",
            "Some runs were led past the branch, which kept its weights"};
  case BranchEvent::Lost:
    return {Cause::Lost, Pass, "lost", "The pass dropped the weights"};
  case BranchEvent::Made:
    if (!Wrong.Site->HasWeights)
      return {Cause::Lost, Pass, "lost",
              "The pass left a branch without weights"};
    return {Cause::Estimate, Pass, "made",
            "The pass made the branch, and estimated its weights"};
  case BranchEvent::Reweighted:
    break;
  }
  bool WasRight = Wrong.Counts.size() != 2 ||
                  (Event[-1].Share >= 0 &&
                   std::abs(Event[-1].Share - Wrong.share(0)) <= Tolerance);
  if (WasRight && (Event->IsInPlace || (IsPlugins && Wrong.Counts.size() == 2)))
    return {
        Cause::Bug, Pass, "spoiled",
        "The pass was given the weights that the run has, and changed them"};
  return {Cause::Estimate, Pass, "reweighted",
          "The pass estimated new weights"};
}

std::vector<Cause> blame(const RealRun &Run) {
  std::map<uint64_t, Family> Families = familiesIn(Run);
  std::map<std::string, Cause> BySignature;
  for (const CountedSite &Each : Run.Sites) {
    if (Each.Site->IsSelect || !Each.isWrong())
      continue;
    Cause Found = causeOf(Each, Families);
    Cause &Sum =
        BySignature.try_emplace(Found.signature(), Found).first->second;
    Sum.Sites.push_back(&Each);
    Sum.Share += Each.Runs / Run.Executed;
  }
  std::vector<Cause> Causes;
  for (Cause &Each : llvm::make_second_range(BySignature)) {
    llvm::stable_sort(Each.Sites,
                      [](const CountedSite *A, const CountedSite *B) {
                        return A->Runs > B->Runs;
                      });
    Causes.push_back(std::move(Each));
  }
  llvm::stable_sort(Causes, [](const Cause &A, const Cause &B) {
    return std::pair(A.Kind == Cause::Bug, A.Share) >
           std::pair(B.Kind == Cause::Bug, B.Share);
  });
  return Causes;
}

} // namespace miscount::audit
