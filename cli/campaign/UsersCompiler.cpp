// Sets a campaign up for the user's own options, passes, plugins and seeds.
#include "cases/TargetDefinition.h"
#include "cases/kernel/Kernel.h"
#include "cli/build/CompileCommands.h"
#include "cli/campaign/Campaign.h"
#include "cli/inputs/Inputs.h"
#include "cli/inputs/ModuleFolder.h"
#include "formats/lit/RunLines.h"
#include "fuzzers/seeds/SeedRecipe.h"
#include "fuzzers/worker/Pending.h"
#include "harness/Death.h"
#include "harness/tools/Nesting.h"
#include "support/Archive.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

/// Whether a user who names no target means \p T with \p Setup.
static bool isMeant(Target T, const UserSetup &Setup) {
  const TargetDefinition &Definition = definitionOf(T);
  std::optional<StringRef> Processor = Setup.Flags.value("mcpu");
  if (Processor.value_or("").starts_with("gfx") ||
      llvm::any_of(Setup.Flags, [](StringRef Flag) {
        return FlagList::nameOf(Flag).starts_with("amdgpu-");
      }))
    return Definition.Judges == Topic::Schedules;
  if (!Setup.Passes.empty())
    return Definition.Judges == Topic::PassWeights;
  return Setup.Flags.empty() ||
         !(Definition.takesOnlyProfile() ||
           // The emulator lacks the instructions of most processors.
           (Processor && (Definition.Judges == Topic::Schedules ||
                          Definition.Judges == Topic::TrainedProfiles)));
}

/// A mistake in the passes would otherwise show only as refused cases.
static Error tryOnEmptyModule(const UserSetup &Setup, Harness &LLVM) {
  Case Empty{DefaultTarget, {"define void @f() {\n  ret void\n}\n"}};
  Empty.Flags = Setup.Flags;
  Empty.Passes = Setup.Passes;
  if (StringRef(Empty.Passes).contains("sample-profile"))
    Empty.Profile = "f:1:1\n 1: 1\n";
  Session S(LLVM);
  const Observation &Tried = runOptimizer(Empty, S).Seen;
  if (Tried.Ending != Observation::Rejected)
    return Error::success();
  return failure(S.Trouble.empty() ? describeDeath(Tried).Message : S.Trouble);
}

Error Campaign::adoptCompiler() {
  if (Error Problem = usersFlags(O, *LLVM).moveInto(Setup.Flags))
    return Problem;
  Setup.Passes = asModulePasses(O.Passes, Setup.Flags, *LLVM);
  // Only whole pipelines run the passes that a plugin adds by itself.
  if (Setup.Passes.empty() && Setup.Flags.value("load-pass-plugin") &&
      (O.Operands.empty() || llvm::all_of(Targets, [](Target T) {
         return definitionOf(T).Judges == Topic::PassWeights;
       })))
    Setup.Passes = "default<O2>";
  if (Setup.empty())
    return Error::success();
  auto IsOther = [&](Target T) { return !isMeant(T, Setup); };
  if (O.Operands.empty() && !llvm::all_of(Targets, IsOther))
    llvm::erase_if(Targets, IsOther);

  StringRef Chip = Setup.Flags.value("mcpu").value_or("");
  std::vector<StringRef> Chips;
  for (const Processor &Each : processors())
    if (Each.Since <= LLVM->Major)
      Chips.push_back(Each.Name);
  if (Chip.starts_with("gfx") && O.SeedFolders.empty() &&
      !llvm::is_contained(Chips, Chip))
    return failure("kernels are generated for " + llvm::join(Chips, ", ") +
                   "; for " + Chip + ", give your own with --seeds");
  return tryOnEmptyModule(Setup, *LLVM);
}

/// \p C in the form that can be edited.
static Case editable(Case C, Harness &LLVM) {
  Session S(LLVM);
  if (isBinaryProfile(C.Profile) && !C.Modules.empty())
    // One that we cannot read stays as it is, and only the module is edited.
    if (auto View = llvm::expectedToOptional(viewProfile(C, S))) {
      C.Profile = View->Counts.text();
      C.Encoding = View->Encoding;
    }
  if (!C.IsMIR && !C.Modules.empty()) {
    Case Alone = C;
    Alone.Passes.clear();
    if (const Run &Printed = runPreparation(Alone, S); Printed.finished())
      C.Modules[0] = Printed.Seen.Output;
  }
  return C;
}

/// The cases of the seed at \p Path, for each of \p Named or else for the
/// targets that it suits.
static Expected<std::vector<Case>> casesOfSeed(const std::string &Path,
                                               ArrayRef<Target> Named,
                                               Options O, Harness &LLVM) {
  O.Profile = profileBeside(Path);
  std::vector<Case> Cases;
  Error Refusal = Error::success();
  for (size_t Index = 0; Index < std::max<size_t>(Named.size(), 1); ++Index) {
    O.TargetName = Named.empty() ? "" : nameOf(Named[Index]);
    if (Expected<std::vector<Input>> Inputs = loadInputs(Path, O, LLVM))
      llvm::append_range(Cases, Inputs->front().Cases);
    else
      Refusal = llvm::joinErrors(std::move(Refusal), Inputs.takeError());
  }
  if (Cases.empty())
    return Refusal;
  llvm::consumeError(std::move(Refusal));
  return Cases;
}

