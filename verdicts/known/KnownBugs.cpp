#include "verdicts/known/KnownBugs.h"
#include "formats/profile/BinaryProfile.h"
#include "harness/Fixed.h"
#include "oracles/general/Endings.h"
#include "support/Files.h"
#include "support/Json.h"
#include "verdicts/SourcePlace.h"
#include "verdicts/known/Retirement.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

static constexpr int BugFormatVersion = 1;

std::string corpusFolder() { return besideProgram("miscount-corpus"); }

StringRef KnownBug::formName() const {
  return llvm::sys::path::filename(Folder);
}

bool KnownBug::hasFix() const {
  return llvm::sys::fs::exists(EntryFolder + "/fix.toml");
}

bool KnownBug::isPastFixing(const Case &C) const {
  return (IsInWriter && isBinaryProfile(C.Profile)) ||
         !StringRef(C.Passes + llvm::join(C.Flags, " ")).contains(SpoilingPass);
}

bool KnownBug::hasSignature(StringRef Signature) const {
  return llvm::any_of(Signatures, [&](StringRef Known) {
    if (!Known.contains('*') || (!hasShape() && Traits.empty()))
      return Known == Signature;
    auto [Start, End] = Known.split('*');
    return Signature.starts_with(Start) &&
           Signature.drop_front(Start.size()).ends_with(End);
  });
}

bool KnownBug::fits(const FailureScope &Scope) const {
  return llvm::all_of(Requires,
                      [&](StringRef Text) { return Scope.contains(Text); }) &&
         (!Shape || Shape(Scope));
}

bool KnownBug::hasTraitsOf(const Finding &Found) const {
  return llvm::all_of(Traits, [&](StringRef Choices) {
    return llvm::any_of(llvm::split(Choices, '|'), [&](StringRef Trait) {
      bool IsNegated = Trait.consume_front("!");
      return llvm::is_contained(Found.Traits, Trait) != IsNegated;
    });
  });
}

static bool standsFor(const KnownBug &Bug, const Finding &Found) {
  return Bug.Functions.empty() || Found.Function.empty() ||
         llvm::any_of(Bug.Functions, [&](const auto &Own) {
           if (Own.first != Found.Function)
             return false;
           // A checkout may lie anywhere, so folders do not count.
           std::string File = sourcePlaceOf(Found).File;
           return File.empty() || Own.second.empty() ||
                  llvm::sys::path::filename(File) == Own.second;
         });
}

bool KnownBug::resembles(const Finding &Found) const {
  auto ShowsIn = [&](const Job &J) {
    FailureScope Scope(J, Found.Function);
    return fits(Scope) && (!Values || Values(Found, Scope));
  };
  const Witness &Evidence = Found.Evidence;
  return hasSignature(Found.signature()) && hasTraitsOf(Found) &&
         standsFor(*this, Found) &&
         ((!hasShape() && !Values) || ShowsIn(Evidence.Run) ||
          (Evidence.Twin && ShowsIn(*Evidence.Twin)));
}

/// Takes in the "functions" of a finding in finding.json or check.json.
static void addFunctions(const json::Object &Fields, KnownBug &Into) {
  if (const json::Array *Listed = Fields.getArray("functions"))
    for (const json::Value &Each : *Listed)
      if (const json::Object *F = Each.getAsObject();
          F && F->getString("symbol").value_or("") != "")
        Into.Functions.emplace_back(
            F->getString("symbol").value_or(""),
            F->getInteger("line").value_or(0)
                ? llvm::sys::path::filename(F->getString("file").value_or(""))
                : "");
}

/// A finding that names no functions may be about any that its case defines.
static void addFunctionsOfCase(KnownBug &Into) {
  // The case is only read, and one that cannot be leaves the signature alone.
  if (auto C = llvm::expectedToOptional(loadTrustedCase(Into.Folder)))
    for (const std::string &Text : C->Modules)
      for (const ir::Function &F : ir::Module(Text).Functions)
        if (!F.isDeclaration())
          Into.Functions.emplace_back(F.Name, "");
}

