// The profiles of -fprofile-generate and -fprofile-instr-generate.
#pragma once

#include "formats/profile/Profile.h"
#include "llvm/Support/Endian.h"

namespace miscount {

/// Whether \p Bytes are such a profile: raw, indexed or as text.
bool isInstrumentedProfile(StringRef Bytes);

/// \p Bytes in the indexed format, which is the one that compilers read.
Expected<std::string> asIndexedProfile(StringRef Bytes);

/// Which rounds of instrumentation an indexed profile is from. With neither it
/// is from the front end, and only clang reads it.
struct ProfileRounds {
  explicit ProfileRounds(StringRef Indexed) {
    uint64_t Version =
        Indexed.size() < 16
            ? 0
            : llvm::support::endian::read64le(Indexed.bytes_begin() + 8);
    IsOfIR = Version >> 56 & 1;
    IsContextSensitive = Version >> 57 & 1;
  }

  bool IsOfIR, IsContextSensitive;
};

/// A record for each function that ran, with the sum of its counters of the
/// first round.
Expected<Profile> totalsOfFunctions(StringRef Indexed);

/// The file and the symbol in a record's name. Only a local function has a
/// file.
inline std::pair<StringRef, StringRef> splitLocalName(StringRef Name) {
  size_t At = Name.find_last_of(";:");
  return {At == StringRef::npos ? "" : Name.take_front(At),
          Name.substr(At + 1)};
}

/// The counters of one function, as a run of it leaves them.
struct FunctionCounters {
  std::string Name;
  uint64_t Hash = 0;
  std::vector<uint64_t> Counts;
  /// For each indirect call, its targets' GUIDs with their counts.
  std::vector<std::vector<std::pair<uint64_t, uint64_t>>> Targets;
  unsigned MemoryOperations = 0;
};

/// An indexed profile of IR, in a version that LLVM 19 reads too.
std::string indexedProfileOf(ArrayRef<FunctionCounters> Functions,
                             bool CountsEntries);

} // namespace miscount
