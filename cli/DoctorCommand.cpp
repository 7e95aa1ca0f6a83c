#include "BuildConfig.h"
#include "cli/Commands.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace miscount {

Expected<Outcome> runDoctor(const Options &) {
  constexpr bool IsRecompiled = MISCOUNT_RECOMPILED_FILES > 0;
  std::unique_ptr<Harness> Linked = makeIsolatedHarness();
  std::string Recompiled = cat("on in ", MISCOUNT_RECOMPILED_FILES,
                               " files from " MISCOUNT_LLVM_SOURCE);
  std::vector<std::string> Sanitizers, Engines;
  if (MISCOUNT_ASAN)
    Sanitizers.push_back("address");
  if (MISCOUNT_UBSAN)
    Sanitizers.push_back("undefined");
  if (llvm::sys::fs::can_execute(
          besideProgram(cat("fuzz-", nameOf(DefaultTarget)))))
    Engines.push_back("libfuzzer");
  if (llvm::sys::fs::can_execute(
          besideProgram(cat("afl-fuzz-", nameOf(DefaultTarget)))) &&
      llvm::sys::findProgramByName("afl-fuzz"))
    Engines.push_back("afl");
  auto Csmith = llvm::sys::findProgramByName("csmith");

  Outcome Response;
  Response.Text = cat(
      "LLVM:        ", Linked->Version, ", tools in ", Linked->ToolFolder,
      "\nCoverage:    ",
      IsRecompiled ? Recompiled
                   : "off, so only the oracles' feedback guides fuzzing; set "
                     "MISCOUNT_LLVM_SOURCE to get it",
      "\nAssertions:  ",
      MISCOUNT_STOCK_ASSERTIONS ? "on"
      : IsRecompiled            ? "on in those files"
                                : "off, so LLVM's own checks find nothing",
      "\nSanitizers:  ",
      Sanitizers.empty() ? "none" : llvm::join(Sanitizers, ", "),
      "\nEngines:     ",
      Engines.empty() ? "none; build the target 'fuzzers'"
                      : llvm::join(Engines, ", "),
      "\nCsmith:      ", Csmith ? *Csmith : "not installed", "\nReleases:\n");

  json::Array Releases;
  for (unsigned Major : installedReleases()) {
    Expected<std::unique_ptr<Harness>> Release = openHarness(cat(Major));
    if (!Release) {
      Response.Text +=
          cat("  ", Major, ": ", toString(Release.takeError()), "\n");
      continue;
    }
    Response.Text += cat("  ", (*Release)->description(), "\n");
    Releases.push_back(
        json::Object{{"major", Major},
                     {"version", (*Release)->Version},
                     {"path", jsonText((*Release)->ToolFolder)}});
  }
  if (Releases.empty())
    Response.Text += "  none; ci/toolchains installs them\n";
  Response.Json =
      json::Object{{"llvm", Linked->Version},
                   {"coverage", IsRecompiled},
                   {"assertions", IsRecompiled || MISCOUNT_STOCK_ASSERTIONS},
                   {"sanitizers", Sanitizers},
                   {"engines", Engines},
                   {"csmith", bool(Csmith)},
                   {"releases", std::move(Releases)}};
  return Response;
}

} // namespace miscount
