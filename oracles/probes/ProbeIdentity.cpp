#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

ProbeInsertion runInsertion(const Case &C, Session &S) {
  constexpr StringRef Pass = "pseudo-probe";
  size_t At = cat(C.Passes, ",").find(cat(Pass, ","));
  size_t End = At == StringRef::npos ? 0 : At + Pass.size();
  Case Inserting = C;
  Inserting.Passes.resize(End);
  return {&runOptimizer(Inserting, S), End != 0,
          StringRef(C.Passes).drop_front(End).ltrim(',').str()};
}

bool isTooLargeToTrace(const ir::Module &M) {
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
  std::optional<ir::Module> Before;
  if (ir::hasProbeDescriptors(Subj.C.Modules[0])) {
    Case Unchanged = Subj.C;
    Unchanged.Passes.clear();
    Before.emplace(runPreparation(Unchanged, Subj.S).Seen.Output);
  }
  for (const Run *Step : {&Prepared, &runOptimizer(Subj.C, Subj.S)}) {
    Job Traced = Step->Asked;
    Traced.Detail = Job::PassByPass;
    for (const Stage &After : Subj.S.run(Traced).Seen.Stages) {
      ir::Module M(After.Module);
      if (!M.problem().empty() || !M.isProbed())
        continue;
      auto Report = [&](Finding Found) {
        Found.Message += "\n  first after: " + After.Pass;
        // Any inliner shows an inherited probe, and the cause is the same.
        if (Found.Rule != CallProbeInheritedRule.Name &&
            Found.Kind == Finding::Bug)
          Found.Place = StringRef(After.Pass).split('<').first.str();
        Result.report(std::move(Found));
      };
      if (Before)
        Catalog.compareStep(*Before, M, Step->Asked, Reported, Report);
      Catalog.compare(M, Step->Asked, Reported, Report);
      Catalog.noteCopies(M);
      Before.emplace(std::move(M));
    }
  }
}

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  if (!Subj.S.LLVM.capabilities().Probes)
    return Verdict::notApplicable("this LLVM has no pseudo probes");
  if (C.IsMIR)
    return Verdict::notApplicable("the input is MIR");
  const Run &Optimised = runOptimizer(C, Subj.S);
  if (!Optimised.finished())
    return Verdict::notApplicable("LLVM did not finish");
  Verdict Result = Verdict::notApplicable("the module has no probes");
  checkRemovedProbes(Subj, Result);
  if (!Optimised.module().isProbed())
    return Result;

  ProbeInsertion Insertion = runInsertion(C, Subj.S);
  const Run &Probed = *Insertion.Probed;
  if (!Probed.finished() || !Probed.module().isProbed())
    return Verdict::notApplicable("probes are inserted in mid-pipeline");

  ProbeCatalog Catalog(Probed.module(), Insertion.WasInserted);
  Catalog.noteCopies(Probed.module());
  Catalog.noteCopies(runPreparation(C, Subj.S).module());
  ProbeCatalog::Faults AtEnd, Reported;
  Result.check({}, Catalog.compare(Optimised.module(), Optimised.Asked, AtEnd,
                                   [](const Finding &) {}));
  // A trace costs as much as ten runs, and an inherited probe's signature names
  // no pass.
  if (Subj.samples(16, 3) || hasPlainDiscriminator(Optimised.module()) ||
      llvm::any_of(AtEnd, [](const auto &Fault) {
        return Fault.first != CallProbeInheritedRule.Name;
      }))
    comparePassByPass(Subj, Catalog, Reported, Result);
  if (!AtEnd.empty())
    Catalog.compare(Optimised.module(), Optimised.Asked, Reported,
                    [&](Finding Found) { Result.report(std::move(Found)); });

  if (Insertion.WasInserted && !ir::hasProbeDescriptors(C.Modules[0]))
    checkInsertedProbes(Probed, Subj.S.LLVM.capabilities(), Result);
  checkInlinedFactors(Subj, Result);
  if (!C.Profile.empty() &&
      (definitionOf(C.Kind).Judges == Topic::Probes || Subj.samples(4, 3) ||
       (Subj.isFrugal() && hasWholePipeline(C.Passes))))
    checkProbeFactors(Subj, Optimised, Result);
  Reported.merge(AtEnd);
  if (definitionOf(C.Kind).LastStage == TargetDefinition::CodeGenerator)
    Catalog.compareEmitted(Subj, Reported, Result);
  return Result;
}

const Oracle &probeIdentityOracle() {
  static const Oracle Self{
      "probe-identity",
      Topic::Probes,
      "Probes keep id, function and inline context; each surviving call has "
      "its own call probe, and is emitted with it; after an update the factors "
      "of copies sum to one; each emitted GUID has a descriptor; removing "
      "probes removes all.",
      {Target::IRLoader, Target::MIRLoader, Target::Probes},
      check};
  return Self;
}

} // namespace miscount