/// A check saves one case of each bug, and lists all of its functions.
static void addFunctionsOfVerdict(const Twine &Path,
                                  std::vector<KnownBug> &Bugs) {
  // Without the list, each finding stands for its own function.
  json::Value Saved =
      llvm::expectedToOptional(readVersioned(Path, INT_MAX)).value_or(nullptr);
  const json::Object *Fields = Saved.getAsObject();
  if (const json::Array *Listed =
          Fields ? Fields->getArray("findings") : nullptr)
    for (const json::Value &Each : *Listed)
      for (KnownBug &Bug : Bugs)
        if (const json::Object *Found = Each.getAsObject();
            Found && !Bug.Functions.empty() &&
            Found->getString("signature") == Bug.Signatures[0])
          addFunctions(*Found, Bug);
}

static Expected<KnownBug> loadKnownBug(const std::string &Folder) {
  KnownBug Bug{llvm::sys::path::filename(Folder).str(), Folder, Folder};
  std::string Path = Folder + "/bug.json";
  bool IsFinding = !llvm::sys::fs::exists(Path) &&
                   llvm::sys::fs::exists(Folder + "/finding.json");
  if (IsFinding)
    Path = Folder + "/finding.json";
  Expected<json::Value> Value =
      readVersioned(Path, IsFinding ? FindingFormatVersion : BugFormatVersion);
  if (!Value)
    return Value.takeError();
  json::Path::Root Root(Path);
  json::ObjectMapper Map(*Value, Root);
  if (IsFinding) {
    if (!Map.map("signature", Bug.Title))
      return Root.getError();
    Bug.Signatures = {Bug.Title};
    if (Value->getAsObject()->get("functions"))
      addFunctions(*Value->getAsObject(), Bug);
    else
      addFunctionsOfCase(Bug);
    return Bug;
  }

  int First = 0, Last = 0;
  std::string Shape, Values, Limitation;
  if (!Map.map("title", Bug.Title) || !Map.map("signatures", Bug.Signatures) ||
      !Map.mapOptional("limitation", Limitation) ||
      !Map.mapOptional("first_release", First) ||
      !Map.mapOptional("last_release", Last) ||
      !Map.mapOptional("needs_assertions", Bug.NeedsAssertions) ||
      !Map.mapOptional("outside_files_under_test",
                       Bug.IsOutsideFilesUnderTest) ||
      !Map.mapOptional("memory_error", Bug.IsMemoryError) ||
      !Map.mapOptional("in_writer", Bug.IsInWriter) ||
      !Map.mapOptional("in_pass", Bug.SpoilingPass) ||
      !Map.mapOptional("shape", Shape) ||
      !Map.mapOptional("requires", Bug.Requires) ||
      !Map.mapOptional("traits", Bug.Traits) ||
      !Map.mapOptional("values", Values) ||
      !Map.mapOptional("avoid", Bug.IsAvoided))
    return Root.getError();
  Bug.Shape = findKnownShape(Shape);
  if ((!Bug.Shape && !Shape.empty()) || (Bug.IsAvoided && !Bug.hasShape()))
    return failure("'" + Path + "' names no known shape");
  Bug.Values = findSymptom(Values);
  if (!Bug.Values && !Values.empty())
    return failure("'" + Path + "' names unknown values '" + Values + "'");
  Bug.First = First;
  Bug.Last = Last;
  Bug.IsLimitation = !Limitation.empty();
  return Bug;
}

static Error loadEntry(const std::string &Folder, std::vector<KnownBug> &Into) {
  Expected<KnownBug> Entry = loadKnownBug(Folder);
  if (!Entry)
    return Entry.takeError();
  Into.push_back(*Entry);
  for (const std::string &Below : listFolder(Folder)) {
    if (!llvm::sys::fs::exists(Below + "/bug.json"))
      continue;
    KnownBug &Form = Into.emplace_back();
    if (Error Problem = loadKnownBug(Below).moveInto(Form))
      return Problem;
    Form.Name = Entry->Name;
    Form.EntryFolder = Folder;
    Form.IsLimitation = Entry->IsLimitation;
  }
  return Error::success();
}

