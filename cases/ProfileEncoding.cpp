#include "cases/ProfileEncoding.h"
#include "llvm/Support/DataExtractor.h"

namespace miscount {

/// "SPROF42", followed by one byte for the format.
static constexpr uint64_t MagicPrefix = 0x5350524F463432;

bool isBinaryProfile(StringRef Bytes) {
  return encodingOf(Bytes).Format != ProfileFormat::Text;
}

ProfileEncoding encodingOf(StringRef Bytes) {
  enum { ExtBinaryFormat = 4, SummarySection = 1, NameTableSection = 2 };
  if (Bytes.starts_with("adcg"))
    return {ProfileFormat::Binary};
  llvm::DataExtractor Data(Bytes, /*IsLittleEndian=*/true, 8);
  uint64_t Offset = 0;
  uint64_t Magic = Data.getULEB128(&Offset);
  if (Magic >> 8 != MagicPrefix)
    return {};
  if ((Magic & 0xFF) != ExtBinaryFormat)
    return {ProfileFormat::Binary};

  ProfileEncoding Encoding{ProfileFormat::ExtBinary};
  Data.getULEB128(&Offset); // The version.
  for (uint64_t Left = Data.getU64(&Offset);
       Left && Data.isValidOffsetForDataOfSize(Offset, 32); --Left) {
    uint64_t Section = Data.getU64(&Offset);
    uint32_t CommonFlags = Data.getU32(&Offset);
    uint32_t OwnFlags = Data.getU32(&Offset);
    Offset += 16; // The section's offset and size.
    Encoding.Compressed |= CommonFlags & 1;
    if (Section == SummarySection) {
      Encoding.Partial = OwnFlags & 1;
      Encoding.FlowSensitive = OwnFlags & 4;
    } else if (Section == NameTableSection) {
      Encoding.MD5Names = OwnFlags & 1;
    }
  }
  return Encoding;
}

} // namespace miscount
