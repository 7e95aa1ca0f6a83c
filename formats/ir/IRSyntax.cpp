#include "formats/ir/IRSyntax.h"

namespace miscount::ir {

void forEachToken(StringRef Text, llvm::function_ref<void(StringRef)> Visit) {
  while (!Text.empty()) {
    StringRef Start = Text;
    char C = Text.front();
    if (C == ';') {
      Text = Text.substr(Text.find('\n'));
      continue;
    }
    if (C == '%' || C == '@' || C == '!' || C == '#' || C == '$')
      Text = Text.drop_front();
    if (takeName(Text).empty())
      Text = Start.drop_front();
    else if (C != '"' && !Start.starts_with("!\""))
      Visit(Start.drop_back(Text.size()));
  }
}

/// The position of the first \p Wanted or unmatched closing bracket.
static size_t findOutside(StringRef Text, char Wanted) {
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    char C = Text[At];
    if (C == '"')
      At = std::min(Text.find('"', At + 1), Text.size());
    else if (C == '(' || C == '[' || C == '{' || C == '<')
      ++Depth;
    else if (C == ')' || C == ']' || C == '}' || C == '>')
      --Depth;
    if (Depth < 0 || (Depth == 0 && C == Wanted))
      return At;
  }
  return Text.size();
}

std::vector<StringRef> splitList(StringRef Text, char Separator) {
  std::vector<StringRef> Items;
  while (!(Text = Text.ltrim()).empty()) {
    size_t End = findOutside(Text, Separator);
    Items.push_back(Text.take_front(End).rtrim());
    Text = Text.substr(End + 1);
  }
  return Items;
}

StringRef bracketed(StringRef Text) {
  Text = Text.substr(1);
  return Text.take_front(findOutside(Text, '\0'));
}

StringRef textOf(const Block &B) {
  return span(B.Label.empty() ? B.Instructions[0].Text : B.Label,
              B.terminator().Text);
}

StringRef textOf(const Module &M, const Function &F) {
  if (F.Blocks.empty())
    return F.Header;
  StringRef Rest = M.Text.substr(F.Header.data() - M.Text.data());
  return Rest.take_front(std::min(Rest.find("\n}"), Rest.size()) + 2);
}

StringRef parametersOf(const Function &F) {
  StringRef Rest = F.Header.split('@').second;
  takeName(Rest);
  return bracketed(Rest);
}

StringRef resultOf(const Instruction &I) {
  StringRef Text = I.Text.ltrim(' '), Rest = Text;
  return Rest.consume_front("%") ? span(Text, takeName(Rest)) : "";
}

StringRef leadingType(StringRef Text) {
  std::vector<StringRef> Words =
      splitList(Text.take_front(findOutside(Text, ',')), ' ');
  size_t Count = 1;
  while (Count < Words.size() && (Words[Count].starts_with("addrspace(") ||
                                  Words[Count].starts_with("(")))
    ++Count;
  return Words.empty() ? "" : span(Words[0], Words[Count - 1]);
}

std::string locationSuffix(const Instruction &I) {
  return I.Dbg == NoNode ? "" : cat(", !dbg !", I.Dbg);
}

std::string changeArgumentLists(
    StringRef Text,
    llvm::function_ref<void(StringRef, bool, std::vector<std::string> &)>
        Change) {
  Edit Result(Text);
  bool IsHeader = false;
  forEachToken(Text, [&](StringRef Token) {
    IsHeader |= Token == "define" || Token == "declare";
    StringRef Rest = Text.substr(Token.end() - Text.begin());
    if (Token[0] != '@' || !Rest.starts_with("("))
      return;
    std::vector<StringRef> Old = splitList(bracketed(Rest));
    std::vector<std::string> Items(Old.begin(), Old.end());
    Change(unquote(Token.drop_front()), std::exchange(IsHeader, false), Items);
    if (Items.size() != Old.size())
      Result.replace(bracketed(Rest), llvm::join(Items, ", "));
  });
  return Result.apply();
}

} // namespace miscount::ir
