// The pieces of work in a build, and what they share.
#pragma once

#include "cli/build/FileResult.h"
#include "cli/build/LinkStep.h"
#include "support/Files.h"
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
  /// Under LTO, the path of the module that the linker optimises for it.
  std::string Linked{};
  const LinkStep *Link = nullptr;
};

/// The work that \p O asks for. The units point into it.
class BuildPlan {
public:
  static Expected<std::unique_ptr<BuildPlan>> plan(const Options &O);

  std::vector<Unit> Units;
  /// By the name that openHarness() takes.
  std::map<std::string, Compiler> Compilers;
  SampleShares Shares;
  /// What the verdict has to say of the step after the link.
  std::vector<std::string> Notes;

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
  Error addLink(ArrayRef<Unit *> Inputs);
  void addLink();

  const Options &O;
  std::map<std::string, std::string> Profiles, EarlyPasses;
  bool HasProbeProfile = false, HasUniqueNames = false;
  /// The first command that leaves a step to the linker, and what is added to
  /// it.
  std::optional<CompileCommand> FirstOfLink;
  std::vector<std::string> Added;
  LinkStep Link;
  std::optional<ScratchFolder> LinkFolder;
};

/// Whether check takes \p O for a build, and so ranks its findings by bug.
bool namesBuild(const Options &O);

} // namespace miscount
