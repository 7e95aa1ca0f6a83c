// Probes are meant to cost nothing, yet a pass may take one for an instruction
// that it must not pass. LLVM accepts some of that for a better profile.
#include "formats/ir/IRSyntax.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/code/SameCode.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

/// How often a function has each opcode.
using OpcodeCounts = std::map<StringRef, unsigned>;

/// Probes keep empty blocks on purpose, so jumps and phis do not count.
static OpcodeCounts opcodesOf(const ir::Function &F) {
  OpcodeCounts Counts;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (!I.blockProbe() && I.Opcode != "phi" &&
          !(I.Opcode == "br" && B.Successors.size() == 1))
        ++Counts[I.Opcode];
  return Counts;
}

static std::string withoutBlockProbes(const ir::Module &M) {
  ir::Edit Change(M.Text);
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.blockProbe())
          Change.replace(I.Text, "");
  return Change.apply();
}

/// Each pass that has changed the opcodes of \p F, with what it left.
static std::vector<std::pair<StringRef, OpcodeCounts>>
historyOf(const ir::Function &F, Job J, Session &S) {
  J.Detail = Job::PassByPass;
  std::vector<std::pair<StringRef, OpcodeCounts>> History;
  OpcodeCounts Last = opcodesOf(F);
  for (const Stage &After : S.run(J).Seen.Stages) {
    ir::Module M(After.Module);
    if (const ir::Function *Now = M.function(F.Name);
        Now && opcodesOf(*Now) != Last)
      History.emplace_back(StringRef(After.Pass).split('<').first,
                           Last = opcodesOf(*Now));
  }
  return History;
}

/// The first pass that does to \p F on one side what none does on the other.
static StringRef passAtFault(const ir::Function &F, const Job &With,
                             const Job &Without, Session &S) {
  auto Probed = historyOf(F, With, S), Plain = historyOf(F, Without, S);
  auto [InProbed, InPlain] = std::mismatch(
      Probed.begin(), Probed.end(), Plain.begin(), Plain.end(),
      [](const auto &A, const auto &B) { return A.second == B.second; });
  return InPlain != Plain.end()     ? InPlain->first
         : InProbed != Probed.end() ? InProbed->first
                                    : "";
}

static const Rule ProbesRule(
    "same-code", "probes", Rule::Twins,
    "A notice: the optimiser gives other code with probes than without.");

static Finding describe(const ir::Function &F, const Job &With,
                        OpcodeCounts Probed, OpcodeCounts Plain,
                        StringRef Pass) {
  std::vector<std::string> Expected, Actual;
  for (StringRef Opcode : llvm::make_first_range(Plain))
    Probed.try_emplace(Opcode);
  std::vector<std::string> Checks;
  for (auto [Opcode, Count] : Probed) {
    if (Count == Plain[Opcode])
      continue;
    Expected.push_back(cat(Plain[Opcode], " ", Opcode));
    Actual.push_back(cat(Count, " ", Opcode));
    if (!Checks.empty() || Opcode == "call")
      continue;
    std::string Pattern =
        Opcode == "br" ? "br i1" : cat("{{(=|^) +}}", Opcode, "{{( |$)}}");
    Checks = {"CHECK-LABEL" +
              checkForDefinition(F).substr(StringRef("CHECK").size())};
    if (Plain[Opcode])
      Checks.push_back(cat("CHECK-COUNT-", Plain[Opcode], ": ", Pattern));
    Checks.insert(Checks.end(),
                  {"CHECK-NOT: " + Pattern, "CHECK-LABEL: {{^[}]}}"});
  }
  return inFunction(
      F.Name, {Finding::Notice,
               ProbesRule.name(),
               Pass.str(),
               cat(explain("the instructions of " + F.Name,
                           llvm::join(Expected, ", ") + ", as without probes",
                           llvm::join(Actual, ", ")),
                   Pass.empty() ? "" : "\n  first after: ", Pass),
               {With, std::move(Checks)}});
}

Verdict checkProbedCode(Subject &Subj) {
  if (!Subj.samples(4, 1))
    return Verdict::notApplicable("not among the cases that are compared");
  // The twins would only die in the same way, without the case's own trigger.
  if (!runOptimizer(Subj.C, Subj.S).finished())
    return Verdict::notApplicable("LLVM did not finish");
  ProbeInsertion Insertion = runInsertion(Subj.C, Subj.S);
  if (!Insertion.Probed->finished() || !Insertion.Probed->module().isProbed())
    return Verdict::notApplicable("the module has no probes");
  const ir::Module &M = Insertion.Probed->module();

  // No profile fits both sides.
  std::vector<StringRef> Passes = ir::splitList(Insertion.LaterPasses);
  llvm::erase_if(Passes, [](StringRef Pass) {
    return Pass.empty() || Pass.contains("sample-profile");
  });
  if (Passes.empty())
    return Verdict::notApplicable("no pass but the loader follows the probes");
  Job With{Job::Optimize, Job::Plain, {M.Text.str()}};
  With.Flags = Insertion.Probed->Asked.Flags;
  With.Passes = llvm::join(Passes, ",");
  Job Without = With;
  Without.Modules = {withoutBlockProbes(M)};
  const Run &Probed = Subj.S.run(With), &Plain = Subj.S.run(Without);
  if (!Probed.finished() || !Plain.finished())
    return Verdict::notApplicable("LLVM did not finish");

  // A trace of a whole pipeline costs as much as ten runs.
  bool Traces = !isTooLargeToTrace(M) &&
                (!hasWholePipeline(With.Passes) || Subj.samples(16, 1));
  constexpr unsigned MostTraces = 8;
  unsigned Differences = 0;
  Verdict Result = Verdict::notApplicable("no function is left on both sides");
  for (const ir::Function &F : M.Functions) {
    const ir::Function *A = Probed.module().function(F.Name),
                       *B = Plain.module().function(F.Name);
    if (!A || !B || A->Blocks.empty() || B->Blocks.empty())
      continue;
    if (opcodesOf(*A) == opcodesOf(*B))
      Result.check({F.Name});
    else if (++Differences > MostTraces || (!Traces && !Subj.isThorough()))
      Result.leaveUndecided("only a sample of the differences is traced",
                            {F.Name});
    else
      Result.report(
          describe(*A, With, opcodesOf(*A), opcodesOf(*B),
                   Traces ? passAtFault(F, With, Without, Subj.S) : ""));
  }
  return Result;
}

} // namespace miscount
