#include "cli/build/FrontendJob.h"
#include "formats/ir/IRSource.h"
#include "harness/Cache.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount {

static constexpr unsigned FrontendSeconds = 1800;

bool generatesCode(StringRef Action) {
  return llvm::is_contained({"-emit-obj", "-emit-llvm-bc", "-emit-llvm", "-S"},
                            Action);
}

std::vector<std::string> FrontendJob::valuesOf(StringRef Flag) const {
  std::vector<std::string> Values;
  for (size_t At = 0; At < Arguments.size(); ++At)
    if (StringRef Word = Arguments[At]; !Flag.ends_with("=")) {
      if (Word == Flag && ++At < Arguments.size())
        Values.push_back(Arguments[At]);
    } else if (Word.consume_front(Flag)) {
      Values.push_back(Word.str());
    }
  return Values;
}

std::string FrontendJob::valueOf(StringRef Flag) const {
  std::vector<std::string> Values = valuesOf(Flag);
  return Values.empty() ? "" : Values.back();
}

std::string FrontendJob::fileOf(StringRef Flag) const {
  std::string Path = valueOf(Flag);
  return Path.empty() ? "" : absolutePath(Path, Folder);
}

std::string FrontendJob::profile() const {
  std::string Sampled = fileOf("-fprofile-sample-use=");
  return Sampled.empty() ? fileOf("-fprofile-instrument-use-path=") : Sampled;
}

std::string FrontendJob::toolFolder() const {
  llvm::SmallString<128> Real;
  llvm::sys::fs::real_path(Program, Real);
  return llvm::sys::path::parent_path(Real).str();
}

bool FrontendJob::isForAMDGPU() const {
  std::string Name = valueOf("-triple");
  llvm::Triple Parsed(Name);
  bool IsKernel = has("-fcuda-is-device") || has("-fopenmp-is-target-device") ||
                  StringRef(valueOf("-x")).starts_with("cl");
  return ir::namesAMDGPU(Name) || Parsed.getOS() == llvm::Triple::AMDHSA ||
         (IsKernel && Parsed.getArch() == llvm::Triple::UnknownArch);
}

std::string FrontendJob::level() const {
  // OpenCL is optimised unless that is turned off.
  bool IsOpenCL = StringRef(valueOf("-x")).starts_with("cl");
  StringRef Level = IsOpenCL && !has("-cl-opt-disable") ? "2" : "0";
  for (StringRef Word : Arguments)
    if (Word.consume_front("-O"))
      Level = llvm::is_contained({"0", "1", "2", "s", "z"}, Word) ? Word
              : Word == "g" || Word.empty()                       ? "1"
                                                                  : "3";
  return Level.str();
}

std::string FrontendJob::pipeline(const Harness &LLVM) const {
  std::string Level = level();
  if ((Level == "s" || Level == "z") && !LLVM.capabilities().SizePipelines)
    Level = "2";
  bool IsThin = valueOf("-flto=") == "thin" || has("-funified-lto");
  return cat(!isPreLink() ? "default"
             : IsThin     ? "thinlto-pre-link"
                          : "lto-pre-link",
             "<O", Level, ">");
}

void removeOutputOptions(FlagList &Flags) {
  for (StringRef Name :
       {"info-output-file", "pass-remarks-output", "ir-dump-directory",
        "print-on-crash-path", "print-changed", "dot-cfg-dir", "training-log",
        "regalloc-training-log"})
    Flags.remove(Name);
}

/// Its -mllvm options, but for those that make LLVM write a file.
static FlagList quietLLVMOptions(const FrontendJob &Frontend) {
  FlagList Flags;
  for (const std::string &Word : Frontend.valuesOf("-mllvm"))
    // An option's value may have an -mllvm of its own.
    if (Word[0] != '-' && !Flags.empty())
      Flags.back() += "=" + Word;
    else
      Flags.push_back(cat("-", StringRef(Word).ltrim('-')));
  removeOutputOptions(Flags);
  return Flags;
}

FlagList FrontendJob::llvmFlags() const {
  FlagList Flags = quietLLVMOptions(*this);
  if (llvm::is_contained({"0", "1", "3"}, level()))
    Flags.push_back("-O" + level());
  for (StringRef Name : {"function-sections", "split-machine-functions"})
    if (has(cat("-f", Name)))
      Flags.set(cat("-", Name));
  if (valueOf("-fbasic-block-sections=") == "all")
    Flags.set("-basic-block-sections=all");
  if (valueOf("-mrelocation-model") == "pic")
    Flags.set("-relocation-model=pic");
  // For other targets, the functions' attributes are all that counts.
  if (isForAMDGPU() && has("-target-cpu"))
    Flags.set("-mcpu=" + valueOf("-target-cpu"));
  if (isForAMDGPU() && has("-target-feature"))
    Flags.set("-mattr=" + llvm::join(valuesOf("-target-feature"), ","));
  return Flags;
}

