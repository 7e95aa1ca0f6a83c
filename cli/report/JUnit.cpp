// The report for a CI system: a test case for each root cause and known bug,
// and one for each oracle that found none.
#include "cli/audit/AuditResult.h"
#include "cli/build/Summary.h"
#include "cli/report/Markup.h"
#include "cli/report/Report.h"
#include "support/Messages.h"

namespace miscount {

namespace {

class TestSuite {
public:
  void pass(StringRef Class, StringRef Name, StringRef Text,
            uint64_t Seconds = 0) {
    add(Class, Name, element("system-out", escaped(Text)), {}, Seconds);
  }
  void fail(StringRef Name, StringRef Signature, StringRef Text,
            const SourceLine &Place) {
    ++Failures;
    add("bug", Name,
        element(cat("failure type=\"", escaped(Signature.split('/').first),
                    "\" message=\"", escaped(Signature), "\""),
                escaped(Text)),
        Place);
  }
  void skip(StringRef Class, StringRef Name, StringRef Why) {
    ++Skipped;
    add(Class, Name, cat("<skipped message=\"", escaped(Why), "\"/>"));
  }
  void addGap(StringRef Why) {
    ++Errors;
    // A CI system follows a case from run to run by its name.
    add("unchecked", kindOfMessage(Why),
        cat("<error message=\"", escaped(Why), "\"/>"));
  }

  /// What is undecided is no pass, so each oracle's is a skipped case.
  void addUndecided(const Ledger &Checks) {
    for (const Oracle *Checker : allOracles())
      if (auto Sum = Checks.totalsOf(Checker->Name); Sum && Sum->undecided())
        skip("undecided", Checker->Name,
             cat(Sum->text(), "; mostly as ", Sum->Limit));
  }

  std::string text(uint64_t Seconds) const {
    return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" +
           element("testsuites",
                   element(cat("testsuite name=\"miscount\" tests=\"", Tests,
                               "\" failures=\"", Failures, "\" errors=\"",
                               Errors, "\" skipped=\"", Skipped, "\" time=\"",
                               Seconds, "\""),
                           Cases));
  }

private:
  void add(StringRef Class, StringRef Name, StringRef Inner,
           const SourceLine &Place = {}, uint64_t Seconds = 0) {
    ++Tests;
    Cases += element(cat("testcase classname=\"miscount.", Class, "\" name=\"",
                         escaped(Name), "\"",
                         Place.File.empty()
                             ? ""
                             : cat(" file=\"", escaped(Place.File), "\""),
                         Place.Line ? cat(" line=\"", Place.Line, "\"") : "",
                         " time=\"", Seconds, "\""),
                     Inner);
  }

