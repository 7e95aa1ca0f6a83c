#include "harness/ProfileSteps.h"
#include "oracles/CheckLines.h"
#include "oracles/Rule.h"
#include "oracles/profiles/ProfileTools.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace miscount {

using Lines = std::vector<std::string>;

static Lines recordLines(const Profile &Counts) {
  Lines All;
  Counts.forEach([&](const Samples &S) {
    for (const auto &[At, Line] : S.Body) {
      std::vector<std::pair<std::string, uint64_t>> Targets(
          Line.Targets.begin(), Line.Targets.end());
      llvm::stable_sort(Targets, [](const auto &A, const auto &B) {
        return A.second > B.second;
      });
      All.push_back(
          cat(At.text(), ": ", Line.Count, Targets.empty() ? "" : ", calls:"));
      for (const auto &[Callee, Count] : Targets)
        All.back() += cat(" ", Callee, ":", Count);
    }
    for (const auto &[At, Callees] : S.Inlinees)
      for (const auto &[Callee, Nested] : Callees)
        All.push_back(cat(At.text(), ": inlined callee: ", Callee, ": ",
                          Nested.Checksum
                              ? cat("CFG checksum ", Nested.Checksum)
                              : cat(Nested.Total, ", 0, ", Nested.Body.size(),
                                    " sampled lines")));
  });
  return All;
}

static Lines jsonLines(const Profile &Counts) {
  Lines All;
  auto Add = [&](StringRef Key, uint64_t Value) {
    All.push_back(cat("\"", Key, "\": ", Value));
  };
  for (const Samples &S : Counts.Functions)
    Add("head", S.Head);
  Counts.forEach([&](const Samples &S) {
    Add("total", S.Total);
    for (const auto &[At, Line] : S.Body) {
      Add("line", At.Offset);
      if (At.Discriminator)
        Add("discriminator", At.Discriminator);
      Add("samples", Line.Count);
      for (const auto &[Callee, Count] : Line.Targets)
        Add("samples", Count);
    }
  });
  return All;
}

static const Rule NotShownRule(
    "round-trip", "not-shown", Rule::Mirror,
    "llvm-profdata show prints each record, as text and as JSON, and the "
    "file's size and symbols. No option sets the layout of those lines.",
    "FunctionSamples::print");

void checkListings(Subject &Subj, const Profile &Counts, Verdict &Result) {
  Job Writing{Job::ConvertProfile, Job::Plain, {}, false, Counts.text()};
  auto Expect = [&](StringRef Option, StringRef Place, const Lines &Expected) {
    Job J = Writing;
    J.Passes = Option;
    const Run &Listing = Subj.S.run(J);
    if (!Listing.finished())
      return;
    Result.check();
    llvm::StringSet<> Actual;
    for (StringRef Line : llvm::split(Listing.Seen.Output, '\n'))
      Actual.insert(Line.trim(" ,"));
    for (StringRef Line : Expected)
      if (!Actual.contains(Line.trim(" ,")))
        return Result.report(
            {Finding::Bug,
             NotShownRule.name(),
             Place.str(),
             explain(cat("llvm-profdata show ", Option), Line, "no such line"),
             {J, {"CHECK: " + literalPattern(Line)}}});
  };
  if (Subj.samples(16, 0))
    Expect(ShowRecords, "records", recordLines(Counts));
  if (Subj.samples(16, 1))
    Expect(ShowJSON, "json", jsonLines(Counts));

  Writing.Encoding = Subj.C.Encoding;
  if (Writing.Encoding.Format != ProfileFormat::ExtBinary ||
      !Subj.samples(4, 2))
    return;
  Expect(ShowSections, "sections",
         {cat("File Size: ", Subj.S.run(Writing).Seen.Output.size())});
  Lines Symbols;
  for (StringRef Symbol : llvm::split(Writing.Encoding.SymbolList, '\n'))
    if (!Symbol.trim().empty())
      Symbols.push_back(Symbol.trim().str());
  if (!Symbols.empty())
    Expect(ShowSymbols, "symbols", Symbols);
}

} // namespace miscount
