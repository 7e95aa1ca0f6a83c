#include "oracles/training/CodePlaces.h"
#include "formats/ir/Discriminator.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/MemoryBuffer.h"

namespace miscount {

const CodePlaces &CodePlaces::of(const TracedBinary &Traced, Session &S) {
  return S.once<CodePlaces>(cat("places ", uintptr_t(&Traced)),
                            [&] { return CodePlaces(Traced.Binary); });
}

CodePlaces::CodePlaces(const Executable &Binary)
    : HasProbes(Binary.Unloaded.contains(".pseudo_probe")),
      IsFlowSensitive(Binary.Symbols.contains("__llvm_fs_discriminator__")),
      Binary(Binary) {
  if (errorToBool(readProbes(Binary).moveInto(Probes)))
    Problem = "the section of probes is damaged";
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Sections;
  for (const auto &[Name, Contents] : Binary.Unloaded)
    Sections[Name.drop_front()] =
        llvm::MemoryBuffer::getMemBuffer(Contents, Name, false);
  Dwarf = llvm::DWARFContext::create(Sections, /*AddrSize=*/8);
}

CodePlaces::CodePlaces(CodePlaces &&) = default;
CodePlaces::~CodePlaces() = default;

/// Passes add such suffixes to a function that stays the same to a profile.
static std::string profileName(StringRef Name) {
  return Name.split(".llvm.").first.split(".part.").first.str();
}

CodePlace CodePlaces::lineAt(uint64_t Address) const {
  using Wanted = llvm::DILineInfoSpecifier;
  llvm::DIInliningInfo Stack = Dwarf->getInliningInfoForAddress(
      {Address}, Wanted(Wanted::FileLineInfoKind::RawValue,
                        Wanted::FunctionNameKind::LinkageName));
  CodePlace Place;
  for (unsigned Depth = Stack.getNumberOfFrames(); Depth--;) {
    const llvm::DILineInfo &At = Stack.getFrame(Depth);
    if (At.FunctionName == llvm::DILineInfo::BadString)
      break;
    Place.Path.push_back(
        {profileName(At.FunctionName),
         {(At.Line - At.StartLine) & 0xFFFF,
          IsFlowSensitive ? At.Discriminator
                          : baseDiscriminator(At.Discriminator)}});
    Place.Column = At.Column;
    Place.Factor = IsFlowSensitive ? 1 : duplicationFactor(At.Discriminator);
  }
  return Place;
}

ArrayRef<CodePlace> CodePlaces::at(uint64_t Address) const {
  auto [Entry, IsNew] = Known.try_emplace(Address);
  if (IsNew && HasProbes) {
    for (const auto &[Same, Probe] :
         llvm::make_range(Probes.equal_range(Address)))
      Entry->second.push_back({Probe.Path, 1, Probe.IsCall});
  } else if (IsNew) {
    if (CodePlace Line = lineAt(Address); !Line.Path.empty())
      Entry->second.push_back(std::move(Line));
  }
  return Entry->second;
}

const CodePlace *CodePlaces::ofCall(uint64_t Address) const {
  for (const CodePlace &Place : at(Address))
    if (!HasProbes || Place.IsCallProbe)
      return &Place;
  return nullptr;
}

std::string CodePlaces::functionAt(uint64_t Address) const {
  const Executable::Function *F = Binary.functionAt(Address);
  if (!F)
    return "";
  if (auto First = Probes.lower_bound(F->Start);
      First != Probes.end() && First->first < F->End)
    return First->second.Path[0].Function;
  InlinePath Path = lineAt(Address).Path;
  return Path.empty() ? "" : Path[0].Function;
}

InstructionCounts countInstructions(const TracedBinary &Traced,
                                    bool ByContext) {
  std::map<std::tuple<unsigned, uint32_t, uint32_t>, uint64_t> Ranges;
  ArrayRef<TakenBranch> Branches = Traced.Run.Branches;
  for (size_t At = 0; At + 1 < Branches.size(); ++At)
    if (Traced.Binary.isCode(Branches[At].To))
      ++Ranges[{ByContext ? Traced.ContextAfter[At] : 0, Branches[At].To,
                Branches[At + 1].From}];
  InstructionCounts Counts;
  for (const auto &[Range, Count] : Ranges)
    for (auto [Context, Address, Last] = Range; Address <= Last;
         Address += Traced.Run.sizeAt(Address))
      Counts[{Context, Address}] += Count;
  return Counts;
}

} // namespace miscount
