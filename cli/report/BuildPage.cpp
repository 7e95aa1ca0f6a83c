// The verdict of check as a page. Nothing is run again for it, as a build's
// modules are large.
#include "cli/build/Summary.h"
#include "cli/report/Markup.h"
#include "cli/report/Report.h"

namespace miscount {

using Rows = std::vector<std::vector<std::string>>;

static std::string causeSection(const CheckSummary::Cause &Found,
                                bool HasProfile) {
  std::string Html = element("h3", escaped(Found.heading()));
  if (std::string Grounds = Found.Given.text(); !Grounds.empty())
    Html += paragraph(StringRef(Grounds).trim());
  if (!Found.Cure.empty() && Found.isBug())
    Html += paragraph(cat("Cured by ", Found.Cure, "."));
  if (!Found.effectText().empty())
    Html += paragraph(cat("Here ", Found.effectText(), "."));
  Html += element("pre", escaped(cat(Found.Signature, "\n", Found.Message)));
  if (!Found.Saved.empty())
    Html += paragraph(cat("Saved in ", Found.Saved,
                          ", of which 'miscount reduce' makes a lit test."));
  Rows Functions = {{"Function", "Source", HasProfile ? "Samples" : ""}};
  for (const CheckSummary::Function &F : Found.Functions)
    Functions.push_back(
        {F.Name, F.place(), HasProfile ? shareText(F.Share) : ""});
  constexpr size_t MostOpenRows = 20;
  return Html + (Found.isBug() && Found.Functions.size() <= MostOpenRows
                     ? table(Functions, 2)
                     : folded(Found.extent(HasProfile), table(Functions, 2)));
}

static std::string causes(const CheckSummary &Summary) {
  std::string Index = element("tr", element("th", "Finding") +
                                        element("th", "Where")),
              Articles;
  for (auto [Number, Found] : llvm::enumerate(Summary.Causes)) {
    Index += element("tr",
                     element("td", element(cat("a href=\"#cause", Number, "\""),
                                           escaped(Found.heading()))) +
                         element("td", escaped(Found.extent(Summary.Samples))));
    Articles += element(cat("article id=\"cause", Number, "\" class=\"",
                            Found.isBug() ? "bug" : "notice", "\""),
                        causeSection(Found, Summary.Samples));
  }
  return Articles.empty()
             ? paragraph("None.")
             : element("div class=\"wide\"", element("table", Index)) +
                   Articles;
}

std::string htmlPage(const CheckSummary &Summary, StringRef Folder) {
  Rows Gaps = {{"What and why"}}, Failed = {{"File", "Why"}}, Idle = Failed,
       Rest = {{"Why", "Hottest function", "Samples"}},
       Work = {{"Oracle", "Main limit", "Checks", "Samples"}};
  Rows Discarded = {{"Function", "Source", "Counts"}};
  for (const CheckSummary::Function &F : Summary.Discarded)
    Discarded.push_back({F.Name, F.place(), shareText(F.Share)});
  std::string Notes;
  for (const std::string &Note : Summary.Notes)
    Notes += paragraph(Note + ".");
  for (const std::string &Gap : Summary.Unchecked)
    Gaps.push_back({Gap});
  for (const CheckSummary::File &Each : Summary.Failed)
    Failed.push_back({Each.Path, Each.Reason});
  for (const CheckSummary::File &Each : Summary.Idle)
    Idle.push_back({Each.Path, Each.Reason});
  for (const CheckSummary::Remainder &Left : Summary.Remainders)
    Rest.push_back({Left.Reason, Left.Hottest, shareText(Left.Share)});
  for (const CheckSummary::OracleWork &Done : Summary.Oracles)
    Work.push_back({Done.Oracle, Done.Limit, cat(Done.Checks),
                    Done.Share ? shareText(Done.Share) : ""});
  return pageWith(
      cat("miscount: ", Folder),
      cat(paragraph(cat(Summary.totalsText(), ". ", Summary.filesText(), ". ",
                        Summary.Samples ? Summary.samplesText() + "." : "")),
          Notes, listing("Not checked", Gaps, 1),
          listing("Discarded profiles", Discarded, 2),
          listing("Files that failed", Failed, 2), element("h2", "Findings"),
          causes(Summary), listing("Samples that were not checked", Rest, 2),
          checkTables(Summary.Checks,
                      [&](Topic Kind) {
                        std::optional<double> Share = Summary.shareOf(Kind);
                        return Share ? shareText(*Share) : "";
                      }),
          listing("Oracles", Work, 2),
          listing("Files with nothing to check", Idle, 2)));
}

} // namespace miscount