Expected<std::vector<KnownBug>> loadKnownBugs(const Twine &Folder) {
  if (!llvm::sys::fs::is_directory(Folder))
    return failure("'" + Folder + "' is not a folder of known bugs");
  // The --out of a campaign or of a build's check stands for its findings.
  bool IsOutput = llvm::sys::fs::is_directory(Folder + "/findings") &&
                  (llvm::sys::fs::exists(Folder + "/check.json") ||
                   llvm::sys::fs::exists(Folder + "/campaign.json"));
  std::vector<std::string> Entries =
      listFolder(Folder + (IsOutput ? "/findings" : ""));
  if (llvm::sys::fs::exists(Folder + "/bug.json") ||
      llvm::sys::fs::exists(Folder + "/finding.json"))
    Entries = {Folder.str()};
  std::vector<KnownBug> Bugs;
  for (const std::string &Entry : Entries)
    if (llvm::sys::fs::is_directory(Entry) &&
        !llvm::sys::path::filename(Entry).starts_with("."))
      if (Error Problem = loadEntry(Entry, Bugs))
        return Problem;
  bool IsFindings = llvm::sys::path::filename(Folder.str()) == "findings";
  addFunctionsOfVerdict(Folder + (IsFindings ? "/.." : "") + "/check.json",
                        Bugs);
  return Bugs;
}

Expected<std::vector<KnownBug>> knownBugsOf(unsigned Major,
                                            ArrayRef<std::string> OwnFolders) {
  std::vector<std::string> Folders = OwnFolders;
  Folders.push_back(corpusFolder() + "/bugs");
  std::vector<KnownBug> Affecting;
  for (StringRef Folder : Folders) {
    Expected<std::vector<KnownBug>> Bugs = loadKnownBugs(Folder.rtrim('/'));
    if (!Bugs)
      return Bugs;
    for (KnownBug &Bug : *Bugs)
      if (Bug.affects(Major))
        Affecting.emplace_back(std::move(Bug)).IsUsers =
            Folder.data() != Folders.back().data();
  }
  // Traits overlap, and only a fix can show that a label is wrong.
  std::stable_partition(
      Affecting.begin(), Affecting.end(), [](const KnownBug &Bug) {
        return Bug.IsUsers || Bug.Traits.empty() || Bug.hasFix();
      });
  return Affecting;
}

Expected<std::vector<KnownBug>> knownBugsOf(Harness &LLVM,
                                            ArrayRef<std::string> OwnFolders) {
  Expected<std::vector<KnownBug>> Bugs = knownBugsOf(LLVM.Major, OwnFolders);
  if (!Bugs)
    return Bugs;
  std::vector<std::string> Fixed = fixesIn(LLVM);
  llvm::erase_if(*Bugs, [&](const KnownBug &Bug) {
    return llvm::is_contained(Fixed, Bug.Name);
  });
  auto UnderTest = std::make_shared<Retirement>(LLVM);
  for (KnownBug &Bug : *Bugs)
    Bug.LLVM = UnderTest;
  return Bugs;
}

std::vector<std::string> retiredKnownBugs(ArrayRef<KnownBug> Bugs) {
  std::vector<std::string> Names;
  for (const KnownBug &Bug : Bugs)
    if (Bug.LLVM && Bug.LLVM->isKnownToBeRetired(Bug))
      Names.push_back(Bug.formName().str());
  return Names;
}

bool isLimitation(ArrayRef<KnownBug> Bugs, StringRef Name) {
  return llvm::any_of(Bugs, [&](const KnownBug &Bug) {
    return Bug.IsLimitation && (Bug.Name == Name || Bug.formName() == Name);
  });
}

static bool stands(const KnownBug &Bug) {
  return !Bug.LLVM || !Bug.LLVM->isRetired(Bug);
}

const KnownBug *matchKnownBug(ArrayRef<KnownBug> Bugs, const Finding &Found) {
  for (const KnownBug &Bug : Bugs)
    if (Bug.resembles(Found) && stands(Bug))
      return &Bug;
  // Without the verifier, a bug's invalid code may crash any later pass.
  if (!Bugs.empty() && Bugs[0].LLVM)
    if (std::optional<Finding> Invalid =
            invalidCodeBefore(Found, Bugs[0].LLVM->isolated()))
      return matchKnownBug(Bugs, *Invalid);
  return nullptr;
}

void avoidKnownBugs(ArrayRef<KnownBug> Bugs, Session &S) {
  S.Avoids = [Bugs](const Job &J) {
    FailureScope Whole(J);
    return llvm::any_of(Bugs, [&](const KnownBug &Bug) {
      return Bug.IsAvoided && Bug.fits(Whole) && stands(Bug);
    });
  };
}

} // namespace miscount
