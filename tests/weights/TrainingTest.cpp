// True weights for modules that we did not generate.
#include "formats/ir/WeightSites.h"
#include "harness/Pipelines.h"
#include "harness/lit/TestTraining.h"
#include "harness/weights/ModuleTraining.h"
#include "tests/Support.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class Training : public testing::Test {
protected:
  void train(StringRef Source) {
    Case C = must(caseForWeights({DefaultTarget, {Source.str()}}, S));
    C.Modules[0] = withTrueWeights(C.Modules[0], TestWeights, *LLVM);
    const auto &Printed = runPreparation(C, S);
    ASSERT_TRUE(Printed.finished()) << Printed.Seen.Log;
    M = &Printed.module();
  }
  double entries(StringRef Name) const {
    return M->entryCount(*M->function(Name)).value_or(0);
  }
  /// The share of the first way of the first decision.
  double share(StringRef Name) const {
    for (const ir::WeightSite &Site : weightSitesOf(*M, *M->function(Name)))
      if (Site.hasShares())
        return Site.Weights[0] / Site.total();
    return -1;
  }

  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  Session S{*LLVM};
  const ir::Module *M = nullptr;
};

TEST_F(Training, ALoopGetsItsTripCountBesideCodeThatCannotRun) {
  train(R"(
define void @f(ptr %p, <vscale x 4 x i32> %v) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %w = add <vscale x 4 x i32> %v, %v
  store <vscale x 4 x i32> %w, ptr %p
  call void @g(i32 %i)
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
define internal void @g(i32 %i) {
  %c = icmp ult i32 %i, 3
  %s = select i1 %c, i32 1, i32 2
  ret void
})");
  EXPECT_DOUBLE_EQ(share("f"), 0.9);
  EXPECT_DOUBLE_EQ(share("g"), 0.3);
  EXPECT_EQ(entries("g"), 10 * entries("f"));
}

TEST_F(Training, RunsThatAreUndefinedDoNotCount) {
  train(R"(
define i8 @wraps(i8 %x) {
  %y = add nsw i8 %x, 1
  %c = icmp slt i8 %y, %x
  %r = select i1 %c, i8 1, i8 2
  ret i8 %r
}
define i8 @loads(ptr %p) {
  %v = load i8, ptr %p
  %c = icmp eq ptr %p, null
  %r = select i1 %c, i8 %v, i8 2
  ret i8 %r
})");
  EXPECT_EQ(share("wraps"), 0);
  EXPECT_EQ(share("loads"), 0);
}

TEST_F(Training, OwnWeightsAreFollowedAndOtherFunctionsConserveFlow) {
  train(R"(
define void @biased(i1 %c) {
  br i1 %c, label %a, label %b, !prof !0
a:
  ret void
b:
  ret void
}
define void @opaque() {
  %c = call i1 asm "", "=r"()
  br i1 %c, label %a, label %b
a:
  call void @callee(i1 true)
  ret void
b:
  ret void
}
define internal void @callee(i1 %c) {
  %s = select i1 %c, i32 1, i32 2
  ret void
}
!0 = !{!"branch_weights", i32 1, i32 999})");
  EXPECT_GT(share("biased"), 0);
  EXPECT_LT(share("biased"), 0.01);
  EXPECT_GT(entries("callee"), 0);
  EXPECT_NEAR(entries("callee"), share("opaque") * entries("opaque"), 2);
}

} // namespace
