#include "cli/FindingFolder.h"
#include "harness/Fixed.h"
#include "harness/tools/Script.h"
#include "support/Files.h"
#include "verdicts/SourcePlace.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

Error saveScript(const Job &J, const Harness &LLVM, const std::string &Folder) {
  Script Steps = scriptFor(J, LLVM.Major);
  // The stock tools lack the fixes that this program's LLVM may have.
  std::string Tools = isThisBuild(LLVM) && isFixedProgram() ? besideProgram("")
                                                            : LLVM.ToolFolder;
  std::string Shell =
      cat("#!/bin/sh\n# Set LLVM_BIN to run another LLVM's tools.\nset -e\n"
          "cd \"$(dirname \"$0\")\"\nPATH=${LLVM_BIN:-",
          shellQuote(Tools), "}:$PATH\n");
  for (const Command &Step : Steps.Commands)
    Shell += Step.text() + "\n";
  Steps.Inputs.push_back({"run.sh", Shell});
  for (const Script::File &Input : Steps.Inputs)
    if (Error Problem = writeFile(Folder + "/" + Input.Name, Input.Contents))
      return Problem;
  return llvm::errorCodeToError(llvm::sys::fs::setPermissions(
      Folder + "/run.sh", llvm::sys::fs::perms(0755)));
}

static bool holdsModel(const Twine &Path) {
  std::optional<std::string> Bytes = llvm::expectedToOptional(readFile(Path));
  return Bytes && hasModelHeader(*Bytes);
}

Error saveFinding(const Finding &Found, const Case &C,
                  const std::optional<Model> &Source, const Harness &LLVM,
                  StringRef Folder, json::Object More) {
  if (Error Problem = saveCase(C, Folder))
    return Problem;
  if (Source) {
    if (Error Problem = writeFile(Folder + "/model", encode(*Source)))
      return Problem;
  } else if (holdsModel(Folder + "/model")) {
    // It belongs to the finding that this one replaces.
    llvm::sys::fs::remove(Folder + "/model");
  }
  if (Error Problem =
          saveScript(Found.Evidence.Run, LLVM, cat(Folder, "/witness")))
    return Problem;
  if (const std::optional<Job> &Twin = Found.Evidence.Twin)
    if (Error Problem = saveScript(*Twin, LLVM, cat(Folder, "/twin")))
      return Problem;
  json::Object Fields = findingJson(Found, "");
  Fields.erase("path");
  for (auto &[Key, Value] : More)
    Fields[Key] = std::move(Value);
  Fields.try_emplace("functions", json::Array());
  if (json::Array *Functions = Fields.getArray("functions"))
    Functions->insert(Functions->begin(), functionJson(Found));
  Fields["llvm"] = LLVM.Version;
  Fields["linked"] = LLVM.IsLinked;
  if (!fixesIn(LLVM).empty())
    Fields["fixed"] = true;
  return writeVersioned(Folder + "/finding.json", std::move(Fields),
                        FindingFormatVersion);
}

/// Whether all that is in \p Part is in \p Whole too.
static bool isContainedIn(const std::string &Part, const std::string &Whole) {
  if (!llvm::sys::fs::is_directory(Part))
    // A file that cannot be read counts as another.
    return llvm::expectedToOptional(readFile(Whole)) ==
           llvm::expectedToOptional(readFile(Part));
  return llvm::all_of(listFolder(Part), [&](const std::string &Path) {
    return isContainedIn(Path,
                         cat(Whole, "/", llvm::sys::path::filename(Path)));
  });
}

Expected<std::string>
saveFindingBesideOthers(const Finding &Found, const Case &C,
                        const std::optional<Model> &Source, const Harness &LLVM,
                        StringRef Folder) {
  namespace fs = llvm::sys::fs;
  std::string Partial = partialPath(Folder), Path = Folder.str();
  llvm::scope_exit Tidy([&] { fs::remove_directories(Partial); });
  if (Error Problem = saveFinding(Found, C, Source, LLVM, Partial))
    return Problem;
  for (unsigned Number = 2; fs::exists(Path); ++Number) {
    if (isContainedIn(Partial, Path))
      return Path;
    Path = cat(Folder, "-", Number);
  }
  if (std::error_code Problem = fs::rename(Partial, Path))
    return failure("cannot write '" + Path + "': " + Problem.message());
  return Path;
}

Expected<StoredFinding> loadFinding(StringRef Folder) {
  std::string Path = cat(Folder, "/finding.json"), Signature, Kind;
  Expected<json::Value> Value = readVersioned(Path, FindingFormatVersion);
  if (!Value)
    return Value.takeError();
  StoredFinding Stored{{}, Folder.str()};
  Finding &Found = Stored.Found;
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (!Map.mapOptional("signature", Signature) ||
      !Map.mapOptional("kind", Kind) ||
      !Map.mapOptional("message", Found.Message) ||
      !Map.mapOptional("llvm", Stored.Version) ||
      !Map.mapOptional("linked", Stored.IsLinked) ||
      !Map.mapOptional("fixed", Stored.IsFixed) ||
      !Map.mapOptional("also_shows", Stored.AlsoShows))
    return Root.getError();
  auto [Oracle, Rest] = StringRef(Signature).split('/');
  Found.Oracle = Oracle;
  std::tie(Found.Rule, Found.Place) = Rest.split('/');
  Found.Kind = Kind == "notice" ? Finding::Notice : Finding::Bug;
  const json::Object &Fields = *Value->getAsObject();
  Stored.Given = Label::in(Fields);
  Stored.Given.Kind = Found.Kind;
  // One that the fixes cure, and that is like no entry, goes by its signature.
  if (!Stored.Given.isNew() && Stored.Given.Name != Signature)
    Stored.KnownAs = Stored.Given.Name;
  if (const json::Array *Functions = Fields.getArray("functions");
      Functions && !Functions->empty() && Functions->front().getAsObject())
    Found.Function =
        Functions->front().getAsObject()->getString("symbol").value_or("");
  return Stored;
}

Expected<std::string> savedSignature(StringRef Folder) {
  if (!llvm::sys::fs::exists(Folder + "/finding.json"))
    return "";
  Expected<StoredFinding> Stored = loadFinding(Folder);
  if (!Stored)
    return Stored.takeError();
  return Stored->Found.Oracle.empty() ? "" : Stored->Found.signature();
}

std::string folderNameOf(const Finding &Found) {
  std::string Name = Found.signature().substr(0, 120);
  std::replace_if(
      Name.begin(), Name.end(),
      [](char C) { return !llvm::isAlnum(C) && C != '-'; }, '.');
  return Name;
}

json::Object findingJson(const Finding &Found, StringRef Path) {
  return json::Object{{"oracle", Found.Oracle},
                      {"kind", Found.kindName()},
                      {"signature", jsonText(Found.signature())},
                      {"message", jsonText(Found.Message)},
                      {"path", jsonText(Path)}};
}

json::Object functionJson(const Finding &Found) {
  SourcePlace At = sourcePlaceOf(Found);
  return json::Object{{"symbol", jsonText(Found.Function)},
                      {"file", jsonText(At.File)},
                      {"line", At.Line}};
}

std::string findingText(const Finding &Found) {
  return cat(Found.kindName(), ": ", Found.signature(), "\n  ",
             llvm::join(llvm::split(Found.Message, '\n'), "\n  "), "\n");
}

std::string retiredText(ArrayRef<std::string> Names) {
  return Names.empty() ? ""
                       : cat("Known bugs whose own case passes on this LLVM, "
                             "and which no "
                             "longer count: ",
                             llvm::join(Names, ", "), "\n");
}

} // namespace miscount
