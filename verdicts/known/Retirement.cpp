#include "verdicts/known/Retirement.h"
#include "BuildConfig.h"
#include "harness/Cache.h"
#include "harness/Fixed.h"
#include "oracles/Oracle.h"
#include "support/Files.h"
#include "support/Process.h"
#include "verdicts/known/KnownBugs.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace miscount {

namespace {

/// These are a child's exit codes too, so they keep clear of the usual ones.
enum Outcome : uint8_t { Fails = 40, Passes, CannotTell };

/// Gives each run another heap layout than in the try before.
class ScatteringHarness final : public Harness {
public:
  ScatteringHarness(Harness &Real, unsigned Try)
      : Harness(Real), Real(Real), Try(Try) {}

  Observation run(const Job &J) override {
    Job Scattered = J;
    Scattered.Attempt += 16 * Try;
    return Real.run(Scattered);
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

private:
  Harness &Real;
  unsigned Try;
};

} // namespace

/// Covers our own programs too. They hold the oracles and the linked LLVM, and
/// a campaign and its workers must come to the same identity.
static std::string identityOf(const Harness &LLVM) {
  if (LLVM.ToolFolder.empty())
    return "";
  std::string Self = fs::getMainExecutable(nullptr, nullptr);
  return digest(
      cat(LLVM.description(), LLVM.HasRunner ? " runner\n" : "\n",
          describeFiles(path::parent_path(Self),
                        {"miscount", path::filename(Self)}),
          describeFiles(LLVM.ToolFolder, {"opt", "llc", "llvm-profdata",
                                          "llvm-lto", "miscount"}),
          describeFiles(LLVM.ToolFolder + "/../lib", {"libLLVM"})));
}

Retirement::Retirement(Harness &LLVM)
    : Given(LLVM), Identity(identityOf(LLVM)) {
  if (isThisBuild(LLVM)) {
    Isolated = makeIsolatedHarness();
    Isolated->TimeLimitSeconds = LLVM.TimeLimitSeconds;
  }
}

bool Retirement::isTakenAtItsWord(const KnownBug &Bug) {
  auto Is = [&](StringRef Kind) {
    return llvm::all_of(Bug.Signatures,
                        [&](StringRef Text) { return Text.starts_with(Kind); });
  };
  if (Bug.IsMemoryError || Is("crash/sanitizer") ||
      !fs::exists(Bug.Folder + "/case.json"))
    return true;
  if (!Bug.NeedsAssertions && !Is("crash/assertion") &&
      !Is("crash/unreachable"))
    return false;
  // Only a build with assertions has -debug-only.
  if (!Isolated)
    return !Given.knowsOption("debug-only");
  constexpr bool HasAll = MISCOUNT_STOCK_ASSERTIONS;
  constexpr bool HasSome = MISCOUNT_RECOMPILED_FILES > 0;
  return !HasAll && !(HasSome && !Bug.IsOutsideFilesUnderTest);
}

std::string Retirement::cacheFileOf(const KnownBug &Bug) {
  std::string Home = cacheFolder();
  if (Identity.empty() || Home.empty())
    return "";
  std::string Contents;
  for (const std::string &Path : listFolder(Bug.Folder)) {
    if (!fs::is_regular_file(Path))
      continue;
    // An entry that cannot be read in full is not cached.
    std::optional<std::string> Bytes = llvm::expectedToOptional(readFile(Path));
    if (!Bytes)
      return "";
    Contents += cat(path::filename(Path), " ", digest(*Bytes), "\n");
  }
  return cat(Home, "/known-bugs/", Identity, "-", digest(Contents));
}

static constexpr StringRef PassesText = "passes\n", FailsText = "fails\n";

std::optional<bool> Retirement::recall(const KnownBug &Bug) {
  if (auto Known = Retired.find(Bug.Folder); Known != Retired.end())
    return Known->second;
  std::string File = cacheFileOf(Bug);
  if (File.empty() || !fs::is_regular_file(File))
    return std::nullopt;
  // A damaged file only means that the case is run again.
  std::string Text = llvm::expectedToOptional(readFile(File)).value_or("");
  if (Text != PassesText && Text != FailsText)
    return std::nullopt;
  return Retired[Bug.Folder] = Text == PassesText;
}

bool Retirement::isKnownToBeRetired(const KnownBug &Bug) {
  return recall(Bug).value_or(false);
}

static std::string oracleOf(StringRef Signature) {
  return Signature.split('/').first.str();
}

static Outcome runOnce(const KnownBug &Bug, const Case &C, Harness &LLVM,
                       const OracleSettings &Settings) {
  Session S(LLVM);
  // A case that LLVM refuses has not passed.
  std::optional<Evaluation> Result =
      llvm::expectedToOptional(evaluate(C, S, Settings));
  if (!Result)
    return CannotTell;
  if (llvm::any_of(Result->findings(), [&](const Finding &Found) {
        return Bug.hasSignature(Found.signature());
      }))
    return Fails;
  // Another release may die of the same cause in another way.
  if (S.hasDeath())
    return CannotTell;
  return Result->applied(oracleOf(Bug.Signatures[0])) ? Passes : CannotTell;
}

static Outcome replay(const KnownBug &Bug, Harness &LLVM) {
  // This refuses a case that needs --trust, and its entry then stands.
  std::optional<Case> C = llvm::expectedToOptional(loadCase(Bug.Folder));
  if (!C || Bug.Signatures.empty())
    return CannotTell;
  OracleSettings Own, All;
  llvm::append_range(Own.Only, llvm::map_range(Bug.Signatures, oracleOf));
  // Crashes and random orders come and go, and are cheap to repeat.
  unsigned Tries = Own.Only[0] == "crash" ? 30 : 4;
  for (unsigned Try = 0; Try < Tries; ++Try) {
    ScatteringHarness Scattered(LLVM, Try);
    // The run that dies may be one that only another oracle makes.
    Outcome Result = runOnce(Bug, *C, Scattered, Try == 1 ? All : Own);
    if (Result != Passes)
      return Result;
  }
  return Passes;
}

bool Retirement::isRetired(const KnownBug &Bug) {
  if (std::optional<bool> Known = recall(Bug))
    return *Known;
  if (isTakenAtItsWord(Bug))
    return Retired[Bug.Folder] = false;
  // In a child, the replay cannot disturb the evaluation that asks for it.
  ChildResult Child = runChild(
      [&] {
        // A stored case is small, and a worker cannot wait long for its hang.
        isolated().TimeLimitSeconds = 2;
        return replay(Bug, isolated());
      },
      /*Seconds=*/60);
  if (std::string File = cacheFileOf(Bug);
      !File.empty() && (Child.Status == Passes || Child.Status == Fails))
    // Without a cache, each process finds out for itself.
    llvm::consumeError(
        writeFile(File, Child.Status == Passes ? PassesText : FailsText));
  return Retired[Bug.Folder] = Child.Status == Passes;
}

} // namespace miscount
