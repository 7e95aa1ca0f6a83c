// fuzz with the user's own options, passes, plugins and seeds.

#include "fuzzers/seeds/SeedEdits.h"
#include "harness/Pipelines.h"
#include "harness/tools/Nesting.h"
#include "support/Messages.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

bool has(StringRef Text, StringRef Part) { return Text.contains(Part); }

class OwnCompiler : public ProgramTest {
protected:
  Answer fuzz(std::vector<std::string> More) const {
    More.insert(More.begin(), {"fuzz", "--json", "--seed", "1", "--time", "5m",
                               "--reduce-time", "1s", "--out", Folder / "run"});
    return miscountSays(More);
  }
  std::string seeds() const {
    file("my seeds/a.ll", Module);
    file("my seeds/a.prof", Counts);
    return Folder / "my seeds";
  }

  std::string Plugin = "--llvm-flag=-load-pass-plugin=" MISCOUNT_PLUGIN;
};

TEST_F(OwnCompiler, APluginThatSwapsWeightsIsNamed) {
  Answer Said = fuzz({Plugin, "--passes", "spoil", "--stop-on-bug"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  ASSERT_FALSE(Said.signatures().empty());
  EXPECT_TRUE(has(Said.signatures()[0], "/swap-weights")) << Said.Out;
}

TEST_F(OwnCompiler, APluginsPassFollowsTheLoader) {
  expectEnding(miscountSays({"check", file("a.ll", Module), "--profile",
                             file("a.prof", Counts), "--target", "passes",
                             Plugin, "--passes", "spoil"}),
               1, "/swap-weights");
  expectEnding(miscountSays({"check",
                             file("a.c", "void g(int);\nvoid f(int c) {\n  if "
                                         "(c)\n    g(1);\n  g(2);\n}\n"),
                             "--passes", "spoil", Plugin, "--", "-O2",
                             "-fprofile-sample-use=" +
                                 file("b.prof",
                                      "f:200:99\n 1: 100\n 2: 70\n 3: 100\n")}),
               1, "/swap-weights");
  // Every case of this target has a profile, and many have probes.
  Answer Said = fuzz({"ir-loader", Plugin, "--passes", "spoil", "--oracle",
                      "crash", "--no-corpus", "--cases", "12"});
  EXPECT_TRUE(has(Said.Out, "\"rejected\": {}")) << Said.Out << Said.Errors;
}

TEST_F(OwnCompiler, PassesAreNestedAsOptNestsThem) {
  for (const std::string &Name : {std::string(), StockTools}) {
    std::unique_ptr<Harness> LLVM = must(openHarness(Name));
    for (auto [Given, Nested] :
         {std::pair("gvn,licm", "function(gvn,licm)"),
          {"inline,sroa", "cgscc(inline,sroa)"},
          {"loop-rotate", "function(loop(loop-rotate))"},
          {"loop(indvars),gvn", "function(loop(indvars),gvn)"},
          {"licm,indvars", "function(loop-mssa(licm,indvars))"},
          {"globalopt,gvn", "globalopt,gvn"},
          {"sample-profile,gvn", "sample-profile,gvn"},
          {"gvn,no-such-pass", "gvn,no-such-pass"}})
      EXPECT_EQ(asModulePasses(Given, {"-O1"}, *LLVM), Nested) << Name;
  }
  for (const char *Passes : {"licm", "loop(indvars)", "devirt<2>(inline)"}) {
    Answer Said = miscountSays({"check", file("a.ll", Module), "--profile",
                                file("a.prof", Counts), "--target", "passes",
                                "--passes", Passes});
    EXPECT_TRUE(has(Said.Out, "crash                holds"))
        << Said.Out << Said.Errors;
  }
}

TEST_F(OwnCompiler, ARefusalKeepsTheDigitsOfItsPaths) {
  EXPECT_EQ(kindOfMessage("/my 2 llvm-22/opt: a.ll:3:14: %12 in 'ü/v1.h:7'"),
            "/my 2 llvm-22/opt: a.ll::: % in 'ü/v1.h:'");
  EXPECT_TRUE(json::isUTF8(kindOfMessage("name \xff")));
}

TEST_F(OwnCompiler, APluginIsCaughtOnTheUsersSeeds) {
  Answer Said = fuzz({Plugin, "--seeds", seeds(), "--stop-on-bug"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  ASSERT_FALSE(Said.signatures().empty());
  EXPECT_TRUE(has(Said.signatures()[0], "/swap-weights")) << Said.Out;
}

TEST_F(OwnCompiler, MutantsOfASeedGainCoverageAndShowABug) {
  Answer Said =
      fuzz({"ir-loader", "--seeds", seeds(), "--no-known", "--stop-on-bug"});
  EXPECT_EQ(Said.Status, 1) << Said.Errors;
  std::vector<std::string> Corpus =
      listFolder(Folder / "run/seed-corpus/ir-loader");
  ASSERT_GT(Corpus.size(), 1u);
  EXPECT_TRUE(
      has(miscountSays({"check", Corpus[0]}).Errors, "changes to a seed"));
  bool IsFromSeed = false;
  for (const std::string &Found : listFolder(Folder / "run/findings"))
    IsFromSeed |= has(must(readFile(Found + "/reproducer.ll")), "@f(");
  EXPECT_TRUE(IsFromSeed);
}

TEST_F(OwnCompiler, OptionsReachEveryCase) {
  Answer Said =
      fuzz({"--llvm-flag=-mcpu=gfx90a", "--no-corpus", "--cases", "30"});
  EXPECT_EQ(Said.Status, 0) << Said.Errors;
  json::Object Whole = Said.json();
  EXPECT_EQ(Whole.getObject("targets")->size(), 1u);
  EXPECT_TRUE(has(Said.Out, "\"rejected\": {}")) << Said.Out;
}

TEST_F(OwnCompiler, MistakesAreToldBeforeFuzzing) {
  EXPECT_TRUE(has(fuzz({"--passes", "no-such-pass"}).Errors, "no-such-pass"));
  EXPECT_TRUE(
      has(fuzz({"--llvm-flag=-no-such-option"}).Errors, "has no option"));
  EXPECT_TRUE(
      has(fuzz({"--seeds", Folder / "none"}).Errors, "is not a folder"));
  EXPECT_TRUE(
      has(fuzz({"amdgpu-sched", "--seeds", seeds()}).Errors, "no seed suits"));
}

TEST_F(OwnCompiler, EachKindOfEditChangesASeedAndKeepsItValid) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  Session S(*LLVM);
  Case Seed{Target::IRLoader, {Module}, false, Counts};
  Seed.Modules[0] = runPreparation(Seed, S).Seen.Output;
  Seed.Passes = "sample-profile";
  auto Whole = [](const Case &C) {
    return cat(C.Modules[0], C.Profile, int(C.Encoding.Format), C.Passes,
               C.Flags.size());
  };
  for (unsigned Kind = 0; Kind <= SeedEdit::AddOption; ++Kind) {
    Case C = Seed;
    for (uint32_t How = 0; How < 3; ++How)
      applyEdit({SeedEdit::Kind(Kind), 0, How}, C, *LLVM);
    EXPECT_NE(Whole(C), Whole(Seed)) << Kind;
    EXPECT_TRUE(runTarget(C, S).finished()) << Kind;
  }
}

} // namespace
