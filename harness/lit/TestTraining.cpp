#include "harness/lit/TestTraining.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/IRSource.h"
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
  // These are for the test's own counts, and would not fit our summary.
  if (!ir::hasModuleFlag(Given.Modules[0], "ProfileSummary"))
    for (StringRef Name :
         {"profile-summary-hot-count", "profile-summary-cold-count"})
      Given.Flags.remove(Name);
  return Given;
}

} // namespace miscount
