#include "reducers/Tidy.h"
#include "formats/ir/IRSyntax.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

using namespace ir;

static StringRef withoutComment(StringRef Line) {
  for (size_t At = 0; (At = Line.find_first_of("\";", At)) < Line.size();) {
    if (Line[At] == ';')
      return Line.take_front(At).rtrim();
    At = std::min(Line.find('"', At + 1), Line.size()) + 1;
  }
  return Line.rtrim();
}

/// The name that \p Line defines, if the line is needed only for that.
static StringRef definedName(StringRef Line) {
  if (Line.consume_front("attributes ") || nodeId(Line) != NoNode ||
      Line.starts_with("%") || Line.starts_with("$"))
    return Line.split(" = ").first;
  return "";
}

static bool isEmptyGroup(StringRef Line) {
  return Line.starts_with("attributes ") &&
         Line.split('{').second.trim() == "}";
}

static void dropUnused(std::vector<StringRef> &Lines) {
  llvm::StringMap<StringRef> Unused;
  std::vector<StringRef> Pending;
  for (StringRef Line : Lines)
    if (StringRef Name = definedName(Line); Name.empty())
      Pending.push_back(Line);
    else
      Unused[Name] = Line;
  auto Use = [&](StringRef Name) {
    if (auto Found = Unused.find(Name); Found != Unused.end()) {
      Pending.push_back(Found->second);
      Unused.erase(Found);
    }
  };
  while (!Pending.empty()) {
    StringRef Line = Pending.back(), Global;
    Pending.pop_back();
    forEachToken(Line, [&](StringRef Token) {
      Global = Global.empty() && Token[0] == '@' ? Token : Global;
      // Without a name, a global's comdat has the global's own.
      Use(Token == "comdat" ? StringRef(cat("$", Global.substr(1))) : Token);
    });
  }
  llvm::erase_if(
      Lines, [&](StringRef Line) { return Unused.count(definedName(Line)); });
}

std::string tidy(StringRef Module) {
  std::vector<StringRef> Lines;
  for (StringRef Line : llvm::split(Module, '\n'))
    if (Line = withoutComment(Line); !Line.empty())
      Lines.push_back(Line);
  dropUnused(Lines);

  llvm::StringMap<std::string> Numbers;
  unsigned Nodes = 0, Groups = 0;
  for (StringRef Line : Lines)
    if (StringRef Name = definedName(Line); Name.starts_with("!"))
      Numbers[Name] = cat("!", Nodes++);
    else if (Name.starts_with("#"))
      Numbers[Name] = isEmptyGroup(Line) ? "" : cat("#", Groups++);

  std::string Text;
  StringRef Previous;
  for (StringRef Line : Lines) {
    if (isEmptyGroup(Line))
      continue;
    Edit Renumbered(Line);
    forEachToken(Line, [&](StringRef Token) {
      if (auto New = Numbers.find(Token); New != Numbers.end())
        Renumbered.replace(New->second.empty()
                               ? StringRef(Token.data() - 1, Token.size() + 1)
                               : Token,
                           New->second);
    });
    bool StartsParagraph = Previous == "}" || Line.starts_with("define ") ||
                           (Line[0] == '!' && !Previous.starts_with("!")) ||
                           (Line.ends_with(":") && !Previous.ends_with("{"));
    Text += cat(StartsParagraph && !Text.empty() ? "\n" : "",
                Renumbered.apply(), "\n");
    Previous = Line;
  }
  return Text;
}

/// Whether a reader gains from \p Name. Those given here do not count.
static bool isWorthKeeping(StringRef Name) {
  return !Name.empty() && Name.size() <= 12 && Name != "entry" &&
         llvm::all_of(Name, [](char C) { return llvm::isAlpha(C); });
}

static void nameValues(const Function &F, bool LabelsEntry, Edit &Result) {
  llvm::StringMap<std::string> Names;
  llvm::StringMap<unsigned> Counts;
  auto Name = [&](StringRef Old, StringRef Stem) {
    if (!Old.empty() && !isWorthKeeping(Old))
      Names[Old] = cat(Stem, Counts[Stem]++);
  };

  for (StringRef Parameter : splitList(F.Parameters))
    if (StringRef Last = splitList(Parameter, ' ').back();
        Last.consume_front("%"))
      Name(Last, "a");
  StringRef Entry = F.Blocks[0].Label;
  Names[F.entryLabel()] = "entry";
  for (const Block &B : F.Blocks) {
    if (&B != F.Blocks.data())
      Name(B.Label, "bb");
    if (auto New = Names.find(B.Label);
        New != Names.end() && &B != F.Blocks.data())
      Result.replace(B.Label, New->second);
    for (const Instruction &I : B.Instructions)
      Name(I.Result.substr(1), "v");
  }

  forEachToken(F.Text, [&](StringRef Token) {
    auto New = Token.consume_front("%") ? Names.find(Token) : Names.end();
    if (New == Names.end())
      return;
    LabelsEntry |= New->second == "entry";
    Result.replace(Token, New->second);
  });
  if (!Entry.empty())
    Result.replace({Entry.data(), Entry.size() + 1}, "");
  if (LabelsEntry)
    Result.insertAfter(F.Header, "\nentry:");
}

std::string withNamedValues(StringRef Module, bool LabelsEntries) {
  std::string Text = tidy(Module);
  ir::Module M(Text);
  Edit Result(Text);
  for (const Function &F : M.Functions)
    if (!F.Blocks.empty())
      nameValues(F, LabelsEntries, Result);
  return tidy(Result.apply());
}

size_t countLines(StringRef Text) {
  return llvm::count_if(llvm::split(Text, '\n'), [](StringRef Line) {
    Line = Line.ltrim();
    return !Line.empty() && Line[0] != ';' && !Line.starts_with("# ");
  });
}

Size::Size(ArrayRef<std::string> Modules, StringRef Profile)
    : ProfileLines(countLines(Profile)) {
  for (const std::string &Module : Modules)
    IRLines += countLines(Module);
}

std::string Size::text() const {
  return cat(IRLines, " lines of IR and ", ProfileLines, " of profile");
}

} // namespace miscount
