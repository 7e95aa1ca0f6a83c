#include "verdicts/Label.h"

namespace miscount {

static constexpr StringRef BasisNames[] = {
    "", "fix", "baseline", "user", "own-case", "", ""};

Finding Label::applyTo(Finding Found) const {
  if (Found.IsUnproven && Kind == Finding::Bug)
    Found.Message =
        cat(StringRef(Found.Message).split("\n  a notice, as ").first,
            "\n  not proved, as ", Found.WhyNotice);
  Found.Kind = Kind;
  return Found;
}

StringRef Label::grounds() const {
  static constexpr StringRef Grounds[] = {"",
                                          "a fix cures it",
                                          "the baseline has it too",
                                          "it is in --known",
                                          "this is its own case",
                                          "an earlier check said so",
                                          "no experiment confirms that"};
  return Grounds[Basis];
}

std::string Label::text() const {
  std::string Entry = Title.empty() ? "" : cat(Name, ": ", Title);
  if (isNew())
    return cat(Note.empty() ? "" : cat("  new: ", Note, "\n"),
               Entry.empty() ? "" : cat("  resembles ", Entry, "\n"));
  return cat("  ", isKnown() ? "known" : "resembles",
             isKnown() && !Entry.empty() ? " as" : "", Entry.empty() ? "" : " ",
             Entry, " (", grounds(), ")\n");
}

void Label::addTo(json::Object &Fields) const {
  Fields["kind"] = Finding::KindNames[Kind];
  Fields["new"] = isNew() && Kind == Finding::Bug;
  for (auto [Key, Text] : {std::pair<StringRef, StringRef>(
                               isKnown() ? "known" : "resembles", Name),
                           {"known_by", BasisNames[Basis]},
                           {"title", Title},
                           {"experiment", Note}})
    if (!Text.empty())
      Fields[Key] = jsonText(Text);
  if (Basis == Fix)
    Fields["cured_by_fixes"] = true;
}

Label Label::in(const json::Object &Fields) {
  auto Text = [&](StringRef Key) { return Fields.getString(Key).value_or(""); };
  Label Self{Text("kind") == "notice"       ? Finding::Notice
             : Text("kind") == "limitation" ? Finding::Limitation
                                            : Finding::Bug};
  Self.Name = Text("known").empty() ? Text("resembles") : Text("known");
  Self.Title = Text("title");
  Self.Note = Text("experiment");
  if (!Self.Name.empty() && !Fields.getBoolean("new").value_or(false))
    Self.Basis = Text("known").empty() ? Shape : Stored;
  for (BasisKind Each : {Fix, Baseline, User, OwnCase})
    if (Text("known_by") == BasisNames[Each])
      Self.Basis = Each;
  return Self;
}

} // namespace miscount
