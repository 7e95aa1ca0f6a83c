// Follows a profile's counts to what the optimiser believes about the program:
// counts to summary, summary and blocks to ratio, and both to the verdicts.
#include "harness/ThinLinkSteps.h"
#include "harness/UnsupportedReads.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/summary/Sentinels.h"
#include "support/Assert.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

static constexpr Pin ColdCutoffPin{"profile-summary-cutoff-cold", "999999"};
static constexpr Pin ContextlessPin{"profile-summary-contextless", "true"};
static constexpr Pin PartialPin{"partial-profile", "false"};
static constexpr Pin ScalingPin{"scale-partial-sample-profile-working-set-size",
                                "true"};
static constexpr Pin ScaleFactorPin{
    "partial-sample-profile-working-set-size-scale-factor", "0.008"};

namespace {

class WorkingSetCheck {
public:
  explicit WorkingSetCheck(Subject &Subj) : Subj(Subj), Flags(Subj.C.Flags) {}

  void checkSummary(const Run &PreLinked, const Summary &Actual);
  void checkRatio(const Run &Link, const Summary &Before, uint64_t Blocks);
  void checkThresholds(const Summary &S);
  void checkSize(const Summary &S);

  Verdict Result;

private:
  void expect(bool Holds, StringRef RuleName, StringRef Where,
              StringRef Expected, StringRef Actual, Witness Evidence);
  void ask(const Sentinel &Question, bool Expected, StringRef RuleName,
           StringRef Where, StringRef Property);
  uint64_t option(StringRef Name, uint64_t Default) const {
    uint64_t Value = 0;
    return llvm::to_integer(Flags.value(Name).value_or(""), Value) ? Value
                                                                   : Default;
  }
  uint64_t option(const Pin &Assumed) const {
    return option(Assumed.Option, Assumed.numberIn({}));
  }
  const Summary::Percentile *hotPercentile(const Summary &S) const {
    return S.reaching(option(HotCutoffPin));
  }
  bool scalingIsOn() const { return ScalingPin.isOnIn(Flags); }

  Subject &Subj;
  const FlagList &Flags;
};

} // namespace

void WorkingSetCheck::expect(bool Holds, StringRef RuleName, StringRef Where,
                             StringRef Expected, StringRef Actual,
                             Witness Evidence) {
  Result.check();
  if (!Holds)
    Result.report({Finding::Bug, RuleName.str(), "",
                   explain(Where, Expected, Actual), std::move(Evidence)});
}

void WorkingSetCheck::ask(const Sentinel &Question, bool Expected,
                          StringRef RuleName, StringRef Where,
                          StringRef Property) {
  const Run &Compiled = Subj.S.run(Question.Run);
  auto Describe = [&](bool Answer) {
    return cat(Answer ? "" : "not ", Property);
  };
  if (Compiled.finished())
    expect(Question.answer(Compiled.Seen.Output) == Expected, RuleName, Where,
           Describe(Expected), Describe(!Expected), Question.witness(Expected));
}

/// Absent if two contexts disagree on a checksum, as LLVM then drops either.
static std::optional<Profile> withoutContexts(const Profile &P) {
  std::map<std::string, Samples> Merged;
  for (const Samples &S : P.Functions) {
    Samples &Sum = Merged[parseContext(S.Name).back().Function];
    Sum.add(S);
    if (Sum.Checksum != S.Checksum)
      return std::nullopt;
  }
  Profile Result;
  llvm::append_range(Result.Functions, llvm::make_second_range(Merged));
  return Result;
}

static const Rule
    PartialFlagRule("working-set", "partial-flag", Rule::Invariant,
                    "The summary says whether the profile is partial.");
static const Rule
    TotalOverflowRule("working-set", "total-overflow", Rule::Invariant,
                      "A total that is too large for 64 bits saturates.");
static const Rule SummaryRule(
    "working-set", "summary", Rule::Mirror,
    "The summary's totals and maxima are those of the profile's counts.",
    "SampleProfileSummaryBuilder::addRecord", {ContextlessPin});
static const Rule PercentileRule(
    "working-set", "percentile", Rule::Mirror,
    "Each percentile has the least count and the number of counts that reach "
    "it. The cutoffs are read from the module.",
    "ProfileSummaryBuilder::computeDetailedSummary", {ContextlessPin});

