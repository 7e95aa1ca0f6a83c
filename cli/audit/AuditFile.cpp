// The result of an audit as JSON, in the command's output and in audit.json.
#include "cli/audit/AuditResult.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

static constexpr int AuditFormatVersion = 1;
static constexpr StringRef FileName = "/audit.json";

static json::Value toJSON(const AuditResult::Place &At) {
  return json::Object{
      {"name", jsonText(At.Name)}, {"symbol", jsonText(At.Symbol)},
      {"file", jsonText(At.File)}, {"line", At.Line},
      {"runs", At.Runs},           {"share", At.Share},
      {"believed", At.Believed},   {"true", At.True}};
}

static bool fromJSON(const json::Value &Value, AuditResult::Place &At,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", At.Name) && Map.map("symbol", At.Symbol) &&
         Map.map("file", At.File) && Map.map("line", At.Line) &&
         Map.map("runs", At.Runs) && Map.map("share", At.Share) &&
         Map.map("believed", At.Believed) && Map.map("true", At.True);
}

/// It has the fields of any other command's finding too.
static json::Value toJSON(const AuditResult::Cause &Found) {
  const AuditResult::Place &Hottest = Found.Places[0];
  json::Object Fields{
      {"oracle", "real-run"},
      {"signature", jsonText(Found.Signature)},
      {"pass", jsonText(Found.Pass)},
      {"class", Found.Class},
      {"message", jsonText(Found.Explanation)},
      {"file", jsonText(Hottest.File)},
      {"line", Hottest.Line},
      {"function", jsonText(Hottest.Symbol)},
      {"path", jsonText(Found.Saved.empty() ? Hottest.File : Found.Saved)},
      {"share", Found.Share},
      {"branches", Found.Branches},
      {"places", Found.Places},
      {"cost", Found.Cost}};
  Found.Given.addTo(Fields);
  if (Found.BaselineShare)
    Fields["baseline_share"] = *Found.BaselineShare;
  if (!Found.Saved.empty())
    Fields["saved"] = jsonText(Found.Saved);
  return Fields;
}

static bool fromJSON(const json::Value &Value, AuditResult::Cause &Found,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  if (!Map || !Map.map("signature", Found.Signature) ||
      !Map.map("pass", Found.Pass) || !Map.map("class", Found.Class) ||
      !Map.map("message", Found.Explanation) ||
      !Map.map("share", Found.Share) || !Map.map("branches", Found.Branches) ||
      !Map.map("places", Found.Places) || !Map.map("cost", Found.Cost) ||
      !Map.map("baseline_share", Found.BaselineShare) ||
      !Map.mapOptional("saved", Found.Saved))
    return false;
  Found.Given = Label::in(*Value.getAsObject());
  if (Found.Places.empty())
    Path.report("a finding has no place");
  return !Found.Places.empty();
}

static json::Value toJSON(const AuditResult::Block &B) {
  return json::Object{{"successors", B.Successors},
                      {"believed", B.Believed},
                      {"true", B.True},
                      {"line", B.Line},
                      {"runs", B.Runs},
                      {"wrong", B.IsWrong}};
}

static bool fromJSON(const json::Value &Value, AuditResult::Block &B,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("successors", B.Successors) &&
         Map.map("believed", B.Believed) && Map.map("true", B.True) &&
         Map.map("line", B.Line) && Map.map("runs", B.Runs) &&
         Map.map("wrong", B.IsWrong);
}

static json::Value toJSON(const AuditResult::Graph &Each) {
  return json::Object{{"name", jsonText(Each.Name)},
                      {"share", Each.Share},
                      {"blocks", Each.Blocks}};
}

static bool fromJSON(const json::Value &Value, AuditResult::Graph &Each,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", Each.Name) && Map.map("share", Each.Share) &&
         Map.map("blocks", Each.Blocks);
}

json::Object AuditResult::json() const {
  json::Array Findings(Causes);
  for (auto [Fields, Found] : llvm::zip(Findings, Causes))
    if (Found.Cost)
      (*Fields.getAsObject())["below_noise"] =
          uint64_t(std::abs(*Found.Cost)) <= Noise;
  return json::Object{
      {"score", Score},
      {"baseline_score", BaselineScore},
      {"executed_branches", Executed},
      {"findings", std::move(Findings)},
      {"taken_branches",
       Built ? json::Object{{"built", Built}, {"true", True}, {"noise", Noise}}
             : json::Value(nullptr)},
      {"fails_on_known", FailsOnKnown},
      {"notes", json::Array(llvm::map_range(Notes, jsonText))},
      {"unchecked", json::Array(llvm::map_range(Unchecked, jsonText))}};
}

Error AuditResult::save(StringRef Folder) const {
  json::Object Fields = json();
  Fields["graphs"] = Graphs;
  return writeVersioned(Folder + FileName, std::move(Fields),
                        AuditFormatVersion);
}

bool AuditResult::isSavedIn(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + FileName);
}

Expected<AuditResult> AuditResult::load(StringRef Folder) {
  std::string Path = cat(Folder, FileName);
  Expected<json::Value> Value = readVersioned(Path, AuditFormatVersion);
  if (!Value)
    return Value.takeError();
  AuditResult Self;
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  std::optional<std::map<std::string, uint64_t>> Taken;
  if (!Map.map("score", Self.Score) ||
      !Map.map("baseline_score", Self.BaselineScore) ||
      !Map.map("executed_branches", Self.Executed) ||
      !Map.map("findings", Self.Causes) || !Map.map("taken_branches", Taken) ||
      !Map.map("graphs", Self.Graphs) ||
      !Map.map("fails_on_known", Self.FailsOnKnown) ||
      !Map.map("notes", Self.Notes) || !Map.map("unchecked", Self.Unchecked))
    return Root.getError();
  if (Taken)
    std::tie(Self.Built, Self.True, Self.Noise) =
        std::tuple((*Taken)["built"], (*Taken)["true"], (*Taken)["noise"]);
  return Self;
}

} // namespace miscount
