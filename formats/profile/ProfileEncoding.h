#pragma once

#include "support/Support.h"
#include <map>

namespace miscount {

enum class ProfileFormat : uint8_t { Text, Binary, ExtBinary };

/// How llvm-profdata is to write a profile. The flags need ExtBinary.
struct ProfileEncoding {
  ProfileFormat Format = ProfileFormat::Text;
  bool Compressed = false;
  bool MD5Names = false;
  bool FlowSensitive = false;
  bool Partial = false;
  /// Names of the profiled binary's functions, one a line.
  std::string SymbolList;

  template <typename Archive> void fields(Archive &A) {
    A(Format, Compressed, MD5Names, FlowSensitive, Partial, SymbolList);
  }
  bool needsExtBinary() const {
    return Compressed || MD5Names || FlowSensitive || Partial ||
           !SymbolList.empty();
  }
};

/// Whether \p Bytes are a profile in any format but text, GCC's included.
bool isBinaryProfile(StringRef Bytes);

/// The flags of each section of an extensible file, by the section's type.
std::map<uint64_t, uint64_t> sectionFlagsOf(StringRef Bytes);

/// Reads the format and flags, but not the symbol list, from a file's header.
ProfileEncoding encodingOf(StringRef Bytes);

} // namespace miscount
