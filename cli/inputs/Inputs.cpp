#include "cli/inputs/Inputs.h"
#include "cases/Harmless.h"
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "cli/FindingFolder.h"
#include "cli/inputs/UserCases.h"
#include "harness/Complete.h"
#include "harness/Death.h"
#include "harness/Pipelines.h"
#include "support/Files.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace miscount {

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

/// Reads a file that is text unless it starts like bitcode or a binary profile.
static Expected<std::string> readInput(StringRef Path) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes;
  if (llvm::hasUTF16ByteOrderMark({Bytes->data(), Bytes->size()}))
    return failure("'" + Path + "' is UTF-16; save it as UTF-8");
  if (!Path.ends_with_insensitive(".bc") && !isBinaryProfile(*Bytes))
    *Bytes = cleanText(*Bytes);
  if (StringRef(*Bytes).trim().empty())
    return failure("'" + Path + "' is empty");
  return Bytes;
}

static Expected<std::string> readModule(StringRef Path, const FlagList &Flags,
                                        Session &S) {
  Expected<std::string> Text = readInput(Path);
  if (!Text || Path.ends_with_insensitive(".mir"))
    return Text;
  Case Alone{DefaultTarget, {std::move(*Text)}};
  Alone.Flags = Flags;
  const Run &Printed = runPreparation(Alone, S);
  if (!Printed.finished()) {
    std::string Message = describeDeath(Printed.Seen).Message;
    if (S.LLVM.IsLinked && StringRef(Message).starts_with("input.ll:"))
      Message += cat(" (for the IR of another release than ", S.LLVM.Major,
                     ", name it with --llvm)");
    return inFile(Path, failure(Message));
  }
  return Path.ends_with_insensitive(".bc") ? Printed.Seen.Output
                                           : Alone.Modules[0];
}

/// The parts of a case that the options give, checked one by one.
static Expected<Case> commonParts(const Options &O, Session &S) {
  Case C;
  C.Passes = O.Passes;
  for (const std::string &Flag : O.LLVMFlags) {
    if (!StringRef(Flag).starts_with("-"))
      return failure("--llvm-flag takes one option with its value, as in "
                     "--llvm-flag=-mcpu=gfx900, and not '" +
                     Flag + "'");
    StringRef Name = FlagList::nameOf(Flag);
    if (!S.LLVM.knowsOption(Name) && !(Name.size() == 2 && Name[0] == 'O'))
      return failure(S.LLVM.description() + " has no option '" + Flag + "'");
    C.Flags.push_back(Flag);
  }
  if (!O.Remapping.empty())
    if (Error Problem = readInput(O.Remapping).moveInto(C.Remapping))
      return Problem;
  if (O.Profile.empty())
    return C;
  if (Error Problem = readInput(O.Profile).moveInto(C.Profile))
    return Problem;
  if (Error Problem = inFile(O.Profile, validate(C, S)))
    return Problem;
  return C;
}

static bool isModulePath(StringRef Path) {
  return Path.ends_with_insensitive(".ll") ||
         Path.ends_with_insensitive(".bc") ||
         Path.ends_with_insensitive(".mir");
}

/// Loads a finding, a case's folder or a fuzzer's input.
static Expected<Input> loadStored(StringRef Path, bool IsTrusted,
                                  std::optional<Target> Wanted,
                                  const Case &Common, Session &S) {
  if (llvm::is_contained({"finding.json", "case.json"},
                         llvm::sys::path::filename(Path)))
    Path = llvm::sys::path::has_parent_path(Path)
               ? llvm::sys::path::parent_path(Path)
               : ".";
  Input Loaded{Path.str(), {Case()}};
  Case &C = Loaded.Cases[0];
  bool IsFolder = llvm::sys::fs::is_directory(Path);
  if (IsFolder) {
    if (Error Problem =
            (IsTrusted ? loadTrustedCase : loadCase)(Path).moveInto(C))
      return Problem;
    if (!IsTrusted && leadsOutside(Path, "model"))
      return needsTrust(Path, "a link to a model outside its folder");
    if (Error Problem = savedSignature(Path).moveInto(Loaded.Signature))
      return Problem;
  }

  std::string ModelPath = cat(Path, IsFolder ? "/model" : "");
  if (!IsFolder || llvm::sys::fs::exists(ModelPath)) {
    Expected<std::string> Bytes = readFile(ModelPath);
    if (!Bytes)
      return Bytes.takeError();
    if (Error Problem = inFile(ModelPath, checkModelVersion(*Bytes)))
      return Problem;
    if (!hasModelHeader(*Bytes) && !Wanted)
      return failure("'" + Path +
                     "' is not a .ll, .bc or .mir file or a finding; if it is "
                     "a fuzzer's input, name its --target");
    Loaded.Source = decode(*Bytes, Wanted.value_or(DefaultTarget));
  }
  // A release that cannot read the saved IR gets the model in its own dialect.
  Error Unreadable = IsFolder ? validate(C, S) : Error::success();
  if (Unreadable && !Loaded.Source)
    return inFile(Path, std::move(Unreadable));
  if (Unreadable || !IsFolder)
    C = complete(lower(*Loaded.Source, S.LLVM.dialect()), S);
  llvm::consumeError(std::move(Unreadable));

  if (Wanted && *Wanted != C.Kind)
    return failure("'" + Path + "' is a case of " + nameOf(C.Kind));
  if (!Common.Profile.empty() || !Common.Passes.empty())
    return failure("'" + Path + "' brings its own profile and passes");
  for (const std::string &Flag : Common.Flags)
    C.Flags.set(Flag);
  return Loaded;
}

Expected<std::vector<Input>> loadInputs(ArrayRef<std::string> Paths,
                                        const Options &O, Harness &LLVM) {
  std::optional<Target> Wanted;
  if (!O.TargetName.empty())
    if (Error Problem = parseTarget(O.TargetName).moveInto(Wanted))
      return Problem;
  Session ProfileRuns(LLVM);
  Expected<Case> Common = commonParts(O, ProfileRuns);
  if (!Common)
    return Common.takeError();

  std::vector<Input> Inputs;
  for (const std::string &Path : Paths) {
    Session S(LLVM);
    if (!isModulePath(Path)) {
      if (Error Problem = loadStored(Path, O.Trust, Wanted, *Common, S)
                              .moveInto(Inputs.emplace_back()))
        return Problem;
      continue;
    }
    Expected<std::string> Module = readModule(Path, Common->Flags, S);
    if (!Module)
      return Module.takeError();
    // The modules of a thin link make one case.
    if (Wanted && definitionOf(*Wanted).linksModules() && !Inputs.empty() &&
        isModulePath(Inputs[0].Path)) {
      Inputs[0].Cases[0].Modules.push_back(std::move(*Module));
      continue;
    }
    Case Given = *Common;
    Given.Modules = {std::move(*Module)};
    Given.IsMIR = StringRef(Path).ends_with_insensitive(".mir");
    Expected<std::vector<Case>> Cases = casesForUserFile(Given, Wanted, S);
    if (!Cases)
      return inFile(Path, Cases.takeError());
    Inputs.push_back({Path, std::move(*Cases)});
  }
  return Inputs;
}

} // namespace miscount
