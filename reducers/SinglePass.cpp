#include "reducers/SinglePass.h"
#include "cases/TargetDefinition.h"
#include "oracles/weights/PassAlone.h"
#include "oracles/weights/PassSteps.h"
#include "oracles/weights/flow/FlowVerdict.h"

namespace miscount {

bool isolatePass(Search &S, Harness &LLVM) {
  constexpr size_t MostSteps = 40;
  const Case Whole = S.best();
  if (definitionOf(Whole.Kind).Judges != Topic::PassWeights)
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
    for (const std::string &Passes :
         pipelinesForPass(Each->Pass, Whole.Passes, LLVM)) {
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
