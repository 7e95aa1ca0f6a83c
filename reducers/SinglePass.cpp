#include "reducers/SinglePass.h"
#include "cases/TargetDefinition.h"
#include "oracles/weights/PassSteps.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

/// Each way in which \p Pipeline runs \p Pass, with its parameters.
static std::vector<std::string> spellingsOf(StringRef Pass,
                                            StringRef Pipeline) {
  llvm::SmallVector<StringRef> Elements;
  llvm::SplitString(Pipeline, Elements, ",()");
  std::vector<std::string> Found = {Pass.str()};
  for (StringRef Element : Elements)
    if (Element.starts_with(cat(Pass, "<")) &&
        !llvm::is_contained(Found, Element))
      Found.push_back(Element.str());
  // These two analyses are used only if something has asked for them.
  for (const std::string &Spelling : std::vector(Found))
    for (StringRef Adaptor : {"function", "cgscc", "module"})
      Found.push_back(
          cat("require<profile-summary>,", Adaptor, "(", Spelling, ")"));
  Found.push_back(cat("function(loop-mssa(", Pass, "))"));
  return Found;
}

bool isolatePass(Search &S, Harness &LLVM) {
  constexpr size_t MostSteps = 40;
  const Case Whole = S.best();
  if (!definitionOf(Whole.Kind).WatchesPasses)
    return false;
  Session Runs(LLVM);
  OracleSettings Settings;
  Subject Subj(Whole, Runs, Settings);
  std::vector<Step *> Steps;
  for (Step &Each : PassSteps::of(Subj).Steps)
    Steps.push_back(&Each);
  std::stable_partition(Steps.begin(), Steps.end(), [&](Step *Each) {
    return !S.shouldStop() && !Each->flow().Faults.empty();
  });

  S.Step = "one pass";
  for (Step *Each : ArrayRef(Steps).take_front(MostSteps))
    for (const std::string &Passes : spellingsOf(Each->Pass, Whole.Passes)) {
      Case Alone{Whole.Kind, {Each->Before.M->Text.str()}};
      Alone.Passes = Passes;
      Alone.Flags = Whole.Flags;
      if (S.shouldStop() || Passes == Whole.Passes)
        break;
      if (S.offer(std::move(Alone)))
        return true;
    }
  return false;
}

} // namespace miscount
