// The pieces of work in a build, and what they share.
#pragma once

#include "cli/build/FileResult.h"
#include "cli/build/FrontendJob.h"
#include "verdicts/SampleShares.h"

namespace miscount {

/// An LLVM that some of the build's files are checked on.
struct Compiler {
  std::unique_ptr<Harness> LLVM;
  std::unique_ptr<Labeller> Labels;
  /// Those of --llvm-flag.
  FlagList UsersFlags;
};

/// One job of clang's, or else a file of IR, bitcode or MIR.
struct Unit {
  std::string File;
  std::optional<FrontendJob> Frontend;
  /// The path of its profile; empty if it has none.
  std::string Profile;
  /// Why it cannot be checked.
  std::string Problem;

  // These are filled in once all units are known.
  const Compiler *On = nullptr;
  std::string *ProfileBytes = nullptr;
  /// What its pipeline runs before the loader.
  std::string EarlyPasses;
};

/// The work that \p O asks for. The units point into it.
class BuildPlan {
public:
  static Expected<std::unique_ptr<BuildPlan>> plan(const Options &O);

  std::vector<Unit> Units;
  /// By the name that openHarness() takes.
  std::map<std::string, Compiler> Compilers;
  SampleShares Shares;

private:
  explicit BuildPlan(const Options &O) : O(O) {}

  Error addOperands();
  Expected<std::vector<CompileCommand>>
  commandsOf(ArrayRef<std::string> Sources);
  Error addCommands(std::vector<CompileCommand> Commands);
  Expected<const Compiler *> compilerNamed(const std::string &Name);
  Expected<std::string *> profileAt(const std::string &Path, Harness &LLVM);
  Expected<std::vector<std::string>>
  flagsForProfile(const CompileCommand &First);
  Error prepare(Unit &Work);

  const Options &O;
  std::map<std::string, std::string> Profiles, EarlyPasses;
  bool HasProbeProfile = false, HasUniqueNames = false;
};

/// Whether check takes \p O for a build, and so ranks its findings by bug.
bool namesBuild(const Options &O);

} // namespace miscount
