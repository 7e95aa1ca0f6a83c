#include "oracles/machine/FlowStep.h"
#include "formats/ir/IRSyntax.h"
#include "formats/ir/WeightSites.h"
#include "oracles/CheckLines.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

/// A block's weights as llc prints them when it stops after a pass.
static std::string printedWeights(const FlowStage &Stage,
                                  const FlowBlock &Block) {
  if (!Stage.IsMachineCode)
    return ir::branchWeightsNode(Block.Weights);
  std::vector<std::string> Edges;
  for (auto [Way, To] : llvm::enumerate(Block.Successors))
    Edges.push_back(
        Stage.Blocks[To].Name +
        (Block.Weights.empty()
             ? ""
             : llvm::formatv("({0:x8})", Block.Weights[Way]).str()));
  return "successors: " + llvm::join(Edges, ", ");
}

Finding FlowStep::finding(const Rule &Broken, StringRef Detail,
                          ArrayRef<unsigned> Wrong, StringRef Expected,
                          StringRef Actual, StringRef Proof) const {
  constexpr size_t MostInCheck = 8;
  const FlowBlock &First = After.Blocks[Wrong[0]];
  std::string Where = cat(First.Name, " of ", Function);
  if (After.IsMachineCode && Selected && First.Origin != FlowBlock::NoOrigin)
    Where += cat(", from ", Selected->Blocks[First.Origin].Name);
  Finding Found{Finding::Bug, Broken.name(),
                cat(After.Pass, Detail.empty() ? "" : "/", Detail),
                cat(explain(Where, Expected, Actual),
                    Proof.empty() ? "" : "\n  proof:    ", Proof,
                    "\n  first after: ", After.Pass)};
  Found.Function = Function;
  Found.Traits = {"in:" + After.Pass};
  if (!Detail.empty())
    Found.Traits.push_back(Detail.str());

  Job &Shown = Found.Evidence.Run = Compiled.Asked;
  Shown.Detail = Job::Plain;
  if (!Shown.Flags.value("run-pass")) {
    Shown.Flags.remove("stop-before");
    Shown.Flags.set(cat("-stop-after=", After.Pass,
                        After.Instance ? cat(",", After.Instance) : ""));
  }
  std::vector<std::string> Patterns;
  for (unsigned Block : Wrong.take_front(MostInCheck))
    // IR prints equal weights once.
    if (std::string Text = printedWeights(After, After.Blocks[Block]);
        After.IsMachineCode || !llvm::is_contained(Patterns, Text))
      Patterns.push_back(Text);
  if (!After.IsMachineCode && First.Weights.empty())
    Found.Evidence.Checks = {
        cat("CHECK: br i1 ", literalPattern(First.Condition), "{{.*}}!prof")};
  else
    Found.Evidence.Checks = {checkAgainstAll(
        ArrayRef(Patterns).take_front(After.IsMachineCode ? MostInCheck : 1))};
  return Found;
}

void FlowStep::notice(const Rule &Broken, unsigned Block, StringRef Expected,
                      StringRef Actual) const {
  Finding Found = finding(Broken, "", Block, Expected, Actual);
  Found.Kind = Finding::Notice;
  Result.report(std::move(Found));
}

static const Rule LostRule("machine-flow", "lost", Rule::Invariant,
                           "A branch or a select that had weights does not "
                           "become a branch without any.");

void FlowStep::reportLoss(unsigned Block, StringRef Expected) const {
  notice(LostRule, Block, Expected,
         After.IsMachineCode ? "the same for each way" : "no weights");
}

bool hasIndependentDecisions(const ir::Module &M, const ir::Function &F) {
  llvm::StringMap<const ir::Instruction *> Makers;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      Makers[I.Result] = &I;
  std::vector<StringRef> Left;
  for (const ir::WeightSite &Site : ir::weightSitesOf(M, F))
    // A select without weights is how `&&` and `||` are written.
    if (!Site.Condition.empty() && (Site.isTerminator() || Site.hasShares()))
      Left.push_back(Site.Condition);
  std::set<StringRef> Used;
  while (!Left.empty()) {
    StringRef Value = Left.back();
    Left.pop_back();
    if (!Value.starts_with("%") || !Used.insert(Value).second)
      return false;
    const ir::Instruction *Maker = Makers.lookup(Value);
    if (!Maker || Maker->isCall() || Maker->Operation.contains("load volatile"))
      continue;
    if (Maker->Opcode == "phi" || Maker->Opcode == "load")
      return false;
    ir::forEachToken(ir::span(Maker->Opcode, Maker->Operation),
                     [&](StringRef Token) {
                       if (Token.starts_with("%"))
                         Left.push_back(Token);
                     });
  }
  return true;
}

} // namespace miscount
