#include "cli/Commands.h"
#include "cli/bugs/Fix.h"
#include "cli/bugs/Patch.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

static json::Value textOrNull(StringRef Text) {
  return Text.empty() ? json::Value(nullptr) : jsonText(Text);
}

static json::Object bugJson(const BugDescription &Entry) {
  auto Release = [](unsigned Major) {
    return Major ? json::Value(Major) : json::Value(nullptr);
  };
  llvm::SetVector<StringRef> Signatures;
  json::Array Forms;
  for (const KnownBug &Form : Entry.Forms) {
    Signatures.insert(Form.Signatures.begin(), Form.Signatures.end());
    Forms.push_back(jsonText(Form.formName()));
  }
  return json::Object{
      {"name", jsonText(Entry.Name)},
      {"title", jsonText(Entry.Title)},
      {"kind", Entry.Limitation.empty() ? "bug" : "limitation"},
      {"limitation", textOrNull(Entry.Limitation)},
      {"forms", std::move(Forms)},
      {"reach", textOrNull(Entry.Reach)},
      {"upstream", textOrNull(Entry.Upstream)},
      {"upstream_fix", textOrNull(Entry.UpstreamFix)},
      {"fix", Entry.HasFix},
      {"no_fix", textOrNull(Entry.WhyNoFix)},
      {"releases", textOrNull(Entry.Releases)},
      {"first_release", Release(Entry.First)},
      {"last_release", Release(Entry.Last)},
      {"impact", textOrNull(Entry.Impact)},
      {"measured", textOrNull(Entry.Measured)},
      {"at_fault", textOrNull(Entry.AtFault)},
      {"cause", textOrNull(Entry.Cause)},
      {"example", textOrNull(Entry.Example)},
      {"signatures", json::Array(llvm::map_range(Signatures, jsonText))},
      {"path", jsonText(Entry.Forms[0].Folder)}};
}

static std::string listText(ArrayRef<BugDescription> Entries) {
  auto Row = [](auto... Cells) {
    return llvm::formatv("{0,-31} {1,-9} {2,-19} {3,-8} {4,-8} {5}\n", Cells...)
        .str();
  };
  std::string Text =
      Row("NAME", "REACH", "RELEASES", "FIX", "UPSTREAM", "TITLE");
  std::string Limitations;
  unsigned Bugs = 0, Ordinary = 0, Fixed = 0, Reported = 0;
  for (const BugDescription &Entry : Entries) {
    StringRef Number = StringRef(Entry.Upstream).rsplit('/').second;
    StringRef Fix = !Entry.UpstreamFix.empty() ? "upstream"
                    : Entry.HasFix             ? "yes"
                                               : "no";
    bool IsBug = Entry.Limitation.empty();
    (IsBug ? Text : Limitations) +=
        Row(Entry.Name, Entry.Reach, Entry.Releases, Fix,
            Number.empty() ? "-" : Number, Entry.Title);
    if (!IsBug)
      continue;
    ++Bugs;
    Ordinary += Entry.Reach == "ordinary";
    Fixed += Entry.HasFix;
    Reported += !Entry.Upstream.empty();
  }
  return cat(Text,
             Limitations.empty() ? "" : "\nLimitations, which fail no run:\n",
             Limitations, "\n", Bugs, " bugs: ", Ordinary, " ordinary, ", Fixed,
             " with a fix of ours, ", Reported,
             " known upstream. 'miscount bugs NAME' explains one.\n");
}

static Expected<std::string> explanation(const BugDescription &Entry) {
  const std::string &Folder = Entry.Forms[0].Folder;
  std::string Text = cat(Entry.Name, ": ", Entry.Title, "\n\n");
  auto Add = [&](StringRef Label, StringRef Value) {
    if (!Value.empty())
      Text += llvm::formatv("{0,-10}{1}\n", Label, Value).str();
  };
  Add("No bug:", Entry.Limitation);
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
  Add("Case:", Folder);
  for (const KnownBug &Form : llvm::drop_begin(Entry.Forms))
    Add("Also as:", cat(Form.formName(), ": ", Form.Title));
  if (!Entry.UpstreamFix.empty()) {
    Add("Fix:", "take upstream's, " + Entry.UpstreamFix);
    Add("", Entry.HasFix ? "Ours stands in for it in --llvm fixed."
                         : Entry.WhyNoFix);
  } else if (Entry.HasFix) {
    Expected<Fix> Change = loadFix(Folder);
    if (!Change)
      return Change.takeError();
    Add("Fix:", Change->Subject);
    Add("", cat("'miscount bugs ", Entry.Name, " --patch SOURCE' prints it."));
  } else if (Entry.Limitation.empty()) {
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
  if (Error Problem = (O.PatchSource.empty() ? explanation(*Entry)
                                             : patchFor(*Entry, O.PatchSource))
                          .moveInto(Response.Text))
    return Problem;
  Response.Json["bugs"] = json::Array{bugJson(*Entry)};
  if (O.PatchSource.empty())
    return Response;
  Response.Json["patch"] = jsonText(Response.Text);
  if (!Entry->UpstreamFix.empty())
    llvm::errs() << "miscount: note: LLVM's main branch has a fix of its own, "
                    "which is the one to take: "
                 << Entry->UpstreamFix << "\n";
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
    if (!Bug.isFirstForm())
      continue;
    if (Error Problem = describeBug(Bug).moveInto(Entries.emplace_back()))
      return Problem;
    Listed.push_back(bugJson(Entries.back()));
  }
  return Outcome{NoBug, listText(Entries),
                 json::Object{{"bugs", std::move(Listed)}}};
}

} // namespace miscount
