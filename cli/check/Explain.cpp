#include "cli/check/Explain.h"
#include "cli/check/KernelFacts.h"
#include "formats/ir/ReadableName.h"
#include "oracles/amdgpu/Clusters.h"

namespace miscount {

static void explainResources(const KernelFacts &Facts, std::string &Text,
                             json::Object &Fields) {
  std::vector<std::string> Parts;
  for (const auto &[Word, Key, Value] : Facts.Resources) {
    Parts.push_back(cat(Word, " ", Value));
    Fields[Key] = Value;
  }
  Text += cat("  ", Facts.Title, ":\n    ",
              Parts.empty() ? "llc printed no register use"
                            : llvm::join(Parts, ", "),
              Facts.Limit.empty() ? "" : ", limited by ", Facts.Limit, "\n");
  if (!Facts.Limit.empty())
    Fields["limited_by"] = Facts.Limit;
}

static json::Array explainStages(const KernelFacts &Facts, std::string &Text) {
  json::Array Stages;
  if (!Facts.StartingWaves)
    return Stages;
  unsigned Waves = *Facts.StartingWaves, Final = Facts.resource("occupancy");
  Text += cat("    the scheduler found room for ", Waves, " waves");
  auto Add = [&](StringRef Stage, StringRef Words, unsigned To) {
    Text += cat("; ", Words, " left ", To);
    Stages.push_back(
        json::Object{{"stage", Stage.str()}, {"from", Waves}, {"to", To}});
    Waves = To;
  };
  for (const KernelFacts::StageLoss &Loss : Facts.Losses)
    Add(Loss.Stage, cat("its stage '", Loss.Stage, "'"), Loss.To);
  if (Final && Final != Waves)
    Add("allocation", "register allocation", Final);
  Text += "\n";
  return Stages;
}

static json::Array explainSpills(const KernelFacts &Facts, std::string &Text) {
  json::Array Listed;
  for (const auto &[Source, Own] : Facts.SpillsByLine) {
    Text += cat("    spills at ", Source.empty() ? "no known line" : Source,
                ": ", Own.StoredBytes, " bytes stored, ", Own.ReloadedBytes,
                " reloaded", Own.IsInLoop ? ", in a loop" : "", "\n");
    Listed.push_back(json::Object{{"source", jsonText(Source)},
                                  {"stored_bytes", Own.StoredBytes},
                                  {"reloaded_bytes", Own.ReloadedBytes},
                                  {"in_loop", Own.IsInLoop}});
  }
  return Listed;
}

static json::Array explainHints(const KernelFacts &Facts, std::string &Text) {
  json::Array Listed;
  for (const KernelFacts::UnmetHints &Hints : Facts.Hints) {
    Text += cat(
        "    ", Hints.Block, ": ", Hints.Missing.size(), " of ", Hints.Groups,
        " groups are not formed: ", llvm::join(Hints.Missing, ", "), "\n");
    if (Hints.Outcome != "undecided")
      for (StringRef Line : llvm::split(Hints.Proof, '\n'))
        Text += cat(Line.starts_with(" ") ? "    " : "      ", Line, "\n");
    Listed.push_back(json::Object{{"block", Hints.Block},
                                  {"groups", Hints.Groups},
                                  {"missing", Hints.Missing},
                                  {"outcome", Hints.Outcome},
                                  {"proof", jsonText(Hints.Proof)}});
  }
  return Listed;
}

static json::Array explainWaits(const KernelFacts &Facts, std::string &Text) {
  json::Array Listed;
  for (const KernelFacts::NeedlessWait &Each : Facts.Waits) {
    Text += cat("    needless wait in a loop, ", Each.Block,
                Each.Source.empty() ? "" : " at ", Each.Source, ": ", Each.Wait,
                " where ", Each.Needed, " would do\n      ", Each.Why, "\n");
    Listed.push_back(json::Object{{"block", Each.Block},
                                  {"source", jsonText(Each.Source)},
                                  {"wait", Each.Wait},
                                  {"needed", Each.Needed},
                                  {"reason", Each.Why}});
  }
  return Listed;
}

static std::vector<KernelFacts::Resource> figuresOf(const KernelFacts &Facts) {
  unsigned Spilled = 0, Missing = 0;
  for (const auto &[Source, Own] : Facts.SpillsByLine)
    Spilled += Own.StoredBytes;
  for (const KernelFacts::UnmetHints &Hints : Facts.Hints)
    Missing += Hints.Missing.size();
  std::vector<KernelFacts::Resource> Figures = Facts.Resources;
  Figures.insert(Figures.end(),
                 {{"spilled bytes", "spilled_bytes", Spilled},
                  {"groups not formed", "missing_groups", Missing},
                  {"needless waits in loops", "needless_waits",
                   unsigned(Facts.Waits.size())}});
  return Figures;
}

static json::Object explainChanges(const KernelFacts &Old,
                                   const KernelFacts &New, std::string &Text) {
  json::Object Changes;
  std::vector<std::string> Parts;
  for (const KernelFacts::Resource &Before : figuresOf(Old))
    for (const auto &[Word, Key, Value] : figuresOf(New))
      if (Key == Before.Key && Value != Before.Value) {
        Parts.push_back(cat(Word, " ", Before.Value, " -> ", Value));
        Changes[Key] = json::Object{{"baseline", Before.Value}, {"now", Value}};
      }
  Text += cat("    against the baseline: ",
              Parts.empty() ? "no change" : llvm::join(Parts, ", "), "\n");
  return Changes;
}

Explanation explainSchedule(const Case &C, Session &S, unsigned ClusterBytes,
                            Harness *Baseline) {
  Explanation Details;
  if (std::string Why = whyNoSchedule(runCodeGen(C, S)); !Why.empty())
    Details.Text = cat("  no clusters or groups to show: ", Why, "\n");
  std::vector<KernelFacts> Earlier;
  if (Baseline) {
    Session Other(*Baseline);
    Earlier = gatherKernelFacts(C, Other);
  }
  for (const KernelFacts &Facts : gatherKernelFacts(C, S)) {
    json::Object Fields{{"name", jsonText(Facts.Name)},
                        {"kernel", jsonText(readableName(Facts.Name))},
                        {"processor", jsonText(Facts.Processor)}};
    std::string &Text = Details.Text;
    explainResources(Facts, Text, Fields);
    auto Old = llvm::find_if(Earlier, [&](const KernelFacts &Each) {
      return Each.Name == Facts.Name;
    });
    if (Old != Earlier.end())
      Fields["changes"] = explainChanges(*Old, Facts, Text);
    else if (Baseline)
      Text += "    the baseline does not compile it\n";
    Fields["stages"] = explainStages(Facts, Text);
    Fields["spills"] = explainSpills(Facts, Text);
    Fields["hints"] = explainHints(Facts, Text);
    Fields["waits"] = explainWaits(Facts, Text);
    Fields["regions"] = explainClusters(C, S, Facts.Name, ClusterBytes, Text);
    Details.Functions.push_back(std::move(Fields));
  }
  return Details;
}

} // namespace miscount
