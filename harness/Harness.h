#pragma once

#include "cases/Draft.h"
#include "harness/Job.h"
#include "harness/Observation.h"
#include <memory>

namespace miscount {

/// Listed in harness/Parts.h.
enum class Part : uint8_t;

struct MissingPart {
  Part Which{};
  /// Such as the compiler's first error.
  std::string Why;

  template <typename Archive> void fields(Archive &A) { A(Which, Why); }
};

/// A real LLVM that runs jobs.
class Harness {
public:
  virtual ~Harness() = default;

  virtual Observation run(const Job &J) = 0;
  /// Whether this LLVM has the option \p Name, given without dashes.
  virtual bool knowsOption(StringRef Name) = 0;

  Capabilities capabilities() const;
  /// Such as "LLVM 19.1.7 (linked)".
  std::string description() const;

  /// Whether \p Which runs in a program of ours that links this LLVM.
  bool has(Part Which) const {
    return (IsLinked || HasRunner) && !isMissing(Which);
  }
  bool isMissing(Part Which) const {
    return llvm::any_of(MissingParts, [&](const MissingPart &Missing) {
      return Missing.Which == Which;
    });
  }

  unsigned Major = 0;
  std::string Version;
  /// Where its opt and llc are.
  std::string ToolFolder;
  /// Whether llvm-lto2 and llvm-dis are there too.
  bool HasLinkTools = false;
  bool HasProfileGenerator = false;
  bool IsLinked = false;
  /// The processor time that a small job gets; larger ones get more.
  unsigned TimeLimitSeconds = 10;
  /// An installed LLVM runs in its runner, or else WhyNoRunner says why only
  /// its tools are used.
  bool HasRunner = false;
  std::string WhyNoRunner;
  /// It has all that a runner needs, so the lack of one is our trouble.
  bool HasRunnerFailed = false;
  std::vector<MissingPart> MissingParts;
};

/// The linked LLVM, in this process. A crash or hang takes the process along.
std::unique_ptr<Harness> makeLinkedHarness();

/// The linked LLVM in this process, going on after a crash. Each one leaks what
/// the run had allocated. Fewer jobs need a child if it \p HasFixes.
std::unique_ptr<Harness> makeRecoveringHarness(bool HasFixes = false);

/// The linked LLVM, in a child process for each job.
std::unique_ptr<Harness> makeIsolatedHarness();

/// The installed LLVM that \p Name gives: a major version, an install prefix or
/// a bin folder. An empty name gives the isolated linked LLVM.
Expected<std::unique_ptr<Harness>> openHarness(StringRef Name);

/// Whether \p LLVM is a stock release, from Debian or from ci/toolchains.
bool isInstalledRelease(const Harness &LLVM);

/// The major versions that openHarness can find, in rising order.
std::vector<unsigned> installedReleases();

} // namespace miscount
