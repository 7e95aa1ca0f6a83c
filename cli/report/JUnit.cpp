// The report for a CI system: a test case for each root cause, and one for each
// oracle that found none.
#include "cli/report/Markup.h"
#include "cli/report/Report.h"

namespace miscount {

std::string junitXML(const Report &Campaign) {
  std::string Cases;
  unsigned Tests = 0, Failures = 0, Skipped = 0;
  auto Add = [&](StringRef Class, StringRef Name, StringRef Inner) {
    ++Tests;
    Cases += element(cat("testcase classname=\"miscount.", Class, "\" name=\"",
                         escaped(Name), "\""),
                     Inner);
  };
  auto Skip = [&](StringRef Class, StringRef Name, StringRef Why) {
    ++Skipped;
    Add(Class, Name, cat("<skipped message=\"", escaped(Why), "\"/>"));
  };

  for (const Cause &Group : groupByCause(Campaign.Findings)) {
    const Finding &First = Group[0]->Found;
    std::string Text;
    for (const StoredFinding *Stored : Group)
      Text +=
          cat(findingText(Stored->Found), "  saved in ", Stored->Path, "\n");
    bool IsBug = First.Kind == Finding::Bug;
    Failures += IsBug;
    Add(First.kindName(), First.signature(),
        element(IsBug ? cat("failure type=\"", escaped(First.Oracle),
                            "\" message=\"", escaped(First.signature()), "\"")
                      : "system-out",
                escaped(Text)));
  }
  for (auto [Number, Gap] : llvm::enumerate(Campaign.Unchecked))
    Add("unchecked", cat("unchecked-", Number + 1),
        cat("<error message=\"", escaped(Gap), "\"/>"));
  for (const auto &[Claim, Path] : Campaign.Unconfirmed)
    Skip("unconfirmed", Claim, "it did not reproduce: " + Path);

  Tally All;
  for (const auto &[Name, Progress] : Campaign.Record.ByTarget)
    All.add(Progress.Done);
  for (const auto &[Oracle, Applied] : All.Applied) {
    StringRef Name = Oracle;
    if (llvm::any_of(Campaign.Findings, [&](const StoredFinding &Stored) {
          return Stored.Found.Oracle == Name &&
                 Stored.Found.Kind == Finding::Bug;
        }))
      continue;
    if (Applied)
      Add("oracle", Name,
          element("system-out", cat("applied to ", Applied, " cases")));
    else
      Skip("oracle", Name, "it applied to no case");
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
         element(
             "testsuites",
             element(cat("testsuite name=\"miscount\" tests=\"", Tests,
                         "\" failures=\"", Failures, "\" errors=\"",
                         Campaign.Unchecked.size(), "\" skipped=\"", Skipped,
                         "\" time=\"", uint64_t(Campaign.Record.Seconds), "\""),
                     Cases));
}

} // namespace miscount
