// A file is taken for what it holds, or the error says what that is.
#include "BuildConfig.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class UserFile : public ProgramTest {
protected:
  /// Runs \p Command in the folder, which has a.ll and a.prof.
  Answer shell(StringRef Command) const {
    file("a.ll", Module);
    file("a.prof", Counts);
    return ProgramTest::shell(Command);
  }
  static void expectChecked(const Answer &Reply) {
    expectEnding(Reply, 0, "true-counts          holds (5 checked)");
  }
};

TEST_F(UserFile, IRIsKnownByItsContents) {
  for (StringRef Start :
       {"cat a.ll | $miscount check /dev/stdin",
        "llvm-as a.ll -o a.o && $miscount check a.o",
        "llvm-as a.ll -o - | $miscount check /dev/stdin",
        "sed 's/$/\\r/' a.ll > 'an IR.txt' && $miscount check 'an IR.txt'"})
    expectChecked(shell(cat(Start, " --profile a.prof --target ir-loader")));
}

TEST_F(UserFile, OtherFilesAreNoModels) {
  auto Check = [](const std::string &Path) {
    return miscountSays({"check", Path, "--target", "ir-loader"});
  };
  expectEnding(Check(sourcePath("README.md")), 2, "is not a .ll");
  expectEnding(Check(file("empty", "")), 2, "is empty");
  expectEnding(Check("/bin/sh"), 2, "is machine code");
}

TEST_F(UserFile, AFuzzersInputNeedsNoHeader) {
  expectEnding(
      miscountSays({"check", file("crash-" + std::string(40, 'a'), "x"),
                    "--target", "profile-io"}),
      0, "crash                holds");
}

TEST_F(UserFile, AProfileMayHaveTabs) {
  replace(Counts, ": ", ":\t");
  expectChecked(check());
}

TEST_F(UserFile, NewerRecordsAreReadWhereLLVMReadsThem) {
  REQUIRE_RELEASE(19);
  for (StringRef Record : {" 1: vtables _ZTV1A:60 _ZTV1B:40 \n", " !Flat\n"}) {
    std::string Plain = std::exchange(Counts, cat(Counts, Record));
    expectChecked(check());
    expectEnding(check({"--llvm", "19"}), 2, "name a later release");
    Counts = Plain;
  }
}

TEST_F(UserFile, WhatIsNoProfileIsNamed) {
  for (auto [Make, Cause] :
       {std::pair("gzip -c a.prof > p", "compressed with gzip"),
        {"llvm-as a.ll -o p", "are the arguments swapped?"},
        {"ln -s /dev/zero p", "larger than the limit"}})
    expectEnding(
        shell(cat("rm -f p; ", Make, " && $miscount check a.ll --profile p")),
        2, Cause);
}

TEST_F(UserFile, SwappedArgumentsAreNamed) {
  expectEnding(shell("$miscount check a.prof --profile a.ll"), 2, "swapped");
  expectEnding(shell("$miscount check a.prof a.ll"), 2, "goes after --profile");
}

TEST_F(UserFile, ABadRemappingFileIsNamed) {
  expectEnding(check({"--remapping", file("map", "name 1a 1b\nnonsense\n")}), 2,
               "map:2: Expected 'kind mangled_name mangled_name'");
}

TEST_F(UserFile, BitcodeThatIsTooNewIsNamed) {
  REQUIRE_RELEASE(19);
  file("new.ll", "define void @f(ptr captures(none) %p) {\n  ret void\n}\n");
  expectEnding(
      shell("opt new.ll -o new.bc && $miscount check new.bc --llvm 19"), 2,
      cat("bitcode of LLVM ", Stock, ", which is too new"));
}

TEST_F(UserFile, NoProbesGoIntoInlinedCode) {
  file("b.c", "void g(int);\nstatic void inner(int x) { if (x) g(x); }\n"
              "void f(int x) { inner(x); g(0); }\n");
  file("probes.prof", "f:1:1\n 1: 1\n !CFGChecksum: 1\n");
  ASSERT_EQ(shell("c='clang -O2 -g -S -emit-llvm b.c'; $c -o late.ll && "
                  "$c -Xclang -disable-llvm-passes -o early.ll && "
                  "$c -fpseudo-probe-for-profiling -o probed.ll")
                .Status,
            0);
  auto Check = [&](StringRef Words) {
    return shell(cat("$miscount check ", Words));
  };
  for (StringRef Words :
       {"late.ll", "late.ll --target probes", "late.ll --profile probes.prof",
        "late.ll --target passes --passes pseudo-probe,gvn",
        "early.ll --passes inline,pseudo-probe"})
    expectEnding(Check(Words), 2, "has inlined code but no probes");
  file("compile_commands.json",
       prettyJson(json::Array{json::Object{
           {"directory", Folder.path()},
           {"file", "late.ll"},
           {"command", "clang -O2 -c -fpseudo-probe-for-profiling late.ll"}}}));
  expectEnding(Check("-p ."), 2, "has inlined code but no probes");
  for (StringRef Words : {"early.ll", "probed.ll"})
    expectEnding(Check(Words), 0, "probe-identity       holds");
}

TEST_F(UserFile, AKillFromOutsideIsNoBug) {
  WrappedLLVM LLVM("opt", "grep -q trivial input.ll || kill -KILL $$");
  expectEnding(check({"--llvm", LLVM.path()}), 2, "killed from outside");
}

TEST_F(UserFile, InvalidIRFromOptIsNamedByTheVerifier) {
  std::string Input = sourcePath("corpus/bugs/probe-after-musttail/input.ll");
  expectEnding(miscountSays({"check", Input, "--target", "passes", "--passes",
                             "pseudo-probe"},
                            StockTools),
               1, "ir-verifier/musttail-call-must-precede");
}

TEST_F(UserFile, ACrashStaysWithItsTarget) {
  WrappedLLVM LLVM("llc", "grep -q trivial input.ll || kill -SEGV $$");
  Answer Reply = miscountSays(
      {"check", file("a.ll", Module), "--profile", file("a.prof", Counts)},
      LLVM.path());
  expectEnding(Reply, 1, "crash                violated");
  EXPECT_EQ(StringRef(Reply.Out).count("  violated\n"), 1u) << Reply.Out;
}

} // namespace
