#pragma once

#include "formats/ir/IRText.h"
#include "harness/Job.h"
#include "oracles/loader/ProfileShape.h"
#include <memory>

namespace miscount {

/// The profile of \p J in any format, with hashes left as they are. Absent if
/// it cannot be read.
std::optional<Profile> countsOf(const Job &J);

/// The part of a run's input that can have made one function go wrong. A known
/// bug explains a failure only if its trigger lies there.
class FailureScope {
public:
  /// All of \p J, which must outlive the scope.
  explicit FailureScope(const Job &J);
  /// All of \p J too, if its modules do not define \p Function.
  FailureScope(const Job &J, StringRef Function);

  const Job &job() const;
  bool isWhole() const { return Stem.empty(); }

  /// These three cover the whole job. A profile that cannot be read is empty,
  /// and so holds no trigger.
  ArrayRef<ir::Module> modules() const;
  const Profile &counts() const;
  const SamplesByName &nestedCounts() const;

  // A name may be a symbol or a name in the profile, with any suffix.
  bool isFailing(StringRef Name) const;
  /// The failing function, those that may be inlined into it, and those that
  /// share a nested profile or a local inlinee with it.
  bool isRelated(StringRef Name) const;
  /// Whether \p Name is related, or called by a function that is.
  bool isRelatedOrCalled(StringRef Name) const;

  bool anyRelatedFunction(
      llvm::function_ref<bool(const ir::Module &, const ir::Function &)> Holds)
      const;
  /// The largest count that can reach the failing function.
  uint64_t largestCount() const;
  /// Whether \p Text stands in the job, outside what belongs to functions that
  /// are not related.
  bool contains(StringRef Text) const;

private:
  struct Contents;
  void addFormerNames();
  void addProfileRelatives();
  void addCodeRelatives();
  void addRivalCallers();
  bool moduleContains(const ir::Module &M, StringRef Text) const;

  std::shared_ptr<Contents> Input;
  /// Names are kept without their suffixes.
  std::string Stem;
  std::set<std::string, std::less<>> Failing, Related, Called;
};

} // namespace miscount
