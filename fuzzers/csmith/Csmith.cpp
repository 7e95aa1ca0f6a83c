#include "fuzzers/csmith/Csmith.h"
#include "cases/TargetDefinition.h"
#include "cases/program/ProgramStyle.h"
#include "harness/Complete.h"
#include "harness/Death.h"
#include "support/Files.h"
#include "support/Process.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace miscount {

/// The newest clang that is no newer than \p LLVM, or else one whose pointers
/// still have types.
static Expected<std::string> findClang(const Harness &LLVM) {
  constexpr unsigned Oldest = 10, LastWithTypedPointers = 14;
  if (std::string Own = LLVM.ToolFolder + "/clang"; sys::fs::can_execute(Own))
    return Own;
  unsigned Newest = std::max(LLVM.Major, LastWithTypedPointers);
  std::vector<unsigned> Majors;
  append_range(Majors, reverse(seq_inclusive(Oldest, LLVM.Major)));
  append_range(Majors, seq(LLVM.Major + 1, Newest + 1));
  for (unsigned Major : Majors)
    if (ErrorOr<std::string> Path =
            sys::findProgramByName(cat("clang-", Major)))
      return *Path;
  return failure(cat("no clang here writes IR that LLVM ", LLVM.Major,
                     " can read; install clang-", Newest, " or an older one"));
}

Expected<CsmithTools> CsmithTools::find(const Harness &LLVM) {
  ErrorOr<std::string> Csmith = sys::findProgramByName("csmith");
  if (!Csmith)
    return failure("csmith is not installed; on Debian, install csmith and "
                   "libcsmith-dev");
  SmallString<128> Real;
  if (sys::fs::real_path(*Csmith, Real))
    Real = *Csmith;
  StringRef Prefix = sys::path::parent_path(sys::path::parent_path(Real));
  CsmithTools Tools{*Csmith, cat(Prefix, "/include/csmith")};
  // Debian gives the headers a folder, and Csmith's own install does not.
  if (!sys::fs::exists(Tools.Headers + "/csmith.h"))
    Tools.Headers = cat(Prefix, "/include");
  if (!sys::fs::exists(Tools.Headers + "/csmith.h"))
    return failure("there is no csmith.h in or below '" + Tools.Headers +
                   "'; on Debian, install libcsmith-dev");
  if (Error Problem = findClang(LLVM).moveInto(Tools.Clang))
    return Problem;
  return Tools;
}

/// Runs a tool in \p Folder, and gives the file that it wrote.
static Expected<std::string> outputOf(StringRef Tool,
                                      std::vector<std::string> Words,
                                      const ScratchFolder &Folder,
                                      StringRef Name) {
  constexpr unsigned ToolSeconds = 60;
  Words.insert(Words.end(), {"-o", Name.str()});
  ChildResult Child = runProgram(Tool, Words, Folder.path(), ToolSeconds);
  if (Child.Status != 0)
    return failure(Tool + " failed: " + Child.Log);
  return readFile(Folder / Name);
}

static std::vector<std::string> csmithOptions(uint32_t Seed,
                                              const Capabilities &Caps) {
  // Many small programs try more profiles than a few large ones.
  std::vector<std::string> Words = {"--seed",    cat(Seed),
                                    "--no-argc", "--max-funcs",
                                    "5",         "--max-block-depth",
                                    "4",         "--max-array-dim",
                                    "2",         "--max-expr-complexity",
                                    "4"};
  // A later clang gives sret a type, which these releases cannot parse.
  if (!Caps.ModernAttributes)
    Words.insert(Words.end(), {"--no-return-structs", "--no-return-unions"});
  return Words;
}

static std::vector<std::string> clangOptions(const CsmithTools &Tools,
                                             const Capabilities &Caps) {
  std::vector<std::string> Words = {"program.c",
                                    "-I" + Tools.Headers,
                                    "-w",
                                    "-O2",
                                    "-Xclang",
                                    "-disable-llvm-passes",
                                    "-gline-tables-only",
                                    "-fdebug-info-for-profiling",
                                    "-fno-pie",
                                    "-S",
                                    "-emit-llvm"};
  if (!Caps.ModernAttributes && StringRef(Tools.Clang).ends_with("-14"))
    Words.insert(Words.end(), {"-Xclang", "-disable-noundef-analysis"});
  return Words;
}

/// Clang's IR as if it had been given a profile, less what \p Caps lacks.
static std::string adapted(StringRef IR, const Capabilities &Caps) {
  std::string Text;
  for (StringRef Line : split(IR, '\n')) {
    if (Line.starts_with("attributes #") && Line.contains("\"target-cpu\""))
      Text += cat(Line.drop_back(), "\"use-sample-profile\" }\n");
    else if (Line.starts_with("attributes #") && !Caps.ModernAttributes)
      Text += join(split(Line, " mustprogress"), "") + "\n";
    else
      Text += cat(Line, "\n");
  }
  return Text;
}

