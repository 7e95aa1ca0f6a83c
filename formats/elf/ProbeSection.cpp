#include "formats/elf/ProbeSection.h"
#include "llvm/Support/DataExtractor.h"

namespace miscount {

namespace {

class ProbeReader {
public:
  explicit ProbeReader(const Executable &Binary)
      : Binary(Binary), Section(Binary.Unloaded.lookup(".pseudo_probe")) {}

  Expected<ProbesByAddress> read();

private:
  Error readNames();
  void readBody();

  const Executable &Binary;
  std::string Section;
  llvm::DataExtractor Data{Section, /*IsLittleEndian=*/true, 8};
  llvm::DataExtractor::Cursor At{0};
  /// By GUID.
  std::map<uint64_t, std::string> Names;
  std::map<uint64_t, uint64_t> Starts;
  std::vector<ContextFrame> Path;
  uint64_t Address = 0;
  ProbesByAddress Probes;
};

} // namespace

Error ProbeReader::readNames() {
  std::string Bytes = Binary.Unloaded.lookup(".pseudo_probe_desc");
  llvm::DataExtractor Descriptors(Bytes, /*IsLittleEndian=*/true, 8);
  llvm::DataExtractor::Cursor Next(0);
  while (Next && !Descriptors.eof(Next)) {
    uint64_t Guid = Descriptors.getU64(Next);
    Descriptors.skip(Next, /*Length=*/8);
    Names[Guid] = Descriptors.getBytes(Next, Descriptors.getULEB128(Next));
  }
  return Next.takeError();
}

void ProbeReader::readBody() {
  constexpr uint8_t TypeMask = 0xF, IsSentinel = 0x20, HasDiscriminator = 0x40,
                    IsDelta = 0x80;
  uint64_t Guid = Data.getU64(At);
  if (Path.empty())
    Address = Starts[Guid];
  Path.push_back({Names[Guid]});
  uint64_t Own = Data.getULEB128(At), Inlinees = Data.getULEB128(At);
  for (; At && Own; --Own) {
    uint32_t Id = Data.getULEB128(At);
    uint8_t Flags = Data.getU8(At);
    // A sentinel names the symbol that the addresses after it start from.
    Address = Flags & IsDelta      ? Address + Data.getSLEB128(At)
              : Flags & IsSentinel ? Starts[Data.getU64(At)]
                                   : Data.getU64(At);
    Path.back().CallSite = {
        Id, Flags & HasDiscriminator ? uint32_t(Data.getULEB128(At)) : 0};
    if (!(Flags & IsSentinel))
      Probes.emplace(Address, PlacedProbe{Path, (Flags & TypeMask) != 0});
  }
  for (; At && Inlinees; --Inlinees) {
    Path.back().CallSite = {uint32_t(Data.getULEB128(At))};
    readBody();
  }
  Path.pop_back();
}

Expected<ProbesByAddress> ProbeReader::read() {
  for (const auto &[Name, Start] : Binary.Symbols)
    Starts[guidOf(Name)] = Start;
  Error Unnamed = readNames();
  while (At && !Data.eof(At))
    readBody();
  if (Error Problem = llvm::joinErrors(std::move(Unnamed), At.takeError()))
    return Problem;
  return std::move(Probes);
}

Expected<ProbesByAddress> readProbes(const Executable &Binary) {
  return ProbeReader(Binary).read();
}

} // namespace miscount
