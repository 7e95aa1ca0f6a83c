// Draws a finding with Graphviz.
#include "cases/TargetDefinition.h"
#include "cli/report/Markup.h"
#include "cli/report/Report.h"
#include "formats/ir/Legend.h"
#include "oracles/amdgpu/Clusters.h"
#include "oracles/loader/Annotations.h"
#include "oracles/loader/machine/MachineChecks.h"
#include "oracles/weights/PassSteps.h"
#include "support/Process.h"
#include "llvm/Support/Program.h"

namespace miscount {

namespace {

/// A graph of boxes, each with a few lines of text.
class Drawing {
public:
  void open(StringRef Title) {
    Dot +=
        cat("subgraph cluster", ++Groups, " { label=<", escaped(Title), ">\n");
  }
  void close() { Dot += "}\n"; }
  void box(size_t Number, ArrayRef<std::string> Lines, bool IsWrong) {
    ++Boxes;
    ShowsFault |= IsWrong;
    Dot += cat("n", Groups, "_", Number, " [label=<");
    for (StringRef Line : Lines)
      Dot += escaped(Line) + "<br align=\"left\"/>";
    Dot += IsWrong ? " > color=\"#b3261e\" fillcolor=\"#fde7e5\"]\n" : " >]\n";
  }
  void arrow(size_t From, size_t To, StringRef Label) {
    Dot += cat("n", Groups, "_", From, " -> n", Groups, "_", To, " [label=< ",
               escaped(Label), " >]\n");
  }
  void arrowsOf(size_t From, const ir::Block &B, const ir::Module &M) {
    std::vector<uint64_t> Weights = M.branchWeights(B.terminator());
    for (auto [Index, To] : llvm::enumerate(B.Successors))
      arrow(From, To,
            Weights.size() == B.Successors.size() ? cat(Weights[Index]) : "");
  }
  void render(StringRef Caption, FindingDetails &Into) const;

private:
  std::string Dot;
  unsigned Groups = 0, Boxes = 0;
  bool ShowsFault = false;
};

/// The values in a finding's message, and the place that they are for.
struct Mismatch {
  StringRef Where, Expected, Actual;

  explicit Mismatch(StringRef Message)
      : Where(Message.split("\n  expected: ").first),
        Expected(between(Message, "\n  expected: ", "\n")),
        Actual(between(Message, "\n  actual:", "\n").trim()) {}

  bool isAt(StringRef Place) const {
    StringRef Rest = Where;
    return Rest.consume_front(Place) && (Rest.empty() || Rest[0] == ',');
  }
  void addTo(std::vector<std::string> &Lines) const {
    Lines.push_back(cat("    expected: ", Expected));
    Lines.push_back(cat("    actual: ", Actual));
  }
};

} // namespace

void Drawing::render(StringRef Caption, FindingDetails &Into) const {
  // Graphviz takes minutes for a large graph, and nobody can read it.
  constexpr unsigned MaxBoxes = 150;
  auto Program = llvm::sys::findProgramByName("dot");
  if (!ShowsFault)
    return;
  if (Boxes > MaxBoxes || !Program) {
    Into.Caption = Program ? "Too large to draw; miscount reduce shrinks it."
                           : "Install Graphviz to get a picture.";
    return;
  }
  ScratchFolder Folder;
  // If any step fails there is no picture, which the caption says.
  llvm::consumeError(writeFile(
      Folder / "graph.dot",
      cat("digraph { graph [fontname=Helvetica fontsize=12 color=gray]\n"
          "node [shape=box style=filled fillcolor=white fontname=Helvetica "
          "fontsize=11]\nedge [fontname=Helvetica fontsize=10]\n",
          Dot, "}\n")));
  runProgram(*Program, {"-Tsvg", "-ograph.svg", "graph.dot"}, Folder.path(),
             20);
  Into.Picture =
      llvm::expectedToOptional(readFile(Folder / "graph.svg")).value_or("");
  Into.Caption = Into.Picture.empty() ? "Graphviz could not draw it." : Caption;
}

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

/// The function that the message names, before and after the pass at fault.
static void drawPassStep(const Finding &Found, Session &S,
                         const Mismatch &Wrong, Drawing &Graph) {
  Job Asked = Found.Evidence.Run;
  Asked.Detail = Job::PassByPass;
  Case C{Target::Passes, Asked.Modules};
  OracleSettings Settings;
  Subject Subj(C, S, Settings);
  PassSteps All(S.run(Asked), Subj);
  auto IsWrong = [&](const WeightSite &Site) {
    return Wrong.isAt(Site.where()) &&
           (Site.Weights.empty() || Wrong.Actual == Site.weightText());
  };
  auto Draw = [&](const Side &Code, StringRef Title, bool MarksFault) {
    const ir::Function *F = Code.function(Found.Function);
    if (!F)
      return;
    Graph.open(Title);
    for (auto [From, B] : llvm::enumerate(F->Blocks)) {
      std::vector<std::string> Lines = {B.Label.empty() ? "entry"
                                                        : cat("%", B.Label)};
      if (auto Entries = Code.M->entryCount(*F); Entries && !From)
        Lines.push_back(cat("entry count: ", *Entries));
      bool IsMarked = !From && (Wrong.isAt("the entry count of " + F->Name) ||
                                Wrong.isAt("the branches of " + F->Name));
      for (const WeightSite &Site : Code.Sites) {
        if (Site.Parent != F || Site.Block != From)
          continue;
        IsMarked |= IsWrong(Site);
        if (!Site.isTerminator() && !Site.Weights.empty())
          Lines.push_back(cat(Site.kindName(), " ", Site.I->Result,
                              Site.I->Callee, ": ", Site.weightText()));
      }
      if (IsMarked && MarksFault)
        Wrong.addTo(Lines);
      Graph.box(From, Lines, IsMarked && MarksFault);
      Graph.arrowsOf(From, B, *Code.M);
    }
    Graph.close();
  };
  const Step *Shown = nullptr;
  for (const Step &Each : All.Steps)
    if (Each.Pass == StringRef(Found.Place).split('/').first &&
        Each.After.function(Found.Function) &&
        (!Shown || (llvm::none_of(Shown->After.Sites, IsWrong) &&
                    llvm::any_of(Each.After.Sites, IsWrong))))
      Shown = &Each;
  if (!Shown)
    return;
  Draw(Shown->Before, cat(Found.Function, " before ", Shown->Pass), false);
  Draw(Shown->After, cat(Found.Function, " after it"), true);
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
  if (definitionOf(C.Kind).WatchesSchedulers) {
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
