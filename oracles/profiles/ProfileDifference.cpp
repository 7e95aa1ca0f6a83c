#include "oracles/profiles/ProfileDifference.h"
#include "oracles/loader/Annotations.h"

namespace miscount {

using Found = std::optional<ProfileDifference>;

std::vector<std::string> ProfileDifference::checks() const {
  std::vector<std::string> Lines;
  for (auto [Index, Line] : llvm::enumerate(Path)) {
    bool IsLast = Index + 1 == Path.size();
    bool IsTarget = IsLast && Part == "call-target";
    Lines.push_back(cat(IsLast && !IsMissing ? "CHECK-NOT: "
                        : IsTarget           ? "CHECK-SAME: "
                                             : "CHECK: ",
                        IsTarget     ? ""
                        : Index == 0 ? "{{^}}"
                                     : "{{^ +}}",
                        literalPattern(Line), "{{( |$)}}"));
  }
  return Lines;
}

static Found below(std::string Line, Found Inner) {
  if (Inner)
    Inner->Path.insert(Inner->Path.begin(), std::move(Line));
  return Inner;
}

/// What \p Ours has below its header, and \p Theirs lacks.
static Found missingFrom(const Samples &Ours, const Samples &Theirs) {
  for (const auto &[At, Line] : Ours.Body) {
    std::string Text = cat(At.text(), ": ", Line.Count);
    auto Other = Theirs.Body.find(At);
    if (Other == Theirs.Body.end() || Other->second.Count != Line.Count)
      return {{"count", {Text}}};
    const auto &Targets = Other->second.Targets;
    for (const auto &[Callee, Count] : Line.Targets)
      if (!Targets.count(Callee) || Targets.at(Callee) != Count)
        return {{"call-target", {Text, cat(Callee, ":", Count)}}};
  }
  for (const auto &[At, Callees] : Ours.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      std::string Text = cat(At.text(), ": ", Callee, ":", Nested.Total);
      const Samples *Other = Theirs.findInlinee(At, Callee);
      if (!Other || Other->Total != Nested.Total)
        return {{"inlinee", {Text}}};
      if (Found Inner = missingFrom(Nested, *Other))
        return below(Text, Inner);
    }
  if (Ours.Checksum && Ours.Checksum != Theirs.Checksum)
    return {{"checksum", {cat("!CFGChecksum: ", Ours.Checksum)}}};
  if (Ours.Attributes && Ours.Attributes != Theirs.Attributes)
    return {{"attributes", {cat("!Attributes: ", Ours.Attributes)}}};
  return std::nullopt;
}

static Found missingFrom(const Profile &Ours, const Profile &Theirs) {
  std::map<StringRef, const Samples *> ByName;
  for (const Samples &S : Theirs.Functions)
    ByName[S.Name] = &S;
  for (const Samples &S : Ours.Functions) {
    std::string Header = cat(S.Name, ":", S.Total, ":", S.Head);
    const Samples *Other = ByName[S.Name];
    if (!Other || Other->Total != S.Total || Other->Head != S.Head)
      return {{"function", {Header}}};
    if (Found Inner = missingFrom(S, *Other))
      return below(Header, Inner);
  }
  return std::nullopt;
}

Found compareProfiles(const Profile &Expected, const Profile &Actual) {
  if (Found Missing = missingFrom(Expected, Actual))
    return Missing;
  Found Extra = missingFrom(/*Ours=*/Actual, /*Theirs=*/Expected);
  if (Extra)
    Extra->IsMissing = false;
  return Extra;
}

} // namespace miscount
