// A case on disk.
#include "cases/Case.h"
#include "cases/CaseFiles.h"
#include "cases/Harmless.h"
#include "cases/TargetDefinition.h"
#include "support/Files.h"
#include "support/Json.h"
#include "llvm/Support/Regex.h"

namespace miscount {

static constexpr int CaseFormatVersion = 1;
static constexpr StringRef FormatNames[] = {"text", "binary", "extbinary"};

bool isFileOfCase(StringRef Name) {
  return llvm::
      Regex(R"(^(case\.json|symbols\.txt|input[0-9]*\.(ll|mir|prof|profdata|map))$)")
          .match(Name);
}

Error saveCase(const Case &C, const Twine &Folder) {
  std::vector<std::pair<std::string, StringRef>> Files;
  json::Array Modules;
  for (auto [Index, Text] : llvm::enumerate(C.Modules)) {
    Files.emplace_back(
        cat("input", Index ? cat(Index) : "", C.IsMIR ? ".mir" : ".ll"), Text);
    Modules.push_back(Files.back().first);
  }
  json::Object Fields{
      {"target", nameOf(C.Kind)},
      {"modules", std::move(Modules)},
      {"passes", jsonText(C.Passes)},
      {"flags", json::Array(llvm::map_range(C.Flags, jsonText))},
      {"profile_format", FormatNames[unsigned(C.Encoding.Format)]},
      {"compressed", C.Encoding.Compressed},
      {"md5_names", C.Encoding.MD5Names},
      {"flow_sensitive", C.Encoding.FlowSensitive},
      {"partial", C.Encoding.Partial}};
  auto AddFile = [&](StringRef Key, StringRef Name, StringRef Contents) {
    if (Contents.empty())
      return;
    Fields[Key] = Name;
    Files.emplace_back(Name, Contents);
  };
  AddFile("profile", "input.prof", C.Profile);
  AddFile("instrumented_profile", "input.profdata", C.Counters);
  AddFile("remapping", "input.map", C.Remapping);
  AddFile("symbol_list", "symbols.txt", C.Encoding.SymbolList);

  for (const auto &[Name, Contents] : Files)
    if (Error Problem = writeFile(Folder + "/" + Name, Contents))
      return Problem;
  return writeVersioned(Folder + "/case.json", std::move(Fields),
                        CaseFormatVersion);
}

static Expected<Case> load(const Twine &Folder, bool IsTrusted) {
  std::string Path = (Folder + "/case.json").str();
  Expected<json::Value> Value = readVersioned(Path, CaseFormatVersion);
  if (!Value)
    return Value.takeError();

  Case C;
  std::string TargetName, Format = "text";
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  // The fields for files hold their names at first.
  if (!Map.map("target", TargetName) || !Map.map("modules", C.Modules) ||
      !Map.mapOptional("passes", C.Passes) ||
      !Map.mapOptional<std::vector<std::string>>("flags", C.Flags) ||
      !Map.mapOptional("profile", C.Profile) ||
      !Map.mapOptional("instrumented_profile", C.Counters) ||
      !Map.mapOptional("remapping", C.Remapping) ||
      !Map.mapOptional("symbol_list", C.Encoding.SymbolList) ||
      !Map.mapOptional("profile_format", Format) ||
      !Map.mapOptional("compressed", C.Encoding.Compressed) ||
      !Map.mapOptional("md5_names", C.Encoding.MD5Names) ||
      !Map.mapOptional("flow_sensitive", C.Encoding.FlowSensitive) ||
      !Map.mapOptional("partial", C.Encoding.Partial))
    return Root.getError();

  if (Error Problem = parseTarget(TargetName).moveInto(C.Kind))
    return Problem;
  const StringRef *Known = llvm::find(FormatNames, Format);
  if (Known == std::end(FormatNames))
    return failure("'" + Path + "' names the unknown format '" + Format + "'");
  C.Encoding.Format = ProfileFormat(Known - FormatNames);
  bool IsProfileAlone = definitionOf(C.Kind).takesOnlyProfile();
  if (C.Modules.empty() && !IsProfileAlone)
    return failure("'" + Path + "' names no module");
  C.IsMIR = !C.Modules.empty() && StringRef(C.Modules[0]).ends_with(".mir");

  std::vector<std::string *> Files = {&C.Profile, &C.Counters, &C.Remapping,
                                      &C.Encoding.SymbolList};
  llvm::append_range(Files, llvm::make_pointer_range(C.Modules));
  for (std::string *File : Files) {
    if (File->empty())
      continue;
    if (!IsTrusted && leadsOutside(Folder, *File))
      return needsTrust(Folder, "the path '" + *File + "' outside its folder");
    if (Error Problem = readFile(Folder + "/" + *File).moveInto(*File))
      return Problem;
    // Such a profile may be damaged on purpose.
    if (!IsProfileAlone && File != &C.Counters && !isBinaryProfile(*File))
      *File = cleanText(*File);
  }
  if (std::string Part = IsTrusted ? "" : firstUnvettedPart(C); !Part.empty())
    return needsTrust(Folder, Part);
  return C;
}

Expected<Case> loadCase(const Twine &Folder) {
  return load(Folder, /*IsTrusted=*/false);
}

Expected<Case> loadTrustedCase(const Twine &Folder) {
  return load(Folder, /*IsTrusted=*/true);
}

} // namespace miscount
