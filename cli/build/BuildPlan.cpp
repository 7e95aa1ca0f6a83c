#include "cli/build/BuildPlan.h"
#include "cli/Commands.h"
#include "cli/bugs/BugDescription.h"
#include "cli/build/BuildCases.h"
#include "cli/build/ClangDriver.h"
#include "cli/inputs/ModuleFolder.h"
#include "cli/inputs/UserFile.h"
#include "formats/profile/InstrumentedProfile.h"
#include "harness/Death.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace miscount {

bool namesBuild(const Options &O) {
  return !O.BuildFolder.empty() || llvm::any_of(O.Operands, isSourceFile) ||
         llvm::any_of(O.Operands, isModuleFolder);
}

Expected<const Compiler *> BuildPlan::compilerNamed(const std::string &Name) {
  if (auto Known = Compilers.find(Name); Known != Compilers.end())
    return &Known->second;
  Compiler New;
  if (Error Problem = openHarness(Name).moveInto(New.LLVM))
    return Problem;
  New.LLVM->TimeLimitSeconds = O.TimeLimitSeconds;
  if (Error Problem =
          Labeller::open(*New.LLVM, labelSettings(O)).moveInto(New.Labels))
    return Problem;
  return &(Compilers[Name] = std::move(New));
}

Expected<std::string *> BuildPlan::profileAt(const std::string &Path,
                                             Harness &LLVM) {
  if (auto Known = Profiles.find(Path); Known != Profiles.end())
    return &Known->second;
  Job Decode{Job::ConvertProfile};
  if (Error Problem = readProfile(Path).moveInto(Decode.Profile))
    return Problem;
  if (isInstrumentedProfile(Decode.Profile)) {
    if (Error Problem = Shares.addCounters(Decode.Profile))
      return failure("the profile '" + Path +
                     "': " + toString(std::move(Problem)));
    return &(Profiles[Path] = std::move(Decode.Profile));
  }
  Observation Decoded = LLVM.run(Decode);
  if (!Decoded.finished())
    return failure(cat(LLVM.description(), " cannot read the profile '", Path,
                       "': ",
                       Decoded.Trouble.empty() ? describeDeath(Decoded).Message
                                               : Decoded.Trouble));
  Expected<Profile> Counts = Profile::parse(Decoded.Output);
  if (!Counts)
    return failure("miscount cannot read the profile '" + Path +
                   "': " + toString(Counts.takeError()));
  if (Counts->Functions.empty())
    return failure("the profile '" + Path + "' has no function in it");
  Shares.add(*Counts, encodingOf(Decode.Profile).MD5Names);
  HasProbeProfile |= Counts->isProbeBased();
  HasUniqueNames |= StringRef(Decoded.Output).contains(".__uniq.");
  return &(Profiles[Path] = std::move(Decode.Profile));
}

/// The name of the LLVM that \p Frontend belongs to, unless the user names one.
static std::string llvmOf(const FrontendJob &Frontend, const Options &O) {
  if (!O.LLVMs.empty())
    return O.llvm();
  std::string Folder = Frontend.toolFolder();
  return fs::equivalent(Folder, makeIsolatedHarness()->ToolFolder) ? ""
                                                                   : Folder;
}

/// What a build that is not yet set up for the profile of --profile lacks.
Expected<std::vector<std::string>>
BuildPlan::flagsForProfile(const CompileCommand &First) {
  // A command that fails gets its error later.
  std::vector<FrontendJob> Jobs =
      llvm::expectedToOptional(frontendJobsOf(First))
          .value_or(std::vector<FrontendJob>());
  Expected<const Compiler *> On =
      compilerNamed(Jobs.empty() ? O.llvm() : llvmOf(Jobs[0], O));
  if (!On)
    return On.takeError();
  std::string Path = absolutePath(O.Profile);
  if (Error Problem = profileAt(Path, *(*On)->LLVM).takeError())
    return Problem;
  if (isInstrumentedProfile(Profiles[Path]))
    return std::vector{"-fprofile-use=" + Path};
  std::vector<std::string> Flags = {"-fprofile-sample-use=" + Path};
  if (HasProbeProfile)
    Flags.insert(Flags.end(), {"-fpseudo-probe-for-profiling",
                               "-fno-debug-info-for-profiling"});
  else
    Flags.emplace_back("-fdebug-info-for-profiling");
  if (HasUniqueNames)
    Flags.emplace_back("-funique-internal-linkage-names");
  return Flags;
}

namespace {

struct DriverAnswer {
  std::vector<FrontendJob> Jobs;
  std::string Problem;

