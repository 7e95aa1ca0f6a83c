#include "oracles/weights/StepFinding.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/weights/Mixtures.h"
#include "oracles/weights/Traits.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

std::string percentText(double Share) {
  return llvm::formatv("{0:f1}%", std::clamp(Share, 0.0, 1.0) * 100 + 0.0);
}

std::vector<std::string> checksUpTo(const WeightSite &Site) {
  std::vector<std::string> Lines = {checkForDefinition(*Site.Parent)};
  if (Site.Block)
    Lines.push_back(cat("CHECK: {{^}}",
                        literalPattern(Site.Parent->Blocks[Site.Block].Label),
                        ":"));
  StringRef Text = Site.I->Operation;
  // Attribute groups are numbered anew by each release.
  StringRef LastLine = Text.substr(Text.rfind('\n') + 1).split(" #").first;
  Lines.push_back(cat("CHECK: ", literalPattern(LastLine.trim()),
                      "{{( #[0-9]+)?(, !dbg ![0-9]+)?(, !prof )?}}"
                      "[[PROF:(![0-9]+)?]]"));
  return Lines;
}

/// Whether a site that may well be right has the node of \p Site.
static bool sharesNode(const Side &Code, const WeightSite &Site) {
  for (const ir::Function &F : Code.M->Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (&I != Site.I && I.Prof == Site.I->Prof)
          return true;
  return false;
}

WrongValue wrongWeightsAt(const Step &Judged, const WeightSite &Site) {
  WrongValue Wrong{Site.Parent, &Site, "", Site.where(), "", Site.weightText()};
  if (!Site.isCall()) {
    size_t Origins = Judged.originsOf(Site).size();
    bool IsCopied = Judged.After.weightedLike(Site).size() > Origins;
    Wrong.Detail = cat(!Origins   ? "new-"
                       : IsCopied ? "copied-"
                                  : "kept-",
                       Site.kindName());
  }
  // Right weights may have any scale, so a test can only rule out these.
  std::string Node = literalPattern(Judged.After.M->node(Site.I->Prof));
  if (sharesNode(Judged.After, Site)) {
    Wrong.Checks = checksUpTo(Site);
    Wrong.Checks.push_back("CHECK-NOT: {{^}}[[PROF]] = " + Node);
  } else {
    Wrong.Checks = {checkForDefinition(*Site.Parent), "CHECK-NOT: " + Node};
  }
  return Wrong;
}

Finding StepReporter::findingOf(const Rule &Broken, Step &Judged,
                                const WrongValue &Wrong,
                                StringRef WhyNotice) const {
  const Job &Asked = All.Optimised.Asked;
  ArrayRef<Stage> Stages = All.Optimised.Seen.Stages;
  Finding Found{Finding::Bug, Broken.name(), Judged.Pass};
  Found.Message = explain(Wrong.Where, Wrong.Expected, Wrong.Actual);
  if (!Wrong.Proof.empty())
    Found.Message += "\n  proof:    " + Wrong.Proof;
  Found.Message += "\n  first after: " + Judged.Pass;
  // A plugin may give its pass another name than its class has.
  if (!StringRef(Asked.Passes).contains(Judged.Pass) &&
      !hasWholePipeline(Asked.Passes) && !Stages.empty())
    Found.Message += cat("\n  that is ", Stages[Judged.Stage].Pass,
                         ", in -passes=", Asked.Passes);

  Found.WhyNotice = WhyNotice;
  if (!WhyNotice.empty())
    Found.Message += cat("\n  a notice, as ", WhyNotice);

  if (!Judged.AtFault)
    Judged.AtFault = std::make_shared<PassAtFault>(PassAtFault{
        Judged.Pass, Judged.IsPluginPass, Judged.Before.M->Text.str(),
        digestsOf(Judged.Before), digestsOf(Judged.After)});
  Found.Pass = Judged.AtFault;
  Found.Evidence = {Asked, Wrong.Checks};
  Found.Evidence.Run.CutsStages = false;
  // Later passes may hide what this one did, and then only the dumps show it.
  const ir::Function *Final =
      All.Optimised.module().function(Wrong.Function->Name);
  if (Final && shapeOf(*Final) == shapeOf(*Wrong.Function)) {
    Found.Evidence.Run.Detail = Job::Plain;
  } else if (!Stages.empty()) {
    Found.Evidence.ChecksLog = true;
    Found.Evidence.Checks.insert(Found.Evidence.Checks.begin(),
                                 "CHECK: IR Dump After " +
                                     literalPattern(Stages[Judged.Stage].Pass));
  }
  return inFunction(Wrong.Function->Name, std::move(Found), Wrong.RightValues,
                    Wrong.WrongValues);
}

/// Adds what tells the known bugs of one pass apart.
static void addDetails(Step &Judged, const WrongValue &Wrong, Finding &Found) {
  if (!Wrong.Detail.empty())
    Found.Place += "/" + Wrong.Detail;
  Found.Traits = traitsOf(Judged, Wrong.Site);
  Found.Traits.push_back(Wrong.Detail);
  if (Wrong.HasLargeTwin)
    Found.Traits.emplace_back("large-weights");
  if (Wrong.IsShared)
    Found.Traits.emplace_back("several-wrong");
}

static constexpr StringRef IfProved = "if-proved:";

Finding asIfProved(Finding Found) {
  if (StringRef Last = Found.Traits.empty() ? StringRef() : Found.Traits.back();
      Last.consume_front(IfProved))
    std::tie(Found.Rule, Found.Place) = Last.split('/');
  return Found;
}

void StepReporter::bug(const Rule &Broken, const Rule &Unproven, Step &Judged,
                       const WrongValue &Wrong) {
  if (StringRef Why = Judged.mixtures().whyUnreal(); !Why.empty())
    return unproven(Broken, Unproven, Judged, Wrong, Why);
  provenBug(Broken, Judged, Wrong);
}

void StepReporter::unproven(const Rule &Broken, const Rule &Unproven,
                            Step &Judged, const WrongValue &Wrong,
                            StringRef Why) {
  Finding Found = findingOf(Unproven, Judged, Wrong, Why);
  Found.Kind = Finding::Notice;
  Found.IsUnproven = true;
  // Some traits go by the runs, and the others are slow on a large function.
  if (Judged.runs().WhyNone.empty()) {
    addDetails(Judged, Wrong, Found);
    Found.Traits.push_back(cat(IfProved, Broken.name(), "/",
                               std::exchange(Found.Place, Judged.Pass)));
  }
  Result.report(std::move(Found));
}

void StepReporter::provenBug(const Rule &Broken, Step &Judged,
                             const WrongValue &Wrong) {
  Finding Found = findingOf(Broken, Judged, Wrong);
  addDetails(Judged, Wrong, Found);
  Result.report(std::move(Found));
}

void StepReporter::notice(const Rule &Broken, Step &Judged,
                          const WrongValue &Wrong, StringRef Why) {
  Finding Found = findingOf(Broken, Judged, Wrong, Why);
  Found.Kind = Finding::Notice;
  Result.report(std::move(Found));
}

} // namespace miscount
