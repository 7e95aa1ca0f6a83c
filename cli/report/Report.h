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

struct Report {
  std::string Folder;
  CampaignRecord Record;
  /// Those that the last run counted, and those that it did not.
  std::vector<StoredFinding> Findings, Uncounted;
  /// By path.
  std::map<std::string, FindingDetails> Details;
  std::map<std::string, std::string> Unconfirmed;
  /// What should have been checked and was not.
  std::vector<std::string> Unchecked;
};

std::string htmlPage(const Report &Campaign);
std::string junitXML(const Report &Campaign);

/// A whole page around the markup of \p Body.
std::string pageWith(StringRef Title, StringRef Body);

/// The same two for the folder that check wrote.
struct CheckSummary;
std::string htmlPage(const CheckSummary &Summary, StringRef Folder);
std::string junitXML(const CheckSummary &Summary);

/// Figures of coverage, speed and memory over time.
std::string timelinePlots(const CampaignRecord &Record);

/// Draws the CFG or the clusters of \p Found, which \p S has just judged.
void drawFinding(const Finding &Found, const Case &C, Session &S,
                 FindingDetails &Into);

} // namespace miscount
