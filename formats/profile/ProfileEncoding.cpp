#include "formats/profile/ProfileEncoding.h"
#include "formats/profile/BinaryProfile.h"
#include "llvm/Support/DataExtractor.h"

namespace miscount {

using namespace sprof;

bool isBinaryProfile(StringRef Bytes) {
  return encodingOf(Bytes).Format != ProfileFormat::Text;
}

/// Until LLVM 22, an extractor took the size of an address too.
template <typename Extractor = llvm::DataExtractor>
static Extractor extractorFor(StringRef Bytes) {
  if constexpr (std::is_constructible_v<Extractor, StringRef, bool>)
    return Extractor(Bytes, /*IsLittleEndian=*/true);
  else
    return Extractor(Bytes, /*IsLittleEndian=*/true, 8);
}

std::map<uint64_t, uint64_t> sectionFlagsOf(StringRef Bytes) {
  llvm::DataExtractor Data = extractorFor(Bytes);
  uint64_t Offset = 0;
  Data.getULEB128(&Offset); // The magic.
  Data.getULEB128(&Offset); // The version.
  std::map<uint64_t, uint64_t> Flags;
  for (uint64_t Left = Data.getU64(&Offset);
       Left && Data.isValidOffsetForDataOfSize(Offset, 32); --Left) {
    uint64_t Type = Data.getU64(&Offset);
    Flags[Type] |= Data.getU64(&Offset);
    Offset += 16; // The section's offset and size.
  }
  return Flags;
}

ProfileEncoding encodingOf(StringRef Bytes) {
  if (Bytes.starts_with("adcg"))
    return {ProfileFormat::Binary};
  llvm::DataExtractor Data = extractorFor(Bytes);
  uint64_t Offset = 0;
  uint64_t Magic = Data.getULEB128(&Offset);
  if (Magic >> 8 != MagicPrefix)
    return {};
  if ((Magic & 0xFF) != ExtensibleFormat)
    return {ProfileFormat::Binary};

  ProfileEncoding Encoding{ProfileFormat::ExtBinary};
  std::map<uint64_t, uint64_t> Sections = sectionFlagsOf(Bytes);
  for (auto [Type, Flags] : Sections)
    Encoding.Compressed |= Flags & Compressed;
  Encoding.Partial = Sections[SummarySection] & Partial;
  Encoding.FlowSensitive = Sections[SummarySection] & FlowSensitive;
  Encoding.MD5Names = Sections[NameSection] & MD5Names;
  return Encoding;
}

} // namespace miscount
