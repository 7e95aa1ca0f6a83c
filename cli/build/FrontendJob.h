// What a compile command comes to. clang's driver is asked for that, so
// response files, defaults and offloading mean here what they mean in the
// build.
#pragma once

#include "cases/Case.h"
#include "cli/build/CompileCommands.h"
#include "harness/Harness.h"
#include "support/Process.h"

namespace miscount {

/// One run of "clang -cc1" that generates code.
struct FrontendJob {
  std::string Program, Folder;
  std::vector<std::string> Arguments;

  template <typename Archive> void fields(Archive &A) {
    A(Program, Folder, Arguments);
  }

  bool has(StringRef Flag) const { return llvm::is_contained(Arguments, Flag); }
  /// What follows each \p Flag: the next argument, or the rest after its "=".
  std::vector<std::string> valuesOf(StringRef Flag) const;
  /// The last of those; empty if there is none.
  std::string valueOf(StringRef Flag) const;
  /// The same as an absolute path.
  std::string fileOf(StringRef Flag) const;

  /// The driver puts it last.
  std::string source() const { return absolutePath(Arguments.back(), Folder); }
  /// The bin folder of its LLVM.
  std::string toolFolder() const;
  /// A kernel with a triple that we do not know counts too, so that LLVM takes
  /// or refuses it.
  bool isForAMDGPU() const;
  bool insertsProbes() const { return has("-fpseudo-probe-for-profiling"); }
  bool isPreLink() const { return has("-flto") || !valueOf("-flto=").empty(); }
  /// Of either kind; empty without one.
  std::string profile() const;
  /// Such as "2" or "s".
  std::string level() const;
  /// Such as "thinlto-pre-link<O2>".
  std::string pipeline(const Harness &LLVM) const;
  /// Its -mllvm options, and its own flags that opt and llc have a form of.
  FlagList llvmFlags() const;
  /// The options that tune pipeline() in opt as clang tunes it.
  FlagList tuningFlags() const;
  FlagList pluginFlags() const;

  /// Equal for two jobs that differ only in the files that they write.
  std::string identity() const;
  /// Writes what it would give the linker under LTO to \p Path.
  Error emitBitcode(StringRef Path) const;
  /// The IR before any pass, or after all of them. Writes nothing in the build.
  Expected<std::string> emitIR(bool IsOptimised) const;
};

/// Whether \p Action is an argument that makes "clang -cc1" generate code.
bool generatesCode(StringRef Action);

/// Removes those of LLVM's options that make it write a file.
void removeOutputOptions(FlagList &Flags);

/// The first error in \p Result, or else how it ended.
Error failureOf(StringRef Program, const ChildResult &Result);

} // namespace miscount
