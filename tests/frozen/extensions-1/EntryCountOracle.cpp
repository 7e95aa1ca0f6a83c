// A user's oracle, written against version 1 of its one header. This file must
// keep compiling as it is.
#include "oracles/Oracle.h"

namespace miscount {

static Verdict checkEntryCounts(Subject &Input) {
  const Case &C = Input.C;
  const ProfileView *View = Input.profile();
  if (!View)
    return Verdict::notApplicable(Input.whyNoProfile());
  Dialect Features = Input.S.LLVM.dialect();
  if (effectiveEncoding(C).MD5Names ||
      (View->Counts.isProbeBased() && !Features.Probes))
    return Verdict::notApplicable("the profile cannot be matched by name");

  const Run &LoaderRun = runOptimizer(C, Input.S);
  if (LoaderRun.Seen.Ending != Observation::Finished)
    return Verdict::notApplicable("the loader did not finish");

  Verdict Result;
  ir::Module Output(LoaderRun.Seen.Output);
  for (const Samples &Counts : View->Counts.Functions) {
    const ir::Function *F = Output.function(Counts.Name);
    if (!F || !Counts.Head || !F->Attributes.contains("use-sample-profile"))
      continue;
    ++Result.Checked;
    if (Output.entryCount(*F))
      continue;
    StringRef Line = ir::field(Output.node(F->Subprogram), "line");
    Witness Evidence{LoaderRun.Asked, {"CHECK: function_entry_count"}};
    Result.report({Finding::Bug, "missing", "",
                   explain(cat(F->Name, " at line ", leadingNumber(Line)),
                           "an entry count", "none"),
                   Evidence});
  }
  return Result;
}

const Oracle &entryCountOracle() {
  static const Oracle Definition{"entry-count",
                                 "A sampled function gets an entry count.",
                                 {Target::IRLoader},
                                 checkEntryCounts};
  return Definition;
}

} // namespace miscount
