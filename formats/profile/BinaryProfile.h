// The binary formats of sample profiles, read and written without LLVM: to give
// its readers files that its writers would not make, and to know what is in
// them.
#pragma once

#include "formats/profile/Profile.h"
#include "formats/profile/ProfileCapabilities.h"
#include "formats/profile/ProfileEncoding.h"

namespace miscount {

namespace sprof {

/// "SPROF42", followed by one byte for the format.
constexpr uint64_t MagicPrefix = 0x5350524F463432;
constexpr uint8_t RawFormat = 0xFF, ExtensibleFormat = 4;
constexpr uint64_t FormatVersion = 103;
constexpr uint32_t MaxLineOffset = 0xFFFF;

enum Section : uint64_t {
  SummarySection = 1,
  NameSection,
  SymbolSection,
  OffsetSection,
  MetadataSection,
  ContextSection,
  FunctionSection = 32,
};
/// LLVM's enumeration of these has six bits.
constexpr uint64_t SectionTypeLimit = 64;

/// The low half is common to all sections, and the high half each one's own.
enum SectionFlag : uint64_t {
  Compressed = 1,
  Flat = 2,

  Partial = 1ULL << 32,
  FullContexts = 1ULL << 33,
  FlowSensitive = 1ULL << 34,
  PreInlined = 1ULL << 36,

  MD5Names = 1ULL << 32,
  FixedLengthMD5 = 1ULL << 33,
  UniqueSuffixes = 1ULL << 34,

  Ordered = 1ULL << 32,

  HasChecksums = 1ULL << 32,
  HasAttributes = 1ULL << 33,
};

constexpr StringRef GCCMagic{"adcg*704\0", 9};
constexpr uint32_t GCCNamesTag = 0xAA000000, GCCFunctionsTag = 0xAC000000;
constexpr uint32_t GCCCallTargets = 7;

} // namespace sprof

/// May change each number on its way into a file.
using NumberFilter = llvm::function_ref<uint64_t(uint64_t)>;

/// Writes \p P as plain or extensible binary, in the layout of LLVM 14 on.
std::string writeBinaryProfile(const Profile &P,
                               const ProfileEncoding &Encoding,
                               NumberFilter Filter);
/// Writes \p P as GCC's AutoFDO tools do.
std::string writeGCCProfile(const Profile &P, NumberFilter Filter);

struct BinaryContents {
  /// Hashed names are in decimal. Absent if the file has a defect, or anything
  /// whose meaning is in doubt.
  std::optional<Profile> Counts;
  std::vector<std::string> Symbols;
  /// The first thing for which a reader has to refuse the file, such as
  /// "name-index". Empty if there is none.
  StringRef Defect;
  /// The same, even past something that a release may stop at or read
  /// otherwise.
  StringRef Obstacle;
  /// Whether a section's type is past sprof::SectionTypeLimit.
  bool HasWideSectionType = false;
  /// Whether it is a compressed section that ends early.
  bool EndsEarlyWhenUnpacked = false;
};

/// Reads any binary format as an LLVM that \p Knows this much would.
BinaryContents readBinaryProfile(StringRef Bytes,
                                 const ProfileCapabilities &Knows);

/// Whether the text format can spell \p P, and the LLVM \p Knows all of it.
/// LLVM writes an inlinee whose name is a hash, but cannot read it: such a one
/// passes only if it \p MayBeHashed.
bool isWellFormed(const Profile &P, const ProfileCapabilities &Knows,
                  bool MayBeHashed = false);

/// Whether the extensible format stores \p P's attributes.
bool needsAttributes(const Profile &P);

} // namespace miscount
