#include "harness/weights/TrueWeights.h"
#include "formats/ir/IRSyntax.h"
#include "support/Random.h"
#include <cmath>
#include <numeric>

namespace miscount {

static uint64_t rounded(double Count) {
  return std::clamp(std::round(Count), 0.0, 0x1p62);
}

static std::string valueProfileOf(const ir::WeightSite &Call,
                                  const SiteCounts &Index,
                                  ArrayRef<double> Counts) {
  std::vector<std::pair<uint64_t, uint64_t>> Targets;
  for (auto [Callee, Called] : Index.targets(Call))
    if (uint64_t Count = rounded(Called.in(Counts)))
      Targets.emplace_back(Count, guidOf(Callee));
  llvm::sort(Targets, std::greater<>());
  std::string Node =
      cat("!{!\"VP\", i32 0, i64 ", rounded(Index.reached(Call).in(Counts)));
  for (auto [Count, Guid] : Targets)
    Node += cat(", i64 ", int64_t(Guid), ", i64 ", Count);
  return Targets.empty() ? "" : Node + "}";
}

std::string trueNodeOf(const ir::WeightSite &Site, const SiteCounts &Index,
                       ArrayRef<double> Counts, WeightRecipe::FormKind Form) {
  if (Site.Kind == ir::WeightSite::IndirectCall)
    return valueProfileOf(Site, Index, Counts);
  uint64_t Total = rounded(Index.reached(Site).in(Counts));
  if (Site.isCall())
    return ir::branchWeightsNode(std::min<uint64_t>(Total, UINT32_MAX));
  std::vector<uint64_t> Weights;
  uint64_t Common = 0;
  for (unsigned Way = 0; Way < Site.ways(); ++Way) {
    double Count = Index.way(Site, Way).in(Counts);
    Weights.push_back(rounded(Total && Form == WeightRecipe::Probabilities
                                  ? Count / Total * 0x1p31
                                  : Count));
    Common = std::gcd(Common, Weights.back());
  }
  if (!Common)
    return "";
  uint64_t Divisor = Form == WeightRecipe::LowestTerms ? Common : 1;
  Divisor *= (*llvm::max_element(Weights) / Divisor - 1) / UINT32_MAX + 1;
  for (uint64_t &Weight : Weights)
    Weight /= Divisor;
  return ir::branchWeightsNode(Weights);
}

/// Whether each run has, on up to two counters that vary, the same counts as
/// one run of its root.
static std::vector<bool> alikeRuns(ArrayRef<CountedRun> Runs, Random &Rng) {
  std::vector<bool> IsAlike(Runs.size(), true);
  std::map<uint32_t, std::vector<unsigned>> OfRoot;
  for (auto [Index, Run] : llvm::enumerate(Runs))
    OfRoot[Run.Root].push_back(Index);
  for (const auto &[Root, Own] : OfRoot) {
    // Short runs have the corner cases, such as a loop that runs once.
    auto CountsOf = [&, &Own = Own]() -> ArrayRef<uint32_t> {
      return Runs[Rng.element(Own)].Counts[0];
    };
    auto Length = [](ArrayRef<uint32_t> Counts) {
      return std::accumulate(Counts.begin(), Counts.end(), uint64_t(0));
    };
    ArrayRef<uint32_t> Model = CountsOf();
    for (unsigned Tries = Rng.pick({0, 2, 8}); Tries; --Tries)
      if (ArrayRef<uint32_t> Other = CountsOf(); Length(Other) < Length(Model))
        Model = Other;
    for (unsigned Left = Rng.between(1, 2), Tries = 30; Left && Tries--;) {
      size_t Counter = Rng.below(Model.size());
      bool Varies = false;
      for (unsigned Index : Own)
        if (IsAlike[Index] && Runs[Index].Counts[0][Counter] != Model[Counter])
          IsAlike[Index] = false, Varies = true;
      Left -= Varies;
    }
  }
  return IsAlike;
}

std::vector<double> mixtureOf(const RunCounts &Executed,
                              const WeightRecipe &Recipe) {
  Random Rng(Recipe.Seed);
  std::map<uint32_t, std::vector<double *>> OfRoot;
  std::vector<double> Repeats(Executed.Runs.size());
  std::vector<bool> IsUsed = Recipe.Mix == WeightRecipe::Alike
                                 ? alikeRuns(Executed.Runs, Rng)
                                 : std::vector(Repeats.size(), true);
  for (auto [Index, Run] : llvm::enumerate(Executed.Runs))
    if (IsUsed[Index])
      OfRoot[Run.Root].push_back(&Repeats[Index]);
  for (auto &[Root, Runs] : OfRoot) {
    for (double *Times : Runs)
      *Times = Recipe.Mix == WeightRecipe::Uneven   ? 1 << Rng.below(10)
               : Recipe.Mix == WeightRecipe::Sparse ? 0
                                                    : Rng.between(1, 9);
    auto Sum = [&Runs = Runs] {
      return std::accumulate(Runs.begin(), Runs.end(), 0.0,
                             [](double A, double *B) { return A + *B; });
    };
    if (Recipe.Mix == WeightRecipe::OneHot)
      *Rng.element(Runs) += Sum() * Rng.pick({5, 10, 50, 60, 200});
    if (Recipe.Mix == WeightRecipe::Sparse)
      for (unsigned Left = Rng.between(1, 6); Left; --Left)
        *Rng.element(Runs) += Rng.between(1, 20);
    // Whole repeats keep every count exact.
    double Wanted = std::ldexp(Rng.between(1000, 1999), Recipe.Magnitude);
    double Factor = std::ceil(Wanted / Sum());
    for (double *Times : Runs)
      *Times *= Factor;
  }
  return Repeats;
}

/// A summary by which a thousandth of the largest count is hot, and a little
/// less is cold.
static void addSummary(double Largest, bool IsSampled, ir::ProfileEdit &Edits) {
  uint64_t Most = rounded(Largest), Hot = Most / 1000 + 2;
  std::string Fields = cat("!{!\"ProfileFormat\", !\"",
                           IsSampled ? "SampleProfile" : "InstrProf", "\"}");
  for (StringRef Name :
       {"TotalCount", "MaxCount", "MaxInternalCount", "MaxFunctionCount"})
    Fields += cat(", !{!\"", Name, "\", i64 ", Most, "}");
  Edits.addLine(cat(
      "!llvm.module.flags = !{",
      Edits.addNode(cat("!{i32 1, !\"ProfileSummary\", !{", Fields,
                        ", !{!\"NumCounts\", i64 2}, !{!\"NumFunctions\", i64 "
                        "1}, !{!\"DetailedSummary\", !{!{i32 990000, i64 ",
                        Hot, ", i32 1}, !{i32 999999, i64 ", Hot / 4,
                        ", i32 2}}}}}")),
      "}"));
}

std::string withWeights(const ir::Module &M, const SiteCounts &Index,
                        ArrayRef<double> Counts, const WeightRecipe &Recipe) {
  ir::ProfileEdit Edits(M);
  for (const ir::Function &F : M.Functions) {
    if (!Index.counts(F))
      continue;
    Edits.setEntryCount(F, rounded(Index.entered(F).in(Counts)));
    for (const ir::WeightSite &Site : weightSitesOf(M, F))
      // An invoke has room for its ways or for its count, and not for both.
      if (Site.I->Opcode == "invoke"
              ? Site.isCall() == (Site.I->CallsPointer || Recipe.CountsCalls)
              : Site.Kind != ir::WeightSite::Call || Recipe.CountsCalls)
        Edits.set(*Site.I, trueNodeOf(Site, Index, Counts, Recipe.Form));
  }
  if (!Recipe.OmitsSummary && !M.moduleFlag("ProfileSummary"))
    addSummary(*llvm::max_element(Counts), Recipe.CountsCalls, Edits);
  return Edits.apply();
}

/// Gives each block a line of its own, and writes what a sampler would see.
static void addSamples(const ir::Module &M, const SiteCounts &Index,
                       ArrayRef<double> Counts, Case &C) {
  ir::ProfileEdit Edits(M);
  std::string File =
      Edits.addNode(R"(!DIFile(filename: "a.c", directory: "."))");
  std::string Unit = Edits.addNode(
      cat("distinct !DICompileUnit(language: DW_LANG_C99, file: ", File, ")"));
  Edits.addLine(cat("!llvm.dbg.cu = !{", Unit, "}\n!llvm.module.flags = !{",
                    Edits.addNode(R"(!{i32 1, !"Debug Info Version", i32 3})"),
                    "}"));
  Profile Sampled;
  for (const ir::Function &F : M.Functions) {
    if (F.isDeclaration())
      continue;
    std::string Scope = Edits.addNode(
        cat("distinct !DISubprogram(name: \"", F.Name, "\", file: ", File,
            ", line: 1, type: !DISubroutineType(types: !{}), spFlags: "
            "DISPFlagDefinition, unit: ",
            Unit, ")"));
    Edits.replace({F.Parameters.end(), 1}, ") \"use-sample-profile\"");
    Edits.replace(F.Header.take_back(), cat("!dbg ", Scope, " {"));
    Samples Own{F.Name, 0, rounded(Index.entered(F).in(Counts))};
    for (auto [Block, B] : llvm::enumerate(F.Blocks)) {
      std::string Line = Edits.addNode(
          cat("!DILocation(line: ", Block + 2, ", scope: ", Scope, ")"));
      for (const ir::Instruction &I : B.Instructions)
        Edits.insertAfter(I.Operation, ", !dbg " + Line);
      Own.Body[{uint32_t(Block + 1)}].Count =
          rounded(Index.entered(F, Block).in(Counts));
    }
    for (const ir::WeightSite &Site : weightSitesOf(M, F))
      if (Site.Kind == ir::WeightSite::IndirectCall && !Site.Index)
        for (auto [Callee, Called] : Index.targets(Site))
          if (uint64_t Count = rounded(Called.in(Counts)))
            Own.Body[{Site.Block + 1}].Targets[Callee.str()] = Count;
    Own.sumTotals();
    Sampled.Functions.push_back(std::move(Own));
  }
  C.Profile = Sampled.text();
  C.Passes = cat("sample-profile", C.Passes.empty() ? "" : ",", C.Passes);
  C.Modules[0] = Edits.apply();
}

void trainWeights(Case &C, const WeightRecipe &Recipe, Harness &LLVM) {
  Job J{Job::Execute, Job::Plain, C.Modules};
  ir::Module M(J.Modules[0]);
  for (const ir::Function &F : M.Functions) {
    if (!F.isDeclaration())
      J.Plan.Bodies.push_back(F.Name);
    if (!F.isDeclaration() && !F.isLocal())
      J.Plan.Roots.push_back(F.Name);
  }
  J.Plan.MostRuns = 2048;
  J.Plan.CountsAllSelects = true;
  RunCounts Executed = LLVM.run(J).Executed;
  if (!M.problem().empty() || Executed.Runs.empty())
    return;
  SiteCounts Index(Executed.Counters[0]);
  std::vector<double> Counts =
      mixedCounts(Executed, 0, mixtureOf(Executed, Recipe));
  if (Recipe.BySamples)
    addSamples(M, Index, Counts, C);
  else
    C.Modules[0] = withWeights(M, Index, Counts, Recipe);
}

} // namespace miscount