void WorkingSetCheck::checkSummary(const Run &PreLinked,
                                   const Summary &Actual) {
  const Case &C = Subj.C;
  auto Compare = [&](StringRef RuleName, StringRef Expected, StringRef Found) {
    expect(Expected == Found, RuleName, "the summary of the profile", Expected,
           Found, {PreLinked.Asked, {cat("CHECK: ", Expected)}});
  };
  auto CompareNumber = [&](StringRef RuleName, StringRef Name, uint64_t Value,
                           std::vector<uint64_t> Uncut = {}) {
    size_t Earlier = Result.Findings.size();
    uint64_t Stored = Actual.number(Name.str());
    Compare(RuleName, numberNode(Name, Value), numberNode(Name, Stored));
    for (Finding &Found : llvm::drop_begin(Result.Findings, Earlier)) {
      Found.RightValues = Uncut.empty() ? std::vector{Value} : Uncut;
      Found.WrongValues = {Stored};
    }
  };
  CompareNumber(PartialFlagRule.Name, "IsPartialProfile",
                effectiveEncoding(C).Partial);

  // A binary profile brings its summary, and FS counts are read in parts.
  const ProfileView *View = Subj.profile();
  bool IsText = C.Encoding.Format == ProfileFormat::Text;
  if (!View || isBinaryProfile(C.Profile) ||
      (IsText && View->Encoding.FlowSensitive))
    return;
  // Options reach only the summary of a text, which the loader makes itself.
  bool MergesContexts = !IsText || ContextlessPin.isOnIn(Flags);
  std::optional<Profile> Counts =
      MergesContexts ? withoutContexts(View->Counts) : View->Counts;
  if (!Counts)
    return;
  std::optional<Summary> Expected = Summary::of(*Counts, Actual.Percentiles);
  if (!Expected) {
    __uint128_t Total = totalCount(*Counts);
    return CompareNumber(TotalOverflowRule.Name, "TotalCount", UINT64_MAX,
                         {uint64_t(Total), uint64_t(Total >> 64)});
  }
  for (const auto &[Name, Value] : Expected->Numbers)
    CompareNumber(SummaryRule.Name, Name, Value);
  for (auto [Computed, Stored] :
       llvm::zip(Expected->Percentiles, Actual.Percentiles))
    Compare(PercentileRule.Name, Computed.node(), Stored.node());
}

static const Rule
    RatioRule("working-set", "ratio", Rule::Mirror,
              "After the thin link, the ratio is blocks / counters for a "
              "partial profile, and unchanged for a full one.",
              "Module::setPartialSampleProfileRatio", {ScalingPin});

void WorkingSetCheck::checkRatio(const Run &Link, const Summary &Before,
                                 uint64_t Blocks) {
  uint64_t Counts = Before.number("NumCounts");
  bool IsPartial = Before.number("IsPartialProfile");
  // Whether blocks are counted when nothing is scaled depends on the release.
  if (IsPartial && !scalingIsOn())
    return;
  double Ratio = IsPartial && Counts ? double(Blocks) / Counts : Before.Ratio;
  for (const std::string &Module : Link.Seen.Link.Imported) {
    std::optional<Summary> After =
        Summary::of(UnsupportedReads::note(ir::Module(Module)));
    expect(After && After->Ratio == Ratio, RatioRule.Name,
           cat("a ", IsPartial ? "partial" : "full", " profile of ", Counts,
               " counts, after a thin link of ", Blocks, " blocks"),
           ratioNode(Ratio), After ? ratioNode(After->Ratio) : "no summary",
           {Link.Asked, {"CHECK: " + ratioNode(Ratio)}});
  }
}

static const Rule
    HotThresholdRule("working-set", "hot-threshold", Rule::Mirror,
                     "A count is hot from the hot percentile's least count on.",
                     "ProfileSummaryInfo::computeThresholds",
                     {HotCutoffPin, ColdCutoffPin});
static const Rule ColdThresholdRule(
    "working-set", "cold-threshold", Rule::Mirror,
    "A count is cold up to the cold percentile's least count.",
    "ProfileSummaryInfo::computeThresholds", {HotCutoffPin, ColdCutoffPin});

void WorkingSetCheck::checkThresholds(const Summary &S) {
  const Summary::Percentile *HotEntry = hotPercentile(S);
  const Summary::Percentile *ColdEntry = S.reaching(option(ColdCutoffPin));
  if (!HotEntry || !ColdEntry)
    return;
  uint64_t Hot = option("profile-summary-hot-count", HotEntry->MinCount);
  uint64_t Cold = option("profile-summary-cold-count", ColdEntry->MinCount);
  std::vector<uint64_t> Counts;
  // All ones stands for a count that is unknown.
  for (uint64_t Count : {Hot, Hot - 1, Cold, Cold + 1})
    if (Count != UINT64_MAX && !llvm::is_contained(Counts, Count))
      Counts.push_back(Count);
  for (uint64_t Count : Counts) {
    std::string Where = cat("a function entered ", Count,
                            " times, where hot "
                            "starts at ",
                            Hot, " and cold ends at ", Cold);
    // From LLVM 22 on, a function that never ran gets no hot section.
    if (Count > 0)
      ask(hotSentinel(S, Flags, Counts, Count), Count >= Hot,
          HotThresholdRule.Name, Where, "hot");
    if (Count < Hot && !Result.hasReported(HotThresholdRule.Name))
      ask(coldSentinel(S, Flags, Counts, Count), Count <= Cold,
          ColdThresholdRule.Name, Where, "cold");
  }
}

