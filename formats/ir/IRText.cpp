// Names, the properties of symbols, and edits.
#include "formats/ir/IRText.h"
#include "formats/ir/IRSyntax.h"
#include "support/Assert.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount::ir {

static bool isNameCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '.' || C == '-' || C == '$';
}

StringRef takeName(StringRef &Text) {
  StringRef Name = Text.starts_with("\"")
                       ? Text.take_front(Text.find('"', 1) + 1)
                       : Text.take_while(isNameCharacter);
  Text = Text.drop_front(Name.size());
  return Name;
}

std::string unquote(StringRef Name) {
  if (!Name.consume_front("\""))
    return Name.str();
  Name.consume_back("\"");
  std::string Plain;
  while (!Name.empty()) {
    if (Name.consume_front("\\\\")) {
      Plain += '\\';
    } else if (Name.size() >= 3 && Name[0] == '\\') {
      Plain += llvm::fromHex(Name.substr(1, 2));
      Name = Name.drop_front(3);
    } else {
      Plain += Name.front();
      Name = Name.drop_front();
    }
  }
  return Plain;
}

std::string quote(StringRef Name) {
  if (llvm::all_of(Name, isNameCharacter) && !Name.contains('$'))
    return Name.str();
  std::string Quoted = "\"";
  llvm::raw_string_ostream Out(Quoted);
  llvm::printEscapedString(Name, Out);
  return Quoted + "\"";
}

NodeId nodeId(StringRef Reference) {
  NodeId Id = 0;
  return Reference.consume_front("!") && !Reference.consumeInteger(10, Id) &&
                 Id < NoNode
             ? Id
             : NoNode;
}

/// The linkage that \p Text starts with. LLVM prints none for external.
static Linkage leadingLinkage(StringRef Text) {
  return llvm::StringSwitch<Linkage>(takeName(Text))
      .Case("available_externally", Linkage::AvailableExternally)
      .Case("linkonce", Linkage::LinkOnce)
      .Case("linkonce_odr", Linkage::LinkOnceODR)
      .Case("weak", Linkage::Weak)
      .Case("weak_odr", Linkage::WeakODR)
      .Case("appending", Linkage::Appending)
      .Case("internal", Linkage::Internal)
      .Case("private", Linkage::Private)
      .Case("extern_weak", Linkage::ExternWeak)
      .Case("common", Linkage::Common)
      .Default(Linkage::External);
}

Linkage Function::linkage() const {
  StringRef Rest = Header.split(' ').second.ltrim();
  // A declaration has its metadata first.
  while (Rest.starts_with("!"))
    Rest = Rest.split(' ').second;
  return leadingLinkage(Rest);
}

static std::optional<std::string> findAttribute(StringRef List, StringRef Key) {
  // In a header, these end the attributes and may have a string after them.
  static constexpr StringRef Ends[] = {"section", "partition", "gc", "{"};
  while (!List.empty()) {
    StringRef Item = takeItem(List, ' ');
    if (llvm::is_contained(Ends, Item))
      break;
    if (takeName(Item).trim('"') == Key)
      return Item.consume_front("=") ? unquote(Item) : "";
  }
  return std::nullopt;
}

std::optional<std::string> Function::attribute(StringRef Key) const {
  if (std::optional<std::string> Value = findAttribute(Attributes, Key))
    return Value;
  // People write attributes after the parameters, and llc takes their text.
  return findAttribute(Header.substr(Symbol.end() - Header.begin()), Key);
}

std::string Function::entryLabel() const {
  if (!Blocks.empty() && !Blocks[0].Label.empty())
    return Blocks[0].Label.str();
  // It takes the number after those of the parameters without a name.
  unsigned Number = 0;
  for (StringRef Parameter : splitList(Parameters)) {
    std::vector<StringRef> Words = splitList(Parameter, ' ');
    if (Words.empty() || Parameter == "...")
      continue;
    StringRef Name = Words.back();
    if (Words.size() == 1 || !Name.consume_front("%") ||
        !Name.getAsInteger(10, Number))
      ++Number;
  }
  return cat(Number);
}

static StringRef definitionOf(const Global &G) {
  return G.Text.drop_front(G.Symbol.size()).ltrim(" =");
}

Linkage Global::linkage() const { return leadingLinkage(definitionOf(*this)); }

bool Global::isDeclaration() const {
  return definitionOf(*this).starts_with("external ") ||
         linkage() == Linkage::ExternWeak;
}

std::string Global::section() const {
  for (StringRef Item : splitList(Text))
    if (Item.consume_front("section "))
      return unquote(takeName(Item));
  return "";
}

const Function *Module::function(StringRef Name) const {
  auto Found = FunctionIndices.find(Name);
  return Found == FunctionIndices.end() ? nullptr : &Functions[Found->second];
}

void Edit::replace(StringRef Piece, std::string With) {
  Changes.emplace_back(Piece, std::move(With));
}

std::string Edit::apply() {
  llvm::stable_sort(Changes, [](const auto &A, const auto &B) {
    return std::pair(A.first.begin(), A.first.end()) <
           std::pair(B.first.begin(), B.first.end());
  });
  std::string Result;
  const char *Done = Text.begin();
  for (const auto &[Piece, With] : Changes) {
    MISCOUNT_ASSERT(Done <= Piece.begin() && Piece.end() <= Text.end(),
                    "the pieces of an edit lie in its text and do not overlap");
    Result.append(Done, Piece.begin()).append(With);
    Done = Piece.end();
  }
  return Result.append(Done, Text.end());
}

} // namespace miscount::ir
