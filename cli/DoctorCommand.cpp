#include "BuildConfig.h"
#include "cli/Commands.h"
#include "harness/Parts.h"
#include "harness/Toolchains.h"
#include "harness/runner/RunnerBuild.h"
#include "verdicts/SwitchedOff.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace miscount {

/// Says how \p LLVM is run, and what it lacks.
static std::string describeAbilities(const Harness &LLVM,
                                     json::Object &Fields) {
  std::string Text;
  json::Array Missing;
  for (const auto &[Which, Why] : LLVM.MissingParts) {
    Text += cat("    Without ", partName(Which), ": ", Why, "\n");
    Missing.push_back(
        json::Object{{"part", partName(Which)}, {"reason", jsonText(Why)}});
  }
  Fields["missing"] = std::move(Missing);
  std::string Blind = SwitchedOff(LLVM, AllTargets).describe(Fields);
  for (StringRef Line : llvm::split(Blind, '\n'))
    if (!Line.empty())
      Text += cat("    ", Line.split("; ").first, "\n");
  return Text;
}

/// Builds the runner of \p Name if need be. \p Retries a build that has failed.
static Error addRelease(StringRef Name, bool Retries, std::string &Text,
                        json::Array &Releases) {
  std::unique_ptr<Harness> LLVM;
  if (Retries &&
      !errorToBool(openHarness(cat(ToolsPrefix, Name)).moveInto(LLVM)))
    runner::forgetFailedBuild(*LLVM);
  if (Error Problem = openHarness(Name).moveInto(LLVM))
    return Problem;
  json::Object Fields{{"major", LLVM->Major},
                      {"version", LLVM->Version},
                      {"path", jsonText(LLVM->ToolFolder)}};
  Text +=
      cat("  ", LLVM->description(),
          LLVM->IsLinked    ? ""
          : LLVM->HasRunner ? ", through its runner"
                            : ", through its tools, as " + LLVM->WhyNoRunner,
          "\n");
  Text += describeAbilities(*LLVM, Fields);
  Releases.push_back(std::move(Fields));
  return Error::success();
}

Expected<Outcome> runDoctor(const Options &O) {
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
  Response.Json =
      json::Object{{"llvm", Linked->Version},
                   {"coverage", IsRecompiled},
                   {"assertions", IsRecompiled || MISCOUNT_STOCK_ASSERTIONS},
                   {"sanitizers", Sanitizers},
                   {"engines", Engines},
                   {"csmith", bool(Csmith)}};
  Response.Text = cat(
      "LLVM:        ", Linked->Version, ", tools in ", Linked->ToolFolder, "\n",
      describeAbilities(*Linked, Response.Json), "Coverage:    ",
      IsRecompiled ? Recompiled
                   : "off, so only the oracles' feedback guides fuzzing; set "
                     "MISCOUNT_LLVM_SOURCE to get it",
      "\nAssertions:  ",
      MISCOUNT_STOCK_ASSERTIONS ? "on"
      : IsRecompiled            ? "on in those files, but for the passes'"
                                : "off, so LLVM's own checks find nothing",
      "\nSanitizers:  ",
      Sanitizers.empty() ? "none" : llvm::join(Sanitizers, ", "),
      "\nEngines:     ",
      Engines.empty() ? "none; build the target 'fuzzers'"
                      : llvm::join(Engines, ", "),
      "\nCsmith:      ", Csmith ? *Csmith : "not installed", "\nReleases:\n");

  json::Array Releases;
  for (const std::string &Name : O.LLVMs)
    if (Error Problem = addRelease(Name, true, Response.Text, Releases))
      return Problem;
  if (O.LLVMs.empty())
    for (unsigned Major : installedReleases())
      if (Error Problem =
              addRelease(cat(Major), false, Response.Text, Releases))
        Response.Text +=
            cat("  ", Major, ": ", toString(std::move(Problem)), "\n");
  if (Releases.empty())
    Response.Text += "  none; ci/toolchains installs them\n";
  Response.Json["releases"] = std::move(Releases);
  return Response;
}

} // namespace miscount
