#include "oracles/loader/flow/FlowChecks.h"

namespace miscount {

static bool hasInlinedCode(const ir::Module &M, const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (M.inlinedAt(I.Dbg) != ir::NoNode)
        return true;
  return false;
}

static void checkRun(Subject &Subj, const Job &J, std::optional<bool> Profi,
                     Verdict &Result) {
  const Run &Loaded = Subj.S.run(J);
  if (!Loaded.finished())
    return;
  const LoadedProfile &Attribution = LoadedProfile::of(Subj, Loaded);
  for (const ir::Function &F : Attribution.Loaded.Functions) {
    const ir::Function *Before = Attribution.Prepared.function(F.Name);
    if (F.Blocks.empty() || !Before || Before->Prof != ir::NoNode)
      continue;
    // Inlined code may bring the weights of a callee that was loaded first.
    if (!Attribution.samplesOf(F) &&
        (Profi != true || hasInlinedCode(Attribution.Loaded, F)))
      continue;
    LoadedFunction Checked{Subj, Loaded, Attribution, F};
    if (Profi)
      (*Profi ? checkInference : checkPropagation)(Checked, Result);
    if (Attribution.samplesOf(F))
      checkIndirectCalls(Checked, Result);
  }
}

static Verdict check(Subject &Subj) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/false);
  if (!Runs.Loaded)
    return Verdict::notApplicable(Runs.Problem);
  if (largestCount(Subj.profile()->Counts) >> 24)
    return Verdict::notApplicable("the counts may not fit a branch weight");

  Verdict Result = Verdict::notApplicable("the loader weighted no branch");
  Job J = Runs.Loaded->Asked;
  J.Passes = "sample-profile";
  std::optional<bool> Profi = usesProfi(Subj);
  checkRun(Subj, J, Profi, Result);
  if (Profi != true && Subj.samples(4, 2) &&
      Subj.S.LLVM.knowsOption("sample-profile-use-profi")) {
    J.Flags.set("-sample-profile-use-profi");
    checkRun(Subj, J, true, Result);
  }
  return Result;
}

const Oracle &flowOracle() {
  static const Oracle Self{
      "flow",
      "Inferred counts conserve flow and stay as near to the samples as they "
      "can; an indirect call's total is shared out exactly.",
      {Target::IRLoader},
      check};
  return Self;
}

} // namespace miscount
