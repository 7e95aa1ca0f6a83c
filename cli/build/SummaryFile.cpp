// The summary of a build as JSON, in check's output and in check.json.
#include "cli/build/Summary.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

static constexpr int SummaryFormatVersion = 1;
static constexpr StringRef FileName = "/check.json";

static json::Value toJSON(const CheckSummary::Function &F) {
  return json::Object{{"name", jsonText(F.Name)},
                      {"symbol", jsonText(F.Symbol)},
                      {"file", jsonText(F.File)},
                      {"line", F.Line},
                      {"share", F.Share}};
}

static bool fromJSON(const json::Value &Value, CheckSummary::Function &F,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", F.Name) && Map.map("symbol", F.Symbol) &&
         Map.map("file", F.File) && Map.map("line", F.Line) &&
         Map.map("share", F.Share);
}

/// It has the fields of any other command's finding too.
static json::Value toJSON(const CheckSummary::Cause &Found) {
  const std::string &File = Found.Functions[0].File;
  json::Object Fields{
      {"oracle", jsonText(StringRef(Found.Signature).split('/').first)},
      {"signature", jsonText(Found.Signature)},
      {"message", jsonText(Found.Message)},
      {"file", jsonText(File)},
      {"path", jsonText(Found.Saved.empty() ? File : Found.Saved)},
      {"functions", Found.Functions},
      {"share", Found.Share}};
  Found.Given.addTo(Fields);
  if (Found.Effect != FixEffect::Unknown)
    Fields["fix_changes"] = FixEffectNames[unsigned(Found.Effect)];
  for (auto [Key, Text] :
       {std::pair("cure", &Found.Cure), {"saved", &Found.Saved}})
    if (!Text->empty())
      Fields[Key] = jsonText(*Text);
  return Fields;
}

static bool fromJSON(const json::Value &Value, CheckSummary::Cause &Found,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  if (!Map || !Map.map("signature", Found.Signature) ||
      !Map.map("message", Found.Message) ||
      !Map.map("functions", Found.Functions) ||
      !Map.map("share", Found.Share) || !Map.mapOptional("cure", Found.Cure) ||
      !Map.mapOptional("saved", Found.Saved))
    return false;
  Found.Given = Label::in(*Value.getAsObject());
  if (const StringRef *Effect = llvm::find(
          FixEffectNames, Value.getAsObject()->getString("fix_changes"));
      Effect != std::end(FixEffectNames))
    Found.Effect = FixEffect(Effect - FixEffectNames);
  if (Found.Functions.empty())
    Path.report("a finding has no function");
  return !Found.Functions.empty();
}

static json::Value toJSON(const CheckSummary::Remainder &Left) {
  return json::Object{{"reason", jsonText(Left.Reason)},
                      {"hottest", jsonText(Left.Hottest)},
                      {"share", Left.Share}};
}

static bool fromJSON(const json::Value &Value, CheckSummary::Remainder &Left,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("reason", Left.Reason) &&
         Map.map("hottest", Left.Hottest) && Map.map("share", Left.Share);
}

static json::Value toJSON(const CheckSummary::OracleWork &Work) {
  return json::Object{{"oracle", jsonText(Work.Oracle)},
                      {"checked", Work.Checks},
                      {"share", Work.Share},
                      {"limit", jsonText(Work.Limit)}};
}

static bool fromJSON(const json::Value &Value, CheckSummary::OracleWork &Work,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("oracle", Work.Oracle) &&
         Map.map("checked", Work.Checks) && Map.map("share", Work.Share) &&
         Map.map("limit", Work.Limit);
}

static bool fromJSON(const json::Value &Value, CheckSummary::TopicShare &Each,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("kind", Each.Name) &&
         Map.mapOptional("share", Each.Share);
}

static json::Value toJSON(const CheckSummary::File &Each) {
  return json::Object{{"file", jsonText(Each.Path)},
                      {"reason", jsonText(Each.Reason)}};
}

static bool fromJSON(const json::Value &Value, CheckSummary::File &Each,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("file", Each.Path) && Map.map("reason", Each.Reason);
}

json::Object CheckSummary::json() const {
  json::Object Fields{
      {"llvm_description", jsonText(LLVM)},
      {"fails_on_known", FailsOnKnown},
      {"files", Files},
      {"failed", Failed},
      {"idle", Idle},
      {"findings", Causes},
      {"samples", Samples},
      {"matched_share", Matched},
      {"annotated_share", Annotated},
      {"checked_share", Checked},
      {"remainder", Remainders},
      {"discarded", Discarded},
      {"notes", json::Array(llvm::map_range(Notes, jsonText))},
      {"oracles", Oracles},
      {"ledger", Checks},
      {"unchecked", json::Array(llvm::map_range(Unchecked, jsonText))}};
  Checks.addTo(Fields, [&](Topic Kind) { return shareOf(Kind); });
  return Fields;
}

Error CheckSummary::save(StringRef Folder) const {
  return writeVersioned(Folder + FileName, json(), SummaryFormatVersion);
}

Error CheckSummary::withdraw(StringRef Folder) {
  if (!isSavedIn(Folder))
    return Error::success();
  Expected<CheckSummary> Earlier = load(Folder);
  if (!Earlier)
    return failure("'" + Folder + FileName +
                   "' is no verdict that miscount can replace, so name another "
                   "--out: " +
                   toString(Earlier.takeError()));
  Earlier->Unchecked = {"the last check did not finish, and all else here is "
                        "from an earlier one"};
  return Earlier->save(Folder);
}

bool CheckSummary::isSavedIn(StringRef Folder) {
  return llvm::sys::fs::exists(Folder + FileName);
}

Expected<CheckSummary> CheckSummary::load(StringRef Folder) {
  std::string Path = cat(Folder, FileName);
  Expected<json::Value> Value = readVersioned(Path, SummaryFormatVersion);
  if (!Value)
    return Value.takeError();
  CheckSummary Self;
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (!Map.map("llvm_description", Self.LLVM) ||
      !Map.map("fails_on_known", Self.FailsOnKnown) ||
      !Map.map("files", Self.Files) || !Map.map("failed", Self.Failed) ||
      !Map.map("idle", Self.Idle) || !Map.map("findings", Self.Causes) ||
      !Map.map("samples", Self.Samples) ||
      !Map.map("matched_share", Self.Matched) ||
      !Map.map("annotated_share", Self.Annotated) ||
      !Map.map("checked_share", Self.Checked) ||
      !Map.map("remainder", Self.Remainders) ||
      !Map.mapOptional("discarded", Self.Discarded) ||
      !Map.mapOptional("notes", Self.Notes) ||
      !Map.map("oracles", Self.Oracles) ||
      !Map.mapOptional("kinds", Self.Topics) ||
      !Map.mapOptional("ledger", Self.Checks) ||
      !Map.map("unchecked", Self.Unchecked))
    return Root.getError();
  return Self;
}

} // namespace miscount
