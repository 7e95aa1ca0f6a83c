// A finished schedule shows what crossed a sched_barrier, but not what the
// barrier held back without cause. That shows against a mask that means the
// same.
#include "oracles/Rule.h"
#include "oracles/code/MachineCode.h"
#include "oracles/code/SameCode.h"

namespace miscount {

static constexpr uint64_t MatrixBit = 8;

static bool mayHaveMatrixInstructions(StringRef Module) {
  return llvm::any_of(
      ArrayRef<StringRef>{"mfma", "wmma", " asm ", "INLINEASM"},
      [&](StringRef Word) { return Module.contains_insensitive(Word); });
}

static std::string withMatrixBits(StringRef Module, bool IsMIR) {
  StringRef Barrier =
      IsMIR ? "SCHED_BARRIER " : "call void @llvm.amdgcn.sched.barrier(i32 ";
  std::string Result;
  for (size_t At; (At = Module.find(Barrier)) != StringRef::npos;) {
    Result += Module.take_front(At + Barrier.size());
    Module = Module.drop_front(At + Barrier.size());
    // A mask of zero ends the region, which no other does.
    if (uint64_t Mask = leadingNumber(Module)) {
      Result += cat(Mask | MatrixBit);
      Module = Module.drop_while(llvm::isDigit);
    }
  }
  return Result += Module;
}

static const Rule IdleMaskBitRule(
    "same-code", "idle-mask-bit", Rule::Twins,
    "In a kernel without matrix instructions, a sched_barrier gives the same "
    "code whether or not its mask lets them cross.");

void checkIdleMaskBit(Subject &Subj, Verdict &Result) {
  std::optional<Job> Given = codeGenJob(Subj.C, Subj.S);
  if (!Given || mayHaveMatrixInstructions(Given->Modules[0]))
    return;
  Given->Detail = Job::Plain;
  Job Wider = *Given;
  Wider.Modules = {withMatrixBits(Given->Modules[0], Given->IsMIR)};
  if (Wider.Modules == Given->Modules)
    return;
  const Run &Checked = Subj.S.run(*Given), &Twin = Subj.S.run(Wider);
  if (!Checked.finished() || !Twin.finished())
    return;
  Result.check();
  if (std::optional<Finding> Found = compareCode(
          Checked, Twin, "with masks that also name matrix instructions")) {
    Found->Rule = IdleMaskBitRule.name();
    Result.report(std::move(*Found));
  }
}

} // namespace miscount
