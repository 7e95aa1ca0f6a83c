// What probes must look like when they are new, and when they are inlined.
#include "formats/ir/Discriminator.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/probes/ProbeCatalog.h"
#include <cmath>

namespace miscount {

static void checkFunction(const Run &Probed, const ir::Function &F,
                          uint64_t Checksum, bool ClearsDiscriminators,
                          Verdict &Result) {
  const ir::Module &M = Probed.module();
  auto Report = [&](StringRef Place, StringRef What, StringRef Expected,
                    StringRef Actual, std::vector<std::string> Checks) {
    Result.report({Finding::Bug,
                   "inserted-wrongly",
                   Place.str(),
                   explain(cat(What, " of ", F.Name), Expected, Actual),
                   {Probed.Asked, std::move(Checks)}});
  };
  auto Without = [](uint32_t Discriminator) {
    return cat("CHECK-NOT: discriminator: ", Discriminator, ")");
  };

  std::set<uint32_t> Ids;
  unsigned Calls = 0;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block = I.blockProbe();
      if (!Block &&
          (I.isIntrinsic() || (I.Opcode != "call" && I.Opcode != "invoke" &&
                               I.Opcode != "callbr")))
        continue;
      const ir::Location &At = M.location(I.Dbg);
      uint32_t Bits = At.empty() ? 0 : At[0].Discriminator;
      CallProbe Call = callProbe(Bits).value_or(CallProbe());
      // Calls that only unwinding reaches get no probe.
      if (!Block && !Call.Percent)
        continue;
      uint32_t Id = Block ? Block->Id : Call.Id;
      std::string What = cat(Block ? "block" : "call", " probe ", Id);
      Calls += !Block;
      if (!Ids.insert(Id).second)
        Report("id", What, "an id of its own", "another probe has it too",
               {Block ? cat("CHECK-NOT: ", I.Text.trim()) : Without(Bits)});
      if (Block && Bits && ClearsDiscriminators)
        Report("discriminator", What, "no discriminator", cat(Bits),
               {cat("CHECK: @llvm.pseudoprobe(i64 ", int64_t(Block->Guid),
                    ", i64 ", Id, ",{{.*}} !dbg ![[AT:[0-9]+]]"),
                cat("CHECK: ![[AT]] = {{.*}}scope: !", F.Subprogram, ")")});
      if (!Block && I.isCall() && Call.IsIndirect != I.CallsPointer &&
          (I.CallsPointer || M.function(I.Callee)))
        Report("type", What, I.CallsPointer ? "indirect" : "direct",
               Call.IsIndirect ? "indirect" : "direct", {Without(Bits)});
    }
  // Else a profile would pass for current after a call was added.
  if (uint64_t Counted = Checksum >> 48 & 0xFFF; Counted != (Calls & 0xFFF))
    Report("checksum", "the checksum", cat("it counts ", Calls, " calls"),
           cat("it counts ", Counted), {cat("CHECK-NOT: i64 ", Checksum, ",")});
}

void checkInsertedProbes(const Run &Probed, const Dialect &D, Verdict &Result) {
  const ir::Module &M = Probed.module();
  auto Descriptors = M.probeDescriptors();
  for (const ir::Function &F : M.Functions)
    if (auto Own =
            Descriptors.find(guidOf(M.subprogram(F.Subprogram).Function));
        !F.Blocks.empty() && Own != Descriptors.end())
      checkFunction(Probed, F, Own->second.Checksum,
                    D.ClearsProbeDiscriminators, Result);
}

namespace {

/// The copies of one probe that one call brought in.
struct Copies {
  double Percent = 0;
  const ir::Instruction *Last = nullptr;
  bool IsIndirect = false;
};

} // namespace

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
      Copies &Group = Groups[{
          At[0].Function, Block ? Block->Id : siteOf(At[0], true).Offset,
          ir::nodeId(ir::field(M.node(I.Dbg), "inlinedAt"))}];
      Group.Percent += Block ? 100.0 * Block->Factor / double(UINT64_MAX)
                             : callProbe(At[0].Discriminator)->Percent;
      Group.Last = &I;
      Group.IsIndirect |= I.CallsPointer;
    }
  return Groups;
}

void checkInlinedFactors(Subject &Subj, Verdict &Result) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/true);
  if (!Runs.Loaded || !inlinesByPriority(Subj) ||
      StringRef(Runs.Prepared->Seen.Output).contains("inlinedAt:") ||
      !StringRef(Runs.Loaded->Seen.Output).contains("inlinedAt:"))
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
      Result.report(
          {Finding::Bug,
           "factor-inflated",
           Block ? "block" : "call",
           explain(cat("probe ", Id, " of ", Callee, ", inlined into ", F.Name,
                       " by a call with ", Site ? Site->Percent : 100,
                       "% of its probe"),
                   cat("at most ", std::lround(Most), "%"),
                   cat(std::lround(Group.Percent), "%")),
           {Runs.Loaded->Asked,
            Block ? std::vector{checkForDefinition(F),
                                cat("CHECK-NOT: ",
                                    Group.Last->Text.trim().split(", !").first),
                                cat("CHECK: {{^[}]}}")}
                  : std::vector{cat("CHECK-NOT: ", M.node(ir::nodeId(ir::field(
                                                       M.node(Group.Last->Dbg),
                                                       "scope"))))}}});
    }
}

} // namespace miscount
