#include "cli/account/RuleWords.h"

namespace miscount {

static constexpr StringRef
    WrongBranches = "Block layout, inlining and hot/cold splitting go by "
                    "frequencies that the program did not have.",
    WrongLayout = "Block placement, spilling and splitting go by frequencies "
                  "that the program did not have.",
    WrongCalls =
        "The inliner may take a hot call for a cold one, or the reverse.",
    WrongTargets = "A hot indirect call may stay indirect, or be promoted to a "
                   "target that it seldom calls.",
    WrongHeat = "The function may be optimised for size though it is hot, or "
                "for speed though it is cold.",
    DependsOnForm = "The same samples give other counts, and so other code, "
                    "for a reason that says nothing about the program.",
    LostAfterEdit = "After a small edit of the source, the function loses its "
                    "samples or gets those of other lines.",
    WrongThresholds =
        "All code of the program is judged hot or cold by wrong thresholds.",
    WrongWorkingSet = "Loop peeling and optimising for size are turned on or "
                      "off for the whole program by mistake.",
    MisplacedSamples = "Samples are credited to the wrong code or to none, so "
                       "the next build is optimised by a wrong profile.",
    WrongShare = "A later load of the profile multiplies the samples by the "
                 "factor, so the code gets a wrong count.",
    MixedCopies = "The MIR loaders cannot match samples to the copies of a "
                  "block, so block placement goes by wrong counts.",
    ChangedProfile = "Builds use another profile than the one that was "
                     "recorded, and nothing warns of it.",
    WrongCluster = "The scheduler holds together accesses that gain nothing by "
                   "it, which costs registers and latency.",
    WrongOperand = "The scheduler keeps apart accesses that could move, or "
                   "swaps ones that overlap.",
    Miscompile = "The kernel may compute a wrong result.",
    BuildFails = "The tool dies, and the build fails.";

static constexpr RuleWords Table[] = {
#include "cli/account/GeneralWords.def"
#include "cli/account/LoaderWords.def"
#include "cli/account/LoopWords.def"
#include "cli/account/ProbeWords.def"
#include "cli/account/ProfileWords.def"
#include "cli/account/SchedulerWords.def"
#include "cli/account/WeightWords.def"
};

ArrayRef<RuleWords> allRuleWords() { return Table; }

const RuleWords *findRuleWords(StringRef Oracle, StringRef Rule) {
  std::string FullName = cat(Oracle, "/", Rule);
  for (const RuleWords &Words : Table)
    if (Words.Rule == FullName)
      return &Words;
  return nullptr;
}

} // namespace miscount
