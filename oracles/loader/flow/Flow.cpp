#include "oracles/loader/flow/FlowChecks.h"

namespace miscount {

bool hasInlinedCode(const ir::Module &M, const ir::Function &F) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (M.inlinedAt(I.Dbg) != ir::NoNode)
        return true;
  return false;
}

/// The functions that may get counts too large for a branch weight.
static std::set<std::string> functionsWithLargeCounts(Subject &Subj,
                                                      const ir::Module &M) {
  const Profile &Counts = Subj.profile()->Counts;
  if (!(largestCount(Counts) >> 24))
    return {};
  std::map<std::string, bool> IsSmall;
  auto Note = [&](const Samples &S) {
    IsSmall.emplace(S.Name, true).first->second &= !(largestCount({{S}}) >> 24);
  };
  for (const auto &[Name, Root] : nestContexts(Counts)) {
    Note(Root);
    forEachInlinee(Root, Note);
  }
  // A function may get its samples under another name.
  std::set<std::string> Large;
  for (const ir::Function &F : M.Functions)
    if (!IsSmall[profileNameOf(F)] || !Subj.C.Remapping.empty())
      Large.insert(F.Name);
  return Large;
}

static void checkRun(Subject &Subj, const Job &J,
                     const std::set<std::string> &Large,
                     std::optional<bool> Profi, Verdict &Result) {
  const Run &Loaded = Subj.S.run(J);
  if (!Loaded.finished())
    return;
  const LoadedProfile &Attribution = LoadedProfile::of(Subj, Loaded);
  for (const ir::Function &F : Attribution.Loaded.Functions) {
    const ir::Function *Before = Attribution.Prepared.function(F.Name);
    if (F.Blocks.empty() || Large.count(F.Name) || !Before ||
        Before->Prof != ir::NoNode || Attribution.mayHaveUnmergedEntries(F))
      continue;
    if (!Attribution.samplesOf(F) && Profi != true)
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
  const ir::Module &Prepared = Runs.Prepared->module();
  std::set<std::string> Large = functionsWithLargeCounts(Subj, Prepared);
  if (!Large.empty() && Large.size() == Prepared.Functions.size())
    return Verdict::notApplicable("the counts may not fit a branch weight");

  Verdict Result = Verdict::notApplicable(
      Large.empty() ? "the loader weighted no branch"
                    : "the counts may not fit a branch weight");
  Job J = Runs.Loaded->Asked;
  J.Passes = "sample-profile";
  std::optional<bool> Profi = usesProfi(Subj);
  checkRun(Subj, J, Large, Profi, Result);
  if (Profi != true && Subj.samples(4, 2) &&
      Subj.S.LLVM.knowsOption("sample-profile-use-profi")) {
    J.Flags.set("-sample-profile-use-profi");
    checkRun(Subj, J, Large, true, Result);
  }
  return Result;
}

const Oracle &flowOracle() {
  static const Oracle Self{
      "flow",
      Topic::LoadedCounts,
      "Inferred counts conserve flow and stay as near to the samples as they "
      "can; an indirect call's total is shared out exactly.",
      {Target::IRLoader},
      check};
  return Self;
}

} // namespace miscount
