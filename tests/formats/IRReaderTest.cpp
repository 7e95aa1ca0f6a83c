// What the IR reader refuses, and the IR of releases other than the linked one.
#include "formats/ir/IRSource.h"
#include "formats/ir/IRTypes.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

constexpr StringRef Valid =
    R"(define void @f(i1 %0, i1 %c) #0 !dbg !1 !prof !4 {
  call void @llvm.pseudoprobe(i64 5, i64 1, i32 0, i64 -1), !dbg !2
  br i1 %c, label %2, label %b, !prof !5
2:
  br label %b
b:
  ret void
}
attributes #0 = { noinline }
!llvm.pseudo_probe_desc = !{!6}
!1 = distinct !DISubprogram(name: "f", line: 10)
!2 = !DILocation(line: 11, scope: !3)
!3 = !DILexicalBlockFile(scope: !1, discriminator: 6)
!4 = !{!"function_entry_count", i64 42}
!5 = !{!"branch_weights", i32 7, i32 8}
!6 = !{i64 5, i64 99, !"f"}
)";

std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return llvm::join(llvm::split(Text, Old), New);
}

TEST(IRReader, ReadsAttributesInTheHeaderToo) {
  std::string Text =
      replaced(Valid, "#0 !dbg", R"(cold "a b"="c" #0 section "hot" !dbg)");
  ir::Module M(Text);
  const ir::Function &F = *M.function("f");
  EXPECT_EQ(F.attribute("a b"), "c");
  EXPECT_TRUE(F.hasAttribute("cold"));
  EXPECT_TRUE(F.hasAttribute("noinline"));
  EXPECT_FALSE(F.hasAttribute("hot"));
}

TEST(IRReader, SaysWhereItDoesNotUnderstand) {
  struct Damage {
    StringRef Old, New;
    unsigned Line;
    StringRef Cause;
  };
  constexpr Damage Damages[] = {
      {"br label %b", "br label %gone", 5, "a label that no block has"},
      {"br label %b", "br label <badref>", 5, "a label that no block has"},
      {"br label %b", "br", 5, "a branch without its labels"},
      {"br label %b", "jump label %b", 5, "an unknown instruction"},
      {"br label %b", "fence acquire", 6, "a block without a terminator"},
      {"2:\n", "", 4, "a block without a label"},
      {"2:\n", "b:\n", 6, "two blocks with one label"},
      {"@llvm.pseudoprobe(", "(", 2, "a call without a callee"},
      {"i64 -1)", "i64 -1", 2, "brackets that do not match"},
      {"i64 1,", "i64 poison,", 2, "a probe whose operand is not a number"},
      {"!dbg !2", "!dbg !9", 2, "a !dbg that names no debug info"},
      {"!dbg !2", "!dbg !DILocation(scope: !1)", 2,
       "an attachment that is not"},
      {"!prof !5", "!prof !9", 3, "profile metadata without a kind"},
      {"#0 !dbg", "#1 !dbg", 1, "an attribute group that is not defined"},
      {"attributes", "properties", 9, "an unknown kind of line"},
      {"line: 11", "line: 1x", 12, "a bad number"},
      {"scope: !1", "scope: !3", 12, "debug info that leads to no subprogram"},
      {"scope: !3", "scope: !3, inlinedAt: !2", 12, "debug info that leads"},
      {"discriminator: 6", "discriminator: 4294967296", 13, "a bad number"},
      {"i64 42", "i64 18446744073709551616", 14, "a bad number"},
      {"i32 7", "i32 4294967296", 15, "a bad number"},
      {"i64 99", "null", 10, "a probe descriptor with unknown operands"}};
  EXPECT_EQ(ir::Module(Valid).problem(), "");
  for (const auto &[Old, New, Line, Cause] : Damages) {
    std::string Text = replaced(Valid, Old, New);
    std::string Message = toString(ir::Module::parse(Text).takeError());
    std::string Start = cat("unsupported IR in line ", Line, ": ", Cause);
    EXPECT_EQ(Message.substr(0, Start.size()), Start) << Message;
    EXPECT_EQ(ir::Module(Text).problem(), Message);
  }
}

TEST(IRReader, KnowsTheNumberOfAnUnnamedEntry) {
  std::string Text = replaced(Valid, "br label %b", "br label %1");
  ir::Module M = must(ir::Module::parse(Text));
  EXPECT_EQ(M.Functions[0].entryLabel(), "1");
  EXPECT_EQ(M.Functions[0].Blocks[1].Successors, std::vector<unsigned>{0});
}

TEST(IRReader, ReadsCRLFLikeLF) {
  std::string Text = replaced(Valid, "\n", "\r\n");
  ir::Module M = must(ir::Module::parse(Text));
  EXPECT_EQ(M.branchWeights(M.Functions[0].Blocks[0].terminator()),
            (std::vector<uint64_t>{7, 8}));
}

TEST(IRReader, LeavesOutWhatATruncatedModuleLacks) {
  for (size_t Size = 0; Size < Valid.size(); ++Size) {
    std::string Text = Valid.take_front(Size).str();
    ir::Module M(Text);
    for (const ir::Function &F : M.Functions) {
      EXPECT_TRUE(F.Blocks.size() == 3 || !M.problem().empty()) << Text;
      for (const ir::Block &B : F.Blocks)
        for (const ir::Instruction &I : B.Instructions)
          EXPECT_EQ(I.Dbg == ir::NoNode, M.location(I.Dbg).empty()) << Text;
    }
  }
}

