#include "oracles/probes/EmittedProbes.h"
#include "llvm/ADT/SmallVector.h"

namespace miscount {

std::vector<EmittedProbe> emittedProbes(StringRef Assembly) {
  std::vector<EmittedProbe> Probes;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    if (!Line.consume_front("\t.pseudoprobe\t"))
      continue;
    // GUID, id, type, attributes, perhaps a discriminator, then the callers.
    llvm::SmallVector<StringRef, 8> Words;
    Line.split(Words, ' ');
    Words.append(4, "");
    EmittedProbe Probe{Line, leadingNumber(Words[0]),
                       uint32_t(leadingNumber(Words[1])), Words[2] == "0",
                       uint32_t(leadingNumber(Words[4]))};
    for (size_t At = 4; At + 1 < Words.size(); ++At)
      if (Words[At] == "@")
        Probe.Callers.emplace_back(
            leadingNumber(Words[At + 1]),
            leadingNumber(Words[At + 1].split(':').second));
    if (StringRef Last = Line.rsplit(' ').second.trim('"');
        !Last.empty() && !llvm::isDigit(Last[0]))
      Probe.Function = Last;
    Probes.push_back(std::move(Probe));
  }
  return Probes;
}

static std::optional<EmittedCall> readCall(StringRef Line) {
  auto [Mnemonic, Rest] = Line.trim().split('\t');
  StringRef Operand = Rest.split(" #").first.split(" //").first.trim();
  EmittedCall Call{"", Line.trim()};
  Call.IsTail = Rest.ends_with("# TAILCALL") ||
                (Mnemonic == "b" && !Operand.starts_with(".LBB"));
  Call.IsConditional =
      Call.IsTail && Mnemonic.starts_with("j") && !Mnemonic.starts_with("jmp");
  Call.IsIndirect = Operand.consume_front("*") || Mnemonic.starts_with("blr");
  if (!Call.IsTail && !Mnemonic.starts_with("call") && Mnemonic != "bl" &&
      !Mnemonic.starts_with("blr"))
    return std::nullopt;
  if (!Mnemonic.starts_with("blr") && !Operand.starts_with("%"))
    Call.Target = Operand.starts_with("\"")
                      ? between(Operand, "\"", "\"")
                      : Operand.take_front(Operand.find_first_of("@("));
  return Call;
}

std::vector<EmittedCall> emittedCalls(StringRef Assembly) {
  std::vector<EmittedCall> Calls;
  StringRef Function;
  std::optional<EmittedProbe> Pending;
  bool IsApart = false, IsInAssembly = false;
  for (StringRef Line : llvm::split(Assembly, '\n')) {
    if (StringRef Name = Line.split("-- Begin function ").second; !Name.empty())
      Function = Name;
    if (Line.ends_with("APP"))
      IsInAssembly = !Line.ends_with("NO_APP");
    if (Line.starts_with(".LBB") || Line.ltrim("#/ ").starts_with("%bb."))
      Pending.reset();
    if (Line.starts_with("\t.pseudoprobe\t"))
      if (EmittedProbe Probe = emittedProbes(Line)[0]; !Probe.IsBlock) {
        Pending = std::move(Probe);
        IsApart = false;
      }
    if (!Line.starts_with("\t") || Line.size() < 2 || !llvm::isAlpha(Line[1]))
      continue;
    if (std::optional<EmittedCall> Call = readCall(Line);
        Call && !IsInAssembly) {
      Call->Function = Function;
      Call->Probe = std::exchange(Pending, std::nullopt);
      Call->IsProbeApart = IsApart;
      Calls.push_back(std::move(*Call));
    }
    IsApart = true;
  }
  return Calls;
}

} // namespace miscount
