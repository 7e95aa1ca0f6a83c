#include "cli/check/KernelFacts.h"
#include "oracles/amdgpu/Clusters.h"

namespace miscount {

static json::Object explainRegion(const ScheduledFunction &F,
                                  const ClusterStep &Step,
                                  const ClusterLimits &Limits,
                                  const FinalOrder &Order, std::string &Text) {
  json::Array Clusters;
  for (const Cluster &Linked : clustersOf(Step)) {
    unsigned Limit = Limits.of(*Linked.Members[0]).bytes();
    unsigned Strangers = Order.strangersWithin(Linked);
    // Where an opcode does not say, its registers are the best guess.
    auto InMemory = [](const RegionAccess &Member) {
      return Member.MemoryBytes ? Member.MemoryBytes : Member.Bytes;
    };
    unsigned MemoryBytes = 0;
    for (const RegionAccess *Member : Linked.Members)
      MemoryBytes += InMemory(*Member);
    Text += cat("      ", Linked.summary(Step), " in registers, ", MemoryBytes,
                " in memory, limit ", Limit,
                Strangers ? cat(", torn apart by ", Strangers) : "", "\n");
    json::Array Members;
    for (const RegionAccess *Member : Linked.Members) {
      Text +=
          cat("        ", Member->Text,
              Member->Line ? cat("  ; ", Member->File, ":", Member->Line) : "",
              "\n");
      json::Object Fields{{"instruction", jsonText(Member->Text)},
                          {"offset", Member->Offset},
                          {"bytes", Member->Bytes},
                          {"memory_bytes", InMemory(*Member)}};
      if (Member->Line) {
        Fields["file"] = jsonText(Member->File);
        Fields["line"] = Member->Line;
      }
      Members.push_back(std::move(Fields));
    }
    Clusters.push_back(json::Object{{"members", std::move(Members)},
                                    {"bytes", Linked.Bytes},
                                    {"memory_bytes", MemoryBytes},
                                    {"limit", Limit},
                                    {"accesses_between", Strangers}});
  }
  return json::Object{{"pass", F.pass()},
                      {"block", F.Blocks[Step.Block].Name},
                      {"direction", Step.OfLoads ? "loads" : "stores"},
                      {"instructions", Step.NodeCount},
                      {"clusters", std::move(Clusters)}};
}

json::Array explainClusters(const Case &C, Session &S, StringRef Function,
                            unsigned ClusterBytes, std::string &Text) {
  json::Array Regions;
  for (const ScheduledFunction &F : runCodeGen(C, S).Seen.Schedule.Functions) {
    if (F.Name != Function)
      continue;
    ClusterLimits Limits(C, S.LLVM, F, ClusterBytes);
    FinalOrder Order(F);
    std::optional<unsigned> Shown;
    for (const ClusterStep *Step : finalSteps(F)) {
      if (Step->Links.empty())
        continue;
      if (std::exchange(Shown, Step->Region) != Step->Region)
        Text += cat("    ", whereScheduled(F, Step->Block), ": a region of ",
                    Step->NodeCount, " instructions, of which ",
                    Step->Accesses.size(), " access memory\n");
      Regions.push_back(explainRegion(F, *Step, Limits, Order, Text));
    }
  }
  return Regions;
}

} // namespace miscount
