#include "reducers/LLVMReduce.h"
#include "formats/ir/IRSource.h"
#include "reducers/Tidy.h"
#include "support/Process.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

namespace miscount {

/// llvm-reduce's interestingness test, which leaves the verdict to us.
static constexpr StringRef Messenger = "#!/bin/sh\n"
                                       "cp \"$1\" candidate\n"
                                       "printf '?' >questions\n"
                                       "read -r status <answers\n"
                                       "exit \"$status\"\n";

static std::vector<std::string> argumentsFor(const Case &C) {
  if (!C.IsMIR)
    return {"--test=./ask", "input.ll",
            "--delta-passes=aliases,operand-bundles,simplify-instructions,"
            "operands-skip,instructions"};
  StringRef Triple = ir::tripleOf(C.Modules[0]).value_or("");
  std::vector<std::string> Words = {
      "--test=./ask", "input.mir",
      cat("-mtriple=", C.Flags.value("mtriple").value_or(Triple))};
  if (std::optional<StringRef> Processor = C.Flags.value("mcpu"))
    Words.push_back(cat("-mcpu=", *Processor));
  return Words;
}

bool runLLVMReduce(Search &S, const Harness &LLVM) {

  if (!LLVM.capabilities().FullLLVMReduce || S.best().Modules.size() != 1)
    return false;
  Case Next = S.best();
  size_t Lines = Size(Next).IRLines;
  ScratchFolder Folder;
  std::vector<std::string> Arguments = argumentsFor(Next);
  for (auto [Name, Text] : {std::pair<StringRef, StringRef>("ask", Messenger),
                            {Arguments[1], Next.Modules[0]}})
    if (Error Problem = writeFile(Folder / Name, Text))
      llvm::report_fatal_error(std::move(Problem), false);
  llvm::sys::fs::setPermissions(Folder / "ask", llvm::sys::fs::owner_all);
  // Open for both reading and writing, a pipe never waits for its other end.
  auto Pipe = [&](StringRef Name) {
    mkfifo((Folder / Name).c_str(), 0600);
    return open((Folder / Name).c_str(), O_RDWR);
  };
  int Questions = Pipe("questions"), Answers = Pipe("answers");

  Forks Tool(1, [] { return false; });
  Tool.start([&] {
    close(Answers);
    runProgram(cat(LLVM.ToolFolder, "/llvm-reduce"), Arguments, Folder.path(),
               /*Seconds=*/3600);
    llvm::raw_fd_ostream(Questions, false) << '.';
    return "";
  });
  S.Step = "llvm-reduce";
  for (char Asked = 0; Asked != '.' && !S.shouldStop();) {
    pollfd Ready{Questions, POLLIN};
    if (poll(&Ready, 1, 100) <= 0 || read(Questions, &Asked, 1) != 1 ||
        Asked != '?')
      continue;
    // An empty candidate does not fail, and is turned down.
    std::string Text =
        llvm::expectedToOptional(readFile(Folder / "candidate")).value_or("");
    Next.Modules = {Next.IsMIR ? Text : withNamedValues(Text, true)};
    Next.Profile = S.best().Profile;
    llvm::raw_fd_ostream(Answers, false) << (S.offer(Next) ? "0\n" : "1\n");
  }
  Tool.abandon();
  close(Questions);
  close(Answers);
  return Size(S.best()).IRLines < Lines;
}

} // namespace miscount
