#include "reducers/IRChange.h"
#include "reducers/Tidy.h"

namespace miscount::ir {

void Change::substitute(const Function &F, StringRef Name, std::string With) {
  Locals[F.Name].try_emplace(Name, std::move(With));
}

void Change::forgetGlobal(StringRef Name) { Globals[Name] = Zero.str(); }

void Change::erase(const Function &F, const Instruction &I) {
  substitute(F, I.Result, Zero.str());
  replace(I.Text, "");
}

void Change::erase(const Function &F, const Block &B) {
  for (const Instruction &I : B.Instructions)
    substitute(F, I.Result, Zero.str());
  replace(textOf(B), "");
}

/// Zero as LLVM prints it after the word \p Before.
static StringRef zeroAfter(StringRef Before) {
  if (Before == "ptr" || Before == "i1")
    return Before == "ptr" ? "null" : "false";
  unsigned Bits = 0;
  return Before.consume_front("i") && !Before.getAsInteger(10, Bits) ? "0"
                                                                     : Zero;
}

std::string Change::substituted(StringRef Text) const {
  Edit Result(Text);
  const Substitutes *Current = &Globals;
  bool IsHeader = false;
  StringRef Before = Text.take_front(0);
  forEachToken(Text, [&](StringRef Token) {
    IsHeader |= Token == "define";
    if (Token[0] == '@' && std::exchange(IsHeader, false)) {
      auto Found = Locals.find(unquote(Token.drop_front()));
      Current = Found == Locals.end() ? &Globals : &Found->second;
    }
    const Substitutes &Table = Token[0] == '%' ? *Current : Globals;
    StringRef Name = Token;
    // A substitute may have one of its own, and they may form a cycle.
    for (size_t Step = 0; Step < Table.size() && Table.count(Name); ++Step)
      Name = Table.find(Name)->second;
    if (Name == Zero && Before.end() + 1 == Token.begin())
      Name = zeroAfter(Before);
    Before = Token;
    if (Name != Token)
      Result.replace(Token, Name.str());
  });
  return Result.apply();
}

/// Gives \p Phi one entry for each of \p Predecessors.
static void refit(const Instruction &Phi, ArrayRef<StringRef> Predecessors,
                  Edit &Result) {
  std::vector<PhiEntry> Entries = entriesOf(Phi);
  llvm::StringMap<StringRef> Values;
  for (const PhiEntry &Entry : Entries)
    Values.try_emplace(Entry.Label, Entry.Value);
  auto IsKnown = [&](StringRef Label) { return Values.count(Label); };
  if (Entries.empty() || (Entries.size() == Predecessors.size() &&
                          llvm::all_of(Predecessors, IsKnown)))
    return;
  std::string Text;
  for (StringRef Label : Predecessors)
    Text += cat(Text.empty() ? "[ " : ", [ ",
                IsKnown(Label) ? Values[Label] : Zero, ", %", Label, " ]");
  Result.replace(span(Entries.front().Text, Entries.back().Text), Text);
}

static std::string withPhisRefitted(StringRef Text) {
  if (!Text.contains(" = phi "))
    return Text.str();
  Module M(Text);
  Edit Result(Text);
  for (const Function &F : M.Functions) {
    std::string Entry = F.entryLabel();
    std::vector<std::vector<StringRef>> Predecessors(F.Blocks.size());
    for (const Block &B : F.Blocks)
      for (unsigned To : B.Successors)
        Predecessors[To].push_back(B.Label.empty() ? StringRef(Entry)
                                                   : B.Label);
    for (auto [B, Labels] : llvm::zip(F.Blocks, Predecessors))
      for (const Instruction &I : B.Instructions)
        if (I.Opcode == "phi")
          refit(I, Labels, Result);
  }
  return Result.apply();
}

std::string Change::finish() {
  return tidy(withPhisRefitted(substituted(apply())));
}

void changeModules(Case &C, llvm::function_ref<void(Change &)> Reduce) {
  if (C.IsMIR)
    return;
  for (std::string &Text : C.Modules) {
    Module M(Text);
    if (!M.problem().empty())
      continue;
    Change Edits(M);
    Reduce(Edits);
    if (!Edits.empty())
      Text = Edits.finish();
  }
}

void changeFunctions(
    Case &C, llvm::function_ref<void(const Function &, Change &)> Reduce) {
  changeModules(C, [&](Change &Edits) {
    for (const Function &F : Edits.M.Functions)
      if (!F.Blocks.empty())
        Reduce(F, Edits);
  });
}

} // namespace miscount::ir
