#include "cli/account/Suspects.h"
#include "BuildConfig.h"
#include "cli/account/RuleWords.h"
#include "oracles/Rule.h"
#include "support/Files.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;

namespace miscount {

std::vector<StringRef> suspectsOf(const Finding &Found, const Stack &Death) {
  std::vector<StringRef> Names;
  auto Add = [&](StringRef Name) {
    if (!Name.empty() && !llvm::is_contained(Names, Name))
      Names.push_back(Name);
  };
  Add(Death.suspect());
  if (const Rule *Broken = findRule(Found.Oracle, Found.Rule))
    Add(Broken->Follows);
  if (const RuleWords *Words = findRuleWords(Found.Oracle, Found.Rule))
    llvm::for_each(llvm::split(Words->Suspects, ", "), Add);
  return Names;
}

static std::string textOrNothing(const Twine &Path) {
  return llvm::expectedToOptional(readFile(Path)).value_or("");
}

/// The llvm folder that \p LLVM was built from; empty if it is not known.
static std::string sourceOf(const Harness &LLVM) {
  std::string Package =
      textOrNothing(LLVM.ToolFolder + "/../lib/cmake/llvm/LLVMConfig.cmake");
  StringRef OfTree = between(Package, "(LLVM_BUILD_MAIN_SRC_DIR \"", "\"");
  if (!OfTree.empty() && fs::is_directory(OfTree))
    return OfTree.str();
  return LLVM.Version == LLVM_VERSION_STRING ? MISCOUNT_LLVM_SOURCE : "";
}

/// The line of \p Text that starts the body of \p Name; zero if none does.
static unsigned lineOfDefinition(StringRef Text, StringRef Name) {
  auto [Class, Function] =
      Name.contains("::") ? Name.rsplit("::") : std::pair(StringRef(), Name);
  std::string Opening = cat(Function, "(");
  for (size_t At = 0; (At = Text.find(Opening, At + 1)) != StringRef::npos;) {
    StringRef Head = Text.slice(Text.rfind('\n', At) + 1, At);
    char Before = Text[At - 1];
    // LLVM's style indents every call, and no definition outside a class.
    if (llvm::isAlnum(Before) || Before == '_' || Head.starts_with(" ") ||
        Head.starts_with("/") || !Head.contains(Class))
      continue;
    if (Text.substr(Text.find_first_of(";{", At)).starts_with("{"))
      return Text.take_front(At).count('\n') + 1;
  }
  return 0;
}

/// Such as "LoopUnrollPass::run"; empty if \p Pass is none of LLVM's.
static std::string entryOfPass(StringRef Pass, StringRef Source) {
  std::string Registry = textOrNothing(Source + "/lib/Passes/PassRegistry.def");
  StringRef Class = StringRef(Registry)
                        .split(cat("\"", Pass, "\","))
                        .second.ltrim(" \n\"")
                        .take_while(llvm::isAlnum);
  return Class.empty() ? "" : cat(Class, "::run");
}

SourceLine placeInSource(const Finding &Found, const Stack &Death,
                         const Harness &LLVM) {
  std::string Source = sourceOf(LLVM);
  if (Source.empty())
    return {};
  auto [Asserting, Line] =
      between(Found.Message, "\n  actual:", ": Assertion").trim().split(':');
  std::vector<StringRef> Names = suspectsOf(Found, Death);
  std::string Entry = entryOfPass(
      StringRef(Found.Place).split('/').first.split(':').first, Source);
  if (!Entry.empty())
    Names.emplace_back(Entry);

  SourceLine Best;
  std::error_code Problem;
  for (fs::recursive_directory_iterator File(Source + "/lib", Problem), End;
       !Problem && File != End; File.increment(Problem)) {
    StringRef Path = File->path();
    if (!Path.ends_with(".cpp"))
      continue;
    std::string Name = cat("llvm", Path.substr(Source.size()));
    if (llvm::sys::path::filename(Path) == Asserting)
      return {Name, unsigned(leadingNumber(Line))};
    std::string Text = Names.empty() ? "" : textOrNothing(Path);
    for (size_t Rank = 0; Rank < Names.size(); ++Rank)
      if (unsigned Start = lineOfDefinition(Text, Names[Rank])) {
        Best = {Name, Start};
        // Only a likelier suspect can now do better.
        Names.resize(Rank);
      }
  }
  return Best;
}

} // namespace miscount
