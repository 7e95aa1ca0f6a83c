#include "harness/lit/TestTraining.h"
#include "cases/TargetDefinition.h"
#include "harness/Pipelines.h"

namespace miscount {

Expected<Case> caseForWeights(Case Given, Session &S) {
  Given.Kind = targetFor(Topic::PassWeights);
  // Without options, the commands of a test share this run and the training.
  Case Alone{Given.Kind, Given.Modules};
  const Run &Printed = runPreparation(Alone, S);
  if (!Printed.finished())
    return failure("LLVM cannot read its input");
  Given.Modules = {Printed.Seen.Output};
  // A real pipeline has the summary at hand, and many passes only look for it.
  if (!StringRef(Given.Passes).contains("profile-summary") &&
      !hasWholePipeline(Given.Passes))
    Given.Passes = "require<profile-summary>," + Given.Passes;
  return Given;
}

} // namespace miscount
