// Draws what a pass made of a function's weights.
#include "cli/report/Drawing.h"
#include "oracles/weights/PassSteps.h"

namespace miscount {

void drawPassStep(const Finding &Found, Session &S, const Mismatch &Wrong,
                  Drawing &Graph) {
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

} // namespace miscount
