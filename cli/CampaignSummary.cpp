// What a campaign prints, while it runs and at its end.
#include "cli/Campaign.h"
#include "cli/FindingFolder.h"
#include "llvm/Support/Process.h"

namespace miscount {

static std::string ratesOf(const Tally &Done, StringRef Separator) {
  std::vector<std::string> Rates;
  for (const Oracle *Judge : allOracles())
    if (auto Applied = Done.Applied.find(Judge->Name.str());
        Applied != Done.Applied.end() && Done.Cases)
      Rates.push_back(
          cat(Judge->Name, " ", Applied->second * 100 / Done.Cases, "%"));
  return llvm::join(Rates, Separator);
}

void Campaign::showProgress() {
  bool IsTerminal = llvm::errs().is_displayed();
  if (seconds() - LastShown < (IsTerminal ? 1 : 10))
    return;
  LastShown = seconds();
  Tally All;
  uint64_t Coverage = 0;
  for (const auto &[T, Made] : ByTarget) {
    All.add(Made.Done);
    Coverage += Made.Coverage;
  }
  std::string Line =
      cat("[", unsigned(LastShown), "s] ", All.Cases, " cases, ",
          uint64_t(All.Cases / LastShown), "/s, coverage ", Coverage,
          ", findings ", Findings.size(), " | ", ratesOf(All, " "));
  if (!IsTerminal) {
    llvm::errs() << Line << "\n";
    return;
  }
  unsigned Columns = llvm::sys::Process::StandardErrColumns();
  llvm::errs() << "\r\033[K" << Line.substr(0, (Columns ? Columns : 80) - 1);
}

Outcome Campaign::summarize() {
  if (llvm::errs().is_displayed())
    llvm::errs() << "\r\033[K";
  Outcome Said;
  Said.Text = cat(LLVM->description(), ": ", cases(), " cases in ",
                  unsigned(seconds()), " s, seed ", Seed, "\n");
  Tally All;
  json::Object Tallies;
  for (const auto &[T, Made] : ByTarget) {
    All.add(Made.Done);
    Said.Text +=
        cat("\n", nameOf(T), ": ", Made.Done.Cases, " cases, coverage ",
            Made.Coverage, "\n  applied: ", ratesOf(Made.Done, ", "), "\n");
    for (const auto &[Message, Count] : Made.Done.Rejected)
      Said.Text += cat("  LLVM refused ", Count, ": ", Message, "\n");
    json::Value Fields = toJSON(Made.Done);
    (*Fields.getAsObject())["coverage"] = Made.Coverage;
    Tallies[nameOf(T)] = std::move(Fields);
  }

  json::Array Known, Doubtful, Listed;
  for (const auto &[Name, Count] : All.Known) {
    Said.Text += cat(Known.empty() ? "\nKnown bugs met:\n" : "", "  ", Name,
                     " (", Count, ")\n");
    Known.push_back(json::Object{{"name", Name}, {"cases", Count}});
  }
  for (const auto &[Claim, Path] : Unconfirmed) {
    Said.Text += cat(Doubtful.empty() ? "\nDid not reproduce:\n" : "", "  ",
                     Claim, ": ", Path, "\n");
    Doubtful.push_back(
        json::Object{{"claim", jsonText(Claim)}, {"path", jsonText(Path)}});
  }
  unsigned Bugs = 0;
  for (const auto &[Found, Path, Seconds] : Findings) {
    Said.Text += cat("\n", findingText(Found), "  saved in ", Path, "\n");
    json::Object Fields = findingJson(Found, Path);
    Fields["seconds"] = Seconds;
    Listed.push_back(std::move(Fields));
    Bugs += Found.Kind == Finding::Bug;
  }
  Said.Text += cat("\nNew bugs ", Bugs, ", notices ", Findings.size() - Bugs,
                   ", known bugs ", Known.size(), "\n");
  Said.Status = Bugs ? FoundBug : NoBug;
  Said.Json = json::Object{
      {"llvm", LLVM->Version},        {"seed", Seed},
      {"out", jsonText(Folder)},      {"cases", cases()},
      {"seconds", seconds()},         {"targets", std::move(Tallies)},
      {"known", std::move(Known)},    {"unconfirmed", std::move(Doubtful)},
      {"findings", std::move(Listed)}};
  return Said;
}

} // namespace miscount
