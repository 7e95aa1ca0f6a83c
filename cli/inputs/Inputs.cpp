#include "cli/inputs/Inputs.h"
#include "cases/Harmless.h"
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "cli/FindingFolder.h"
#include "cli/bugs/BugDescription.h"
#include "cli/inputs/ProfileCut.h"
#include "cli/inputs/UserCases.h"
#include "cli/inputs/UserFile.h"
#include "formats/profile/InstrumentedProfile.h"
#include "fuzzers/seeds/SeedRecipe.h"
#include "harness/Complete.h"
#include "harness/Death.h"
#include "harness/Pipelines.h"
#include "harness/tools/External.h"
#include "harness/tools/Nesting.h"
#include "harness/tools/Plugins.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

namespace {

class InputLoader {
public:
  InputLoader(const Options &O, Harness &LLVM) : O(O), LLVM(LLVM) {}

  /// Reads and checks the parts of a case that the options give.
  Error readOptions();
  Error add(StringRef Path);

  std::vector<Input> Inputs;

private:
  Error validateProfile();
  Error addModule(StringRef Path, Operand File);
  Error addStoredCase(StringRef Folder);
  Error addBug(const KnownBug &Bug);
  Error addModel(StringRef Path, const Operand &File);
  Error addCompleteCase(Input Loaded);

  const Options &O;
  Harness &LLVM;
  std::optional<Target> Wanted;
  /// The profile stands apart, as it may be too large to copy.
  Case Common;
  std::string WholeProfile;
  bool IsProfileValid = false;
  /// The input that takes all modules, for a target that links them.
  std::optional<size_t> Link;
};

} // namespace

static Error inFile(StringRef Path, Error Problem) {
  if (!Problem)
    return Error::success();
  // LLVM's messages call every file by the name that the harness gave it.
  std::string Message = toString(std::move(Problem));
  for (StringRef Name : {"input.ll:", "input.mir:", "input.prof:"})
    if (size_t At = Message.find(Name); At != std::string::npos)
      return failure(Path + ":" +
                     StringRef(Message).substr(At + Name.size()).ltrim(' '));
  return failure(Path + ": " + Message);
}

static Expected<std::string> readModule(StringRef Path, Operand File,
                                        const FlagList &Flags, Session &S) {
  if (File.Kind == Operand::MIR)
    return std::move(File.Bytes);
  Case Alone{DefaultTarget, {std::move(File.Bytes)}};
  Alone.Flags = Flags;
  const Run &Printed = runPreparation(Alone, S);
  if (Printed.finished())
    return File.Kind == Operand::Bitcode ? Printed.Seen.Output
                                         : Alone.Modules[0];
  if (!S.Trouble.empty())
    return failure(S.Trouble);
  if (unsigned Producer = producerOf(Alone.Modules[0]); Producer > S.LLVM.Major)
    return failure(cat("'", Path, "' is bitcode of LLVM ", Producer,
                       ", which is too new for ", S.LLVM.description(),
                       "; name that release with --llvm"));
  std::string Message = describeDeath(Printed.Seen).Message;
  if (S.LLVM.IsLinked && StringRef(Message).starts_with("input.ll:"))
    Message += cat(" (for the IR of another release than ", S.LLVM.Major,
                   ", name it with --llvm)");
  return inFile(Path, failure(Message));
}

Expected<FlagList> usersFlags(const Options &O, Harness &LLVM, bool HasPlugin) {
  FlagList Flags;
  for (const std::string &Flag : O.LLVMFlags) {
    if (!StringRef(Flag).starts_with("-"))
      return failure("--llvm-flag takes one option with its value, as in "
                     "--llvm-flag=-mcpu=gfx900, and not '" +
                     Flag + "'");
    StringRef Name = FlagList::nameOf(Flag);
    if (loadsPlugin(Flag)) {
      // The tools run in another folder.
      llvm::SmallString<128> Path;
      if (StringRef Given = StringRef(Flag).split('=').second;
          llvm::sys::fs::real_path(Given, Path))
        return failure("there is no plugin '" + Given + "'");
      Flags.push_back(cat("-", Name, "=", Path));
      continue;
    }
    // A plugin brings options of its own.
    if (!HasPlugin && llvm::none_of(O.LLVMFlags, loadsPlugin) &&
        !acceptsOption(LLVM, Name) && !(Name.size() == 2 && Name[0] == 'O'))
      return failure(LLVM.description() + " has no option '" + Flag + "'");
    Flags.push_back(Flag);
  }
  return Flags;
}

Error InputLoader::readOptions() {
  if (!O.TargetName.empty())
    if (Error Problem = parseTarget(O.TargetName).moveInto(Wanted))
      return Problem;
  if (Error Problem = usersFlags(O, LLVM).moveInto(Common.Flags))
    return Problem;
  Common.Passes = asModulePasses(O.Passes, Common.Flags, LLVM);
  if (!O.Remapping.empty())
    if (Error Problem = readRemapping(O.Remapping).moveInto(Common.Remapping))
      return Problem;
  if (!O.Profile.empty())
    if (Error Problem = readProfile(O.Profile).moveInto(WholeProfile))
      return Problem;
  if (isInstrumentedProfile(WholeProfile))
    Common.Counters = std::exchange(WholeProfile, {});
  return Error::success();
}

Error InputLoader::validateProfile() {
  if (std::exchange(IsProfileValid, true))
    return Error::success();
  Case OnlyProfile;
  OnlyProfile.Profile = WholeProfile;
  Session S(LLVM);
  return inFile(O.Profile, validate(OnlyProfile, S));
}