/// Whether \p Path is a lit test of opt, and is not meant as a plain seed.
static bool isTest(StringRef Path) {
  // One that cannot be read gets its error as a plain seed.
  std::string Text = llvm::expectedToOptional(readFile(Path)).value_or("");
  return profileBeside(Path).empty() &&
         llvm::any_of(readRunLines(Text), [](const ShellCommand &Command) {
           return Command.Words[0] == "opt";
         });
}

Error Campaign::adoptTests(ArrayRef<std::string> Paths) {
  Target Kind = targetFor(Topic::PassWeights);
  std::string List;
  for (const std::string &Path : Paths)
    List += absolutePath(Path) + '\0';
  Setup.TestList = Folder + "/seeds/tests";
  if (Error Problem = writeFile(Setup.TestList, List))
    return Problem;
  // Mutation reaches the other tests, and an engine would first run them all.
  constexpr unsigned Wanted = 32, MostTries = 1000;
  TestSeeds Tests(Paths);
  Random Rng(0);
  unsigned Written = 0;
  for (unsigned Tries = 0; Written < Wanted && Tries < MostTries; ++Tries) {
    SeedRecipe Recipe = SeedRecipe::ofAnyTest(Rng);
    if (Session S(*LLVM); !Tests.caseOf(Recipe, S))
      continue;
    std::string Bytes = encode(Recipe.model(Kind));
    if (Error Problem =
            writeFile(cat(corpusFolderOf(Kind), "/", inputName(Bytes)), Bytes))
      return Problem;
    ++Written;
  }
  if (!Written)
    return failure("no test among the seeds has a command and a function to "
                   "fuzz; 'miscount lit' says why");
  return Error::success();
}

Error Campaign::adoptSeeds() {
  if (O.SeedFolders.empty())
    return Error::success();
  if (O.Generator == "csmith")
    return failure("--seeds and --generator csmith exclude each other");
  std::vector<std::string> Paths;
  for (StringRef Seeds : O.SeedFolders) {
    if (!isModuleFolder(Seeds))
      return failure("'" + Seeds + "' is not a folder of seeds");
    Expected<std::vector<std::string>> Found = modulesIn(Seeds);
    if (!Found)
      return Found.takeError();
    llvm::append_range(Paths, *Found);
  }

  Options ForSeeds = O;
  ForSeeds.Passes = Setup.Passes;
  bool AreNamed = !O.Operands.empty() || !Setup.Passes.empty();
  std::set<Target> Seeded;
  if (Target Kind = targetFor(Topic::PassWeights);
      llvm::is_contained(Targets, Kind) && Setup.Passes.empty()) {
    auto Plain = std::stable_partition(Paths.begin(), Paths.end(), isTest);
    if (Plain != Paths.begin()) {
      if (Error Problem = adoptTests(std::vector(Paths.begin(), Plain)))
        return Problem;
      Seeded.insert(Kind);
    }
    Paths.erase(Paths.begin(), Plain);
    // What else lies among tests is their input, or a test of another tool.
    if (!Seeded.empty())
      llvm::erase_if(
          Paths, [](StringRef Path) { return profileBeside(Path).empty(); });
  }
  for (const std::string &Path : Paths) {
    Expected<std::vector<Case>> Cases = casesOfSeed(
        Path, AreNamed ? Targets : std::vector<Target>(), ForSeeds, *LLVM);
    if (!Cases) {
      UnusableSeeds.push_back("a seed cannot be used: " +
                              toString(Cases.takeError()));
      llvm::errs() << "miscount: warning: " << UnusableSeeds.back() << "\n";
      continue;
    }
    for (Case &C : *Cases) {
      if (!llvm::is_contained(Targets, C.Kind))
        continue;
      C = editable(std::move(C), *LLVM);
      SeedRecipe Unchanged{
          llvm::xxh3_64bits(cat(nameOf(C.Kind), pack(C.Modules), C.Profile))};
      std::string Bytes = encode(Unchanged.model(C.Kind));
      Setup.SeedFolders.push_back(cat(Folder, "/seeds/", Unchanged.Seed));
      if (Error Problem = saveCase(C, Setup.SeedFolders.back()))
        return Problem;
      if (Error Problem = writeFile(
              cat(corpusFolderOf(C.Kind), "/", inputName(Bytes)), Bytes))
        return Problem;
      Seeded.insert(C.Kind);
    }
  }
  for (Target T : Targets)
    if (!Seeded.count(T) && (!O.Operands.empty() || Seeded.empty()))
      return failure(
          cat("no seed suits ", Seeded.empty() ? "any target" : nameOf(T)));
  llvm::erase_if(Targets, [&](Target T) { return !Seeded.count(T); });
  return Setup.loadSeeds();
}

} // namespace miscount