FlagList FrontendJob::tuningFlags() const {
  FlagList Flags;
  // The driver passes on at most one of the two.
  if (has("-fno-unroll-loops") || (level() == "1" && !has("-funroll-loops")))
    Flags = {"-disable-loop-unrolling", "-interleave-loops=false"};
  for (StringRef Vectorizer : {"-vectorize-loops", "-vectorize-slp"})
    if (!has(Vectorizer))
      Flags.push_back(cat(Vectorizer, "=false"));
  if (has("-fmerge-functions"))
    Flags.emplace_back("-enable-merge-functions");
  if (has("-floop-interchange"))
    Flags.emplace_back("-enable-loopinterchange");
  // Probes alone make the inliner defer, as a profile does.
  if (insertsProbes() && profile().empty() &&
      quietLLVMOptions(*this).isOn("enable-npm-pgo-inline-deferral", true))
    Flags.emplace_back("-inline-deferral");
  return Flags;
}

FlagList FrontendJob::pluginFlags() const {
  FlagList Flags;
  for (StringRef Plugin : valuesOf("-fpass-plugin="))
    Flags.push_back("-load-pass-plugin=" + absolutePath(Plugin, Folder));
  return Flags;
}

Error failureOf(StringRef Program, const ChildResult &Result) {
  for (StringRef Line : llvm::split(Result.Log, '\n'))
    if (Line.contains("error: "))
      return failure(Line);
  return failure(cat("'", Program, "' ",
                     Result.TimedOut
                         ? "does not end"
                         : cat("ends with status ", Result.Status)));
}

/// Its arguments without the action, and without what names an output.
static std::vector<std::string> withoutOutputs(const FrontendJob &Frontend) {
  ArrayRef<std::string> Arguments = Frontend.Arguments;
  static constexpr StringRef WithValue[] = {"-o",
                                            "-mllvm",
                                            "-split-dwarf-file",
                                            "-dependency-file",
                                            "-dependency-dot",
                                            "-MT",
                                            "-MQ",
                                            "-serialize-diagnostic-file",
                                            "-diagnostic-log-file",
                                            "-header-include-file",
                                            "-opt-record-file",
                                            "-split-dwarf-output",
                                            "-stack-usage-file",
                                            "-coverage-notes-file",
                                            "-fcuda-include-gpubinary"};
  static constexpr StringRef Prefixes[] = {
      "-ftime-trace", "-fthin-link-bitcode=", "-stats-file=",
      "-fmodule-output=", "-coverage-notes-file=", "-ffat-lto-objects",
      "-fmodules-cache-path=", "-coverage-data-file=", "-fembed-bitcode=",
      "-fembed-offload-object=",
      // Findings are easier to read with names, and a warning is no matter
      // here.
      "-discard-value-names", "-Werror"};
  std::vector<std::string> Kept;
  for (size_t At = 0; At < Arguments.size(); ++At)
    if (StringRef Word = Arguments[At]; llvm::is_contained(WithValue, Word))
      ++At;
    else if (!generatesCode(Word) &&
             llvm::none_of(Prefixes, [&](StringRef Each) {
               return Word.starts_with(Each);
             }))
      Kept.push_back(Word.str());
  for (const std::string &Flag : quietLLVMOptions(Frontend))
    Kept.insert(Kept.end(), {"-mllvm", Flag});
  return Kept;
}

std::string FrontendJob::identity() const {
  return digest(cat(Program, "\n", Folder, "\n",
                    llvm::join(withoutOutputs(*this), "\n")));
}

/// Runs \p Frontend with \p More in place of its action and its outputs.
static Error compile(const FrontendJob &Frontend, const ScratchFolder &Scratch,
                     ArrayRef<std::string> More) {
  std::vector<std::string> Words = withoutOutputs(Frontend);
  // The files of a build share their modules, so those are kept.
  if (std::string Cache = cacheFolder();
      !Frontend.valueOf("-fmodules-cache-path=").empty())
    Words.push_back(
        "-fmodules-cache-path=" +
        absolutePath(Cache.empty() ? Scratch / "modules" : Cache + "/modules"));
  Words.emplace_back("-w");
  llvm::append_range(Words, More);
  ChildResult Result =
      runProgram(Frontend.Program, Words, Frontend.Folder, FrontendSeconds);
  return Result.Status ? failureOf(Frontend.Program, Result) : Error::success();
}

Error FrontendJob::emitBitcode(StringRef Path) const {
  std::string NoRoom;
  ScratchFolder Scratch(NoRoom);
  return NoRoom.empty()
             ? compile(*this, Scratch, {"-emit-llvm-bc", "-o", Path.str()})
             : failure(NoRoom);
}

Expected<std::string> FrontendJob::emitIR(bool IsOptimised) const {
  std::string NoRoom;
  ScratchFolder Scratch(NoRoom);
  if (!NoRoom.empty())
    return failure(NoRoom);
  std::string Output = absolutePath(Scratch / "output.ll");
  std::vector<std::string> Words = {"-emit-llvm", "-o", Output};
  if (!IsOptimised)
    Words.emplace_back("-disable-llvm-passes");
  // The verdict gives source lines, and line tables change no code.
  if (valueOf("-debug-info-kind=").empty() &&
      (IsOptimised || !profile().empty()))
    Words.emplace_back("-debug-info-kind=line-tables-only");
  if (Error Problem = compile(*this, Scratch, Words))
    return Problem;
  return readFile(Output);
}

} // namespace miscount
