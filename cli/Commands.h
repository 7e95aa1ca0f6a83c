#pragma once

#include "cli/Options.h"
#include "oracles/Oracle.h"
#include "support/Files.h"
#include "verdicts/Labeller.h"

namespace miscount {

/// What a command has to say, in both of its forms.
struct Outcome {
  int Status = NoBug;
  std::string Text;
  /// Gets an empty "findings" if it has none.
  json::Object Json;
};

Expected<Outcome> runFuzz(const Options &O);
Expected<Outcome> runCheck(const Options &O);
/// The same for a compilation database, source files or a folder.
Expected<Outcome> runCheckOfBuild(const Options &O);
Expected<Outcome> runLit(const Options &O);
Expected<Outcome> runAudit(const Options &O);
/// Builds the audit's plugin for the clang that asks.
Expected<Outcome> runAuditPlugin(const Options &O);
Expected<Outcome> runReduce(const Options &O);
Expected<Outcome> runDiff(const Options &O);
Expected<Outcome> runBisect(const Options &O);
Expected<Outcome> runReport(const Options &O);
/// Runs one job for the diff of another build.
Expected<Outcome> runObserve(const Options &O);
Expected<Outcome> runBugs(const Options &O);
/// Applies anchored edits for the scripts that rebuild LLVM.
Expected<Outcome> runEdit(const Options &O);
Expected<Outcome> runOracles(const Options &O);
Expected<Outcome> runDoctor(const Options &O);

/// Parses the command line, runs the command and prints its outcome.
int runMiscount(int Count, const char *const *Arguments);

/// A failure of miscount itself, as opposed to one that the user can put right.
Error internalFailure(const Twine &Message);

/// Prints \p Problem, and puts it and its status in \p Response.
void reportError(Error Problem, Outcome &Response);

/// The same for something that went unchecked. It keeps the status from being
/// zero, but does not hide a bug that was found.
void reportShortfall(Error Problem, Outcome &Response);

/// Refuses a --signature that no oracle could give.
Error checkSignature(StringRef Signature);

Expected<OracleSettings> oracleSettings(const Options &O);

inline LabelSettings labelSettings(const Options &O) {
  return {O.Baseline, O.KnownFolders, !O.NoKnown};
}

/// Makes Ctrl-C and SIGTERM set a flag, for a command that can wind down.
void catchInterrupts();
bool wasInterrupted();
/// For the work that winding down takes, which a second Ctrl-C may stop.
void forgetInterrupt();

} // namespace miscount
