// The report as one HTML page, which loads nothing and runs no script.
#include "cli/report/Markup.h"
#include "cli/report/Report.h"
#include "llvm/Support/Base64.h"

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

static std::string findingSection(const FindingDetails &Details) {
  std::string Figure;
  if (!Details.Picture.empty())
    Figure =
        element("figure", cat("<img alt=\"", escaped(Details.Caption),
                              "\" src=\"data:image/svg+xml;base64,",
                              llvm::encodeBase64(Details.Picture), "\">",
                              element("figcaption", escaped(Details.Caption))));
  else if (!Details.Caption.empty())
    Figure = paragraph(Details.Caption);
  return htmlOf(Details.Facts.document(), Figure) +
         paragraph("Saved in " + Details.Facts.Stored.Path);
}

static std::string findings(const Report &Campaign, ArrayRef<Cause> Causes) {
  std::string Index = element(
      "tr", cat(element("th", "Finding"), element("th", "Kind"),
                element("th", "New or known"), element("th", "Releases")));
  std::string Articles;
  for (auto [Number, Group] : llvm::enumerate(Causes)) {
    const Account &First = Campaign.Details.at(Group[0]->Path).Facts;
    StringRef Kind = First.Stored.Found.kindName();
    std::string Title = escaped(First.title());
    Index += element(
        "tr",
        cat(element("td", element(cat("a href=\"#cause", Number, "\""), Title)),
            element("td", Kind), element("td", escaped(First.novelty())),
            element("td", escaped(First.releaseSummary()))));
    std::string Html = element("h3", Title);
    for (const StoredFinding *Stored : Group) {
      std::string Section = findingSection(Campaign.Details.at(Stored->Path));
      Html +=
          Stored == Group[0]
              ? Section
              : folded("Also shows as " + Stored->Found.signature(), Section);
    }
    Articles += element(
        cat("article id=\"cause", Number, "\" class=\"", Kind, "\""), Html);
  }
  return Causes.empty()
             ? paragraph("None.")
             : element("div class=\"wide\"", element("table", Index)) +
                   Articles;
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
  Tally All;
  for (const auto &[Name, Progress] : Record.ByTarget)
    All.add(Progress.Done);
  std::vector<Cause> Causes = groupByCause(Campaign.Findings);
  size_t Bugs = llvm::count_if(Causes, [](const Cause &Group) {
    return Group[0]->Found.Kind == Finding::Bug;
  });

  std::vector<std::vector<std::string>> Known = {{"Bug", "Cases"}},
                                        Limitations = {{"Limitation", "Cases"}},
                                        Doubtful = {{"Claim", "Input"}},
                                        Kept = {{"Finding", "Why"}},
                                        Gaps = {{"What and why"}};
  for (const std::string &Gap : Campaign.Unchecked)
    Gaps.push_back({Gap});
  // Without the list, all that was met is shown as a bug.
  std::vector<KnownBug> Listed = llvm::expectedToOptional(allKnownBugs({}))
                                     .value_or(std::vector<KnownBug>());
  for (const auto &[Name, Cases] : All.Known)
    (isLimitation(Listed, Name) ? Limitations : Known)
        .push_back({Name, cat(Cases)});
  for (const auto &[Claim, Path] : Campaign.Unconfirmed)
    Doubtful.push_back({Claim, Path});
  for (const StoredFinding &Stored : Campaign.Uncounted)
    Kept.push_back(
        {Stored.Path, Record.Uncounted.at(Stored.Found.signature())});

  bool HasRecord = !Record.LLVM.empty();
  std::string Body = cat(
      paragraph(cat("Bugs ", Bugs, ", notices ", Causes.size() - Bugs, ". ",
                    HasRecord ? cat(Record.LLVM, ": ", All.Cases, " cases in ",
                                    uint64_t(Record.Seconds), " s.")
                              : "The folder has no record of the work done.")),
      listing("Not checked", Gaps, 1), timelinePlots(Record),
      element("h2", "Findings"), findings(Campaign, Causes),
      listing("Did not reproduce", Doubtful, 2),
      listing("Kept from earlier runs", Kept, 2),
      HasRecord ? element("h2", "Targets") + workDone(Record.ByTarget) : "",
      listing("Known bugs met", Known, 1),
      listing("Limitations met", Limitations, 1));
  return pageWith("miscount: " + Campaign.Folder, Body);
}

std::string pageWith(StringRef Title, StringRef Body) {
  return "<!DOCTYPE html>\n" +
         element("html lang=\"en\"",
                 element("head", cat(Head, element("title", escaped(Title)))) +
                     element("body", cat(element("h1", escaped(Title)), Body)));
}

} // namespace miscount
