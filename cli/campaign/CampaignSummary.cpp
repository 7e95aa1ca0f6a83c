// What a campaign prints, while it runs and at its end.
#include "cases/TargetDefinition.h"
#include "cli/campaign/Campaign.h"
#include "fuzzers/worker/Pending.h"
#include "verdicts/SwitchedOff.h"
#include "llvm/Support/Process.h"

namespace miscount {

void Campaign::showProgress() {
  bool IsTerminal = llvm::errs().is_displayed();
  if (seconds() - LastShown < (IsTerminal ? 1 : 10))
    return;
  LastShown = seconds();
  Tally All;
  uint64_t Coverage = 0;
  for (const auto &[Name, Progress] : ByTarget) {
    All.add(Progress.Done);
    Coverage += Progress.Coverage;
  }
  std::string Line =
      cat("[", unsigned(LastShown), "s] ", All.Cases, " cases, ",
          uint64_t(All.Cases / LastShown), "/s, coverage ", Coverage,
          ", findings ", Findings.size(), " | ", All.rates(" "));
  if (!IsTerminal) {
    llvm::errs() << Line << "\n";
    return;
  }
  unsigned Columns = llvm::sys::Process::StandardErrColumns();
  llvm::errs() << "\r\033[K" << Line.substr(0, (Columns ? Columns : 80) - 1);
}

/// Returns the sum of the tallies.
static Tally listTargets(const ProgressByTarget &ByTarget, std::string &Text) {
  Tally All;
  for (Target T : AllTargets) {
    auto Entry = ByTarget.find(nameOf(T).str());
    if (Entry == ByTarget.end())
      continue;
    const TargetProgress &Progress = Entry->second;
    All.add(Progress.Done);
    Text += cat(nameOf(T), ": ", Progress.Done.Cases, " cases, coverage ",
                Progress.Coverage,
                Progress.Stability
                    ? cat(", stability ", unsigned(Progress.Stability), "%")
                    : "",
                "\n  applied: ", Progress.Done.rates(", "), "\n");
    if (auto Sum = Progress.Done.Checks.totalsOf(definitionOf(T).Judges))
      Text +=
          cat("  ", nameOf(definitionOf(T).Judges), ": ", Sum->text(), "\n");
    for (const auto &[Message, Count] : Progress.Done.Rejected)
      Text += cat("  LLVM refused ", Count, ": ", Message, "\n");
  }
  return All;
}

/// A heading, and the names on lines that fit a terminal. Empty without names.
static std::string listText(StringRef Heading, ArrayRef<std::string> Names) {
  constexpr size_t Width = 80;
  std::string Text, Line;
  for (const std::string &Name : Names) {
    if (!Line.empty() && Line.size() + Name.size() + 2 > Width)
      Text += std::exchange(Line, {}) + "\n";
    Line += "  " + Name;
  }
  return Names.empty() ? "" : cat("\n", Heading, ":\n", Text, Line, "\n");
}

Outcome Campaign::summarize() {
  if (llvm::errs().is_displayed())
    llvm::errs() << "\r\033[K";
  Outcome Response;
  Response.Text = cat(LLVM->description(), ": ", cases(), " cases in ",
                      unsigned(seconds()), " s, seed ", Seed, "\n");
  Tally All = listTargets(ByTarget, Response.Text);
  Response.Text += All.Checks.undecidedText();
  size_t AfterTargets = Response.Text.size();

  json::Array Known, Resembled, Limitations, Doubtful, Kept, Listed;
  std::string BugsText;
  std::vector<std::string> KnownNames, ResembledNames, LimitationNames;
  for (const auto &[Name, Count] : All.Known) {
    uint64_t Confirmed = Count - All.Resembling[Name];
    bool IsLimitation = isLimitation(Labels->Bugs, Name);
    (IsLimitation ? LimitationNames
     : Confirmed  ? KnownNames
                  : ResembledNames)
        .push_back(cat(Name, " (", Count, ")"));
    (IsLimitation ? Limitations : Known)
        .push_back(json::Object{
            {"name", Name},
            {"cases", Count},
            {"confirmed", Confirmed},
            {"inputs",
             json::Array(llvm::map_range(
                 listFolder(folderOfKnownInputs(knownInputsFolder(), Name)),
                 jsonText))}});
    if (Confirmed < Count)
      Resembled.push_back(
          json::Object{{"name", Name}, {"cases", Count - Confirmed}});
  }
  Response.Text += listText(
      cat("Known bugs met, with a few inputs each in ", knownInputsFolder()),
      KnownNames);
  Response.Text +=
      listText("Resembled, which no experiment has confirmed", ResembledNames);
  Response.Text +=
      listText("Limitations met, which are no bugs", LimitationNames);
  std::vector<std::string> Retired = retiredKnownBugs(Labels->Bugs);
  if (!Retired.empty())
    Response.Text += "\n" + retiredText(Retired);
  for (const auto &[Claim, Path] : Unconfirmed) {
    Response.Text += cat(Doubtful.empty() ? "\nDid not reproduce:\n" : "", "  ",
                         Claim, ": ", Path, "\n");
    Doubtful.push_back(
        json::Object{{"claim", jsonText(Claim)}, {"path", jsonText(Path)}});
  }
  for (const StoredFinding &Stored : Uncounted) {
    auto Why = Record.Uncounted.find(Stored.Found.signature());
    Response.Text += cat(
        Kept.empty() ? "\nKept from earlier runs:\n" : "", "  ", Stored.Path,
        Why == Record.Uncounted.end() ? "" : ": " + Why->second, "\n");
    Kept.push_back(findingJson(Stored.Found, Stored.Path));
  }

  std::vector<Cause> Causes = groupByCause(Findings);
  unsigned Bugs = 0;
  for (const Cause &Group : Causes) {
    bool IsBug = Group[0]->Found.Kind == Finding::Bug;
    Bugs += IsBug;
    if (IsBug)
      BugsText +=
          cat("\n", findingText(Group[0]->Found), Group[0]->Given.text());
    for (const StoredFinding *Stored : Group) {
      std::string Signature = Stored->Found.signature();
      if (IsBug)
        BugsText +=
            cat(Stored == Group[0] ? "  " : "  also as " + Signature + ", ",
                "saved in ", Stored->Path, "\n");
      json::Object Fields = findingJson(Stored->Found, Stored->Path);
      Stored->Given.addTo(Fields);
      Fields["cause"] = jsonText(Group[0]->Found.signature());
      Fields["resumed"] = !MetAt.count(Signature);
      Fields["seconds"] = MetAt[Signature];
      Listed.push_back(std::move(Fields));
    }
  }
  // New bugs come before the known ones.
  Response.Text.insert(AfterTargets, BugsText);
  if (Causes.size() > Bugs)
    Response.Text += cat("\nThe notices are in ", Folder,
                         "/findings; 'miscount report' explains them.\n");
  for (const std::string &Gap : Record.Unchecked)
    Response.Text +=
        cat(&Gap == Record.Unchecked.data() ? "\nNot checked:\n" : "", "  ",
            Gap, "\n");
  Response.Json =
      json::Object{{"llvm", LLVM->Version},   {"seed", Seed},
                   {"out", jsonText(Folder)}, {"cases", cases()},
                   {"seconds", seconds()},    {"targets", toObject(ByTarget)}};
  if (std::string Blind = SwitchedOff(*LLVM, Targets).describe(Response.Json);
      !Blind.empty())
    Response.Text += "\n" + Blind;
  Response.Text += cat(
      "\nNew bugs ", Bugs, ", notices ", Causes.size() - Bugs, ", known bugs ",
      KnownNames.size(),
      ResembledNames.empty() ? "" : cat(", resembled ", ResembledNames.size()),
      "\n");
  Response.Status = Bugs ? FoundBug : NoBug;
  All.Checks.addTo(Response.Json,
                   [](Topic) { return std::optional<double>(); });
  for (auto &[Name, Progress] : *Response.Json.getObject("targets"))
    Progress.getAsObject()->erase("ledger");
  Response.Json["known"] = std::move(Known);
  Response.Json["resembles"] = std::move(Resembled);
  Response.Json["limitations"] = std::move(Limitations);
  Response.Json["unconfirmed"] = std::move(Doubtful);
  Response.Json["uncounted"] = std::move(Kept);
  Response.Json["findings"] = std::move(Listed);
  Response.Json["retired"] = json::Array(llvm::map_range(Retired, jsonText));
  Response.Json["unchecked"] =
      json::Array(llvm::map_range(Record.Unchecked, jsonText));
  return Response;
}

} // namespace miscount
