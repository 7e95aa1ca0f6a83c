#include "support/Json.h"
#include "support/Files.h"

namespace miscount {

std::string prettyJson(const json::Value &Value) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  json::OStream(Out, 2).value(Value);
  return Text + "\n";
}

Error writeVersioned(const Twine &Path, json::Object Fields, int Version) {
  Fields["format"] = Version;
  return writeFile(Path, prettyJson(std::move(Fields)));
}

Expected<json::Value> readVersioned(const Twine &Path, int Version) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<json::Value> Value = json::parse(cleanText(*Text));
  if (!Value)
    return failure("'" + Path +
                   "' is not JSON: " + toString(Value.takeError()));
  const json::Object *Fields = Value->getAsObject();
  if (!Fields || !Fields->getInteger("format"))
    return failure("'" + Path + "' has no \"format\" number");
  if (*Fields->getInteger("format") > Version)
    return failure("'" + Path + "' was written by a newer miscount");
  return Value;
}

} // namespace miscount
