// The report as one HTML page, which loads nothing and runs no script.
#include "cli/report/Markup.h"
#include "cli/report/Report.h"
#include "llvm/Support/Base64.h"
#include <set>

namespace miscount {

static constexpr StringRef Head = R"(<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<style>
body { font: 15px/1.45 system-ui, sans-serif; color: #1c1b1f; background: #fff;
       max-width: 70rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h2 { margin-top: 2rem; border-bottom: 1px solid #ccc }
pre { background: #f5f5f5; padding: .7rem; white-space: pre-wrap; font-size: 13px }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: .2rem .7rem; border-bottom: 1px solid #e3e3e3; text-align: left }
.number { text-align: right; font-variant-numeric: tabular-nums }
.wide { overflow-x: auto; margin: .7rem 0 }
article { border-left: 4px solid #999; padding-left: 1rem; margin: 1.5rem 0 }
article.bug { border-color: #b3261e }
summary { cursor: pointer }
figure { margin: .7rem 0 }
figcaption { color: #555 }
img { max-width: 100% }
.plots { display: grid; gap: 1rem; grid-template-columns: repeat(auto-fit, minmax(18rem, 1fr)) }
.plots text { font-size: 13px; fill: #555 }
.grid { stroke: #e3e3e3 }
.line { fill: none; stroke-width: 2; stroke-linecap: round; stroke-linejoin: round }
.legend span { white-space: nowrap; font-size: 13px; margin-right: .4rem }
</style>
)";

std::string figureOf(const FindingDetails &Details) {
  if (Details.Picture.empty())
    return Details.Caption.empty() ? "" : paragraph(Details.Caption);
  return element("figure",
                 cat("<img alt=\"", escaped(Details.Caption),
                     "\" src=\"data:image/svg+xml;base64,",
                     llvm::encodeBase64(Details.Picture), "\">",
                     element("figcaption", escaped(Details.Caption))));
}

static std::string findingSection(const FindingDetails &Details) {
  return htmlOf(Details.Facts.document(), figureOf(Details)) +
         paragraph("Saved in " + Details.Facts.Stored.Path);
}

static std::string anchorOf(const Report &Campaign, const Cause &Group) {
  return cat("cause", Group[0] - Campaign.Findings.data());
}

/// Nothing if there are no \p Bugs.
static std::string indexOf(StringRef Heading, const Report &Campaign,
                           ArrayRef<Cause> Bugs) {
  std::string Rows =
      element("tr", element("th", "Bug") + element("th", "Releases"));
  for (const Cause &Group : Bugs) {
    const Account &First = Campaign.accountOf(Group);
    StringRef Known = First.Stored.KnownAs;
    std::string Link =
        element(cat("a href=\"#", anchorOf(Campaign, Group), "\""),
                escaped(First.title()));
    if (!Known.empty())
      Link += cat("(known as ", escaped(Known), ")");
    Rows += element("tr", element("td", Link) +
                              element("td", escaped(First.releaseSummary())));
  }
  return Bugs.empty()
             ? ""
             : element("h2", Heading) +
                   element("div class=\"wide\"", element("table", Rows));
}

static std::string listOf(StringRef Heading, ArrayRef<BugMet> Bugs) {
  std::vector<std::vector<std::string>> Rows = {
      {"Name", "Title", "Met in", "Cured by"}};
  for (const BugMet &Met : Bugs)
    Rows.push_back({Met.Name, Met.Title, Met.extent(), Met.Cure});
  if (llvm::all_of(Bugs, std::mem_fn(&BugMet::IsLimitation)))
    for (std::vector<std::string> &Row : Rows)
      Row.pop_back();
  return listing(Heading, Rows, Rows[0].size());
}

/// Those of notices are folded.
static std::string accountsOf(const Report &Campaign, ArrayRef<Cause> Causes) {
  std::string Articles;
  for (const Cause &Group : Causes) {
    std::string Html, Title = Campaign.accountOf(Group).title();
    for (const StoredFinding *Stored : Group) {
      std::string Section = findingSection(Campaign.Details.at(Stored->Path));
      Html +=
          Stored == Group[0]
              ? Section
              : folded("Also shows as " + Stored->Found.signature(), Section);
    }
    Articles += Group[0]->Found.Kind != Finding::Bug
                    ? folded(Title, element("article", Html))
                    : element(cat("article id=\"", anchorOf(Campaign, Group),
                                  "\" class=\"bug\""),
                              element("h3", escaped(Title)) + Html);
  }
  return Articles;
}

/// Nothing if \p Html is empty.
static std::string section(StringRef Heading, StringRef Html) {
  return Html.empty() ? "" : cat(element("h2", Heading), Html);
}

static std::string workDone(const ProgressByTarget &ByTarget) {
  std::vector<std::vector<std::string>> Totals = {
      {"Target", "Cases", "Cases a second and worker", "Edges covered"}};
  std::vector<std::vector<std::string>> Rates = {{"Oracle"}};
  for (const auto &[Name, Progress] : ByTarget) {
    Totals.push_back({Name, cat(Progress.Done.Cases),
                      Progress.Seconds > 0 ? cat(uint64_t(Progress.Done.Cases /
                                                          Progress.Seconds))
                                           : "",
                      cat(Progress.Coverage)});
    Rates[0].push_back(Name);
  }
  for (const Oracle *TheOracle : allOracles()) {
    Rates.push_back({TheOracle->Name.str()});
    for (const auto &[Name, Progress] : ByTarget) {
      auto Applied = Progress.Done.Applied.find(TheOracle->Name.str());
      Rates.back().push_back(
          Applied == Progress.Done.Applied.end() || !Progress.Done.Cases
              ? ""
              : cat(Applied->second * 100 / Progress.Done.Cases, "%"));
    }
  }
  return cat(table(Totals, 1), element("h2", "How often each oracle applied"),
             table(Rates, 1));
}

std::string htmlPage(const Report &Campaign) {
  const CampaignRecord &Record = Campaign.Record;
  std::vector<std::vector<std::string>> Doubtful = {{"Claim", "Input"}},
                                        Kept = {{"Finding", "Why"}},
                                        Gaps = {{"What and why"}};
  for (const std::string &Gap : Campaign.Unchecked)
    Gaps.push_back({Gap});
  for (const auto &[Claim, Path] : Campaign.Unconfirmed)
    Doubtful.push_back({Claim, Path});
  for (const StoredFinding &Stored : Campaign.Uncounted)
    Kept.push_back(
        {Stored.Path, Record.Uncounted.at(Stored.Found.signature())});

  std::set<StringRef> Known;
  for (const BugMet &Met : Campaign.KnownBugs)
    Known.insert(Met.Name);
  for (const Cause &Group : Campaign.SavedKnownBugs)
    Known.insert(Campaign.accountOf(Group).Stored.KnownAs);

  bool HasRecord = !Record.LLVM.empty();
  std::string Body =
      cat(paragraph(cat("New bugs ", Campaign.NewBugs.size(), ", known bugs ",
                        Known.size(), ". ",
                        HasRecord
                            ? cat(Record.LLVM, ": ", Campaign.Done.Cases,
                                  " cases in ", uint64_t(Record.Seconds), " s.")
                            : "The folder has no record of the work done.")),
          listing("Not checked", Gaps, 1),
          indexOf("New bugs", Campaign, Campaign.NewBugs),
          indexOf("Known bugs saved", Campaign, Campaign.SavedKnownBugs),
          listOf("Known bugs met", Campaign.KnownBugs),
          listOf("Limitations met", Campaign.Limitations),
          Campaign.Notices.empty() ? "" : paragraph(Campaign.noticesText()),
          section("The bugs in full",
                  accountsOf(Campaign, Campaign.NewBugs) +
                      accountsOf(Campaign, Campaign.SavedKnownBugs)),
          listing("Did not reproduce", Doubtful, 2),
          listing("Kept from earlier runs", Kept, 2),
          checkTables(Campaign.Done.Checks, [](Topic) { return ""; }),
          section("Targets",
                  HasRecord ? timelinePlots(Record) + workDone(Record.ByTarget)
                            : ""),
          section("Notices", accountsOf(Campaign, Campaign.Notices)));
  return pageWith("miscount: " + Campaign.Folder, Body);
}

std::string pageWith(StringRef Title, StringRef Body) {
  return "<!DOCTYPE html>\n" +
         element("html lang=\"en\"",
                 element("head", cat(Head, element("title", escaped(Title)))) +
                     element("body", cat(element("h1", escaped(Title)), Body)));
}

} // namespace miscount
