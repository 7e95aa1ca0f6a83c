#include "oracles/profiles/ProfileDifference.h"
#include "oracles/CheckLines.h"

namespace miscount {

using MaybeDifference = std::optional<ProfileDifference>;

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

static MaybeDifference below(std::string Line, MaybeDifference Inner) {
  if (Inner)
    Inner->Path.insert(Inner->Path.begin(), std::move(Line));
  return Inner;
}

/// What \p Source has below its header, and \p Copy lacks.
static MaybeDifference missingFrom(const Samples &Source, const Samples &Copy) {
  for (const auto &[At, Line] : Source.Body) {
    std::string Text = cat(At.text(), ": ", Line.Count);
    auto Other = Copy.Body.find(At);
    if (Other == Copy.Body.end() || Other->second.Count != Line.Count)
      return {{"count", {Text}}};
    const auto &Targets = Other->second.Targets;
    for (const auto &[Callee, Count] : Line.Targets)
      if (!Targets.count(Callee) || Targets.at(Callee) != Count)
        return {{"call-target", {Text, cat(Callee, ":", Count)}}};
  }
  for (const auto &[At, Callees] : Source.Inlinees)
    for (const auto &[Callee, Nested] : Callees) {
      std::string Text = cat(At.text(), ": ", Callee, ":", Nested.Total);
      const Samples *Other = Copy.findInlinee(At, Callee);
      if (!Other || Other->Total != Nested.Total)
        return {{"inlinee", {Text}}};
      if (MaybeDifference Inner = missingFrom(Nested, *Other))
        return below(Text, Inner);
    }
  if (Source.Checksum && Source.Checksum != Copy.Checksum)
    return {{"checksum", {cat("!CFGChecksum: ", Source.Checksum)}}};
  if (Source.Attributes && Source.Attributes != Copy.Attributes)
    return {{"attributes", {cat("!Attributes: ", Source.Attributes)}}};
  return std::nullopt;
}

static MaybeDifference missingFrom(const Profile &Source, const Profile &Copy) {
  std::map<StringRef, const Samples *> ByName;
  for (const Samples &S : Copy.Functions)
    ByName[S.Name] = &S;
  for (const Samples &S : Source.Functions) {
    std::string Header = cat(S.Name, ":", S.Total, ":", S.Head);
    const Samples *Other = ByName[S.Name];
    if (!Other || Other->Total != S.Total || Other->Head != S.Head)
      return {{"function", {Header}}};
    if (MaybeDifference Inner = missingFrom(S, *Other))
      return below(Header, Inner);
  }
  return std::nullopt;
}

MaybeDifference compareProfiles(const Profile &Expected,
                                const Profile &Actual) {
  if (MaybeDifference Missing = missingFrom(Expected, Actual))
    return Missing;
  MaybeDifference Extra = missingFrom(/*Source=*/Actual, /*Copy=*/Expected);
  if (Extra)
    Extra->IsMissing = false;
  return Extra;
}

} // namespace miscount
