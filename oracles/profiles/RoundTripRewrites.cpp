#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/profiles/ProfileDifference.h"
#include "oracles/profiles/ProfileTools.h"
#include <set>

namespace miscount {

using Place = std::pair<std::string, Site>;

/// Each line's samples, over all the contexts of its function.
static std::map<Place, uint64_t> sumsOf(const Profile &Counts) {
  std::map<Place, uint64_t> Sums;
  Counts.forEach([&](const Samples &S) {
    std::string Name = parseContext(S.Name).back().Function;
    for (const auto &[At, Line] : S.Body)
      Sums[{Name, At}] = llvm::SaturatingAdd(Sums[{Name, At}], Line.Count);
  });
  return Sums;
}

/// A layout moves samples between a call and its callee.
static std::set<Place> callsOf(const Profile &Counts) {
  std::set<Place> Calls;
  Counts.forEach([&](const Samples &S) {
    std::vector<ContextFrame> Frames = parseContext(S.Name);
    for (const ContextFrame &Frame : llvm::drop_end(Frames))
      Calls.emplace(Frame.Function, Frame.CallSite);
    for (const auto &[At, Callees] : S.Inlinees)
      Calls.emplace(Frames.back().Function, At);
  });
  return Calls;
}

/// What is no profile at all lacks every record.
static std::optional<Profile> rewritten(Subject &Subj, const Job &J) {
  const Run &Written = Subj.S.run(J);
  if (!Written.finished())
    return std::nullopt;
  return llvm::expectedToOptional(Profile::parse(Written.Seen.Output))
      .value_or(Profile());
}

static const Rule
    SamplesLostRule("round-trip", "samples-lost", Rule::Invariant,
                    "Flattening, nesting and merging cold contexts do not "
                    "lower a line's sum over its function's contexts.");
static const Rule
    SamplesGainedRule("round-trip", "samples-gained", Rule::Invariant,
                      "Flattening, nesting and merging cold contexts do not "
                      "raise a line's sum over its function's contexts.");

static void checkLayout(Subject &Subj, Profile Counts, const FlagList &Flags,
                        StringRef Name, Verdict &Result) {
  // LLVM rightly refuses to merge two versions of one function.
  Counts.forEach([](Samples &S) { S.Checksum = S.Checksum != 0; });
  Job J{Job::ConvertProfile, Job::Plain, {}, false, Counts.text()};
  J.Flags = Flags;
  std::optional<Profile> After = rewritten(Subj, J);
  if (!After)
    return;
  Result.check();
  std::set<Place> Calls = callsOf(Counts);
  std::map<Place, uint64_t> Sums = sumsOf(*After);
  for (const auto &[At, Count] : sumsOf(Counts))
    if (!Calls.count(At) && Sums[At] != Count)
      return Result.report(inFunction(
          At.first,
          {Finding::Bug,
           Sums[At] < Count ? SamplesLostRule.name() : SamplesGainedRule.name(),
           Name.str(),
           explain(cat("line ", At.second.text(), " of ", At.first,
                       " in all its contexts, after ", Flags[0]),
                   cat(Count), cat(Sums[At])),
           {J,
            {cat("CHECK: {{^ +}}", At.second.text(), ": ", Count,
                 "{{( |$)}}")}}},
          {Count}, {Sums[At]}));
}

/// A text lists the hottest function first.
static std::vector<std::string> checksWithoutColdest(const Profile &Written,
                                                     uint64_t Coldest) {
  std::vector<std::string> Checks;
  if (const Samples &Hottest = Written.Functions[0]; Hottest.Total > Coldest)
    Checks.push_back(
        cat("CHECK: ", literalPattern(Hottest.Name), ":", Hottest.Total, ":"));
  Checks.push_back(cat("CHECK-NOT: :", Coldest, ":"));
  return Checks;
}

static const Rule SizeLimitRule(
    "round-trip", "size-limit", Rule::Invariant,
    "--output-size-limit is kept, by dropping the coldest functions whole.");

static void checkSizeLimit(Subject &Subj, const Profile &Counts,
                           Verdict &Result) {
  Job J{Job::ConvertProfile, Job::Plain, {}, false, Counts.text()};
  size_t Limit = J.Profile.size() * 3 / 4;
  J.Flags = {cat("--output-size-limit=", Limit)};
  std::optional<Profile> After = rewritten(Subj, J);
  if (!After || After->Functions.empty())
    return;
  Result.check();
  std::set<std::string> Kept;
  uint64_t Coldest = UINT64_MAX;
  for (const Samples &S : After->Functions) {
    Kept.insert(S.Name);
    Coldest = std::min(Coldest, S.Total);
  }
  Profile Expected = Counts;
  llvm::erase_if(Expected.Functions, [&](const Samples &S) {
    return !Kept.count(S.Name) && S.Total <= Coldest;
  });
  if (std::optional<ProfileDifference> Differs =
          compareProfiles(Expected, *After))
    Result.report({Finding::Bug,
                   SizeLimitRule.name(),
                   "changed",
                   explain(J.Flags[0], "the hottest functions, each whole",
                           "it differs at " + Differs->Path.back()),
                   {J, Differs->checks()}});
  else if (size_t Size = Subj.S.run(J).Seen.Output.size(); Size > Limit)
    Result.report({Finding::Bug,
                   SizeLimitRule.name(),
                   "exceeded",
                   explain(J.Flags[0], "no more bytes than that", cat(Size)),
                   {J, checksWithoutColdest(*After, Coldest)}});
}

void checkRewrites(Subject &Subj, const Profile &Counts, Verdict &Result) {
  if (Subj.samples(8, 3))
    checkLayout(Subj, Counts, {"--convert-sample-profile-layout=flat"}, "flat",
                Result);
  if (Subj.samples(16, 4))
    checkSizeLimit(Subj, Counts, Result);
  if (!Counts.isContextSensitive())
    return;
  if (Subj.samples(4, 1))
    checkLayout(Subj, Counts, {"--convert-sample-profile-layout=nest"}, "nest",
                Result);
  if (Subj.samples(4, 2))
    checkLayout(Subj, Counts,
                {"--sample-merge-cold-context",
                 "--profile-summary-cutoff-cold=500000",
                 cat("--sample-frame-depth-for-cold-context=",
                     1 + Counts.Functions.size() % 2)},
                "cold-contexts", Result);
}

} // namespace miscount