  template <typename Archive> void fields(Archive &A) { A(Jobs, Problem); }
};

} // namespace

Error BuildPlan::addCommands(std::vector<CompileCommand> Commands) {
  // Clang takes a second for some fifty commands.
  constexpr size_t CommandsForProgress = 50;
  if (Commands.size() > CommandsForProgress)
    llvm::errs() << "miscount: asking clang about " << Commands.size()
                 << " commands\n";
  if (!O.Profile.empty())
    if (Error Problem = flagsForProfile(Commands[0]).moveInto(Added))
      return Problem;
  if (!O.Remapping.empty())
    Added.push_back("-fprofile-remapping-file=" + absolutePath(O.Remapping));
  if (!O.BuildFolder.empty())
    llvm::append_range(Added, O.CompileFlags);

  std::vector<DriverAnswer> Answers(Commands.size(),
                                    {{}, "asking clang failed"});
  size_t Answered = 0;
  inParallel(
      Commands.size(), O.Cores,
      [&](size_t Number) {
        std::vector<std::string> &Words = Commands[Number].Words;
        Words.insert(llvm::find(Words, "--"), Added.begin(), Added.end());
        DriverAnswer Answer;
        Answer.Problem =
            toString(frontendJobsOf(Commands[Number]).moveInto(Answer.Jobs));
        return pack(Answer);
      },
      [&](size_t Number, const std::optional<std::string> &Answer) {
        if (Answer)
          Answers[Number] = unpack<DriverAnswer>(*Answer);
        if (++Answered % (llvm::errs().is_displayed()
                              ? CommandsForProgress
                              : 10 * CommandsForProgress) ==
            0)
          llvm::errs() << "  " << Answered << " of " << Commands.size()
                       << (llvm::errs().is_displayed() ? "\r" : "\n");
      });
  // Bazel's extractor repeats a source's command for each header that it uses.
  std::set<std::string> Met;
  for (auto [Command, Answer] : llvm::zip(Commands, Answers)) {
    if (!Answer.Problem.empty())
      Units.push_back({Command.File, std::nullopt, "", Answer.Problem});
    if (!FirstOfLink &&
        llvm::any_of(Answer.Jobs, std::mem_fn(&FrontendJob::isPreLink)))
      FirstOfLink = Command;
    for (const FrontendJob &Frontend : Answer.Jobs)
      if (Met.insert(Frontend.identity()).second)
        Units.push_back({Frontend.source(), Frontend,
                         Frontend.isForAMDGPU() ? "" : Frontend.profile()});
  }
  return Error::success();
}

Expected<std::vector<CompileCommand>>
BuildPlan::commandsOf(ArrayRef<std::string> Sources) {
  if (!O.BuildFolder.empty())
    return readCompileCommands(O.BuildFolder, Sources);
  for (StringRef Source : Sources)
    if (!fs::is_regular_file(Source))
      return failure("there is no file '" + Source + "'");
  if (!O.HasCompileFlags) {
    std::string Place = findCompileCommands(Sources[0]);
    if (Place.empty())
      return failure("'" + Sources[0] +
                     "' is source code; give its flags after '--', or name its "
                     "build with -p");
    return readCompileCommands(Place, Sources);
  }
  Expected<const Compiler *> On = compilerNamed(O.llvm());
  if (!On)
    return On.takeError();
  std::vector<CompileCommand> Commands;
  for (StringRef Source : Sources)
    Commands.push_back(
        commandFor(Source, O.CompileFlags, (*On)->LLVM->ToolFolder + "/clang"));
  return Commands;
}

Error BuildPlan::addOperands() {
  std::vector<std::string> Sources;
  for (const std::string &Operand : O.Operands) {
    if (!O.BuildFolder.empty() || isSourceFile(Operand)) {
      Sources.push_back(Operand);
      continue;
    }
    std::vector<std::string> Modules = {Operand};
    if (isModuleFolder(Operand))
      if (Error Problem = modulesIn(Operand).moveInto(Modules))
        return Problem;
    for (const std::string &Module : Modules)
      Units.push_back({Module, std::nullopt,
                       O.Profile.empty() ? profileBeside(Module) : O.Profile});
  }
  if (O.BuildFolder.empty() && Sources.empty())
    return Error::success();
  Expected<std::vector<CompileCommand>> Commands = commandsOf(Sources);
  return Commands ? addCommands(std::move(*Commands)) : Commands.takeError();
}

