// A campaign as `miscount report` shows it.
#pragma once

#include "cli/account/Account.h"
#include "cli/campaign/Record.h"

namespace miscount {

/// What the report learns of a finding by running it again.
struct FindingDetails {
  Account Facts;
  /// An SVG image, or else why there is none. Both are empty if a picture
  /// would show nothing.
  std::string Picture, Caption;
};

/// A known bug or limitation that the cases of a campaign met.
struct BugMet {
  std::string Name, Title, Cure;
  bool IsLimitation = false;
  /// An experiment has confirmed all but the resembling ones.
  uint64_t Cases = 0, Resembling = 0;

  /// How often, as every form of the report says it.
  std::string extent() const {
    return cat(Cases, Cases == 1 ? " case" : " cases",
               Resembling ? cat(", ", Resembling, " by resemblance alone")
                          : "");
  }
};

struct Report {
  std::string Folder;
  CampaignRecord Record;
  /// Those that the last run counted, and those that it did not.
  std::vector<StoredFinding> Findings, Uncounted;
  /// The causes of Findings. A known bug is saved only by check, or by a run
  /// that was not to pass over it.
  std::vector<Cause> NewBugs, SavedKnownBugs, Notices;
  /// The most often met come first.
  std::vector<BugMet> KnownBugs, Limitations;
  /// The work on all targets together.
  Tally Done;
  /// By path.
  std::map<std::string, FindingDetails> Details;
  std::map<std::string, std::string> Unconfirmed;
  /// What should have been checked and was not.
  std::vector<std::string> Unchecked;

  const Account &accountOf(const Cause &Group) const {
    return Details.at(Group[0]->Path).Facts;
  }
  /// The one line on the notices; empty if there are none.
  std::string noticesText() const;
};

std::string htmlPage(const Report &Campaign);
std::string junitXML(const Report &Campaign);

/// A whole page around the markup of \p Body.
std::string pageWith(StringRef Title, StringRef Body);

/// The same two for the folder that check wrote.
struct CheckSummary;
std::string htmlPage(const CheckSummary &Summary, StringRef Folder);
std::string junitXML(const CheckSummary &Summary);

/// And for the one that audit wrote.
struct AuditResult;
std::string htmlPage(const AuditResult &Audit, StringRef Folder);
std::string junitXML(const AuditResult &Audit);

/// The picture with its caption, or else why there is none.
std::string figureOf(const FindingDetails &Details);

/// The checks by kind of rule, and the undecided ones by pass and reason.
std::string checkTables(const Ledger &Checks,
                        llvm::function_ref<std::string(Topic)> ShareOf);

/// Figures of coverage, speed and memory over time.
std::string timelinePlots(const CampaignRecord &Record);

/// Draws the CFG or the clusters of \p Found, which \p S has just judged.
void drawFinding(const Finding &Found, const Case &C, Session &S,
                 FindingDetails &Into);

} // namespace miscount
