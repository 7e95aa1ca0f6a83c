#include "cli/account/Account.h"
#include "cli/account/RuleWords.h"
#include "formats/ir/Legend.h"
#include "oracles/Rule.h"

namespace miscount {

static std::string inWords(StringRef Name) {
  return llvm::join(llvm::split(Name, '-'), " ");
}

/// What follows the title of a run that died: where, and LLVM's own words.
static std::string detailOfDeath(const Finding &Found, const Stack &Death) {
  StringRef Message = between(Found.Message, "\n  actual:", "\n").trim();
  StringRef Words = between(Message.split("Assertion `").second, "\"", "\"");
  for (StringRef Lead : {"LLVM ERROR: ", "Bad machine code: "})
    if (Words.empty())
      Words = Message.split(Lead).second.rtrim("* ");
  if (Words.empty() && Found.Rule == "ir-verifier")
    Words = Message;
  // A hang is stopped at any point, so its innermost function means little.
  StringRef Where = Found.Oracle == "hang" ? "" : Death.suspect();
  std::string Detail = Where.empty() ? "" : cat(" in ", Where);
  if (!Words.empty())
    return cat(Detail, ": ", Words.rtrim(".!"));
  return Detail.empty() && !Found.Place.empty() ? cat(" (", Found.Place, ")")
                                                : Detail;
}

std::string Account::title() const {
  const Finding &Found = Stored.Found;
  // A saved finding that serves as an entry has a signature for its title.
  if (Known && StringRef(Known->Title).contains(' '))
    return Known->Title;
  const RuleWords *Words = findRuleWords(Found.Oracle, Found.Rule);
  if (Words && isDeath(Found.Oracle))
    return cat(Words->Title, detailOfDeath(Found, Death));
  std::string Place =
      Found.Place.empty() ? "" : cat(" (", inWords(Found.Place), ")");
  if (Words)
    return cat(Words->Title, Place);
  return cat("LLVM breaks ",
             Found.Rule.empty() ? "a rule"
                                : cat("the rule \"", inWords(Found.Rule), "\""),
             " of the oracle ", Found.Oracle, Place);
}

std::string Account::releaseSummary() const {
  if (!History(Releases).Failing.empty())
    return History(Releases).text();
  if (Known && !Known->Releases.empty())
    return Known->Releases;
  return cat(Stored.Version, GoneIn.empty() ? "" : ", gone in ", GoneIn);
}

static void addRule(const Account &Facts, Document &Text) {
  const Finding &Found = Facts.Stored.Found;
  const Rule *Broken = findRule(Found.Oracle, Found.Rule);
  std::optional<const Oracle *> Checker =
      llvm::expectedToOptional(findOracle(Found.Oracle));
  StringRef Statement = Broken    ? Broken->Statement
                        : Checker ? (*Checker)->Invariant
                                  : "This miscount does not have its oracle.";
  Statement.consume_front("A notice: ");
  bool IsBug = Found.Kind == Finding::Bug;
  Text.fact(IsBug ? "Rule broken" : "A notice, not a bug",
            {cat(Statement, " ("), code(Found.signature()), ")"});
  Text.listing(withNamesForGuids(Found.Message, StringRef(Facts.Test.Text)));
  const RuleWords *Words = findRuleWords(Found.Oracle, Found.Rule);
  if (Facts.Known && !Facts.Known->Impact.empty())
    Text.fact("What the user loses", {Facts.Known->Impact});
  else if (Words)
    Text.fact("What the user loses", {Words->Impact.str()});
  if (Facts.Known && !Facts.Known->Measured.empty())
    Text.fact("In real programs", {Facts.Known->Measured});
}

static void addBlame(const Account &Facts, Document &Text) {
  if (Facts.Known && !Facts.Known->AtFault.empty()) {
    Text.fact("At fault",
              {code(Facts.Known->AtFault), ". ", Facts.Known->Cause});
    return;
  }
  bool HasCause = Facts.Known && !Facts.Known->Cause.empty();
  if (HasCause)
    Text.fact("Cause", {Facts.Known->Cause});
  Sentences Where;
  for (StringRef Name : suspectsOf(Facts.Stored.Found, Facts.Death))
    Where.insert(Where.end(), {code(Name), ", "});
  if (!Where.empty())
    Where.back() = Facts.Death.suspect().empty() ? ", going by the rule."
                                                 : ", going by the stack.";
  StringRef Pass = Facts.Death.LastPass;
  if (Pass.empty())
    Pass = between(Facts.Stored.Found.Message, "first after: ", "\n");
  if (!Pass.empty())
    Where.insert(Where.end(),
                 {Where.empty() ? "" : " ", "It is first wrong after the pass ",
                  code(Pass), "."});
  if (Where.empty())
    Where = {"The passes that the test runs; ", code("-print-changed"),
             " shows what each does."};
  if (const auto &[File, Line] = Facts.Place; Line)
    Where.insert(Where.end(), {" Start at ", code(cat(File, ":", Line)), "."});
  if (!HasCause)
    Where.push_back(" The cause has not been traced.");
  Text.fact("Where to look", std::move(Where));
}

static void addReleases(const Account &Facts, Document &Text) {
  std::string Words = cat("Found with LLVM ", Facts.Stored.Version, ".");
  if (!Facts.GoneIn.empty())
    Words += cat(" It no longer shows on ", Facts.GoneIn, ".");
  bool IsListed = Facts.Known && !Facts.Known->Releases.empty();
  if (!Facts.Releases.empty())
    Words += cat(" Of the installed releases: ", History(Facts.Releases).text(),
                 ".");
  else if (!IsListed && Facts.GoneIn.empty())
    Words += " No other release was tried.";
  if (IsListed)
    Words += cat(" The list of known bugs gives: ", Facts.Known->Releases, ".");
  Text.fact("Releases", {Words});
}

std::string cureOf(const BugDescription &Bug) {
  std::vector<std::string> Cures;
  if (Bug.Last)
    Cures.push_back(cat("LLVM ", Bug.Last + 1));
  if (!Bug.UpstreamFix.empty())
    Cures.push_back(Bug.UpstreamFix);
  else if (Bug.HasFix)
    Cures.push_back(
        cat("the patch of 'miscount bugs ", Bug.Name, " --patch SOURCE'"));
  return Cures.empty() ? "no release or fix so far"
                       : llvm::join(Cures, ", or ");
}

static void addKnownBug(const Account &Facts, Document &Text) {
  StringRef Name = Facts.Stored.KnownAs;
  if (Name.empty() && Facts.Stored.Found.Kind != Finding::Bug)
    return;
  if (Name.empty())
    return Text.fact("New", {"It matches no bug that miscount lists. LLVM's "
                             "issues were not searched for it."});
  if (!Facts.Known)
    return Text.fact("Known as", {code(Name), ", which is no longer listed."});
  const BugDescription &Bug = *Facts.Known;
  Sentences Words = {code(Bug.Name), "."};
  if (Bug.Reach == "ordinary")
    Words.push_back(" Real tools with usual options reach it.");
  if (Bug.Reach == "contrived")
    Words.push_back(" It takes unusual input or options to reach it.");
  if (Bug.Upstream.empty())
    Words.push_back(" No upstream report of it is known.");
  else
    Words.insert(Words.end(), {" Reported upstream: ", linkTo(Bug.Upstream)});
  Text.fact("Known as", std::move(Words));
  if (!Bug.Limitation.empty())
    Text.fact("A limitation, not a bug", {Bug.Limitation});
  else if (!Bug.UpstreamFix.empty())
    Text.fact("Fix", {"Upstream has one: ", linkTo(Bug.UpstreamFix)});
  else if (Bug.HasFix)
    Text.fact("Fix",
              {code(cat("miscount bugs ", Bug.Name, " --patch SOURCE")),
               " prints a patch, with a test, for the LLVM tree in SOURCE."});
  else if (!Bug.WhyNoFix.empty())
    Text.fact("No fix", {Bug.WhyNoFix});
}

static std::string verdictOn(const TestRecord &Test) {
  if (!Test.Result)
    return "The test below was not run, so it may not show the bug.";
  std::string Tools = cat(" with the ", Test.HasStockTools ? "stock " : "",
                          "tools of LLVM ", Test.Version);
  if (Test.fails())
    return cat("The test below fails", Tools,
               ", and is meant to pass once the bug is fixed.");
  if (Test.Result == LitTest::CannotRun)
    return cat("The test below could not be run", Tools,
               ", so it may not show the bug.");
  return cat("The test below passes", Tools,
             ", so it does not show the bug there.");
}

static void addTestSection(const Account &Facts, Document &Text) {
  const TestRecord &Test = Facts.Test;
  Text.heading("Test");
  if (Test.Text.empty())
    return Text.paragraph(
        {"There is none, as the finding could not be replayed."});
  Text.paragraph(
      {{verdictOn(Test), Test.fails() ? Span::Plain : Span::Strong},
       Test.NeedsAssertions ? " It needs a build with assertions." : "",
       Test.EndsInAbsence ? " Its last check rules out a wrong result, and "
                            "does not state the right one."
                          : ""});
  if (!Test.Commands.empty())
    Text.listing(cat("split-file ", Test.FileName, " case && cd case\n",
                     llvm::join(Test.Commands, "\n")),
                 "sh");
  Text.paragraph({code(Test.FileName), ":"});
  Text.listing(Test.Text, "llvm");
  std::vector<std::vector<std::string>> Rows = {
      {"Number in the test", "Meaning"}};
  for (const auto &[Number, Meaning] : legendOf(Test.Text))
    Rows.push_back({Number, Meaning});
  if (Rows.size() > 1)
    Text.table(std::move(Rows));
}

static void addReleaseTable(ArrayRef<Trial> Releases, Document &Text) {
  if (Releases.empty())
    return;
  std::vector<std::vector<std::string>> Rows = {
      {"Release", "The reduced case"}};
  for (const Trial &Release : Releases)
    Rows.push_back({Release.Version.empty() ? Release.Name : Release.Version,
                    Release.Problem.empty()
                        ? StringRef(Release.describe()).split('\n').first.str()
                        : "cannot be run on it"});
  Text.heading("Releases");
  Text.table(std::move(Rows));
}

static StringRef creditFor(Origin Source) {
  switch (Source) {
  case Origin::Fuzzer:
    return "A fuzzer, miscount, found this.";
  case Origin::KnownBugsCase:
    return "This comes from the list of known bugs of a fuzzer, miscount.";
  case Origin::User:
    break;
  }
  return "miscount found this by checking files that it was given.";
}

Document Account::document() const {
  Document Text{title()};
  addRule(*this, Text);
  addBlame(*this, Text);
  addReleases(*this, Text);
  addKnownBug(*this, Text);
  Text.fact("Origin", {cat(creditFor(Source),
                           " The analysis is model-written, for a person to "
                           "review before it is filed.")});
  if (std::string Frames = Death.text(); !Frames.empty()) {
    Text.heading(Stored.Found.Oracle == "hang" ? "Stack when it was stopped"
                                               : "Stack");
    Text.listing(Frames);
  }
  if (!Death.Complaint.empty()) {
    Text.heading("What the verifier says");
    Text.listing(Death.Complaint);
  }
  if (Known && !Known->Example.empty()) {
    Text.heading("From source, through clang");
    Text.listing(Known->Example);
  }
  addTestSection(*this, Text);
  addReleaseTable(Releases, Text);
  return Text;
}

} // namespace miscount
