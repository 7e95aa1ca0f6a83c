// Where the twins of same-profile are equivalent, and where they are not.
#include "oracles/loader/Equivalents.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Names = std::set<std::string>;

/// The module defines f and g, which call each other, and two functions apart
/// from them. The profile lacks `unnamed`, and has \p CalledByG as a target.
Names leftOutOfRecordOrder(StringRef CalledByG) {
  std::string Text;
  for (StringRef Name : {"f", "g", "apart", "unnamed"})
    Text += cat("define void @", Name, "() {\n  ret void\n}\n");
  TwinPair Pair;
  Pair.BaseCounts = must(Profile::parse(
      cat("f:5:5\n 1: 5 g:5\ng:10:5\n 1: 5 f:5\n 2: 5 ", CalledByG,
          ":5\napart:5:5\n 1: 5\nold_name:5:5\n 1: 5\n")));
  Pair.TwinCounts = Pair.BaseCounts;

  std::unique_ptr<Harness> LLVM = makeLinkedHarness();
  Session S(*LLVM);
  Case C;
  OracleSettings Settings;
  Subject Subj(C, S, Settings);
  for (const Equivalence &Kind : allEquivalences())
    if (Kind.Name == "record-order") {
      EXPECT_TRUE(Kind.Apply(Pair, ir::Module(Text), Subj));
    }
  return Pair.LeftOut;
}

TEST(Equivalents, ACycleLeavesOutOnlyWhatItReaches) {
  EXPECT_EQ(leftOutOfRecordOrder("external"), (Names{"f", "g"}));
}

TEST(Equivalents, ARecordWithoutOwnerBelowACycleMayBeAnothersSamples) {
  EXPECT_EQ(leftOutOfRecordOrder("old_name"), (Names{"f", "g", "unnamed"}));
}

/// What same-profile reports on a stored case, which it must apply to.
std::vector<std::string> alarmsOn(StringRef Name) {
  Answer Result =
      miscountSays({"check", sourcePath(cat("corpus/regressions/", Name)),
                    "--oracle", "same-profile", "--json"});
  EXPECT_LE(Result.Status, 1) << Result.Errors;
  return Result.signatures();
}

TEST(Equivalents, BothFormatsGiveStaleMatchingTheSameAnchors) {
  EXPECT_FALSE(llvm::is_contained(alarmsOn("unread-stale-context"),
                                  "same-profile/format"));
}

TEST(Equivalents, BothFormatsGiveAnOldNameTheSameAnchors) {
  EXPECT_FALSE(
      llvm::is_contained(alarmsOn("unread-old-name"), "same-profile/format"));
}

TEST(Equivalents, FormatsMayDifferInFunctionsWhoseNamesAreCutAlike) {
  EXPECT_EQ(alarmsOn("names-cut-alike"), std::vector<std::string>{});
}

TEST(Equivalents, HashesMayReorderTheCallersOfALocalFunction) {
  EXPECT_FALSE(llvm::is_contained(alarmsOn("stale-rival-caller"),
                                  "same-profile/md5-names"));
}

TEST(Equivalents, WhatAnEditHidesIsANoticeThatSaysWhy) {
  Answer Result = miscountSays(
      {"check", sourcePath("corpus/regressions/unread-stale-context"),
       "--oracle", "same-profile", "--json"});
  EXPECT_TRUE(llvm::is_contained(Result.signatures("notice"),
                                 "same-profile/unread-records"));
  EXPECT_TRUE(
      StringRef(Result.Out)
          .contains(
              "in another format, likely because from extensible binary LLVM"));
}

} // namespace
