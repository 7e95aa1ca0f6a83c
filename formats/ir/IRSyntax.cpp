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

StringRef takeItem(StringRef &Text, char Separator) {
  Text = Text.drop_while(llvm::isSpace);
  StringRef Item = Text.take_front(findOutside(Text, Separator));
  Text = Text.substr(Item.size() + 1);
  while (!Item.empty() && llvm::isSpace(Item.back()))
    Item = Item.drop_back();
  return Item;
}

std::vector<StringRef> splitList(StringRef Text, char Separator) {
  std::vector<StringRef> Items;
  while (!(Text = Text.drop_while(llvm::isSpace)).empty())
    Items.push_back(takeItem(Text, Separator));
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

std::string declarationOf(const Function &F) {
  static constexpr StringRef OnlyForDefinitions[] = {
      "define", "internal", "private",      "linkonce",
      "weak",   "weak_odr", "linkonce_odr", "available_externally"};
  std::string Text = "declare";
  std::string Signature = cat(span(F.Header, F.Parameters), ")");
  for (StringRef Word : splitList(Signature, ' '))
    if (!llvm::is_contained(OnlyForDefinitions, Word))
      Text += cat(" ", Word);
  return Text;
}

std::vector<StringRef> globalNamesIn(StringRef Text) {
  std::vector<StringRef> Names;
  forEachToken(Text, [&](StringRef Token) {
    if (Token.consume_front("@"))
      Names.push_back(Token);
  });
  return Names;
}

std::vector<Attachment> attachmentsIn(StringRef Line) {
  std::vector<Attachment> Attachments;
  StringRef Previous;
  if (!Line.starts_with("!"))
    forEachToken(Line, [&](StringRef Token) {
      StringRef Kind = std::exchange(Previous, Token);
      if (!Kind.starts_with("!") || nodeId(Kind) != NoNode ||
          nodeId(Token) == NoNode)
        return;
      StringRef Before = span(Line, Kind.take_front(0)).rtrim(", ");
      Attachments.push_back(
          {Kind.drop_front(), span(Line.substr(Before.size()), Token)});
    });
  return Attachments;
}

StringRef argumentsOf(const Instruction &Call) {
  // A named type has a blank before its parameters, and a callee has none.
  StringRef Rest = span(Call.Opcode, Call.Operation);
  while (!Rest.empty()) {
    StringRef Word = takeItem(Rest, ' ');
    if (Word.consume_front("@") || Word.consume_front("%")) {
      takeName(Word);
      if (Word.starts_with("("))
        return bracketed(Word);
    }
  }
  return {};
}

StringRef probeFactorText(const Instruction &I) {
  if (!I.Probe)
    return {};
  std::vector<StringRef> Arguments = splitList(argumentsOf(I));
  return Arguments.size() == 4 ? Arguments[3].rsplit(' ').second : "";
}

StringRef scopeText(const Module &M, NodeId Id) {
  return field(M.node(Id), "scope");
}

StringRef discriminatorText(const Module &M, NodeId Scope) {
  return field(M.node(Scope), "discriminator");
}

NodeId unitOf(const Module &M, NodeId Subprogram) {
  return nodeId(field(M.node(Subprogram), "unit"));
}

std::vector<PhiEntry> entriesOf(const Instruction &Phi) {
  std::vector<PhiEntry> Entries;
  for (StringRef Item : splitList(Phi.Operation)) {
    // The first entry follows the type, which may have brackets too.
    std::vector<StringRef> Words = splitList(Item, ' ');
    if (Words.empty() || !Words.back().starts_with("["))
      continue;
    std::vector<StringRef> Pair = splitList(bracketed(Words.back()));
    if (Pair.size() == 2 && Pair[1].consume_front("%"))
      Entries.push_back({Words.back(), Pair[0], Pair[1]});
  }
  return Entries;
}

std::string invokeAsCall(const Instruction &Invoke) {
  StringRef Rest = span(Invoke.Opcode, Invoke.Operation);
  StringRef Operands = Rest.drop_front(Invoke.Opcode.size());
  forEachToken(Rest, [&](StringRef Token) {
    // The last "to" is the one before the labels.
    if (Token == "to")
      Operands = span(Operands, Token.take_front(0)).rtrim();
  });
  return cat(span(Invoke.Text, Invoke.Opcode.take_front(0)), "call", Operands);
}

std::string withDiscriminator(const Module &M, const Instruction &I,
                              uint32_t Discriminator) {
  auto Replaced = [](StringRef Text, StringRef Piece, std::string With) {
    Edit Change(Text);
    Change.replace(Piece, std::move(With));
    return Change.apply();
  };
  NodeId Scope = M.scopeOf(I.Dbg);
  std::string NewScope =
      Replaced(M.node(Scope), discriminatorText(M, Scope), cat(Discriminator));
  return Replaced(I.Text, I.DbgText,
                  Replaced(M.node(I.Dbg), scopeText(M, I.Dbg), NewScope));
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

std::string withoutBodies(const Module &M, ArrayRef<std::string> Functions) {
  Edit Change(M.Text);
  for (const std::string &Name : Functions) {
    const Function &F = *M.function(Name);
    Change.replace(F.Text, declarationOf(F));
    // An alias needs a body.
    for (const Global &Alias : M.Globals)
      if (Alias.Text.ends_with(F.Symbol) && Alias.Text.contains(" alias "))
        Change.replace(Alias.Text, cat(Alias.Symbol, " = external global i8"));
  }
  return Change.apply();
}

std::set<std::string> addressesTakenIn(const Module &M) {
  std::set<std::string> Taken;
  auto Add = [&](StringRef Text) {
    if (Text.contains('@'))
      for (StringRef Name : globalNamesIn(Text))
        // A callee has its arguments right after its name.
        if (!Text.substr(Name.end() - Text.begin()).starts_with("("))
          Taken.insert(unquote(Name));
  };
  for (const Global &G : M.Globals)
    Add(G.Text.drop_front(G.Symbol.size()));
  for (const Function &F : M.Functions)
    Add(F.Text);
  return Taken;
}

std::vector<StringRef> parameterTypes(const Function &F) {
  std::vector<StringRef> Types = splitList(F.Parameters);
  for (StringRef &Parameter : Types)
    Parameter = takeItem(Parameter, ' ');
  return Types;
}

} // namespace miscount::ir
