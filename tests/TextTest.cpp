// The readers of printed IR and of text profiles.
#include "formats/ir/Discriminator.h"
#include "harness/tools/Script.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

constexpr StringRef Printed = R"IR(target triple = "x86_64-unknown-linux-gnu"
define i32 @"a (b), \22c\22"(ptr %p) #0 personality ptr @g !dbg !3 !prof !7 {
  %r = tail call dereferenceable(8) ptr (i32, ...) @g(i32 1), !dbg !4, !prof !8
    #dbg_value(ptr %r, !9, !DIExpression(), !4)
  call void asm "call @h()", ""()
  invoke void %p(ptr @g)
          to label %"x y" unwind label %1, !prof !10

"x y":                                            ; preds = %0
  switch i32 0, label %1 [
    i32 1, label %"x y"
    i32 2, label %1
  ], !prof !11

1:
  ret i32 0
}
declare ptr @g(i32, ...)
attributes #0 = { noinline "use-sample-profile" }
!3 = distinct !DISubprogram(name: "line: 1, ", linkageName: "_Z1f", line: 10, scopeLine: 11)
!4 = !DILocation(line: 23, column: 1, scope: !5, inlinedAt: !12)
!5 = !DILexicalBlockFile(scope: !13, file: !1, discriminator: 6)
!6 = distinct !DISubprogram(name: "inner", line: 20)
!7 = !{!"function_entry_count", i64 42}
!8 = !{!"branch_weights", i32 -1}
!10 = !{!"VP", i32 0, i64 9, i64 -2, i64 7}
!11 = !{!"branch_weights", !"expected", i32 1, i32 2, i32 3}
!12 = distinct !DILocation(line: 14, scope: !3)
!13 = distinct !DILexicalBlock(scope: !6, file: !1, line: 22)
)IR";

TEST(IRText, ReadsControlFlowAndCalls) {
  ir::Module M(Printed);
  const ir::Function *F = M.function("a (b), \"c\"");
  ASSERT_TRUE(F);
  ASSERT_EQ(F->Blocks.size(), 3u);
  EXPECT_EQ(F->Blocks[0].Successors, (std::vector<unsigned>{1, 2}));
  EXPECT_EQ(F->Blocks[1].Successors, (std::vector<unsigned>{2, 1, 2}));
  const std::vector<ir::Instruction> &Entry = F->Blocks[0].Instructions;
  ASSERT_EQ(Entry.size(), 3u);
  EXPECT_EQ(Entry[0].Callee, "g");
  EXPECT_FALSE(Entry[1].isCall());
  EXPECT_TRUE(Entry[2].CallsPointer);
  EXPECT_TRUE(F->Attributes.contains("noinline"));
  EXPECT_EQ(ir::quote(F->Name), R"("a (b), \22c\22")");
}

TEST(IRText, ReadsCountsAndLocations) {
  ir::Module M(Printed);
  const ir::Function &F = M.Functions[0];
  const ir::Instruction &Call = F.Blocks[0].Instructions[0];
  EXPECT_EQ(M.entryCount(F), 42u);
  EXPECT_EQ(M.branchWeights(Call), std::vector<uint64_t>{UINT32_MAX});
  EXPECT_EQ(M.branchWeights(F.Blocks[1].terminator()),
            (std::vector<uint64_t>{1, 2, 3}));
  EXPECT_EQ(M.valueProfile(F.Blocks[0].terminator())->Targets[0].first,
            UINT64_MAX - 1);
  const ir::Location &At = M.location(Call.Dbg);
  ASSERT_EQ(At.size(), 2u);
  EXPECT_EQ(At[0].Function, "inner");
  EXPECT_EQ(siteOf(At[0], false).text(), "3.3");
  EXPECT_EQ(At[1].Function, "_Z1f");
  EXPECT_EQ(At[1].offset(), 4u);
}

TEST(ProfileText, SurvivesReadingAndWriting) {
  constexpr StringRef Text =
      "[main:2.1 @ f]:30:5\n 1: 5\n 2.3: 7 a b:3 std::g:4\n"
      " 4: h:18\n  1: 18\n  !CFGChecksum: 9\n"
      " !CFGChecksum: 8\n !Attributes: 2\n";
  Profile P = must(Profile::parse(Text));
  EXPECT_TRUE(P.isContextSensitive() && P.isProbeBased());
  EXPECT_EQ((P.Functions[0].Body[{2, 3}].Targets["std::g"]), 4u);
  EXPECT_EQ(parseContext(P.Functions[0].Name)[0].CallSite.text(), "2.1");
  EXPECT_EQ(P.text(), Text);
}

TEST(ProfileText, NamesTheLineThatIsWrong) {
  EXPECT_EQ(toString(Profile::parse("f:1:1\n\n 1: x\n").takeError()),
            "line 3 is no profile record: ' 1: x'");
}

TEST(Script, KeepsUsersWordsAsText) {
  EXPECT_EQ((Command{"opt", {"-passes=default<O2>", "it's $(x)", ""}}.text()),
            R"(opt '-passes=default<O2>' 'it'\''s $(x)' '')");
}

} // namespace
