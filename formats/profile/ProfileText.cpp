// LLVM's text format for sample profiles.
#include "formats/profile/Profile.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MathExtras.h"
#include <array>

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

static bool isNumber(StringRef Word) {
  uint64_t Value = 0;
  return !Word.getAsInteger(10, Value);
}

/// Reads "name:COUNT ...", where a name may hold spaces and colons.
static bool parseCounts(StringRef Text, std::map<std::string, uint64_t> &Sums) {
  // Within one line, the last count of a name replaces the others.
  std::map<StringRef, StringRef> Counts;
  while (!(Text = Text.ltrim(' ')).empty()) {
    size_t Colon = 0;
    StringRef Digits;
    do {
      Colon = Text.find(':', Colon + 1);
      if (Colon == StringRef::npos)
        return false;
      Digits = Text.drop_front(Colon + 1).split(' ').first;
    } while (!isNumber(Digits));
    Counts[Text.take_front(Colon)] = Digits;
    Text = Text.drop_front(Colon + 1 + Digits.size());
  }
  for (auto [Name, Digits] : Counts)
    addNumber(Digits, Sums[Name.str()]);
  return true;
}

static bool parseMetadata(StringRef Text, Samples &Parent) {
  // LLVM takes the attributes from the last such line, whatever its kind.
  Parent.Attributes = 0;
  if (Text == "!Flat")
    return Parent.IsFlat = true;
  if (Text.consume_front("!Attributes:"))
    return !Text.trim().getAsInteger(10, Parent.Attributes);
  uint64_t Checksum = 0;
  if (!Text.consume_front("!CFGChecksum:") ||
      Text.trim().getAsInteger(10, Checksum))
    return false;
  Parent.Checksum = Checksum ? Checksum : Parent.Checksum;
  return true;
}

/// Reads a line below a function's header, and opens the inlinee it may name.
static bool parseIndented(StringRef Text, std::vector<Samples *> &Open) {
  Samples &Parent = *Open.back();
  if (Text.starts_with("!"))
    return parseMetadata(Text, Parent);
  auto [Key, Value] = Text.split(':');
  // LLVM skips one character here, without looking at it.
  Value = Value.substr(1);
  Site At;
  if (!parseSite(Key, At))
    return false;
  if (Value.consume_front("vtables "))
    return parseCounts(Value, Parent.VTables[At]);
  // An MD5 name is all digits, so the first word tells a record apart.
  if (auto [Count, Targets] = Value.split(' '); isNumber(Count)) {
    Record &Line = Parent.Body[At];
    return addNumber(Count, Line.Count) && parseCounts(Targets, Line.Targets);
  }
  auto [Callee, Total] = Value.rsplit(':');
  Open.push_back(&Parent.inlinee(At, Callee.str()));
  return addNumber(Total, Open.back()->Total);
}

/// The name, total and head samples. LLVM takes the whole line for the name if
/// it lacks a colon, and for the numbers too if it lacks both.
static std::array<StringRef, 3> splitHeader(StringRef Line) {
  if (!Line.contains(':'))
    return {Line, Line, Line};
  auto [Front, Head] = Line.rsplit(':');
  if (!Front.contains(':'))
    return {Line, Front, Head};
  auto [Name, Total] = Front.rsplit(':');
  return {Name, Total, Head};
}

Expected<Profile> Profile::parse(StringRef Text) {
  // LLVM reads up to the first null byte.
  Text = Text.split('\0').first;
  Profile Result;
  llvm::StringMap<size_t> Positions;
  std::vector<Samples *> Open;
  unsigned LineNumber = 0;
  for (StringRef Line : llvm::split(Text, '\n')) {
    ++LineNumber;
    Line.consume_back("\r");
    StringRef Content = Line.ltrim(' ');
    if (Content.empty() || Content.starts_with("#"))
      continue;
    size_t Depth = Line.size() - Content.size();
    bool IsValid = false;
    if (Depth == 0) {
      auto [Name, Total, Head] = splitHeader(Content);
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
  for (const auto &[At, Types] : S.VTables) {
    Out += cat(Indent, At.text(), ": vtables ");
    for (const auto &[Name, Count] : Types)
      Out += cat(Name, ":", Count, " ");
    Out += '\n';
  }
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      Out += cat(Indent, At.text(), ": ", Callee, ":", Nested.Total, "\n");
      printBody(Nested, Depth + 1, Out);
    }
  if (S.Checksum)
    Out += cat(Indent, "!CFGChecksum: ", S.Checksum, "\n");
  if (S.IsFlat)
    Out += cat(Indent, "!Flat\n");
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
