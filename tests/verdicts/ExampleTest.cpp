// check names a known bug in the IR that clang really makes.
#include "support/Process.h"
#include "tests/verdicts/Sources.h"
#include "verdicts/Label.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class Example : public ProgramTest {
protected:
  /// Checks a source file of the example of \p Bug. A flag that names one of
  /// its profiles stands for the use of that.
  Answer check(StringRef Bug, Strings Flags, StringRef Name = "a.c") const {
    std::string Text =
        must(readFile(sourcePath(cat("corpus/bugs/", Bug, "/example.test"))));
    auto Part = [&](StringRef File) {
      return file(
          File,
          between(Text + "#--- ", cat("#--- ", File, "\n"), "#--- ").str());
    };
    for (std::string &Flag : Flags)
      if (StringRef(Flag).ends_with(".prof"))
        Flag = "-fprofile-sample-use=" + Part(Flag);
    Flags.insert(Flags.begin(), {"check", "--json", Part(Name), "--", "-O2",
                                 "-gline-tables-only"});
    return miscountSays(Flags);
  }

  /// The entry that the finding with \p Signature goes by.
  static std::string nameOf(const Answer &Reply, StringRef Signature) {
    for (StringRef Kind : Finding::KindNames)
      for (const json::Object &Found : findingsIn(Reply, Kind))
        if (Found.getString("signature") == Signature)
          return Label::in(Found).Name;
    return "no such finding";
  }

  static constexpr const char *Probes = "-fpseudo-probe-for-profiling";
};

TEST_F(Example, AFaultWithoutProofSaysWhatItResembles) {
  Answer Reply = check("logical-select", {"a.prof"});
  EXPECT_EQ(nameOf(Reply, "weights-determined/unproven/simplifycfg"),
            "logical-select");
  EXPECT_EQ(Reply.Status, 0);
}

TEST_F(Example, TraitsTellTheBugsOfOnePassApart) {
  for (auto [Bug, Place] :
       {std::pair<StringRef, StringRef>("merged-switch-overflow",
                                        "flow/simplifycfg/new-switch"),
        {"default-case-overflow", "flow/simplifycfg/new-switch"},
        {"unroll-folded-exit", "flow/loop-unroll-full/copied-branch"},
        {"unroll-folded-guard", "unproven/instcombine"},
        {"unswitch-sum-overflow", "flow/simple-loop-unswitch/new-switch"}})
    EXPECT_EQ(nameOf(check(Bug, {"a.prof"}), cat("counts-conserved/", Place)),
              Bug);
}

TEST_F(Example, TheZeroTargetsOfTheProfileItselfAreTried) {
  EXPECT_EQ(nameOf(check("zero-target-anchor", {Probes, "zero.prof"}),
                   "same-profile/zero-target"),
            "zero-target-anchor");
}

TEST_F(Example, ALoaderThatMissesItsSamplesIsJudged) {
  // The suffix is a hash of the file's name as it is given.
  Strings Flags = {"-funique-internal-linkage-names",
                   "-fmacro-prefix-map=" + Folder.path() + "/=", "a.prof"};
  ASSERT_LE(check("md5-unique-names", Flags).Status, 1);
  ASSERT_EQ(runProgram(MISCOUNT_LLVM_TOOLS "/llvm-profdata",
                       {"merge", "--sample", "--extbinary", "--use-md5",
                        "a.prof", "-o", "a.md5"},
                       Folder.path(), 60)
                .Status,
            0);
  Flags.back() = "-fprofile-sample-use=" + Folder / "a.md5";
  EXPECT_EQ(
      nameOf(check("md5-unique-names", Flags), "true-counts/entry-count/profi"),
      "md5-unique-names");
}

TEST_F(Example, AnInvokedIntrinsicHasAProbeAndNeedsNoProfile) {
  Answer Reply = check("suffixed-coroutine-guid",
                       {Probes, "-std=c++20", "-flto=thin"}, "a.cpp");
  EXPECT_EQ(Reply.Status, 0) << Reply.Out << Reply.Errors;
}

} // namespace