static const Run &prepare(StringRef Module, StringRef Passes,
                          const FlagList &Flags, Session &S) {
  Case Step{DefaultTarget, {Module.str()}};
  Step.Passes = Passes.str();
  Step.Flags = Flags;
  return runPreparation(Step, S);
}

Expected<std::optional<CsmithProgram>>
CsmithProgram::make(const CsmithTools &Tools, uint32_t Seed, Session &S) {
  Capabilities Caps = S.LLVM.capabilities();
  ScratchFolder Folder;
  CsmithProgram Result;
  if (Error Problem =
          outputOf(Tools.Csmith, csmithOptions(Seed, Caps), Folder, "program.c")
              .moveInto(Result.Source))
    return Problem;
  Expected<std::string> IR =
      outputOf(Tools.Clang, clangOptions(Tools, Caps), Folder, "program.ll");
  if (!IR)
    return IR.takeError();
  // With no critical edges, the counts of blocks settle those of edges.
  const Run &Cleaned =
      prepare(adapted(*IR, Caps), "function(sroa,break-crit-edges)", {}, S);
  if (!Cleaned.finished())
    return failure(S.LLVM.description() + " cannot take the IR of " +
                   Tools.Clang + ": " + describeDeath(Cleaned.Seen).Message);
  Result.Module = Cleaned.Seen.Output;

  auto Counted = NativeRun::of(Result.Module, Tools.Clang, S);
  if (!Counted)
    return Counted.takeError();
  if (!*Counted)
    return std::nullopt;
  Result.Training = std::move(**Counted);
  return Result;
}

Case CsmithProgram::caseFor(Target T, Program Settings, Session &S) const {
  Settings.Functions = {{{{}}}};
  Settings.HasSymbolList = Settings.Remapped = false;
  Settings.MergeProbeLocations = false;
  Settings.Recipe.MachineLoader = 0;
  Draft Lowered =
      lowerProgram(Settings, *definitionOf(T).Programs, S.LLVM.capabilities());
  Lowered.Partial.Kind = T;
  ProfileRecipe Recipe = Lowered.Run->Recipe;
  Lowered.Run.reset();
  Lowered.Partial.Modules = {Module};
  Lowered.SetupPasses = "function(add-discriminators)";
  Case C = complete(Lowered, S);

  const Run &Trained =
      prepare(C.Modules[0], Recipe.ByProbe ? "pseudo-probe" : "", C.Flags, S);
  // The oracles see a run that died in the session's history.
  C.Profile =
      !Trained.finished()
          ? "main:1:1\n"
          : recordProfile(Trained.module(), Training.on(Trained.module()),
                          Recipe, C.Flags.isOn("enable-fs-discriminator"))
                .text();
  return C;
}

/// The last run of building \p C into an object.
static const Run &build(const Case &C, Session &S) {
  const Run &Optimised = runOptimizer(C, S);
  if (!Optimised.finished())
    return Optimised;
  Job J{Job::Compile, Job::ObjectFile, {Optimised.Seen.Output}};
  J.Flags = C.Flags;
  if (C.Flags.isOn("enable-fs-discriminator") &&
      S.LLVM.capabilities().FlowSensitiveProfiles) {
    J.Profile = C.Profile;
    J.Encoding = C.Encoding;
  }
  return S.run(J);
}

Expected<Verdict> CsmithProgram::checkOutput(const Case &C,
                                             const CsmithTools &Tools,
                                             Session &S) const {
  // Ten times what the slower, counting build was given.
  constexpr unsigned RunSeconds = 10;
  auto OutputOf = [&](const Run &Built) -> Expected<std::string> {
    auto Printed = runNatively(Built.Seen.Output, Tools.Clang, RunSeconds);
    if (!Printed)
      return Printed.takeError();
    return Printed->value_or("it never ends");
  };
  const Run &Built = build(C, S);
  if (!Built.finished())
    return Verdict::notApplicable("LLVM did not finish");
  Expected<std::string> Output = OutputOf(Built);
  if (!Output)
    return Output.takeError();
  Verdict Result;
  Result.check();
  if (*Output == Training.Output)
    return Result;

  Case Unprofiled = C;
  Unprofiled.Profile.clear();
  Unprofiled.Encoding = {};
  if (SplitPasses Parts = splitPasses(C.Passes);
      !hasWholePipeline(Parts.Loading))
    Unprofiled.Passes = Parts.Preparing;
  const Run &Plain = build(Unprofiled, S);
  if (!Plain.finished())
    return Verdict::notApplicable("LLVM did not finish");
  Expected<std::string> PlainOutput = OutputOf(Plain);
  if (!PlainOutput)
    return PlainOutput.takeError();
  if (*PlainOutput != Training.Output)
    return Verdict::notApplicable("the output changes without a profile too");
  Result.report(
      {Finding::Bug,
       "checksum",
       "",
       explain("the output of program.c, built with its profile",
               StringRef(Training.Output).trim(), StringRef(*Output).trim()),
       {runOptimizer(C, S).Asked},
       "valid-output"});
  return Result;
}

} // namespace miscount
