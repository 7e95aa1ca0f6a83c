#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

/// A trace prints the whole module after each pass on each function.
static bool isTooLargeToTrace(const ir::Module &M) {
  constexpr uint64_t MostBytesForEachPass = 4 << 20;
  return llvm::count_if(
             M.Functions,
             [](const ir::Function &F) { return !F.Blocks.empty(); }) *
             M.Text.size() >
         MostBytesForEachPass;
}

/// The first stage of the optimiser at which each rule is broken.
static void comparePassByPass(Subject &Subj, ProbeCatalog &Catalog,
                              ProbeCatalog::Faults &Reported, Verdict &Result) {
  const Run &Prepared = runPreparation(Subj.C, Subj.S);
  if (isTooLargeToTrace(Prepared.module()))
    return;
  for (const Run *Step : {&Prepared, &runOptimizer(Subj.C, Subj.S)}) {
    Job Traced = Step->Asked;
    Traced.Detail = Job::PassByPass;
    for (const Stage &After : Subj.S.run(Traced).Seen.Stages) {
      ir::Module M(After.Module);
      if (!M.problem().empty() || !M.isProbed())
        continue;
      Catalog.compare(M, Step->Asked, Reported, [&](Finding Found) {
        Found.Message += "\n  first after: " + After.Pass;
        // Any inliner shows an inherited probe, and the cause is the same.
        if (Found.Rule != CallProbeInheritedRule.Name &&
            Found.Kind == Finding::Bug)
          Found.Place = StringRef(After.Pass).split('<').first.str();
        Result.report(std::move(Found));
      });
      Catalog.noteCopies(M);
    }
  }
}

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  if (!Subj.S.LLVM.dialect().Probes)
    return Verdict::notApplicable("this LLVM has no pseudo probes");
  if (C.IsMIR)
    return Verdict::notApplicable("the input is MIR");
  const Run &Optimised = runOptimizer(C, Subj.S);
  if (!Optimised.finished())
    return Verdict::notApplicable("LLVM did not finish");
  if (!Optimised.module().isProbed())
    return Verdict::notApplicable("the module has no probes");

  // The passes up to the one that inserts probes, if one does.
  Case Inserting = C;
  size_t Inserter = cat(C.Passes, ",").find("pseudo-probe,");
  Inserting.Passes = Inserter == StringRef::npos
                         ? ""
                         : C.Passes.substr(0, Inserter) + "pseudo-probe";
  const Run &Probed = runOptimizer(Inserting, Subj.S);
  if (!Probed.finished() || !Probed.module().isProbed())
    return Verdict::notApplicable("probes are inserted in mid-pipeline");

  ProbeCatalog Catalog(Probed.module(), Inserter != StringRef::npos);
  Catalog.noteCopies(Probed.module());
  Catalog.noteCopies(runPreparation(C, Subj.S).module());
  ProbeCatalog::Faults AtEnd, Reported;
  Verdict Result{Catalog.compare(Optimised.module(), Optimised.Asked, AtEnd,
                                 [](const Finding &) {}),
                 "the module has no probes"};
  // A trace costs as much as ten runs, and an inherited probe's signature names
  // no pass.
  if (Subj.samples(16, 3) || llvm::any_of(AtEnd, [](const auto &Fault) {
        return Fault.first != CallProbeInheritedRule.Name;
      }))
    comparePassByPass(Subj, Catalog, Reported, Result);
  if (!AtEnd.empty())
    Catalog.compare(Optimised.module(), Optimised.Asked, Reported,
                    [&](Finding Found) { Result.report(std::move(Found)); });

  if (Inserter != StringRef::npos && !ir::hasProbeDescriptors(C.Modules[0]))
    checkInsertedProbes(Probed, Subj.S.LLVM.dialect(), Result);
  checkInlinedFactors(Subj, Result);
  if (!C.Profile.empty() &&
      (definitionOf(C.Kind).WatchesProbes || Subj.samples(4, 3)))
    checkProbeFactors(Subj, Optimised, Result);
  if (definitionOf(C.Kind).LastStage == TargetDefinition::CodeGenerator)
    Catalog.compareEmitted(runCodeGen(C, Subj.S), AtEnd, Result);
  return Result;
}

const Oracle &probeIdentityOracle() {
  static const Oracle Self{
      "probe-identity",
      "Probes keep id, function and inline context; each surviving call has "
      "its "
      "own call probe; after an update the factors of copies sum to one; each "
      "emitted GUID has a descriptor.",
      {Target::IRLoader, Target::MIRLoader, Target::Probes},
      check};
  return Self;
}

} // namespace miscount