static const Rule
    HugeRule("working-set", "huge", Rule::Mirror,
             "The working set is huge if the number of hot counts, times the "
             "ratio and the scale factor for a partial profile, is above the "
             "threshold that the sentinel sets.",
             "ProfileSummaryInfo::computeThresholds",
             {HotCutoffPin, PartialPin, ScalingPin, ScaleFactorPin});
static const Rule
    LargeRule("working-set", "large", Rule::Mirror,
              "The working set is large if the number of hot counts, times the "
              "ratio and the scale factor for a partial profile, is above the "
              "threshold that the sentinel sets.",
              "ProfileSummaryInfo::computeThresholds",
              {HotCutoffPin, PartialPin, ScalingPin, ScaleFactorPin});

void WorkingSetCheck::checkSize(const Summary &S) {
  const Summary::Percentile *Hot = hotPercentile(S);
  if (!Hot)
    return;
  bool IsPartial = S.number("IsPartialProfile") || PartialPin.isOnIn(Flags);
  double Size = Hot->NumCounts;
  std::string Origin = cat(Hot->NumCounts, " hot counts");
  bool IsScaled = IsPartial && scalingIsOn();
  if (IsScaled) {
    double Factor = 0;
    if (!llvm::to_float(ScaleFactorPin.valueIn(Flags), Factor))
      return;
    Size *= S.Ratio * Factor;
    Origin +=
        llvm::formatv(" x ratio {0:4} x scale factor {1:4}", S.Ratio, Factor);
  }
  if (!(Size >= 0 && Size < 0x1p63))
    return;

  // The threshold goes just below and just above the size, wherever that is.
  // The margin allows for a product that is rounded in another order.
  double Margin = IsScaled ? Size * 1e-12 : 0;
  auto Least = uint64_t(Size - Margin), Most = uint64_t(Size + Margin);
  auto Bracket = [&](auto MakeSentinel, StringRef Property) {
    auto Ask = [&](uint32_t Threshold, bool IsAbove) {
      ask(MakeSentinel(S, Flags, Threshold), IsAbove, Property,
          cat("a working set of ", Most, " (", IsPartial ? "partial" : "full",
              " profile, ", Origin, ") against a threshold of ", Threshold),
          Property);
    };
    if (Most <= UINT32_MAX)
      Ask(Most, false);
    if (Least > 0)
      Ask(std::min<uint64_t>(Least - 1, UINT32_MAX), true);
  };
  Bracket(hugeSentinel, HugeRule.Name);
  // The second sentinel works only in a working set that is not huge.
  if (Most <= UINT32_MAX && !Result.hasReported(HugeRule.Name) &&
      showsLargeWorkingSet(S) && Subj.samples(2))
    Bracket(largeSentinel, LargeRule.Name);
}

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  if (!Subj.S.LLVM.capabilities().ProfileFlags)
    return Verdict::notApplicable("this LLVM has no partial profiles");
  const Run &Link = runThinLink(C, Subj.S);
  if (!Link.finished())
    return Verdict::notApplicable("the thin link did not finish");

  WorkingSetCheck Check(Subj);
  std::optional<Summary> Before;
  uint64_t Blocks = 0;
  for (auto [Index, Input] : llvm::enumerate(C.Modules)) {
    const Run &PreLinked = runPreLink(C, Index, Subj.S);
    std::optional<Summary> ModuleSummary = Summary::of(PreLinked.module());
    if (!ModuleSummary)
      return Verdict::notApplicable("a module has no sample profile summary");
    if (Before && Before->moduleFlags() != ModuleSummary->moduleFlags())
      return Verdict::notApplicable("the modules have different summaries");
    // The loader leaves a summary that is there already.
    if (Index == 0 && !StringRef(Input).contains("!\"ProfileSummary\""))
      Check.checkSummary(PreLinked, *ModuleSummary);
    Before = std::move(ModuleSummary);
    for (const ir::Function &F : PreLinked.module().Functions)
      Blocks += F.Blocks.size();
  }
  MISCOUNT_ASSERT(Before, "a thin link has a module");
  Check.checkRatio(Link, *Before, Blocks);
  if (std::optional<Summary> After = Summary::of(Link.module())) {
    Check.checkThresholds(*After);
    Check.checkSize(*After);
  }
  return std::move(Check.Result);
}

const Oracle &workingSetOracle() {
  static const Oracle Self{
      "working-set",
      Topic::Summaries,
      "The summary, the ratio, the hot and cold thresholds and the large and "
      "huge verdicts equal a recomputation; a full profile is not scaled.",
      {Target::ThinLTO},
      check};
  return Self;
}

} // namespace miscount
