#include "reducers/lit/LitTest.h"
#include "BuildConfig.h"
#include "harness/Death.h"
#include "oracles/CheckValues.h"
#include "reducers/IRChange.h"
#include "reducers/lit/LitFeatures.h"
#include "support/Files.h"
#include "support/Process.h"

namespace miscount {

constexpr unsigned HangSeconds = 10;
/// Two things in random order come out alike this often once in 32,768 tries.
constexpr unsigned RepeatsOfRandomRun = 15;

/// \p J without what LLVM adds to a module whenever it reads or prints one.
static Job withoutClutter(Job J) {
  Case C{DefaultTarget, J.Modules, J.IsMIR};
  ir::changeModules(C, [&](ir::Change &Edits) {
    // The edit that tidies a module with nothing else to change.
    Edits.insertAfter(Edits.M.Text, "\n");
    for (StringRef Line : llvm::split(Edits.M.Text, '\n'))
      if (J.Tool != Job::ThinLink && Line == "source_filename = \"input.ll\"")
        Edits.replace(Line, "");
    for (const ir::Function &F : Edits.M.Functions)
      if (StringRef(F.Name).starts_with("llvm.") && !F.Group.empty())
        Edits.replace(F.Group, "");
  });
  J.Modules = std::move(C.Modules);
  return J;
}

Size sizeInTest(const Finding &Found) {
  Job J = withoutClutter(Found.Evidence.Run);
  return {J.Modules, J.Profile};
}

/// Whether split-file gives back \p Contents byte for byte.
static bool isPlainText(StringRef Contents) {
  return (Contents.empty() || Contents.ends_with("\n")) &&
         llvm::none_of(llvm::split(Contents, '\n'),
                       [](StringRef Line) {
                         return Line.substr(1).starts_with("--- ") ||
                                Line.starts_with("//--- ") ||
                                llvm::any_of(Line, [](unsigned char C) {
                                  return C < ' ' && C != '\t';
                                });
                       }) &&
         !isBinaryProfile(Contents);
}

void LitTest::addFile(const Script::File &File) {
  if (isPlainText(File.Contents))
    return Files.push_back(File);
  Files.push_back(
      {File.Name + ".yaml",
       cat("--- !ELF\nFileHeader: {Class: ELFCLASS64, Data: ELFDATA2LSB, "
           "Type: ET_REL, Machine: EM_X86_64}\nSections:\n  - {Name: .data, "
           "Type: SHT_PROGBITS, Content: '",
           llvm::toHex(File.Contents), "'}\n")});
  Steps.push_back({cat("yaml2obj ", File.Name, ".yaml -o bytes.o")});
  Steps.push_back(
      {cat("llvm-objcopy --dump-section=.data=", File.Name, " bytes.o")});
}

/// Returns the name of the file that the checks are for.
std::string LitTest::addRun(const Job &J, StringRef Prefix) {
  const Witness &Evidence = Found.Evidence;
  Script Run = scriptFor(withoutClutter(J), Major, Prefix);
  for (Script::File &Input : Run.Inputs) {
    std::string Own = cat(Prefix, Input.Name);
    if (llvm::none_of(Files, [&](const Script::File &Earlier) {
          return Earlier.Name == Input.Name &&
                 Earlier.Contents == Input.Contents;
        })) {
      addFile({Own, Input.Contents});
      continue;
    }
    for (Command &Step : Run.Commands)
      for (std::string &Word : Step.Arguments)
        Word = llvm::join(llvm::split(Word, Own), Input.Name);
  }

  bool OnlyHasToEnd = Evidence.Checks.empty() && !Evidence.Twin;
  for (const Command &Tool : Run.Commands) {
    std::string Line = Tool.text();
    if (Found.Oracle == "hang")
      Line = cat("timeout ", HangSeconds, " ", Line);
    // A reader may well refuse a damaged profile, so long as it does not crash.
    // lit's own "not" would accept a crash too.
    else if (Found.Oracle == "crash" && J.Tool == Job::ConvertProfile)
      Line = "sh -c " + shellQuote(Line + "; test $? -le 1");
    Steps.push_back({Line, OnlyHasToEnd});
  }
  if (!Evidence.ChecksLog)
    return cat(Prefix, Run.Output);
  // The log of a reader is checked for the error with which it has to end.
  if (J.Tool == Job::ConvertProfile)
    Steps.back() = {"not " + Steps.back().Command, /*Decides=*/true};
  Steps.back().Command += cat(" 2> ", Prefix, "log.txt");
  return cat(Prefix, "log.txt");
}

void LitTest::addChecks(StringRef Output) {
  if (checksForDoubledOutput(Found.Evidence.Checks))
    Steps.push_back(
        {cat("cat ", Output, " ", Output, " | FileCheck checks.txt"), true});
  else if (!Found.Evidence.Checks.empty())
    Steps.push_back({cat("FileCheck checks.txt --input-file=", Output), true});
}

LitTest::LitTest(const Finding &Found, unsigned Major)
    : Features(litFeaturesFor(Found)),
      NeedsAssertions(llvm::is_contained(Features, "asserts")), Found(Found),
      Major(Major) {
  const Witness &Evidence = Found.Evidence;
  std::vector<std::string> Checks =
      checksForDoubledOutput(Evidence.Checks).value_or(Evidence.Checks);
  if (!Checks.empty())
    Files.push_back({"checks.txt", llvm::join(Checks, "\n") + "\n"});
  std::string Output = addRun(Evidence.Run, "");
  addChecks(Output);
  if (!Evidence.Twin)
    return;
  size_t First = Steps.size();
  std::string TwinOutput = addRun(*Evidence.Twin, "twin.");
  addChecks(TwinOutput);
  if (Evidence.Checks.empty())
    Steps.push_back({cat("diff ", Output, " ", TwinOutput), true});
  std::vector<Step> Repeat(Steps.begin() + First, Steps.end());
  for (unsigned I = 1; Evidence.Twin->Attempt && I < RepeatsOfRandomRun; ++I)
    llvm::append_range(Steps, Repeat);
}

std::string LitTest::fileName() const {
  return Found.Evidence.Run.IsMIR ? "reproducer.mir" : "reproducer.ll";
}

/// Keeps lit from substituting in \p Command, or from seeing a second line.
static std::string escapedForLit(StringRef Command) {
  std::string Text = llvm::join(llvm::split(Command, '%'), "%%");
  // This is replaced even after "%%", and stands only inside quotes.
  Text = llvm::join(llvm::split(Text, "%(line"), "%''(line");
  std::replace_if(
      Text.begin(), Text.end(), [](char C) { return C == '\n' || C == '\r'; },
      ' ');
  return Text;
}

std::string LitTest::text() const {
  StringRef Comment = Found.Evidence.Run.IsMIR ? "#" : ";";
  std::string Text;
  auto Say = [&](StringRef Line) { Text += cat(Comment, " ", Line, "\n"); };
  if (!Features.empty())
    Say("REQUIRES: " + llvm::join(Features, ", "));
  Say(R"(RUN: rm -rf "%t" && split-file "%s" "%t" && cd "%t")");
  for (const Step &Line : Steps)
    Say("RUN: " + escapedForLit(Line.Command));
  // Names and strings below may look like lit's keywords.
  Say("END.\n");
  Say(Found.signature());
  for (StringRef Line : llvm::split(Found.Message, '\n'))
    Say(Line);
  Text += "\n";
  // A blank line at the end of a part would belong to its file.
  for (const Script::File &File : Files)
    Text +=
        cat(Comment, "--- ", File.Name, "\n", File.Contents,
            StringRef(File.Name).ends_with(".ll") || File.Name == "checks.txt"
                ? "\n"
                : "");
  return StringRef(Text).ends_with("\n\n") ? Text.substr(0, Text.size() - 1)
                                           : Text;
}

/// A tool that refuses its input, or is missing, fails the test for no bug.
bool LitTest::showsBug(const ChildResult &Failed) const {
  // FileCheck and diff exit with 2 if they cannot do their job.
  if (!Found.Evidence.Checks.empty() || Found.Evidence.Twin)
    return Failed.Status == 1;
  constexpr int TimeoutStatus = 124, NotFoundStatus = 127;
  if (Found.Oracle == "hang")
    return Failed.TimedOut || Failed.Status == TimeoutStatus;
  // The shell adds 128 to a signal, and a test of the status hides it.
  if (Found.Oracle == "crash")
    return endingOf(Failed) == Observation::Crashed ||
           Failed.Status > NotFoundStatus + 1 ||
           StringRef(Failed.Log).contains("Stack dump:");
  if (Found.Oracle == "valid-output" &&
      StringRef(Found.Rule).ends_with("verifier"))
    return endingOf(Failed) == Observation::InvalidOutput ||
           StringRef(Failed.Log).contains("input module is broken");
  return Failed.Status != NotFoundStatus;
}

LitTest::Result LitTest::runWith(StringRef ToolFolder, std::string *Log) const {
  std::string Setup =
      Log ? cat("unset LLVM_DISABLE_SYMBOLIZATION DEBUGINFOD_URLS; export "
                "LLVM_SYMBOLIZER_PATH=",
                shellQuote(MISCOUNT_LLVM_TOOLS "/llvm-symbolizer"), "; ")
          : "";
  ScratchFolder Folder;
  for (const Script::File &File : Files)
    if (errorToBool(writeFile(Folder / File.Name, File.Contents)))
      return CannotRun;
  for (const Step &Line : Steps) {
    // Old releases come without FileCheck.
    ChildResult Child = runProgram(
        "/bin/sh",
        {"-c", cat(Setup, "PATH=", shellQuote(ToolFolder), ":",
                   shellQuote(MISCOUNT_LLVM_TOOLS), ":$PATH; ", Line.Command)},
        Folder.path(), 60);
    if (Child.Status == 0)
      continue;
    if (Log)
      *Log = Child.Log;
    return Line.Decides && showsBug(Child) ? Fails : CannotRun;
  }
  return Passes;
}

} // namespace miscount
