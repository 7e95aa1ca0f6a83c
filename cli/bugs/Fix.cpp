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

static Expected<toml::table> readTable(StringRef Path) {
  std::string Text;
  if (Error Problem = readFile(Path).moveInto(Text))
    return Problem;
  toml::parse_result Parsed = toml::parse(Text);
  if (!Parsed)
    return failure(cat(Path, ":", Parsed.error().source().begin.line, ": ",
                       std::string(Parsed.error().description())));
  return std::move(Parsed).table();
}

static Expected<std::vector<SourceEdit>> editsIn(const toml::table &Table,
                                                 StringRef Path) {
  std::vector<SourceEdit> Edits;
  if (const toml::array *Listed = Table["edit"].as_array())
    for (const toml::node &Node : *Listed) {
      toml::node_view Edit(Node);
      Edits.push_back({Edit["file"].value_or(""), Edit["find"].value_or(""),
                       Edit["replace"].value_or(""), Edit["after"].value_or(""),
                       Edit["through"].value_or(""),
                       Edit["everywhere"].value_or(false)});
    }
  if (Edits.empty() || llvm::any_of(Edits, [](const SourceEdit &Edit) {
        return !staysInside(Edit.File) || Edit.Find.empty();
      }))
    return failure("'" + Path +
                   "' needs edits with a file and a text to find; its paths "
                   "must stay inside LLVM's folder");
  return Edits;
}

Expected<std::vector<SourceEdit>> loadEdits(StringRef Path) {
  Expected<toml::table> Table = readTable(Path);
  if (!Table)
    return Table.takeError();
  return editsIn(*Table, Path);
}

Expected<Fix> loadFix(StringRef BugFolder) {
  std::string Path = cat(BugFolder, "/fix.toml");
  toml::table Table;
  if (Error Problem = readTable(Path).moveInto(Table))
    return Problem;
  Fix Loaded{Table["subject"].value_or(""), Table["message"].value_or(""),
             Table["test"].value_or("")};
  if (Loaded.Subject.empty() || !staysInside(Loaded.TestPath))
    return failure("'" + Path +
                   "' needs a subject and a test; its paths must stay inside "
                   "LLVM's folder");
  if (Error Problem = editsIn(Table, Path).moveInto(Loaded.Edits))
    return Problem;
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

Expected<std::string> applyEdits(ArrayRef<SourceEdit> Edits, StringRef File,
                                 StringRef Text) {
  std::set<Replacement> Spans;
  for (const SourceEdit &Edit : Edits) {
    if (Edit.File != File)
      continue;
    if (Edit.IsEverywhere && Text.contains(Edit.Find)) {
      for (size_t At = Text.find(Edit.Find); At != StringRef::npos;
           At = Text.find(Edit.Find, At + Edit.Find.size()))
        Spans.insert({At, At + Edit.Find.size(), Edit.Replace});
      continue;
    }
    Expected<Replacement> Span = locate(Edit, Text);
    if (!Span)
      return Span.takeError();
    Spans.insert(*Span);
  }
  std::string Result;
  size_t Done = 0;
  for (const Replacement &Span : Spans) {
    if (Span.Start < Done)
      return failure(cat("two edits overlap at ", File, ":",
                         Text.take_front(Span.Start).count('\n') + 1));
    Result += cat(Text.slice(Done, Span.Start), Span.Text);
    Done = Span.End;
  }
  return cat(Result, Text.substr(Done));
}

} // namespace miscount
