// The only file that includes toml++, which is slow to compile.
#include "cli/bugs/Fix.h"
#include "support/Files.h"
#include "llvm/Support/Path.h"
#include <set>

#define TOML_EXCEPTIONS 0
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

namespace path = llvm::sys::path;

namespace miscount {

static bool staysInside(StringRef Path) {
  return !Path.empty() && path::is_relative(Path) &&
         Path.find_first_of("\r\n") == StringRef::npos &&
         !llvm::is_contained(llvm::split(Path, '/'), "..");
}

Expected<Fix> loadFix(StringRef BugFolder) {
  std::string Path = cat(BugFolder, "/fix.toml"), Text;
  if (Error Problem = readFile(Path).moveInto(Text))
    return Problem;
  toml::parse_result Parsed = toml::parse(Text);
  if (!Parsed)
    return failure(cat(Path, ":", Parsed.error().source().begin.line, ": ",
                       std::string(Parsed.error().description())));
  Fix Loaded{Parsed["subject"].value_or(""), Parsed["message"].value_or(""),
             Parsed["test"].value_or("")};
  if (const toml::array *Edits = Parsed["edit"].as_array())
    for (const toml::node &Node : *Edits) {
      toml::node_view Edit(Node);
      Loaded.Edits.push_back(
          {Edit["file"].value_or(""), Edit["find"].value_or(""),
           Edit["replace"].value_or(""), Edit["after"].value_or(""),
           Edit["through"].value_or("")});
    }
  if (Loaded.Subject.empty() || !staysInside(Loaded.TestPath) ||
      Loaded.Edits.empty() ||
      llvm::any_of(Loaded.Edits, [](const SourceEdit &Edit) {
        return !staysInside(Edit.File) || Edit.Find.empty();
      }))
    return failure("'" + Path +
                   "' needs a subject, a test, and edits with a file and a "
                   "text to find; its paths must stay inside LLVM's folder");
  if (Error Problem =
          readFile(BugFolder + "/test" + path::extension(Loaded.TestPath))
              .moveInto(Loaded.Test))
    return Problem;
  return Loaded;
}

namespace {

/// What takes the place of the text from Start up to End.
struct Replacement {
  size_t Start, End;
  StringRef Text;

  auto key() const { return std::tie(Start, End, Text); }
  bool operator<(const Replacement &Other) const { return key() < Other.key(); }
};

} // namespace

/// Follows the same rules as ci/lib/edits.py.
static Expected<Replacement> locate(const SourceEdit &Edit, StringRef Text) {
  StringRef Anchor = Edit.After.empty() ? Edit.Find : Edit.After;
  auto Quoted = [](StringRef Wanted) {
    return cat("'", Wanted.trim().split('\n').first, "'");
  };
  if (size_t Count = Text.count(Anchor); Count != 1)
    return failure(cat(Quoted(Anchor), " stands ", Count, " times in ",
                       Edit.File, ", and not once"));
  size_t Start = Text.find(Edit.Find, Text.find(Anchor));
  size_t Last = Start == StringRef::npos
                    ? Start
                    : Text.find(Edit.Through, Start + Edit.Find.size());
  if (Last == StringRef::npos)
    return failure(cat(Quoted(Start == Last ? Edit.Find : Edit.Through),
                       " does not follow ", Quoted(Anchor), " in ", Edit.File));
  // Two edits may share an anchor that they both keep.
  Replacement Span{Start, Last + Edit.Through.size(), Edit.Replace};
  while (Span.Start < Span.End &&
         Span.Text.consume_front(Text.substr(Span.Start, 1)))
    ++Span.Start;
  while (Span.Start < Span.End &&
         Span.Text.consume_back(Text.substr(Span.End - 1, 1)))
    --Span.End;
  return Span;
}

Expected<std::string> Fix::applyTo(StringRef File, StringRef Text) const {
  std::set<Replacement> Spans;
  for (const SourceEdit &Edit : Edits) {
    if (Edit.File != File)
      continue;
    Expected<Replacement> Span = locate(Edit, Text);
    if (!Span)
      return Span.takeError();
    Spans.insert(*Span);
  }
  std::string Result;
  size_t Done = 0;
  for (const Replacement &Span : Spans) {
    if (Span.Start < Done)
      return failure("two edits overlap in " + File);
    Result += cat(Text.slice(Done, Span.Start), Span.Text);
    Done = Span.End;
  }
  return cat(Result, Text.substr(Done));
}

} // namespace miscount