Error BuildPlan::prepare(Unit &Work) {
  if (Error Problem =
          compilerNamed(Work.Frontend ? llvmOf(*Work.Frontend, O) : O.llvm())
              .moveInto(Work.On))
    return Problem;
  if (Work.Profile.empty())
    return Error::success();
  Harness &LLVM = *Work.On->LLVM;
  if (Error Problem = profileAt(Work.Profile, LLVM).moveInto(Work.ProfileBytes))
    return Problem;
  if (!Work.Frontend || isInstrumentedProfile(*Work.ProfileBytes))
    return Error::success();
  std::string Key = cat(LLVM.ToolFolder, " ", Work.Frontend->pipeline(LLVM),
                        " ", int(Work.Frontend->insertsProbes()));
  if (!EarlyPasses.count(Key))
    EarlyPasses[Key] = passesBeforeLoader(*Work.Frontend, LLVM);
  Work.EarlyPasses = EarlyPasses[Key];
  return Error::success();
}

Error BuildPlan::addLink(ArrayRef<Unit *> Inputs) {
  if (O.BuildFolder.empty() || !O.Operands.empty())
    return failure("that takes all files of a build");
  if (!O.Passes.empty())
    return failure("--passes takes the place of the pipelines");
  llvm::errs() << "miscount: compiling " << Inputs.size()
               << " files for their link\n";
  std::vector<std::string> Bitcode;
  LinkFolder.emplace();
  for (size_t Number = 0; Number < Inputs.size(); ++Number)
    Bitcode.push_back(absolutePath(*LinkFolder / cat(Number, ".o")));
  std::string Failure;
  inParallel(
      Inputs.size(), O.Cores,
      [&](size_t Number) {
        return toString(Inputs[Number]->Frontend->emitBitcode(Bitcode[Number]));
      },
      [&](size_t, const std::optional<std::string> &Answer) {
        if (Failure.empty())
          Failure = Answer.value_or("a compiler died");
      });
  if (!Failure.empty())
    return failure(Failure);

  const FrontendJob &First = *Inputs[0]->Frontend;
  if (Error Problem =
          LinkStep::of(*FirstOfLink, First, O.BuildFolder, Added, Bitcode[0])
              .moveInto(Link))
    return Problem;
  if (!Link.Profile.empty())
    if (Error Problem = profileAt(Link.Profile, *Inputs[0]->On->LLVM)
                            .moveInto(Link.ProfileBytes))
      return Problem;
  Expected<std::vector<std::string>> Modules =
      modulesAfterLink(Bitcode, First.toolFolder());
  if (!Modules)
    return Modules.takeError();
  for (auto [Work, Module] : llvm::zip(Inputs, *Modules))
    std::tie(Work->Linked, Work->Link) = std::pair(Module, &Link);
  return Error::success();
}

void BuildPlan::addLink() {
  std::vector<Unit *> Inputs;
  for (Unit &Work : Units)
    if (Work.Problem.empty() && Work.Frontend && Work.Frontend->isPreLink() &&
        !Work.Frontend->isForAMDGPU())
      Inputs.push_back(&Work);
  if (llvm::all_of(Inputs, [](Unit *Work) { return Work->Profile.empty(); }))
    return;
  if (Error Problem = addLink(Inputs))
    Notes.push_back("The step after the link was not checked: " +
                    toString(std::move(Problem)));
  else
    Notes.push_back(
        cat("The step after the link was checked as ", Link.Pipeline,
            Link.Profile.empty() ? ", which gets no profile" : "",
            Link.IsGuessed ? ", with the options of a compile command, as no "
                             "link command was found"
                           : ""));
}

Expected<std::unique_ptr<BuildPlan>> BuildPlan::plan(const Options &O) {
  std::unique_ptr<BuildPlan> Self(new BuildPlan(O));
  // A mistake in the options is told once, and not for each file.
  if (Error Problem = O.LLVMs.empty()
                          ? allKnownBugs(O.KnownFolders).takeError()
                          : Self->compilerNamed(O.llvm()).takeError())
    return Problem;
  if (Error Problem = Self->addOperands())
    return Problem;
  bool HasPlugin = false;
  for (Unit &Work : Self->Units) {
    HasPlugin |= Work.Frontend && !Work.Frontend->pluginFlags().empty();
    if (Work.Problem.empty())
      Work.Problem = toString(Self->prepare(Work));
  }
  for (Compiler &Each : llvm::make_second_range(Self->Compilers))
    if (Error Problem =
            usersFlags(O, *Each.LLVM, HasPlugin).moveInto(Each.UsersFlags))
      return Problem;
  Self->addLink();
  return Self;
}

} // namespace miscount
