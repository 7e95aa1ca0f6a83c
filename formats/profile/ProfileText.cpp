// LLVM's text format for sample profiles.
#include "formats/profile/Profile.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

static bool addNumber(StringRef Digits, uint64_t &Sum) {
  uint64_t Value = 0;
  if (Digits.getAsInteger(10, Value))
    return false;
  Sum = llvm::SaturatingAdd(Sum, Value);
  return true;
}

static bool parseSite(StringRef Text, Site &At) {
  auto [Offset, Discriminator] = Text.split('.');
  return !Offset.getAsInteger(10, At.Offset) &&
         (!Text.contains('.') ||
          !Discriminator.getAsInteger(10, At.Discriminator));
}

/// Reads "COUNT name:COUNT ...", where a name may hold spaces and colons.
static bool parseRecord(StringRef Text, Record &Line) {
  auto [Count, Targets] = Text.split(' ');
  std::string Name;
  for (StringRef Word : llvm::split(Targets, ' ')) {
    auto [Front, Digits] = Word.rsplit(':');
    if (Digits.empty() || !llvm::all_of(Digits, llvm::isDigit)) {
      Name += Word.empty() && Name.empty() ? "" : cat(Word, " ");
      continue;
    }
    if (!addNumber(Digits, Line.Targets[cat(Name, Front)]))
      return false;
    Name.clear();
  }
  return Name.empty() && addNumber(Count, Line.Count);
}

/// Reads a line below a function's header, and opens the inlinee it may name.
static bool parseIndented(StringRef Text, std::vector<Samples *> &Open) {
  Samples &Parent = *Open.back();
  auto [Key, Value] = Text.split(':');
  Value = Value.ltrim(' ');
  if (Key == "!CFGChecksum")
    return !Value.getAsInteger(10, Parent.Checksum);
  if (Key == "!Attributes")
    return !Value.getAsInteger(10, Parent.Attributes);
  Site At;
  if (!parseSite(Key, At) || Value.empty())
    return false;
  // An MD5 name is all digits, so the first word tells a record apart.
  if (llvm::all_of(Value.split(' ').first, llvm::isDigit))
    return parseRecord(Value, Parent.Body[At]);
  auto [Callee, Total] = Value.rsplit(':');
  Open.push_back(&Parent.inlinee(At, Callee.str()));
  return addNumber(Total, Open.back()->Total);
}

Expected<Profile> Profile::parse(StringRef Text) {
  Profile Result;
  llvm::StringMap<size_t> Positions;
  std::vector<Samples *> Open;
  unsigned LineNumber = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++LineNumber;
    StringRef Content = Line.ltrim(' ');
    if (Content.empty() || Content.starts_with("#"))
      continue;
    size_t Depth = Line.size() - Content.size();
    bool IsValid = false;
    if (Depth == 0) {
      auto [Front, Head] = Content.rsplit(':');
      auto [Name, Total] = Front.rsplit(':');
      auto [Position, IsNew] =
          Positions.try_emplace(Name, Result.Functions.size());
      if (IsNew)
        Result.Functions.push_back({Name.str()});
      Open = {&Result.Functions[Position->second]};
      IsValid =
          addNumber(Total, Open[0]->Total) && addNumber(Head, Open[0]->Head);
    } else if (!Open.empty()) {
      Open.resize(std::min(Open.size(), Depth));
      IsValid = parseIndented(Content, Open);
    }
    if (!IsValid)
      return failure(cat("line ", LineNumber, " is no profile record: '",
                         Line.take_front(80), "'"));
  }
  return Result;
}

static void printBody(const Samples &S, unsigned Depth, std::string &Out) {
  std::string Indent(Depth, ' ');
  for (const auto &[At, Line] : S.Body) {
    Out += cat(Indent, At.text(), ": ", Line.Count);
    for (const auto &[Callee, Count] : Line.Targets)
      Out += cat(" ", Callee, ":", Count);
    Out += '\n';
  }
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      Out += cat(Indent, At.text(), ": ", Callee, ":", Nested.Total, "\n");
      printBody(Nested, Depth + 1, Out);
    }
  if (S.Checksum)
    Out += cat(Indent, "!CFGChecksum: ", S.Checksum, "\n");
  if (S.Attributes)
    Out += cat(Indent, "!Attributes: ", S.Attributes, "\n");
}

std::string Profile::text() const {
  std::string Out;
  for (const Samples &S : Functions) {
    Out += cat(S.Name, ":", S.Total, ":", S.Head, "\n");
    printBody(S, 1, Out);
  }
  return Out;
}

} // namespace miscount
