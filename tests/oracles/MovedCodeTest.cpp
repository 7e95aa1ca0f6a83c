// Which functions the twin of moved-code makes stale.
#include "oracles/loader/stale/MovedCode.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

/// For each variant, the functions that go stale if f calls \p CalleeOfF and
/// g an external function.
Strings staleInEachVariant(StringRef CalleeOfF) {
  std::string Text = "declare void @external()\n", Records;
  auto Define = [&](StringRef Name, StringRef Callee, unsigned Node) {
    // The discriminator is that of call probe 2.
    Text += cat("define void @", Name, "() \"use-sample-profile\" !dbg !", Node,
                " {\n  call void @", Callee, "(), !dbg !", Node + 1,
                "\n  ret void\n}\n!", Node,
                " = distinct !DISubprogram(name: \"", Name, "\", line: 1)\n!",
                Node + 1, " = !DILocation(line: 2, scope: !", Node + 2, ")\n!",
                Node + 2, " = !DILexicalBlockFile(scope: !", Node,
                ", discriminator: 455082007)\n!", Node + 3, " = !{i64 ",
                int64_t(guidOf(Name)), ", i64 7, !\"", Name,
                "\"}\n!llvm.pseudo_probe_desc = !{!", Node + 3, "}\n");
    Records += cat(Name, ":5:5\n 2: 5 ", Callee, ":5\n !CFGChecksum: 7\n");
  };
  Define("f", CalleeOfF, 10);
  Define("g", "external", 20);

  ir::Module M(Text);
  Strings Stale;
  for (unsigned Variant = 0, Variants = 1; Variant < Variants; ++Variant) {
    Profile Counts = must(Profile::parse(Records));
    Variants = shiftRecords(Counts, ProfileFormat::Text, M,
                            makeLinkedHarness()->capabilities(),
                            {/*Places=*/1, Variant});
    Stale.emplace_back();
    for (const Samples &S : Counts.Functions)
      Stale.back() += S.Checksum == 7 ? "" : S.Name;
  }
  return Stale;
}

TEST(MovedCode, AnUnrelatedFunctionDoesNotTakeAnothersTurn) {
  EXPECT_EQ(staleInEachVariant("external"), Strings{"fg"});
}

TEST(MovedCode, ACallThatLLVMDoesNotReadIsNoAnchor) {
  std::string Folder = sourcePath("corpus/regressions/unread-anchor");
  Answer Result = miscountSays({"check", Folder, "--oracle", "same-profile"});
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
}

TEST(MovedCode, ACallToARenamedFunctionMayBeAnAnchor) {
  std::string Folder = sourcePath("corpus/regressions/renamed-anchor");
  Answer Result = miscountSays({"check", Folder, "--oracle", "same-profile"});
  EXPECT_EQ(Result.Status, 0) << Result.Out << Result.Errors;
}

TEST(MovedCode, AnOldNameAtAnotherCallMayBeAnAnchor) {
  std::string Folder =
      sourcePath("corpus/regressions/renamed-anchor-elsewhere");
  Answer Result = miscountSays({"check", Folder, "--oracle", "same-profile"});
  EXPECT_LE(Result.Status, 1) << Result.Errors;
  EXPECT_FALSE(StringRef(Result.Out).contains("same-profile/moved-"))
      << Result.Out;
}

TEST(MovedCode, ACallerAndItsCalleeTakeTurns) {
  EXPECT_EQ(staleInEachVariant("g"), (Strings{"f", "g"}));
}

} // namespace
