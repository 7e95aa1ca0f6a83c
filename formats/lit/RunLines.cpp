#include "formats/lit/RunLines.h"

namespace miscount {

namespace {

struct Directive {
  unsigned Line;
  StringRef Keyword;
  std::string Text;
};

} // namespace

/// Each with the lines that continue it.
static std::vector<Directive> directivesOf(StringRef Test) {
  std::vector<Directive> All;
  bool IsOpen = false;
  unsigned Number = 0;
  for (StringRef Line : llvm::split(Test, '\n')) {
    ++Number;
    for (StringRef Keyword : {"RUN:", "REDEFINE:", "DEFINE:"}) {
      size_t At = Line.find(Keyword);
      if (At == StringRef::npos)
        continue;
      StringRef Text = Line.drop_front(At + Keyword.size()).trim();
      if (!IsOpen)
        All.push_back({Number, Keyword});
      IsOpen = Text.consume_back("\\");
      All.back().Text += cat(Text, " ");
      break;
    }
  }
  return All;
}

static std::string withElseBranches(StringRef Text) {
  std::string Kept;
  while (Text.contains("%if ")) {
    Kept += Text.split("%if ").first;
    Text = Text.split("%if ").second.split("%}").second;
    if (StringRef Rest = Text.ltrim(); Rest.consume_front("%else")) {
      Kept += between(Rest, "%{", "%}");
      Text = Rest.split("%}").second;
    }
  }
  return cat(Kept, Text);
}

static void addCommands(StringRef Text, unsigned Line,
                        std::vector<ShellCommand> &All) {
  ShellCommand Current{Line};
  std::string Word, Unwanted, *Redirected = nullptr;
  auto EndWord = [&] {
    if (Word.empty())
      return;
    if (Redirected)
      *std::exchange(Redirected, nullptr) = std::exchange(Word, {});
    else
      Current.Words.push_back(std::exchange(Word, {}));
  };
  auto EndCommand = [&](bool Pipes) {
    EndWord();
    if (!Current.Words.empty())
      All.push_back(std::move(Current));
    Current = {Line, {}, "", "", Pipes};
  };
  char Quote = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    StringRef Next = Text.substr(At + 1, 1);
    if (Quote ? C == Quote : C == '"' || C == '\'') {
      Quote = Quote ? 0 : C;
    } else if (C == '\\' && Quote != '\'') {
      Word += Text.substr(++At, 1);
    } else if (Quote || !StringRef(" \t<>|&;").contains(C)) {
      Word += C;
    } else if (C == '<' || C == '>') {
      bool IsForErrors = Word == "2" && C == '>';
      if (IsForErrors)
        Word.clear();
      EndWord();
      Redirected = C == '<'      ? &Current.Input
                   : IsForErrors ? &Unwanted
                                 : &Current.Output;
      At += Next == "&" || Next == ">";
    } else if (llvm::isSpace(C) || (C == '&' && Next == ">")) {
      EndWord();
    } else {
      EndCommand(C == '|' && Next != "|");
      At += Next == "|" || Next == "&";
    }
  }
  EndCommand(false);
}

std::vector<ShellCommand> readRunLines(StringRef Test) {
  // Definitions that use each other could otherwise fill the memory.
  constexpr size_t LongestLine = 1 << 16;
  std::vector<ShellCommand> All;
  std::vector<std::pair<std::string, std::string>> Definitions;
  for (auto &[Line, Keyword, Text] : directivesOf(Test)) {
    if (Keyword == "RUN:") {
      // A later definition may use an earlier one.
      for (const auto &[Name, Value] : llvm::reverse(Definitions))
        if (Text.size() < LongestLine)
          Text = llvm::join(llvm::split(Text, Name), Value);
      addCommands(withElseBranches(Text), Line, All);
      continue;
    }
    auto [Name, Value] = StringRef(Text).split('=');
    auto Known = llvm::find_if(Definitions, [Name = Name.trim()](auto &Each) {
      return Each.first == Name;
    });
    if (Known != Definitions.end())
      Known->second = Value.trim();
    else if (Name.starts_with("%{") && Value.size() < LongestLine / 16)
      Definitions.emplace_back(Name.trim(), Value.trim());
  }
  return All;
}

bool isExpectedToFail(StringRef Test) {
  return between(Test, "XFAIL:", "\n").trim() == "*";
}

} // namespace miscount
