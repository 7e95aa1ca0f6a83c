// What was decided and what was not, for the page of any command.
#include "cli/report/Markup.h"
#include "cli/report/Report.h"

namespace miscount {

std::string checkTables(const Ledger &Checks,
                        llvm::function_ref<std::string(Topic)> ShareOf) {
  std::vector<std::vector<std::string>> Kinds = {{"Kind of rule", "Holds",
                                                  "Violated", "Excused",
                                                  "Undecided",
                                                  "Samples decided"}},
                                        Open = {{"Oracle", "Pass", "Why",
                                                 "Checks"}};
  for (Topic Kind : allTopics())
    if (std::optional<Ledger::Totals> Sum = Checks.totalsOf(Kind)) {
      Kinds.push_back({nameOf(Kind).str()});
      for (uint64_t Count : Sum->ByOutcome)
        Kinds.back().push_back(cat(Count));
      Kinds.back().push_back(ShareOf(Kind));
    }
  for (const Ledger::Line &Each : Checks.undecided())
    Open.push_back({Each.Oracle, Each.Pass, Each.Reason, cat(Each.Count)});
  return listing("Checks", Kinds, 1) +
         (Open.size() > 1 ? folded("What is undecided", table(Open, 3)) : "");
}

} // namespace miscount