Error InputLoader::addModule(StringRef Path, Operand File) {
  Session S(LLVM);
  Case Given = Common;
  Given.IsMIR = File.Kind == Operand::MIR;
  if (Error Problem = readModule(Path, std::move(File), Common.Flags, S)
                          .moveInto(Given.Modules.emplace_back()))
    return Problem;
  if (Link) {
    Inputs[*Link].Cases[0].Modules.push_back(std::move(Given.Modules[0]));
    return Error::success();
  }
  bool Links = Wanted && definitionOf(*Wanted).linksModules();
  if (Links)
    Link = Inputs.size();

  // These targets are about the profile as a whole.
  bool NeedsWhole = O.WholeProfile || Links ||
                    (Wanted && definitionOf(*Wanted).takesOnlyProfile());
  Input &Loaded = Inputs.emplace_back(Input{Path.str()});
  if (WholeProfile.size() > LargeProfileBytes && !NeedsWhole)
    if (auto Cut = cutProfile(Given, WholeProfile, Wanted, S)) {
      Loaded.Cases = std::move(Cut->Cases);
      Loaded.HasCutProfile = true;
      Loaded.ChangedByCut = std::move(Cut->Differing);
      return Error::success();
    }
  if (Error Problem = validateProfile())
    return Problem;
  Given.Profile = WholeProfile;
  return inFile(Path,
                casesForUserFile(Given, Wanted, S).moveInto(Loaded.Cases));
}

Error InputLoader::addCompleteCase(Input Loaded) {
  Case &C = Loaded.Cases[0];
  if (Wanted && *Wanted != C.Kind)
    return failure("'" + Loaded.Path + "' is a case of " + nameOf(C.Kind));
  if (!O.Profile.empty() || !Common.Passes.empty())
    return failure("'" + Loaded.Path + "' brings its own profile and passes");
  for (const std::string &Flag : Common.Flags)
    C.Flags.set(Flag);
  Inputs.push_back(std::move(Loaded));
  return Error::success();
}

Error InputLoader::addModel(StringRef Path, const Operand &File) {
  if (Error Problem = inFile(Path, checkModelVersion(File.Bytes)))
    return Problem;
  if (File.Kind == Operand::ModelWithoutHeader && !Wanted)
    return failure("'" + Path +
                   "' is not a .ll, .bc or .mir file or a finding; if it is "
                   "a fuzzer's input, name its --target");
  Model Source = decode(File.Bytes, Wanted.value_or(DefaultTarget));
  if (File.Kind == Operand::Model && SeedRecipe::in(Source))
    return failure(
        "'" + Path +
        "' holds only the changes to a seed; 'fuzz --seeds' resumes it");
  Session S(LLVM);
  return addCompleteCase(
      {Path.str(), {complete(lower(Source, LLVM.capabilities()), S)}, Source});
}

Error InputLoader::addStoredCase(StringRef Folder) {
  Input Loaded{Folder.str(), {Case()}};
  Case &C = Loaded.Cases[0];
  if (Error Problem =
          (O.Trust ? loadTrustedCase : loadCase)(Folder).moveInto(C))
    return Problem;
  if (!O.Trust && leadsOutside(Folder, "model"))
    return needsTrust(Folder, "a link to a model outside its folder");
  if (Error Problem = savedSignature(Folder).moveInto(Loaded.Signature))
    return Problem;

  if (std::string Path = cat(Folder, "/model"); llvm::sys::fs::exists(Path)) {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    if (Error Problem = inFile(Path, checkModelVersion(*Bytes)))
      return Problem;
    Loaded.Source = decode(*Bytes, C.Kind);
  }
  Session S(LLVM);
  if (Error Unreadable = validate(C, S)) {
    if (!Loaded.Source || !S.Trouble.empty())
      return inFile(Folder, std::move(Unreadable));
    // A release that cannot read the saved IR gets the model in its syntax.
    llvm::consumeError(std::move(Unreadable));
    C = complete(lower(*Loaded.Source, LLVM.capabilities()), S);
  }
  return addCompleteCase(std::move(Loaded));
}

std::optional<KnownBug> bugNamedBy(StringRef Operand, const Options &O) {
  if (Operand.contains('/') || llvm::sys::fs::exists(Operand))
    return std::nullopt;
  // Any other name is then reported as a missing file.
  return llvm::expectedToOptional(findKnownBug(Operand, O.KnownFolders));
}

Error InputLoader::addBug(const KnownBug &Bug) {
  if (!O.Signature.empty() || !O.Oracles.empty())
    return failure("the name " + Bug.Name +
                   " says which failure is meant, so it takes neither "
                   "--signature nor --oracle");
  if (Error Problem = addStoredCase(Bug.Folder))
    return Problem;
  Inputs.back().Bug = Bug;
  return Error::success();
}

Error InputLoader::add(StringRef Path) {
  namespace path = llvm::sys::path;
  if (std::optional<KnownBug> Bug = bugNamedBy(Path, O))
    return addBug(*Bug);
  if (llvm::is_contained({"finding.json", "case.json"}, path::filename(Path)))
    return addStoredCase(path::has_parent_path(Path) ? path::parent_path(Path)
                                                     : ".");
  if (llvm::sys::fs::is_directory(Path))
    return addStoredCase(Path);
  Expected<Operand> File = readOperand(Path);
  if (!File)
    return File.takeError();
  return File->Kind == Operand::Model ||
                 File->Kind == Operand::ModelWithoutHeader
             ? addModel(Path, *File)
             : addModule(Path, std::move(*File));
}

Expected<std::vector<Input>> loadInputs(ArrayRef<std::string> Paths,
                                        const Options &O, Harness &LLVM) {
  InputLoader Loader(O, LLVM);
  if (Error Problem = Loader.readOptions())
    return Problem;
  for (const std::string &Path : Paths)
    if (Error Problem = Loader.add(Path))
      return Problem;
  return std::move(Loader.Inputs);
}

} // namespace miscount
