#include "formats/ir/Legend.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/Suffixes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/MD5.h"
#include <cmath>

namespace miscount {

/// The numbers in \p Text that are long enough to be a hash, with their values.
static std::vector<std::pair<StringRef, uint64_t>> hashesIn(StringRef Text) {
  constexpr size_t LeastDigits = 12;
  std::vector<std::pair<StringRef, uint64_t>> Hashes;
  for (size_t At = 0; At < Text.size(); ++At) {
    StringRef Digits = Text.substr(At).take_while(llvm::isDigit);
    uint64_t Value = 0;
    // IR prints the upper half of the GUIDs as negative.
    if (Digits.size() >= LeastDigits && !Digits.getAsInteger(10, Value))
      Hashes.push_back(
          At && Text[At - 1] == '-'
              ? std::pair(Text.substr(At - 1, Digits.size() + 1), -Value)
              : std::pair(Digits, Value));
    At += Digits.size();
  }
  return Hashes;
}

/// Takes every word and string for a name, as a wrong guess matches no GUID.
static std::map<uint64_t, std::string>
namesByGuid(ArrayRef<StringRef> Sources) {
  llvm::StringSet<> Words;
  auto IsInName = [](char C) {
    return llvm::isAlnum(C) || StringRef("_.$-").contains(C);
  };
  for (StringRef Source : Sources) {
    for (StringRef Rest = Source; !Rest.empty();) {
      Rest = Rest.drop_until(IsInName);
      Words.insert(Rest.take_while(IsInName));
      Rest = Rest.drop_while(IsInName);
    }
    for (StringRef Quoted : llvm::split(Source, '"'))
      if (!Quoted.contains('\n'))
        Words.insert(ir::unquote(cat("\"", Quoted, "\"")));
  }
  std::map<uint64_t, std::string> Names;
  for (StringRef Word : Words.keys())
    // A profile may know a function without its suffixes.
    for (StringRef Cut : cutsOf(Word))
      Names.emplace(llvm::MD5Hash(Cut), Cut);
  return Names;
}

std::string withNamesForGuids(StringRef Text, ArrayRef<StringRef> Sources) {
  auto Hashes = hashesIn(Text);
  if (Hashes.empty())
    return Text.str();
  std::map<uint64_t, std::string> Names = namesByGuid(Sources);
  ir::Edit Result(Text);
  for (auto [Number, Guid] : Hashes)
    if (auto Name = Names.find(Guid); Name != Names.end())
      Result.replace(Number, cat("GUID(", Name->second, ")"));
  return Result.apply();
}

std::string describeCallProbe(uint32_t Discriminator) {
  std::optional<CallProbe> Probe = callProbe(Discriminator);
  return Probe ? cat(Probe->IsIndirect ? "indirect" : "direct", " call probe ",
                     Probe->Id, " at ", Probe->Percent, "%")
               : "";
}

std::string describeFSBits(uint32_t Discriminator) {
  constexpr unsigned LastPass = 4;
  std::string Text = cat("base ", Discriminator & bitsOfFSPass(0));
  for (unsigned Pass = 1; Pass <= LastPass; ++Pass)
    if (uint32_t Bits = Discriminator & bitsOfFSPass(Pass))
      Text +=
          cat(", FS pass ", Pass, ": ", Bits / (bitsUpToFSPass(Pass - 1) + 1));
  return Text;
}

std::vector<std::pair<std::string, std::string>> legendOf(StringRef Text) {
  std::vector<std::pair<std::string, std::string>> Legend;
  llvm::StringSet<> Listed;
  auto Add = [&](StringRef Number, std::string Meaning) {
    if (!Meaning.empty() && Listed.insert(Number).second)
      Legend.emplace_back(Number, std::move(Meaning));
  };
  std::map<uint64_t, std::string> Names = namesByGuid(Text);
  for (auto [Number, Guid] : hashesIn(Text))
    if (auto Name = Names.find(Guid); Name != Names.end())
      Add(Number, "the GUID of " + Name->second);
  // Without probes, the same bits of a discriminator mean something else.
  bool HasProbes = Text.contains("pseudoprobe") ||
                   Text.contains("pseudo-probe") ||
                   Text.contains("pseudo_probe");
  for (StringRef Line : llvm::split(Text, '\n')) {
    StringRef Bits = between(Line, "discriminator: ", ")");
    if (uint32_t Value = 0; HasProbes && !Bits.getAsInteger(10, Value))
      Add(Bits, describeCallProbe(Value));
    StringRef Factor =
        between(Line, "@llvm.pseudoprobe(", ")").rsplit(", i64 ").second;
    if (int64_t Value = 0; !Factor.getAsInteger(10, Value))
      Add(Factor,
          cat("a block probe's factor of ",
              std::lround(100.0 * uint64_t(Value) / double(UINT64_MAX)), "%"));
  }
  return Legend;
}

} // namespace miscount
