#include "cases/ProfileEncoding.h"
#include "cases/BinaryProfile.h"
#include "llvm/Support/DataExtractor.h"

namespace miscount {

using namespace sprof;

bool isBinaryProfile(StringRef Bytes) {
  return encodingOf(Bytes).Format != ProfileFormat::Text;
}

ProfileEncoding encodingOf(StringRef Bytes) {
  if (Bytes.starts_with("adcg"))
    return {ProfileFormat::Binary};
  llvm::DataExtractor Data(Bytes, /*IsLittleEndian=*/true, 8);
  uint64_t Offset = 0;
  uint64_t Magic = Data.getULEB128(&Offset);
  if (Magic >> 8 != MagicPrefix)
    return {};
  if ((Magic & 0xFF) != ExtensibleFormat)
    return {ProfileFormat::Binary};

  ProfileEncoding Encoding{ProfileFormat::ExtBinary};
  Data.getULEB128(&Offset); // The version.
  for (uint64_t Left = Data.getU64(&Offset);
       Left && Data.isValidOffsetForDataOfSize(Offset, 32); --Left) {
    uint64_t Type = Data.getU64(&Offset);
    uint64_t Flags = Data.getU64(&Offset);
    Offset += 16; // The section's offset and size.
    Encoding.Compressed |= Flags & Compressed;
    if (Type == SummarySection) {
      Encoding.Partial = Flags & Partial;
      Encoding.FlowSensitive = Flags & FlowSensitive;
    } else if (Type == NameSection) {
      Encoding.MD5Names = Flags & MD5Names;
    }
  }
  return Encoding;
}

} // namespace miscount
