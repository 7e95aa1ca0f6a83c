#include "cli/campaign/Record.h"
#include "fuzzers/worker/Pending.h"
#include "support/Files.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

static constexpr int CampaignFormatVersion = 1;

void TargetProgress::add(const TargetProgress &Other) {
  Done.add(Other.Done);
  Coverage = std::max(Coverage, Other.Coverage);
  Seconds += Other.Seconds;
  if (Other.Stability && (!Stability || Other.Stability < Stability))
    Stability = Other.Stability;
}

json::Value toJSON(const TargetProgress &Progress) {
  json::Value Value = toJSON(Progress.Done);
  json::Object &Fields = *Value.getAsObject();
  Fields["coverage"] = Progress.Coverage;
  Fields["seconds"] = Progress.Seconds;
  if (Progress.Stability)
    Fields["stability"] = Progress.Stability;
  return Value;
}

static bool fromJSON(const json::Value &Value, TargetProgress &Progress,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return fromJSON(Value, Progress.Done, Path) &&
         Map.map("coverage", Progress.Coverage) &&
         Map.map("seconds", Progress.Seconds) &&
         Map.mapOptional("stability", Progress.Stability);
}

static json::Value toJSON(const CampaignRecord::Moment &At) {
  return json::Object{{"seconds", At.Seconds},
                      {"cases", toObject(At.Cases)},
                      {"coverage", toObject(At.Coverage)},
                      {"memory_mb", At.MemoryMB}};
}

static bool fromJSON(const json::Value &Value, CampaignRecord::Moment &At,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("seconds", At.Seconds) && Map.map("cases", At.Cases) &&
         Map.map("coverage", At.Coverage) && Map.map("memory_mb", At.MemoryMB);
}

void CampaignRecord::addMoment(uint64_t MemoryMB) {
  Moment Now{Seconds, {}, {}, MemoryMB};
  for (const auto &[Name, Progress] : ByTarget) {
    Now.Cases[Name] = Progress.Done.Cases;
    Now.Coverage[Name] = Progress.Coverage;
  }
  Timeline.push_back(std::move(Now));
  constexpr size_t MaxMoments = 200;
  if (Timeline.size() <= MaxMoments)
    return;
  auto Span = [&](size_t I) {
    return Timeline[I + 1].Seconds - Timeline[I - 1].Seconds;
  };
  size_t Densest = 1;
  for (size_t I = 2; I + 1 < Timeline.size(); ++I)
    Densest = Span(I) < Span(Densest) ? I : Densest;
  Timeline.erase(Timeline.begin() + Densest);
}

Expected<CampaignRecord> CampaignRecord::load(StringRef Folder) {
  CampaignRecord Record;
  std::string Path = cat(Folder, "/campaign.json");
  if (!llvm::sys::fs::exists(Path))
    return Record;
  Expected<json::Value> Value = readVersioned(Path, CampaignFormatVersion);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (!Map.map("llvm", Record.LLVM) || !Map.map("seconds", Record.Seconds) ||
      !Map.map("targets", Record.ByTarget) ||
      !Map.map("timeline", Record.Timeline) ||
      !Map.map("merged", Record.MergedSizes) ||
      !Map.map("uncounted", Record.Uncounted) ||
      !Map.mapOptional("unchecked", Record.Unchecked))
    return Root.getError();
  return Record;
}

Error CampaignRecord::save(StringRef Folder) const {
  json::Object Fields{
      {"llvm", jsonText(LLVM)},          {"seconds", Seconds},
      {"targets", toObject(ByTarget)},   {"timeline", Timeline},
      {"merged", toObject(MergedSizes)}, {"uncounted", toObject(Uncounted)}};
  if (!Unchecked.empty())
    Fields["unchecked"] = json::Array(llvm::map_range(Unchecked, jsonText));
  return writeVersioned(Folder + "/campaign.json", std::move(Fields),
                        CampaignFormatVersion);
}

StoredFindings loadFindings(StringRef Folder) {
  StoredFindings Findings;
  for (const std::string &Path : listFolder(Folder + "/findings")) {
    if (llvm::none_of(
            ArrayRef<StringRef>{"/finding.json", "/case.json", "/witness"},
            [&](StringRef Part) {
              return llvm::sys::fs::exists(Path + Part);
            })) {
      llvm::errs() << "miscount: warning: skipping '" << Path
                   << "': it is no finding\n";
      continue;
    }
    Expected<StoredFinding> Stored = loadFinding(Path);
    if (Stored && !Stored->Found.Oracle.empty())
      Findings.Readable.push_back(std::move(*Stored));
    else
      Findings.Unreadable.push_back(
          cat("the finding '", Path, "' cannot be read: ",
              Stored ? "it has no signature" : toString(Stored.takeError())));
  }
  return Findings;
}

std::map<std::string, std::string> loadUnconfirmed(StringRef Folder) {
  std::map<std::string, std::string> Inputs;
  for (const std::string &Path : listFolder(Folder + "/unconfirmed"))
    Inputs[claimOf(Path)] = Path;
  return Inputs;
}

static bool sharesCause(const StoredFinding &A, const StoredFinding &B) {
  // A bug that stood behind a notice would not fail the run.
  if (A.Found.Kind != B.Found.Kind)
    return false;
  if (!A.KnownAs.empty() && !B.KnownAs.empty())
    return A.KnownAs == B.KnownAs;
  return llvm::is_contained(A.AlsoShows, B.Found.signature());
}

std::vector<Cause> groupByCause(ArrayRef<StoredFinding> Findings) {
  llvm::IntEqClasses Classes(Findings.size());
  for (auto [I, A] : llvm::enumerate(Findings))
    for (auto [J, B] : llvm::enumerate(Findings))
      if (sharesCause(A, B))
        Classes.join(I, J);
  Classes.compress();
  std::vector<Cause> Causes(Classes.getNumClasses());
  for (auto [I, Stored] : llvm::enumerate(Findings))
    Causes[Classes[I]].push_back(&Stored);
  std::stable_partition(Causes.begin(), Causes.end(), [](const Cause &Group) {
    return Group[0]->Found.Kind == Finding::Bug;
  });
  return Causes;
}

} // namespace miscount
