// A known bug does not hide a second fault that its message leaves out.
#include "tests/verdicts/Sources.h"
#include "verdicts/Experiment.h"

using namespace miscount;
using namespace miscount::test;

namespace {

class SecondFault : public SourceTest {
protected:
  /// The baseline, which is the same LLVM, has the first finding of \p Bug's
  /// case, and does not once \p Spoil has changed it.
  static void expectToldApart(StringRef Bug, StringRef Oracle,
                              llvm::function_ref<void(Finding &)> Spoil) {
    std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
    Case C = must(loadCase(sourcePath(cat("corpus/bugs/", Bug))));
    Session S(*LLVM);
    OracleSettings Settings{{Oracle.str()}};
    Finding Found = must(evaluate(C, S, Settings)).findings().at(0);
    Experiment OnBaseline(*LLVM, *LLVM, C, Settings);
    EXPECT_EQ(OnBaseline.onSameInput(Found), Experiment::Same);
    Spoil(Found);
    EXPECT_TRUE(llvm::is_contained({Experiment::Different, Experiment::Absent},
                                   OnBaseline.onSameInput(Found)));
  }
};

TEST_F(SecondFault, InTheTwinThatIsCalledRight) {
  expectToldApart("contexts-read-twice", "same-profile",
                  [](Finding &Found) { ++Found.RightValues.at(0); });
}

TEST_F(SecondFault, AfterTheFirstInstructionThatDiffers) {
  expectToldApart(
      "debug-value-lone-instruction", "same-code", [](Finding &Found) {
        replace(Found.Evidence.Run.Modules[0], "S_ENDPGM 0", "S_ENDPGM 1");
      });
}

TEST_F(SecondFault, ThatMarksOtherCodeAsCold) {
  expectToldApart("cold-edge-into-hot-join", "counts-conserved",
                  [](Finding &Found) {
                    PassAtFault Changed = *Found.Pass;
                    for (auto &[Function, Digest] : Changed.Left)
                      Digest += Function == Found.Function;
                    Found.Pass = std::make_shared<PassAtFault>(Changed);
                  });
}

TEST_F(SecondFault, ThatKillsLLVMInAnotherFunction) {
  WrappedLLVM LLVM("opt", "if [ -e input.prof ]; then"
                          " grep -qs 'define.*@bad' input.ll && kill -SEGV $$;"
                          " grep -qs 'define.*@worse' input.ll && kill -FPE $$;"
                          " fi");
  for (StringRef Function : {"bad", "worse"})
    Module += cat("define void @", Function, "() {\n  ret void\n}\n");
  Answer Reply = check({"--llvm", LLVM.path()});
  expectEnding(Reply, 1, "bug: crash/segmentation-fault");
  expectEnding(Reply, 1, "bug: crash/floating-point-exception");
}

} // namespace
