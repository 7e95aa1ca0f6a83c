#include "cli/check/Explain.h"
#include "oracles/amdgpu/Clusters.h"
#include "llvm/ADT/MapVector.h"

namespace miscount {

/// Reads the comments that llc prints after a function's code.
static void explainResources(StringRef Assembly, StringRef Function,
                             std::string &Text, json::Object &Fields) {
  static constexpr struct {
    StringRef Label, Word, Key;
  } Resources[] = {{"NumSgprs: ", "SGPRs", "sgprs"},
                   {"; NumVgprs: ", "VGPRs", "vgprs"},
                   {"; NumAgprs: ", "AGPRs", "agprs"},
                   {"; ScratchSize: ", "scratch bytes", "scratch_bytes"},
                   {"; Occupancy: ", "occupancy", "occupancy"}};
  StringRef Comments =
      between(Assembly, cat("-- Begin function ", Function, "\n"),
              "-- Begin function ");
  std::vector<std::string> Parts;
  for (const auto &[Label, Word, Key] : Resources)
    if (unsigned Value = 0;
        !between(Comments, Label, "\n").getAsInteger(10, Value)) {
      Parts.push_back(cat(Word, " ", Value));
      Fields[Key] = Value;
    }
  Text +=
      Parts.empty() ? "llc printed no register use" : llvm::join(Parts, ", ");
}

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

Explanation explainSchedule(const Case &C, Session &S, unsigned ClusterBytes) {
  const Run &Compiled = runCodeGen(C, S);
  Explanation Details;
  if (std::string Why = whyNoSchedule(Compiled); !Why.empty())
    Details.Text = cat("  no clusters to show: ", Why, "\n");

  llvm::MapVector<StringRef, std::vector<const ScheduledFunction *>> Passes;
  for (StringRef Line : llvm::split(Compiled.Seen.Output, '\n'))
    if (StringRef Name = Line.split("-- Begin function ").second; !Name.empty())
      Passes[Name];
  for (const ScheduledFunction &F : Compiled.Seen.Schedule.Functions)
    Passes[F.Name].push_back(&F);

  for (const auto &[Name, OfFunction] : Passes) {
    json::Object Fields{{"name", jsonText(Name)}};
    Details.Text += cat("  ", Name, ": ");
    explainResources(Compiled.Seen.Output, Name, Details.Text, Fields);
    Details.Text += "\n";
    json::Array Regions;
    for (const ScheduledFunction *F : OfFunction) {
      ClusterLimits Limits(C, S.LLVM, *F, ClusterBytes);
      FinalOrder Order(*F);
      std::optional<unsigned> Shown;
      for (const ClusterStep *Step : finalSteps(*F)) {
        if (Step->Links.empty())
          continue;
        if (std::exchange(Shown, Step->Region) != Step->Region)
          Details.Text +=
              cat("    ", whereScheduled(*F, Step->Block), ": a region of ",
                  Step->NodeCount, " instructions, of which ",
                  Step->Accesses.size(), " access memory\n");
        Regions.push_back(
            explainRegion(*F, *Step, Limits, Order, Details.Text));
      }
    }
    Fields["regions"] = std::move(Regions);
    Details.Functions.push_back(std::move(Fields));
  }
  return Details;
}

} // namespace miscount
