#pragma once

#include "BuildConfig.h"
#include "fuzzers/worker/Tally.h"
#include "support/Files.h"
#include "support/Json.h"
#include "gtest/gtest.h"

namespace miscount::test {

/// Skips the test if ci/toolchains has not installed that release.
#define REQUIRE_RELEASE(Major)                                                 \
  if (!llvm::is_contained(installedReleases(), unsigned(Major)))               \
  GTEST_SKIP() << "LLVM " << (Major) << " is not installed"

/// The linked release as Debian ships it, for --llvm, and its tools alone.
inline const std::string Stock = cat(MISCOUNT_RELEASE),
                         StockTools = "tools:" + Stock;

/// The releases that ci/test installs to stand for older LLVM. The last has a
/// runner.
constexpr unsigned OtherReleases[] = {11, 16, 19};

/// The value, or else the end of the test with the error's message.
template <typename T> T must(Expected<T> Value) {
  return llvm::ExitOnError("unexpected error: ")(std::move(Value));
}
void must(Error Problem);

/// A path below the root of the source tree.
std::string sourcePath(StringRef Relative);

/// \p Name as GoogleTest accepts it for a parameter, without dashes.
std::string testName(StringRef Name);

/// Waits for \p Holds, long enough for a busy machine.
bool eventually(llvm::function_ref<bool()> Holds);

/// What the miscount command did.
struct Answer {
  int Status = 0;
  std::string Out, Errors;

  /// Standard output, which must be a JSON object.
  json::Object json() const;
  /// The signatures of its findings of one kind.
  std::vector<std::string> signatures(StringRef Kind = "bug") const;
};

/// Adds --llvm, unless \p LLVM is empty.
Answer miscountSays(std::vector<std::string> Arguments, StringRef LLVM = "");

/// The case that the generator makes from \p Seed, completed in \p S.
Case generatedCase(Target T, uint64_t Seed, Session &S);

/// The linked LLVM, or else \p Release through its runner, as fuzzing runs it.
std::unique_ptr<Harness> openForFuzzing(StringRef Release);

/// Judges the cases of seeds 1 to \p Count as fuzzing does, and fails the test
/// on any bug that is not known.
Tally judgeGeneratedCases(Target T, unsigned Count, StringRef Release = "");

} // namespace miscount::test
