#pragma once

namespace miscount {

/// What one LLVM's profile readers and writers know. The default is all of it.
struct ProfileCapabilities {
  bool MD5Names = true;
  /// Hashes stored as eight bytes each, and not as ULEB128.
  bool FixedLengthMD5 = true;
  /// Contexts, checksums and attributes, in the form that they have kept since.
  bool Metadata = true;
  /// Attributes in a profile that is not context-sensitive.
  bool NestedAttributes = true;
  /// Whether llvm-profdata survives compressing a profile.
  bool Compression = true;
};

} // namespace miscount
