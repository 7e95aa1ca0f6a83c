// Draws a finding with Graphviz.
#include "cases/TargetDefinition.h"
#include "cli/report/Drawing.h"
#include "formats/ir/Legend.h"
#include "oracles/amdgpu/Clusters.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/machine/MachineChecks.h"
#include "oracles/machine/FlowComparison.h"
#include "oracles/weights/StepFinding.h"

namespace miscount {

static void drawFunction(const ir::Module &M, const ir::Function &F,
                         const Mismatch &Wrong, Drawing &Graph) {
  std::vector<std::vector<std::string>> Lines;
  std::vector<bool> IsWrong(F.Blocks.size());
  for (const ir::Block &B : F.Blocks)
    Lines.push_back({B.Label.empty() ? "entry" : cat("%", B.Label)});
  for (const Annotation &A : annotationsOf(M, F)) {
    size_t Block = A.Block ? A.Block - F.Blocks.data() : 0;
    std::string What = A.kindName().str();
    if (A.Instruction && !A.Instruction->Callee.empty())
      What += " of " + A.Instruction->Callee;
    std::string Value = withNamesForGuids(A.valueText(), M.Text);
    // A target that the module lacks has its name only in the message.
    if (Wrong.isAt(A.where()) &&
        Wrong.Actual.starts_with(StringRef(Value).split(',').first)) {
      Lines[Block].push_back(What);
      Wrong.addTo(Lines[Block]);
      IsWrong[Block] = true;
    } else if (!A.Values.empty() && A.Kind != Annotation::Branch) {
      Lines[Block].push_back(cat(What, ": ", Value));
    }
  }
  // Rules about flow name a block's edges.
  for (auto [Block, B] : llvm::enumerate(F.Blocks))
    if (std::string Name = Block ? cat("%", B.Label) : "the entry";
        Wrong.Where.starts_with("the edges ") &&
        Wrong.Where.ends_with(cat(" ", Name, " of ", F.Name))) {
      Wrong.addTo(Lines[Block]);
      IsWrong[Block] = true;
    }
  if (!llvm::is_contained(IsWrong, true))
    return;
  Graph.open(F.Name);
  for (auto [From, B] : llvm::enumerate(F.Blocks)) {
    Graph.box(From, Lines[From], IsWrong[From]);
    Graph.arrowsOf(From, B, M);
  }
  Graph.close();
}

static void drawMachineStep(const MachineStep &Step, const Mismatch &Wrong,
                            Drawing &Graph) {
  Graph.open(Step.Function);
  for (auto [From, B] : llvm::enumerate(Step.After)) {
    std::vector<std::string> Lines = {B.Name};
    if (Wrong.isAt(whereInLoader(Step, From)))
      Wrong.addTo(Lines);
    Graph.box(From, Lines, Lines.size() > 1);
    for (auto [To, Probability] : llvm::zip(B.Successors, B.Probabilities))
      Graph.arrow(From, To, percentages(Probability));
  }
  Graph.close();
}

static void drawFlowStage(const FlowStage &Stage, StringRef Title,
                          const Mismatch *Wrong, Drawing &Graph) {
  Graph.open(Title);
  for (auto [From, B] : llvm::enumerate(Stage.Blocks)) {
    std::vector<std::string> Lines = {B.Name};
    for (const std::string &Callee : B.Calls)
      Lines.push_back("call " + Callee);
    bool IsWrong = Wrong && Wrong->Where.starts_with(B.Name + " of ");
    if (IsWrong)
      Wrong->addTo(Lines);
    Graph.box(From, Lines, IsWrong);
    std::vector<double> Shares = sharesOf(B);
    for (auto [Way, To] : llvm::enumerate(B.Successors))
      Graph.arrow(From, To, Shares.size() > 1 ? percentText(Shares[Way]) : "");
  }
  Graph.close();
}

static void drawCodeGenStep(const Finding &Found, const Run &Compiled,
                            const Mismatch &Wrong, Drawing &Graph) {
  StringRef Stop = Found.Evidence.Run.Flags.value("stop-after").value_or("");
  for (const auto &[Function, Stages] : Compiled.Seen.Flows)
    for (auto [Before, After] : llvm::zip(Stages, llvm::drop_begin(Stages)))
      if (Function == Found.Function && After.Pass == Stop.split(',').first &&
          After.Instance == leadingNumber(Stop.split(',').second)) {
        drawFlowStage(Before, "before " + After.Pass, nullptr, Graph);
        drawFlowStage(After, "after " + After.Pass, &Wrong, Graph);
      }
}

/// The clusters of the steps that hold an access which the message names.
static void drawClusters(const Case &C, Session &S, const Mismatch &Wrong,
                         Drawing &Graph) {
  auto IsNamed = [&](const RegionAccess &Access) {
    return StringRef(cat(Wrong.Where, "\n")).contains(Access.Text + "\n");
  };
  for (const ScheduledFunction &F : runCodeGen(C, S).Seen.Schedule.Functions)
    for (const ClusterStep *Step : finalSteps(F)) {
      if (!Wrong.Where.starts_with(whereScheduled(F, Step->Block)) ||
          llvm::none_of(Step->Accesses, IsNamed))
        continue;
      std::vector<Cluster> Clusters = clustersOf(*Step);
      for (const RegionAccess &Access : Step->Accesses)
        if (IsNamed(Access) && (Step->OfLoads ? Access.Loads : Access.Stores) &&
            llvm::none_of(Clusters, [&](const Cluster &Linked) {
              return llvm::is_contained(Linked.Members, &Access);
            }))
          Clusters.push_back({{&Access}, Access.Bytes});
      ClusterLimits Limits(C, S.LLVM, F, 0);
      for (const Cluster &Linked : Clusters) {
        Graph.open(Linked.Members.size() == 1
                       ? "in no cluster"
                       : cat(Linked.summary(*Step), ", limit ",
                             Limits.of(*Linked.Members[0]).bytes()));
        for (auto [Index, Member] : llvm::enumerate(Linked.Members)) {
          Graph.box(Index,
                    {Member->Text,
                     cat(Member->Bytes, " bytes at offset ", Member->Offset)},
                    IsNamed(*Member));
          if (Index)
            Graph.arrow(Index - 1, Index, "");
        }
        Graph.close();
      }
    }
}

void drawFinding(const Finding &Found, const Case &C, Session &S,
                 FindingDetails &Into) {
  // A run that died left nothing to draw, and a hang would be waited for again.
  if (isDeath(Found.Oracle))
    return;
  Mismatch Wrong(Found.Message);
  Drawing Graph;
  if (definitionOf(C.Kind).Judges == Topic::Schedules) {
    drawClusters(C, S, Wrong, Graph);
    return Graph.render("The clusters, by address. The message names the red "
                        "accesses.",
                        Into);
  }
  if (C.Kind == Target::Passes) {
    drawPassStep(Found, S, Wrong, Graph);
    return Graph.render("The CFG with its weights, on both sides of the pass.",
                        Into);
  }
  if (definitionOf(C.Kind).Judges == Topic::MachineFlow) {
    drawCodeGenStep(Found, runTarget(C, S), Wrong, Graph);
    return Graph.render(
        "The CFG with its probabilities, on both sides of the pass.", Into);
  }
  const Job &WitnessJob = Found.Evidence.Run;
  const Run &WitnessRun = S.run(WitnessJob);
  for (const MachineStep &Step : WitnessRun.Seen.MachineSteps)
    for (size_t Block = 0; Step.IsLoader && Block < Step.After.size(); ++Block)
      if (Wrong.isAt(whereInLoader(Step, Block))) {
        drawMachineStep(Step, Wrong, Graph);
        return Graph.render("The machine CFG with the probabilities that the "
                            "loader left.",
                            Into);
      }
  if (WitnessJob.Tool != Job::Optimize || !WitnessRun.finished())
    return;
  for (const ir::Function &F : WitnessRun.module().Functions)
    if (!F.Blocks.empty())
      drawFunction(WitnessRun.module(), F, Wrong, Graph);
  Graph.render("The CFG with the counts that LLVM left.", Into);
}

} // namespace miscount
