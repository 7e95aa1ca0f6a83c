// fuzz with the user's own options, passes, plugins and seeds.

#include "fuzzers/seeds/SeedEdits.h"
#include "harness/Pipelines.h"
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
