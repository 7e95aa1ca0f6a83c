// A job as the files and commands of stock tools. The external harness runs
// these, and findings and lit tests print them.
#pragma once

#include "harness/Job.h"

namespace miscount {

struct Command {
  std::string Tool;
  std::vector<std::string> Arguments;

  /// Quoted for a POSIX shell.
  std::string text() const;
};

struct Script {
  struct File {
    std::string Name;
    std::string Contents;
  };

  std::vector<File> Inputs;
  std::vector<Command> Commands;
  /// The file that holds Observation::Output in the end.
  std::string Output;
};

/// Spells \p J for LLVM \p Major. Each file's name gets \p Prefix before it in
/// the commands.
Script scriptFor(const Job &J, unsigned Major, StringRef Prefix = "");

/// Adds the commands of a ThinLink job, given the path of its profile.
void addThinLinkCommands(const Job &J, unsigned Major, StringRef Prefix,
                         StringRef ProfilePath, Script &Into);

std::string shellQuote(StringRef Word);

} // namespace miscount
