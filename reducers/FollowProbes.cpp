#include "reducers/FollowProbes.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSource.h"
#include "reducers/Reduction.h"

namespace miscount {

namespace {

struct ProbedFunction {
  uint64_t Checksum = 0;
  /// By what a reduction leaves alone: a block's label, a call's line.
  std::map<std::string, uint32_t> Ids;
};

} // namespace

static std::map<std::string, ProbedFunction> probesOf(const Case &C,
                                                      Harness &LLVM) {
  Job Insert{Job::Optimize, Job::Plain, C.Modules};
  Insert.Passes = "pseudo-probe";
  Observation Probed = LLVM.run(Insert);
  ir::Module M(Probed.Output);
  std::map<std::string, ProbedFunction> Functions;
  for (const auto &[Guid, Descriptor] : M.probeDescriptors())
    Functions[Descriptor.Name].Checksum = Descriptor.Checksum;
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        std::map<std::string, uint32_t> &Ids = Functions[F.Name].Ids;
        if (std::optional<ir::BlockProbe> Probe = I.blockProbe())
          Ids[B.Label.str()] = Probe->Id;
        if (!I.isCall() || I.Dbg == ir::NoNode)
          continue;
        ir::Frame At = M.location(I.Dbg)[0];
        std::string Key = cat(At.Line, " ", I.Callee);
        while (!Ids.try_emplace(Key, siteOf(At, true).Offset).second)
          Key += " again";
      }
  return Functions;
}

template <typename Value>
static void renumber(std::map<Site, Value> &Records, const ProbedFunction &Old,
                     const ProbedFunction &New) {
  std::map<uint32_t, uint32_t> NewIds;
  for (const auto &[Key, Id] : Old.Ids)
    if (New.Ids.count(Key))
      NewIds[Id] = New.Ids.at(Key);
  for (auto &[At, Record] : std::exchange(Records, {}))
    if (NewIds.count(At.Offset))
      Records[{NewIds[At.Offset], At.Discriminator}] = std::move(Record);
}

void followProbes(const Case &Before, Case &After, Harness &LLVM) {
  if (After.Modules.size() != 1 || After.IsMIR ||
      After.Modules == Before.Modules || After.Profile != Before.Profile ||
      !StringRef(After.Profile).contains("!CFGChecksum:") ||
      ir::hasProbeDescriptors(After.Modules[0]))
    return;
  auto OldProbes = probesOf(Before, LLVM), NewProbes = probesOf(After, LLVM);
  changeProfile(After, [&](Profile &P) {
    P.forEach([&](Samples &S) {
      std::string Name = parseContext(S.Name).back().Function;
      const ProbedFunction &Old = OldProbes[Name], &New = NewProbes[Name];
      if (S.Checksum != Old.Checksum || !New.Checksum ||
          New.Checksum == Old.Checksum)
        return;
      S.Checksum = New.Checksum;
      renumber(S.Body, Old, New);
      renumber(S.Inlinees, Old, New);
    });
  });
}

} // namespace miscount
