#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace miscount {

enum ExitStatus { NoBug = 0, FoundBug = 1, BadUsage = 2, InternalFailure = 3 };

/// The command line. Each command reads the options that it declares.
struct Options {
  std::string Command;
  bool Json = false;
  /// The positional arguments: files, or for fuzz the targets.
  std::vector<std::string> Operands;
  /// Only diff, bisect and doctor take more than one.
  std::vector<std::string> LLVMs;
  std::vector<std::string> Oracles;
  unsigned ClusterBytes = 0;
  std::string Out;

  std::string Profile, Remapping, TargetName, Passes;
  std::vector<std::string> LLVMFlags;
  unsigned TimeLimitSeconds = 10;
  bool Explain = false;
  /// Gives the oracles all of a large profile, and not the module's part.
  bool WholeProfile = false;
  /// Lets a stored case use options that load code or write files.
  bool Trust = false;
  /// The folder of compile_commands.json, and what follows "--".
  std::string BuildFolder;
  std::vector<std::string> CompileFlags;
  bool HasCompileFlags = false;
  /// "any" or "new".
  std::string FailOn = "any";
  /// Tries every costly check on the files of a build too.
  bool Thorough = false;

  /// The shell commands of an audit.
  std::string BuildCommand;
  std::vector<std::string> RunCommands;
  bool NoPrices = false;

  double Seconds = 60;
  unsigned Jobs = 1;
  std::string Engine = "libfuzzer", Generator = "model";
  /// Zero picks one at random.
  uint32_t Seed = 0;
  /// Stops after about this many cases, unless zero.
  uint64_t MaxCases = 0;
  std::vector<std::string> KnownFolders, SeedFolders;
  /// The LLVM before the user's change.
  std::string Baseline;
  /// For reducing each finding of a campaign.
  double FindingSeconds = 30;
  bool NoCorpus = false, NoKnown = false, StopOnBug = false;

  /// The failure to reduce or bisect, where the input has several.
  std::string Signature;
  /// An interestingness script, and an LLVM that must not fail.
  std::string Test, Good;
  /// Processes for a build, reduce, diff and bisect; zero for one on each core.
  unsigned Cores = 0;
  /// For all of diff's examples; zero gives each some time of its own.
  double ReduceSeconds = 0;
  /// Whether --time was given.
  bool HasSeconds = false;
  bool NoBisect = false;
  std::string JUnit;
  /// The LLVM source that bugs prints a patch for.
  std::string PatchSource;

  std::string llvm() const { return LLVMs.empty() ? "" : LLVMs[0]; }
};

struct ParsedCommandLine {
  Options Given;
  /// What --help or --version asks to print.
  std::string Reply;
  std::string Problem;
};

/// Whether \p Path has the ending of a file that clang compiles.
bool isSourceFile(const std::string &Path);

ParsedCommandLine parseCommandLine(int Count, const char *const *Arguments);

} // namespace miscount
