// What probes must look like when they are new.
#include "formats/ir/Discriminator.h"
#include "formats/ir/Legend.h"
#include "oracles/CheckValues.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

static const Rule InsertedWronglyRule(
    "probe-identity", "inserted-wrongly", Rule::Mirror,
    "A new probe has an id of its own, a call's probe has the right type, a "
    "block's has no discriminator, and the checksum counts the calls. No "
    "option sets the checksum's layout.",
    "SampleProfileProber::computeCFGHash");

static void checkFunction(const Run &Probed, const ir::Function &F,
                          uint64_t Checksum, bool ClearsDiscriminators,
                          Verdict &Result) {
  const ir::Module &M = Probed.module();
  auto Report = [&](StringRef Place, StringRef What, StringRef Expected,
                    StringRef Actual, std::vector<std::string> Checks) {
    Result.report(inFunction(
        F.Name, {Finding::Bug,
                 InsertedWronglyRule.name(),
                 Place.str(),
                 explain(cat(What, " of ", F.Name), Expected, Actual),
                 {Probed.Asked, std::move(Checks)}}));
  };
  auto Without = [](uint32_t Discriminator) {
    return cat("CHECK-NOT: discriminator: ", Discriminator, ")");
  };

  std::set<uint32_t> Ids;
  unsigned Calls = 0;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block = I.blockProbe();
      // An intrinsic that is invoked gets a probe like any call.
      if (!Block && I.Opcode != "invoke" && I.Opcode != "callbr" &&
          (I.Opcode != "call" || I.isIntrinsic()))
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
        Report("discriminator", What, "no discriminator",
               cat(Bits, " (",
                   callProbe(Bits) ? describeCallProbe(Bits)
                                   : describeFSBits(Bits),
                   ")"),
               {cat("CHECK: @llvm.pseudoprobe(i64 ", int64_t(Block->Guid),
                    ", i64 ", Id, ",{{.*}} !dbg ![[AT:[0-9]+]]"),
                cat("CHECK: ![[AT]] = {{.*}}scope: !", F.Subprogram, ")")});
      if (!Block && I.isCall() && Call.IsIndirect != I.CallsPointer &&
          (I.CallsPointer || M.function(I.Callee))) {
        // The two types are 1 and 2, in these bits.
        constexpr uint32_t TypeBits = 3 << 26;
        std::vector<std::string> Checks = checksLeadingTo(F, I);
        llvm::append_range(
            Checks,
            checksOfScope(cat("discriminator: ", Bits ^ TypeBits, ")")));
        Report("type", What, I.CallsPointer ? "indirect" : "direct",
               Call.IsIndirect ? "indirect" : "direct", Checks);
      }
    }
  // Else a profile would pass for current after a call was added.
  if (uint64_t Counted = Checksum >> 48 & 0xFFF; Counted != (Calls & 0xFFF))
    Report("checksum", "the checksum", cat("it counts ", Calls, " calls"),
           cat("it counts ", Counted),
           {cat("CHECK: i64 ", Checksum ^ (Counted ^ (Calls & 0xFFF)) << 48,
                ",")});
}

void checkInsertedProbes(const Run &Probed, const Capabilities &Caps,
                         Verdict &Result) {
  const ir::Module &M = Probed.module();
  auto Descriptors = M.probeDescriptors();
  for (const ir::Function &F : M.Functions)
    if (auto Descriptor =
            Descriptors.find(guidOf(M.subprogram(F.Subprogram).Function));
        !F.Blocks.empty() && Descriptor != Descriptors.end())
      checkFunction(Probed, F, Descriptor->second.Checksum,
                    Caps.ClearsProbeDiscriminators, Result);
}

} // namespace miscount
