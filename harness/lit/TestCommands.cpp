#include "harness/lit/TestCommands.h"
#include "cases/Harmless.h"
#include "formats/ir/IRSource.h"
#include "formats/lit/RunLines.h"
#include "harness/lit/ToolOptions.h"
#include "harness/tools/Nesting.h"
#include "harness/tools/Plugins.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"
#include <map>

namespace miscount {

namespace {

/// What a file or a pipe holds: a test's own file, after some passes.
struct Product {
  std::string Path, Passes;
  FlagList Flags;
};

class CommandReader {
public:
  CommandReader(StringRef Path, Harness &LLVM, bool Trusts)
      : Path(Path), LLVM(LLVM), Trusts(Trusts) {}

  void add(const ShellCommand &Command);

  std::vector<TestCommand> Commands;

private:
  std::optional<Product> productNamed(StringRef Word) const;
  Expected<std::string> contentsOf(StringRef Word) const;
  Error fillIn(const ToolOptions &Parsed, const Product &Source,
               TestCommand &Into);
  Error checkRunnable(TestCommand &Command);

  StringRef Path;
  Harness &LLVM;
  bool Trusts;
  /// By the word that names it; "-" is the pipe.
  std::map<std::string, Product> Products;
};

} // namespace

std::optional<Product> CommandReader::productNamed(StringRef Word) const {
  if (auto Made = Products.find(Word.str()); Made != Products.end())
    return Made->second;
  if (Word.consume_front("%s"))
    return Product{cat(Path, Word)};
  if (!Word.consume_front("%S") && !Word.consume_front("%p"))
    return std::nullopt;
  StringRef Folder = llvm::sys::path::parent_path(Path);
  return Product{cat(Folder.empty() ? "." : Folder, Word)};
}

static Expected<std::string> readInput(const Product &Source) {
  // Anything but a plain file might never end.
  std::optional<std::string> Bytes;
  if (llvm::sys::fs::is_regular_file(Source.Path))
    Bytes = llvm::expectedToOptional(readFile(Source.Path));
  if (!Bytes)
    return failure("a file that it names cannot be read");
  return StringRef(*Bytes).contains('\0') ? *Bytes : cleanText(*Bytes);
}

Expected<std::string> CommandReader::contentsOf(StringRef Word) const {
  if (Word.empty())
    return "";
  if (std::optional<Product> Source = productNamed(Word))
    return readInput(*Source);
  return failure("its profile is made by a command that is not understood");
}

Error CommandReader::fillIn(const ToolOptions &Parsed, const Product &Source,
                            TestCommand &Into) {
  Case &C = Into.Given;
  C.Flags = Source.Flags;
  for (const std::string &Flag : Parsed.Flags)
    C.Flags.set(Flag);
  C.Passes = cat(Source.Passes,
                 Source.Passes.empty() || Parsed.Passes.empty() ? "" : ",",
                 Parsed.Passes);
  C.IsMIR = Parsed.IsMIR || StringRef(Source.Path).ends_with(".mir");
  if (Error Problem = readInput(Source).moveInto(C.Modules.emplace_back()))
    return Problem;
  std::string &Module = C.Modules[0];
  if (!Parsed.DataLayout.empty() && !Parsed.DataLayout.contains('"')) {
    if (StringRef Own = ir::dataLayoutLine(Module); !Own.empty())
      Module.erase(Own.data() - Module.data(), Own.size());
    Module.insert(0, cat("target datalayout = \"", Parsed.DataLayout, "\"\n"));
  }
  if (Error Problem = contentsOf(Parsed.Profile).moveInto(C.Profile))
    return Problem;
  return contentsOf(Parsed.Remapping).moveInto(C.Remapping);
}

/// Without its back end, the passes would not do what they do in opt.
static bool lacksBackEnd(const Case &C, const Harness &LLVM) {
  llvm::Triple Name(C.Flags.value("mtriple").value_or(
      ir::tripleOf(C.Modules[0]).value_or("")));
  if (std::optional<StringRef> Arch = C.Flags.value("march"))
    Name.setArch(llvm::Triple::getArchTypeForLLVMName(*Arch));
  return LLVM.IsLinked && Name.getArch() != llvm::Triple::UnknownArch &&
         !Name.isX86() && !Name.isAArch64() && !Name.isAMDGPU();
}

Error CommandReader::checkRunnable(TestCommand &Command) {
  Case &C = Command.Given;
  if (lacksBackEnd(C, LLVM))
    return failure(cat("its back end is not linked; try --llvm ", LLVM.Major));
  for (StringRef Flag : C.Flags)
    if (StringRef Name = FlagList::nameOf(Flag);
        !Flag.starts_with("-O") && !LLVM.knowsOption(Name) &&
        !(Trusts && hasPlugin(C.Flags)))
      return failure("the option -" + Name + " is not at hand");
  if (std::string Part = Trusts ? "" : firstUnvettedPart(C); !Part.empty())
    // Reasons are counted, so an option's value is left out.
    return failure(cat(StringRef(Part).split('=').first,
                       StringRef(Part).contains('=') ? "'" : "",
                       " is not known to be harmless; try --trust"));
  if (!Command.IsLlc && C.Passes.empty())
    return failure("it runs no pass");
  if (ir::hasProbeDescriptors(C.Modules[0]) &&
      StringRef(cat(C.Passes, ",")).contains("pseudo-probe,"))
    return failure("it inserts probes into a module that has them");
  if (C.Profile.empty() && StringRef(C.Passes).contains("sample-profile"))
    return failure("it loads no profile that can be read");
  return Error::success();
}

void CommandReader::add(const ShellCommand &Command) {
  ArrayRef<std::string> Words = Command.Words;
  bool MustFail = Words[0] == "not";
  if (MustFail)
    Words = Words.drop_while(
        [](StringRef Word) { return Word == "not" || Word == "--crash"; });
  StringRef Tool = Words.empty() ? StringRef() : Words[0];
  ToolOptions Parsed(Words);
  std::string Input = !Parsed.Inputs.empty() && Parsed.Inputs[0] != "-"
                          ? Parsed.Inputs[0].str()
                      : Command.IsPiped ? "-"
                                        : Command.Input;
  std::optional<Product> Source = productNamed(Input);
  std::string Output = !Parsed.Output.empty() && Parsed.Output != "-"
                           ? Parsed.Output.str()
                       : Command.Output.empty() ? "-"
                                                : Command.Output;
  Products.erase("-");
  Products.erase(Output);
  if (Tool != "opt" && Tool != "llc") {
    // These leave the same module or profile, in another format.
    if (Source && Parsed.Inputs.size() < 2 &&
        llvm::is_contained({"llvm-as", "llvm-dis", "cat", "llvm-profdata"},
                           Tool))
      Products[Output] = *Source;
    return;
  }

  TestCommand &Added =
      Commands.emplace_back(TestCommand{Command.Line, Tool == "llc"});
  auto Read = [&]() -> Error {
    if (MustFail)
      return failure("it is meant to fail");
    if (!Source)
      return failure("its input is made by a command that is not understood");
    if (Added.IsLlc && !Parsed.Passes.empty())
      return failure("llc's -passes is not understood");
    if (Error Problem = fillIn(Parsed, *Source, Added))
      return Problem;
    // An option that opt does not have may be a pass of the old pass manager.
    Case &C = Added.Given;
    llvm::erase_if(C.Flags, [&](StringRef Flag) {
      StringRef Name = FlagList::nameOf(Flag);
      if (Added.IsLlc || !Parsed.Passes.empty() || !isVettedPass(Name))
        return false;
      C.Passes += cat(C.Passes.empty() ? "" : ",", Name);
      return true;
    });
    return checkRunnable(Added);
  };
  Added.Problem = toString(Read());
  if (!Added.Problem.empty() || Added.IsLlc)
    return;
  Case &C = Added.Given;
  StringRef Own = StringRef(C.Passes).drop_front(Source->Passes.size());
  C.Passes = cat(Source->Passes, Own.starts_with(",") ? "," : "",
                 asModulePasses(Own.ltrim(','), C.Flags, LLVM));
  if (!C.Profile.empty())
    return;
  // A real pipeline has the summary at hand, and many passes only look for it.
  if (!StringRef(C.Passes).contains("profile-summary") &&
      !hasWholePipeline(C.Passes))
    C.Passes = "require<profile-summary>," + C.Passes;
  Products[Output] = {Source->Path, C.Passes, C.Flags};
}

Expected<std::vector<TestCommand>>
readTestCommands(StringRef Path, Harness &LLVM, bool Trusts) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  std::string Text = cleanText(*Bytes);
  CommandReader Reader(Path, LLVM, Trusts);
  for (const ShellCommand &Command : readRunLines(Text))
    Reader.add(Command);
  if (isExpectedToFail(Text))
    for (TestCommand &Each : Reader.Commands)
      Each.Problem = "it is meant to fail";
  return std::move(Reader.Commands);
}

} // namespace miscount