TEST(IRReader, DoesNotGuessATypeThatItDoesNotKnow) {
  ir::Module M("define void @f(b8 %x) {\n  %y = freeze b8 %x\n"
               "  %p = alloca i32\n  ret void\n}\n");
  const ir::Block &Entry = M.Functions[0].Blocks[0];
  EXPECT_EQ(ir::resultType(M, Entry.Instructions[0]), std::nullopt);
  // Nothing here tells whether pointers are typed.
  EXPECT_EQ(ir::resultType(M, Entry.Instructions[1]), std::nullopt);
}

TEST(IRSource, IsNotMisledByComments) {
  constexpr StringRef Comments =
      "; target triple = \"amdgcn\"\n"
      "; CHECK: define void @f()\n"
      "; CHECK: !llvm.pseudo_probe_desc = !{!0}\n"
      "; CHECK: !0 = !{i32 5, !\"CG Profile\", !1}\n";
  EXPECT_EQ(ir::tripleOf(Comments), std::nullopt);
  EXPECT_FALSE(ir::definesFunction(Comments));
  EXPECT_FALSE(ir::hasProbeDescriptors(Comments));
  EXPECT_FALSE(ir::hasModuleFlag(Comments, "CG Profile"));
  std::string Code = replaced(replaced(Comments, "; CHECK:", " "), ";", " ");
  EXPECT_EQ(ir::tripleOf(Code), StringRef("amdgcn"));
  EXPECT_TRUE(ir::definesFunction(Code));
  EXPECT_TRUE(ir::hasProbeDescriptors(Code));
  EXPECT_TRUE(ir::hasModuleFlag(Code, "CG Profile"));
}

/// Has the release itself check each type that we read: its parser rejects a
/// use of a value at another type. Returns how many there were.
unsigned checkTypes(Harness &LLVM, const ir::Module &M) {
  ir::Edit Uses(M.Text);
  unsigned Count = 0;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : llvm::drop_end(B.Instructions)) {
        if (I.Result.empty())
          continue;
        Uses.replace(B.terminator().Text.take_front(0),
                     cat("  %use.", ++Count, " = freeze ",
                         ir::resultType(M, I).value_or("unknown"), " ",
                         I.Result, "\n"));
      }
  Observation Parsed = LLVM.run({Job::Optimize, Job::Plain, {Uses.apply()}});
  EXPECT_TRUE(Parsed.finished()) << Parsed.Log;
  return Count;
}

constexpr StringRef TypedPointers = R"(%S = type { i32, [4 x <2 x i8*>] }
declare void @g(i8*)
declare void (i32)* @find(i32, ...)
declare i32 @personality(...)
define void @f(i32* %p) personality i32 (...)* @personality {
  %s = alloca %S
  %v = getelementptr %S, %S* %s, i64 0, i32 1, i64 2
  %pair = load <2 x i8*>, <2 x i8*>* %v
  %same = icmp eq <2 x i8*> %pair, zeroinitializer
  %found = call void (i32)* (i32, ...) @find(i32 1)
  call void bitcast (void (i8*)* @g to void (i32*)*)(i32* %p)
  call void inttoptr (i64 64 to void ()*)()
  invoke void bitcast (void (i8*)* @g to void ()*)() to label %done unwind label %pad
pad:
  %caught = landingpad { i8*, i32 } cleanup
  %object = extractvalue { i8*, i32 } %caught, 0
  br label %done
done:
  ret void
}
)";

TEST(IRReader, ReadsTypedPointersAndCallsThroughCasts) {
  REQUIRE_RELEASE(11);
  std::unique_ptr<Harness> LLVM = must(openHarness("11"));
  Observation Printed =
      LLVM->run({Job::Optimize, Job::Plain, {TypedPointers.str()}});
  ASSERT_TRUE(Printed.finished()) << Printed.Log;
  ir::Module M = must(ir::Module::parse(Printed.Output));
  std::vector<std::string> Calls;
  for (const ir::Instruction &I : M.function("f")->Blocks[0].Instructions)
    if (I.isCall())
      Calls.push_back(cat(I.CallsPointer ? "*" : "", I.Callee));
  EXPECT_EQ(Calls, (std::vector<std::string>{"find", "*g", "*", "*g"}));
  EXPECT_EQ(ir::returnType(M, *M.function("find")), "void (i32)*");
  EXPECT_EQ(checkTypes(*LLVM, M), 7u);
}

class IROfRelease : public testing::TestWithParam<unsigned> {};

TEST_P(IROfRelease, IsUnderstood) {
  REQUIRE_RELEASE(GetParam());
  std::unique_ptr<Harness> LLVM = must(openHarness(cat(GetParam())));
  unsigned Types = 0;
  for (Target T : {Target::IRLoader, Target::AMDGPUSched})
    for (uint64_t Seed = 1; Seed <= 8; ++Seed) {
      Session S(*LLVM);
      Case C = generatedCase(T, Seed, S);
      if (C.IsMIR)
        continue;
      const miscount::Run &Optimized = runOptimizer(C, S);
      if (!Optimized.finished())
        continue;
      EXPECT_EQ(Optimized.module().problem(), "") << "seed " << Seed;
      Types += checkTypes(*LLVM, Optimized.module());
    }
  EXPECT_GT(Types, 100u);
}

INSTANTIATE_TEST_SUITE_P(IRReader, IROfRelease,
                         testing::ValuesIn(OtherReleases));

} // namespace
