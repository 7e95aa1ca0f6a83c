// A probe's factor is its copy's share of the probe's count. Inlining a call
// that has only a share must scale the factors of the probes that it brings in.
#include "formats/ir/Discriminator.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/probes/ProbeCatalog.h"
#include <cmath>

namespace miscount {

namespace {

/// The copies of one probe that one call brought in.
struct Copies {
  double Percent = 0;
  const ir::Instruction *Last = nullptr;
  bool IsIndirect = false;
};

} // namespace

static double percentOf(const ir::Module &M, const ir::Instruction &I) {
  std::optional<ir::BlockProbe> Block = I.blockProbe();
  return Block ? 100.0 * Block->Factor / double(UINT64_MAX)
               : callProbe(M.location(I.Dbg)[0].Discriminator)->Percent;
}

/// By the function that the probe is from, its id, and the inlined call.
static auto copiesIn(const ir::Module &M, const ir::Function &F) {
  std::map<std::tuple<std::string, uint32_t, ir::NodeId>, Copies> Groups;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block = I.blockProbe();
      ir::Location At =
          Block || I.isCall() ? M.location(I.Dbg) : ir::Location();
      if (At.empty() || (!Block && !callProbe(At[0].Discriminator)))
        continue;
      Copies &Group = Groups[{At[0].Function,
                              Block ? Block->Id : siteOf(At[0], true).Offset,
                              M.inlinedAt(I.Dbg)}];
      Group.Percent += percentOf(M, I);
      Group.Last = &I;
      Group.IsIndirect |= I.CallsPointer;
    }
  return Groups;
}

static const Rule FactorInflatedRule("probe-identity", "factor-inflated",
                                     Rule::Invariant,
                                     "What the priority inliner brings in has "
                                     "at most its call's share of each probe.",
                                     {PriorityInlinerPin});

void checkInlinedFactors(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/true);
  if (!Runs.Loaded || !inlinesByPriority(Subj) ||
      Runs.Prepared->module().hasInlinedCode() ||
      !Runs.Loaded->module().hasInlinedCode())
    return;
  const ir::Module &Prepared = Runs.Prepared->module(),
                   &M = Runs.Loaded->module();
  decltype(copiesIn(M, {})) Originals;
  for (const ir::Function &F : Prepared.Functions)
    Originals.merge(copiesIn(Prepared, F));

  for (const ir::Function &F : M.Functions)
    for (const auto &[Key, Group] : copiesIn(M, F)) {
      const auto &[Callee, Id, InlinedAt] = Key;
      auto Original = Originals.find({Callee, Id, ir::NoNode});
      // A promoted call and the indirect one both keep their factors.
      if (InlinedAt == ir::NoNode || Original == Originals.end() ||
          Original->second.IsIndirect)
        continue;
      std::optional<CallProbe> Site =
          callProbe(M.location(InlinedAt)[0].Discriminator);
      // Inlining may drop dead copies, so only too much is wrong.
      double Most =
          Original->second.Percent * (Site ? Site->Percent : 100) / 100;
      if (Group.Percent <= Most + 1.01)
        continue;
      std::optional<ir::BlockProbe> Block = Group.Last->blockProbe();
      double Share = percentOf(M, *Group.Last) * Most / Group.Percent;
      // The right values are the share, and the whole that it is taken from.
      Result.report(inFunction(
          F.Name,
          {Finding::Bug,
           FactorInflatedRule.name(),
           Block ? "block" : "call",
           explain(cat("probe ", Id, " of ", Callee, ", inlined into ", F.Name,
                       " by a call with ", Site ? Site->Percent : 100,
                       "% of its probe"),
                   cat("at most ", std::lround(Most), "%"),
                   cat(std::lround(Group.Percent), "%")),
           {Runs.Loaded->Asked,
            checksOfFactor(M, F, *Group.Last, Share - 1.01, Share + 1.01)}},
          {uint64_t(std::lround(Most)),
           uint64_t(std::lround(Original->second.Percent))},
          {uint64_t(std::lround(Group.Percent))}));
    }
}

} // namespace miscount