  std::string Cases;
  unsigned Tests = 0, Failures = 0, Errors = 0, Skipped = 0;
};

} // namespace

std::string junitXML(const Report &Campaign) {
  TestSuite Suite;
  auto TextOf = [](const Cause &Group) {
    std::string Text;
    for (const StoredFinding *Stored : Group)
      Text +=
          cat(findingText(Stored->Found), "  saved in ", Stored->Path, "\n");
    return Text;
  };
  for (const Cause &Group :
       llvm::concat<const Cause>(Campaign.NewBugs, Campaign.SavedKnownBugs)) {
    std::string Signature = Group[0]->Found.signature();
    Suite.fail(Signature, Signature, TextOf(Group),
               Campaign.accountOf(Group).Place);
  }
  for (const BugMet &Met :
       llvm::concat<const BugMet>(Campaign.KnownBugs, Campaign.Limitations))
    Suite.skip(Met.IsLimitation ? "limitation" : "bug", Met.Name,
               cat(Met.IsLimitation ? "a limitation" : "a known bug", ", in ",
                   Met.extent(), Met.Title.empty() ? "" : ": ", Met.Title,
                   Met.Cure.empty() ? "" : "; cured by ", Met.Cure));
  for (const Cause &Group : Campaign.Notices)
    Suite.pass("notice", Group[0]->Found.signature(), TextOf(Group));
  for (StringRef Gap : Campaign.Unchecked)
    Suite.addGap(Gap);
  for (const auto &[Claim, Path] : Campaign.Unconfirmed)
    Suite.skip("unconfirmed", Claim, "it did not reproduce: " + Path);

  for (const auto &[Oracle, Applied] : Campaign.Done.Applied) {
    StringRef Name = Oracle;
    if (llvm::any_of(Campaign.Findings, [&](const StoredFinding &Stored) {
          return Stored.Found.Oracle == Name &&
                 Stored.Found.Kind == Finding::Bug;
        }))
      continue;
    if (Applied)
      Suite.pass("oracle", Name, cat("applied to ", Applied, " cases"));
    else
      Suite.skip("oracle", Name, "it applied to no case");
  }
  // Oracles share the time of a case, so only a target has one of its own.
  for (const auto &[Name, Progress] : Campaign.Record.ByTarget)
    if (Progress.Done.Cases)
      Suite.pass("target", Name, cat(Progress.Done.Cases, " cases"),
                 Progress.Seconds);
  Suite.addUndecided(Campaign.Done.Checks);
  return Suite.text(Campaign.Record.Seconds);
}

std::string junitXML(const CheckSummary &Summary) {
  TestSuite Suite;
  std::set<StringRef> Violated;
  for (const CheckSummary::Cause &Found : Summary.Causes) {
    StringRef Name = Found.Given.isNew() ? Found.Signature : Found.Given.Name;
    std::string Text =
        cat(Found.Message, "\n", Found.extent(Summary.Samples), ":\n");
    for (const CheckSummary::Function &F : Found.Functions)
      Text += cat("  ", F.place(), "  ", F.Name, "\n");
    if (Found.isBug())
      Violated.insert(StringRef(Found.Signature).split('/').first);
    SourceLine Hottest;
    if (!Found.Functions.empty())
      Hottest = {Found.Functions[0].File, unsigned(Found.Functions[0].Line)};
    if (Summary.fails(Found))
      Suite.fail(Name, Found.Signature, Text, Hottest);
    else if (Found.isBug())
      Suite.skip("bug", Name,
                 cat(Found.Given.isKnown() ? "a known bug"
                                           : "it resembles a known bug",
                     ", in ", Found.extent(Summary.Samples)));
    else
      Suite.pass(Finding::KindNames[Found.Given.Kind], Name, Text);
  }
  for (StringRef Gap : Summary.Unchecked)
    Suite.addGap(Gap);
  for (const CheckSummary::OracleWork &Work : Summary.Oracles)
    if (!Work.Checks)
      Suite.skip("oracle", Work.Oracle, Work.Limit);
    else if (!Violated.count(Work.Oracle))
      Suite.pass("oracle", Work.Oracle, cat(Work.Checks, " checks"));
  Suite.addUndecided(Summary.Checks);
  return Suite.text(0);
}

std::string junitXML(const AuditResult &Audit) {
  TestSuite Suite;
  Suite.pass("audit", "score", llvm::join(Audit.headlines(), ".\n"));
  for (const AuditResult::Cause &Found : Audit.Causes) {
    std::string Text = cat(Found.heading(), "\n", Found.Explanation, "\n");
    for (const AuditResult::Place &At : Found.Places)
      Text += At.text() + "\n";
    if (Audit.fails(Found))
      Suite.fail(Found.Signature, Found.Signature, Text,
                 {Found.Places[0].File, unsigned(Found.Places[0].Line)});
    else if (Found.isBug())
      Suite.skip("bug", Found.Signature, "a known bug: " + Found.Given.Name);
    else
      Suite.pass("notice", Found.Signature, Text);
  }
  for (StringRef Gap : Audit.Unchecked)
    Suite.addGap(Gap);
  return Suite.text(0);
}

} // namespace miscount
