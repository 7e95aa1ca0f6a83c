#include "tests/cli/Mishaps.h"
#include "BuildConfig.h"
#include "harness/tools/Script.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

namespace fs = llvm::sys::fs;

namespace miscount::test {

WrappedLLVM::WrappedLLVM(StringRef Tool, StringRef Script) {
  for (StringRef Other :
       {"opt", "llc", "llvm-profdata", "llvm-lto2", "llvm-dis"})
    if (Other != Tool)
      fs::create_link(cat(MISCOUNT_LLVM_TOOLS "/", Other), Folder / Other);
  must(writeFile(
      Folder / Tool,
      cat("#!/bin/bash\ncase $1 in --version | --help-hidden) ;; *)\n", Script,
          "\nesac\nexec " MISCOUNT_LLVM_TOOLS "/", Tool, " \"$@\"\n")));
  fs::setPermissions(Folder / Tool, fs::owner_all);
}

Answer shellSays(StringRef Command) {
  ScratchFolder Folder;
  std::string Out = Folder / "out", Errors = Folder / "errors";
  std::string Line =
      cat("miscount=", shellQuote(besideProgram("miscount")), "; ", Command);
  int Status = llvm::sys::ExecuteAndWait("/bin/bash", {"bash", "-c", Line},
                                         std::nullopt, {{""}, {Out}, {Errors}});
  return {Status, must(readFile(Out)), must(readFile(Errors))};
}

void expectEnding(const Answer &Reply, int Status, StringRef Cause) {
  EXPECT_EQ(Reply.Status, Status) << Reply.Out << Reply.Errors;
  EXPECT_TRUE(StringRef(Reply.Out + Reply.Errors).contains(Cause))
      << "no '" << Cause.str() << "' in:\n"
      << Reply.Out << Reply.Errors;
}

std::string saveRealFinding(const std::string &Folder) {
  ScratchFolder Out;
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  EXPECT_EQ(miscountSays({"check", Stem + ".ll", "--profile", Stem + ".prof",
                          "--oracle", "true-counts", "--out", Out.path()})
                .Status,
            1);
  EXPECT_EQ(shellSays(cat("mkdir -p ", shellQuote(Folder), " && cp -r ",
                          shellQuote(listFolder(Out.path()).at(0)), "/. ",
                          shellQuote(Folder)))
                .Status,
            0);
  return Folder;
}

} // namespace miscount::test
