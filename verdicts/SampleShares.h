// Which functions hold a profile's samples.
#pragma once

#include "harness/Pipelines.h"
#include "llvm/ADT/DenseSet.h"

namespace miscount {

class SampleShares {
public:
  /// By GUID, which a profile with hashed names has too.
  using Functions = llvm::DenseSet<uint64_t>;

  /// Adds a profile's records to those of the others.
  void add(const Profile &Counts, bool IsHashed);

  /// The same for an indexed instrumented profile, whose counts stand for
  /// samples.
  Error addCounters(StringRef Indexed);

  uint64_t total() const { return Total; }
  double shareOf(uint64_t Count) const {
    return Total ? double(Count) / Total : 0;
  }

  /// The samples of \p Some, with those of the code that was inlined into them
  /// in training. Each counts once.
  uint64_t within(const Functions &Some) const;

  /// Visits each record with the function that its samples end up in. That is
  /// the innermost of its context that is \p Annotated, or else the last.
  void forEachHolder(
      const Functions &Annotated,
      llvm::function_ref<void(uint64_t Guid, StringRef Name, uint64_t Count)>
          Visit) const;

private:
  /// A record or a nested profile. The nested ones follow it, up to End.
  struct Part {
    uint64_t Samples = 0;
    size_t End = 0;
  };
  struct Root {
    std::string Name;
    std::vector<uint64_t> Context;
    size_t Position = 0;
  };

  std::vector<Part> Parts;
  std::vector<Root> Roots;
  llvm::DenseMap<uint64_t, std::vector<size_t>> PartsOf;
  uint64_t Total = 0;
};

/// The GUID that the profile knows the function \p Symbol by, or the one that
/// it was split off from.
uint64_t profileGuidOf(StringRef Symbol);

} // namespace miscount
