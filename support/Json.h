#pragma once

#include "support/Support.h"
#include "llvm/Support/JSON.h"

namespace miscount {

namespace json = llvm::json;

/// Names and messages from users' files need not be UTF-8, and JSON must be.
inline json::Value jsonText(StringRef Text) {
  return json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text);
}

std::string prettyJson(const json::Value &Value);

/// Writes \p Fields with a "format" field that holds \p Version.
Error writeVersioned(const Twine &Path, json::Object Fields, int Version);

/// Reads what writeVersioned wrote, and refuses formats after \p Version.
Expected<json::Value> readVersioned(const Twine &Path, int Version);

} // namespace miscount
