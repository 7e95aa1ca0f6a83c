#include "cli/Commands.h"
#include "cli/bugs/Fix.h"
#include "cli/bugs/Patch.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

static json::Value textOrNull(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : jsonText(Text);
}

static json::Object bugJson(const KnownBug &Bug, const BugDescription &Entry) {
  auto Release = [](unsigned Major) {
    return Major ? json::Value(Major) : json::Value(nullptr);
  };
  return json::Object{
      {"name", jsonText(Bug.Name)},
      {"title", jsonText(Bug.Title)},
      {"reach", textOrNull(Entry.Reach)},
      {"upstream", textOrNull(Entry.Upstream)},
      {"fix", Entry.HasFix},
      {"no_fix", textOrNull(Entry.WhyNoFix)},
      {"releases", textOrNull(Entry.Releases)},
      {"first_release", Release(Bug.First)},
      {"last_release", Release(Bug.Last)},
      {"impact", textOrNull(Entry.Impact)},
      {"measured", textOrNull(Entry.Measured)},
      {"at_fault", textOrNull(Entry.AtFault)},
      {"cause", textOrNull(Entry.Cause)},
      {"example", textOrNull(Entry.Example)},
      {"signatures", json::Array(llvm::map_range(Bug.Signatures, jsonText))},
      {"path", jsonText(Bug.Folder)}};
}

static std::string listText(ArrayRef<BugDescription> Entries) {
  auto Row = [](auto... Cells) {
    return llvm::formatv("{0,-26} {1,-9} {2,-13} {3,-3} {4,-8} {5}\n", Cells...)
        .str();
  };
  std::string Text =
      Row("NAME", "REACH", "RELEASES", "FIX", "UPSTREAM", "TITLE");
  unsigned Ordinary = 0, Fixed = 0, Reported = 0;
  for (const BugDescription &Entry : Entries) {
    StringRef Number = StringRef(Entry.Upstream).rsplit('/').second;
    Text += Row(Entry.Name, Entry.Reach, Entry.Releases,
                Entry.HasFix ? "yes" : "no", Number.empty() ? "-" : Number,
                Entry.Title);
    Ordinary += Entry.Reach == "ordinary";
    Fixed += Entry.HasFix;
    Reported += !Entry.Upstream.empty();
  }
  return cat(Text, Entries.size(), " bugs: ", Ordinary, " ordinary, ", Fixed,
             " with a fix, ", Reported,
             " known upstream. 'miscount bugs NAME' explains one.\n");
}

static Expected<std::string> explanation(const KnownBug &Bug,
                                         const BugDescription &Entry) {
  std::string Text = cat(Bug.Name, ": ", Bug.Title, "\n\n");
  auto Add = [&](StringRef Label, StringRef Value) {
    if (!Value.empty())
      Text += llvm::formatv("{0,-10}{1}\n", Label, Value).str();
  };
  Add("Impact:", Entry.Impact);
  Add("Measured:", Entry.Measured);
  Add("At fault:", Entry.AtFault);
  Add("Cause:", Entry.Cause);
  Add("Reach:", Entry.Reach == "ordinary"
                    ? "ordinary: real tools and usual flags"
                : Entry.Reach == "contrived"
                    ? "contrived: a damaged file, a count near 2^64, a hidden "
                      "option or unusual IR"
                    : StringRef(Entry.Reach));
  Add("Releases:", Entry.Releases);
  Add("Upstream:", Entry.Upstream.empty() ? "no report found" : Entry.Upstream);
  Add("Case:", Bug.Folder);
  if (Entry.HasFix) {
    Expected<Fix> Change = loadFix(Bug.Folder);
    if (!Change)
      return Change.takeError();
    Add("Fix:", Change->Subject);
    Add("", cat("'miscount bugs ", Bug.Name, " --patch SOURCE' prints it."));
  } else {
    Add("Fix:", cat("none. ", Entry.WhyNoFix));
  }
  Add("From C:", Entry.WhyNoExample);
  if (!Entry.Example.empty())
    Text += cat("\nThrough clang:\n\n", Entry.Example);
  return Text;
}

static Expected<Outcome> showOne(const Options &O) {
  Expected<KnownBug> Bug = findKnownBug(O.Operands[0], O.KnownFolders);
  if (!Bug)
    return Bug.takeError();
  Expected<BugDescription> Entry = describeBug(*Bug);
  if (!Entry)
    return Entry.takeError();
  Outcome Response;
  if (Error Problem = (O.PatchSource.empty() ? explanation(*Bug, *Entry)
                                             : patchFor(*Bug, O.PatchSource))
                          .moveInto(Response.Text))
    return Problem;
  Response.Json["bugs"] = json::Array{bugJson(*Bug, *Entry)};
  if (!O.PatchSource.empty())
    Response.Json["patch"] = jsonText(Response.Text);
  return Response;
}

Expected<Outcome> runBugs(const Options &O) {
  if (!O.Operands.empty())
    return showOne(O);
  Expected<std::vector<KnownBug>> Bugs = allKnownBugs(O.KnownFolders);
  if (!Bugs)
    return Bugs.takeError();
  std::vector<BugDescription> Entries;
  json::Array Listed;
  for (const KnownBug &Bug : *Bugs) {
    if (Error Problem = describeBug(Bug).moveInto(Entries.emplace_back()))
      return Problem;
    Listed.push_back(bugJson(Bug, Entries.back()));
  }
  return Outcome{NoBug, listText(Entries),
                 json::Object{{"bugs", std::move(Listed)}}};
}

} // namespace miscount
