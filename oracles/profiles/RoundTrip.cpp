#include "formats/profile/BinaryProfile.h"
#include "harness/Death.h"
#include "harness/ProfileSteps.h"
#include "harness/profile/Decoding.h"
#include "oracles/CheckLines.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/profiles/ProfileDifference.h"
#include "oracles/profiles/ProfileTools.h"
#include "llvm/Support/MD5.h"

namespace miscount {

namespace {

class RoundTripCheck {
public:
  explicit RoundTripCheck(Subject &Subj) : Subj(Subj), S(Subj.S) {}

  /// Each gives the counts that the writers are then tried on.
  std::optional<Profile> readText();
  std::optional<Profile> readBinary();
  void writeAndReadBack(const Profile &Counts, const ProfileEncoding &Encoding);
  void offerDamagedCopy(const Profile &Counts);

  Verdict Result = Verdict::notApplicable(
      "the file is not a well-formed profile, nor surely a damaged one");

private:
  void expectCounts(const Job &J, const Profile &Expected, StringRef RuleName,
                    StringRef Format);
  void expectRefusal(StringRef Bytes, StringRef Defect);
  void checkFlags(const Run &Written, const Profile &Counts);
  void checkSymbols(const Run &Written);
  std::optional<Profile> asLLVMReadsIt();

  Subject &Subj;
  Session &S;
};

} // namespace

static StringRef formatName(const ProfileEncoding &Encoding) {
  static constexpr StringRef Names[] = {"text", "binary", "extbinary"};
  return Encoding.MD5Names ? "md5" : Names[unsigned(Encoding.Format)];
}

static std::string hashed(StringRef Name) {
  std::vector<ContextFrame> Frames = parseContext(Name);
  for (ContextFrame &Frame : Frames)
    Frame.Function = cat(llvm::MD5Hash(Frame.Function));
  return Name.starts_with("[") ? contextName(Frames) : Frames[0].Function;
}

/// Leaves of \p Counts what a file in \p Encoding holds.
static Profile storedAs(Profile Counts, const ProfileEncoding &Encoding) {
  bool KeepsAttributes =
      Encoding.Format == ProfileFormat::Text ||
      (Encoding.Format == ProfileFormat::ExtBinary && needsAttributes(Counts));
  auto HashKeys = [](auto &Map) {
    for (auto &[Name, Value] : std::exchange(Map, {}))
      Map.emplace(hashed(Name), std::move(Value));
  };
  Counts.forEach([&](Samples &S) {
    if (!KeepsAttributes)
      S.Attributes = 0;
    if (!Encoding.MD5Names)
      return;
    S.Name = hashed(S.Name);
    for (auto &[At, Line] : S.Body)
      HashKeys(Line.Targets);
    for (auto &[At, Callees] : S.Inlinees)
      HashKeys(Callees);
  });
  return Counts;
}

static const Rule
    RefusedRule("round-trip", "refused", Rule::Invariant,
                "A well-formed profile is read and written without an error.");

void RoundTripCheck::expectCounts(const Job &J, const Profile &Expected,
                                  StringRef RuleName, StringRef Format) {
  const Observation &Outcome = S.run(J).Seen;
  std::string Where =
      cat("a profile ", J.Passes.empty() ? "read from " : "written as ", Format,
          J.Passes.empty() ? "" : " and read back");
  if (Outcome.Ending == Observation::Rejected && !S.HasAvoided)
    Result.report({Finding::Bug,
                   RefusedRule.name(),
                   Format.str(),
                   explain(Where, "no error", describeDeath(Outcome).Message),
                   {J}});
  if (!Outcome.finished())
    return;

  Result.check();
  // What is no profile at all lacks every record.
  Profile Actual = llvm::expectedToOptional(Profile::parse(Outcome.Output))
                       .value_or(Profile());
  std::optional<ProfileDifference> Differs = compareProfiles(Expected, Actual);
  if (!Differs)
    return;
  std::string Record = llvm::join(Differs->Path, " > ");
  Result.report({Finding::Bug,
                 RuleName.str(),
                 cat(Format, ":", Differs->Part),
                 explain(Where, Differs->IsMissing ? Record : "no such record",
                         Differs->IsMissing ? "no such record" : Record),
                 {J, Differs->checks()}});
}

static const Rule
    DamageAcceptedRule("round-trip", "damage-accepted", Rule::Invariant,
                       "A file that is surely damaged gets an error.");

void RoundTripCheck::expectRefusal(StringRef Bytes, StringRef Defect) {
  const Run &Read = S.run(decodingJob(Bytes));
  Result.check({}, Read.Seen.Ending == Observation::Rejected && !S.HasAvoided);
  if (Read.finished())
    Result.report({Finding::Bug,
                   DamageAcceptedRule.name(),
                   Defect.str(),
                   explain(cat("a damaged profile (", Defect, ")"), "an error",
                           "it is read without one"),
                   {Read.Asked, {"CHECK: error:"}, /*ChecksLog=*/true}});
}

std::optional<Profile> RoundTripCheck::asLLVMReadsIt() {
  const Run &Read = S.run(decodingJob(Subj.C.Profile));
  if (!Read.finished())
    return std::nullopt;
  // Without counts nothing is checked, so the oracle does not apply.
  return llvm::expectedToOptional(Profile::parse(Read.Seen.Output));
}

std::optional<Profile> RoundTripCheck::readText() {
  // Releases differ on repeated records, so only a plain text has one meaning.
  auto Counts = llvm::expectedToOptional(Profile::parse(Subj.C.Profile));
  return Counts && Counts->text() == Subj.C.Profile ? Counts : asLLVMReadsIt();
}

static const Rule MisreadRule("round-trip", "misread", Rule::Mirror,
                              "LLVM reads a binary file as miscount's own "
                              "reader does. No option changes the formats.",
                              "SampleProfileReaderBinary::readProfile");

std::optional<Profile> RoundTripCheck::readBinary() {
  StringRef Bytes = Subj.C.Profile;
  BinaryContents Contents =
      readBinaryProfile(Bytes, S.LLVM.capabilities().Profiles);
  if (!Contents.Defect.empty()) {
    expectRefusal(Bytes, Contents.Defect);
    return std::nullopt;
  }
  if (!Contents.Counts)
    return asLLVMReadsIt();
  if (isWellFormed(*Contents.Counts, S.LLVM.capabilities().Profiles,
                   /*MayBeHashed=*/true))
    expectCounts(decodingJob(Bytes), *Contents.Counts, MisreadRule.Name,
                 Bytes.starts_with(sprof::GCCMagic)
                     ? "gcc"
                     : formatName(encodingOf(Bytes)));
  return std::move(Contents.Counts);
}

static const Rule FlagRule("round-trip", "flag", Rule::Invariant,
                           "A written profile keeps its partial, FS, MD5, "
                           "context and pre-inlined flags.");

/// A loader goes by these flags, and a text cannot show them.
void RoundTripCheck::checkFlags(const Run &Written, const Profile &Counts) {
  const ProfileEncoding &Asked = Written.Asked.Encoding;
  std::map<uint64_t, uint64_t> Flags = sectionFlagsOf(Written.Seen.Output);
  auto Expect = [&](sprof::Section In, sprof::SectionFlag Flag,
                    bool ShouldBeSet, StringRef Name, StringRef PrintedName) {
    if (Result.check(); ShouldBeSet == bool(Flags[In] & Flag))
      return;
    Job Showing = Written.Asked;
    Showing.Passes = ShowSections;
    Result.report(
        {Finding::Bug,
         FlagRule.name(),
         Name.str(),
         explain(cat("the ", Name, " flag of a written profile"),
                 ShouldBeSet ? "set" : "clear", ShouldBeSet ? "clear" : "set"),
         {Showing,
          {cat(ShouldBeSet ? "CHECK: " : "CHECK-NOT: ", PrintedName)}}});
  };
  Expect(sprof::SummarySection, sprof::Partial, Asked.Partial, "partial",
         "partial");
  Expect(sprof::SummarySection, sprof::FlowSensitive, Asked.FlowSensitive,
         "flow-sensitive", "fs-discriminator");
  Expect(sprof::NameSection, sprof::MD5Names, Asked.MD5Names, "md5", "md5");
  if (!S.LLVM.capabilities().ProfiForRichProfiles)
    return;
  bool IsPreInlined = false;
  Counts.forEach([&](const Samples &Function) {
    IsPreInlined |= (Function.Attributes & ShouldBeInlined) != 0;
  });
  Expect(sprof::SummarySection, sprof::PreInlined, IsPreInlined, "pre-inlined",
         "preInlined");
  Expect(sprof::SummarySection, sprof::FullContexts,
         Counts.isContextSensitive(), "contexts", "context");
}

static const Rule
    SymbolListRule("round-trip", "symbol-list", Rule::Invariant,
                   "A written or copied profile keeps its symbol list.");

void RoundTripCheck::checkSymbols(const Run &Written) {
  const ProfileEncoding &Asked = Written.Asked.Encoding;
  if (Asked.SymbolList.empty())
    return;

  // Copying the file takes the list through the reader too.
  Job Copying = decodingJob(Written.Seen.Output);
  Copying.Encoding = {Asked.Format, /*Compressed=*/false, Asked.MD5Names};
  const Run &Copied = S.run(Copying);
  for (const Run *Step : {&Written, &Copied}) {
    BinaryContents Contents =
        readBinaryProfile(Step->Seen.Output, S.LLVM.capabilities().Profiles);
    for (StringRef Symbol : llvm::split(Asked.SymbolList, '\n')) {
      if (Symbol.trim().empty() || !Contents.Counts)
        continue;
      if (Result.check(); !llvm::is_contained(Contents.Symbols, Symbol.trim()))
        return Result.report(
            {Finding::Bug,
             SymbolListRule.name(),
             "",
             explain("the symbol list of a written profile", Symbol,
                     "no such symbol"),
             {Step->Asked, {"CHECK: " + literalPattern(Symbol)}}});
    }
  }
}

static const Rule ChangedRule("round-trip", "changed", Rule::Invariant,
                              "A profile that is written and read back is the "
                              "same, less what the format cannot hold.");

void RoundTripCheck::writeAndReadBack(const Profile &Counts,
                                      const ProfileEncoding &Encoding) {
  Job J = decodingJob(Counts.text());
  J.Encoding = Encoding;
  if (Encoding.Format == ProfileFormat::ExtBinary && S.run(J).finished()) {
    checkFlags(S.run(J), Counts);
    checkSymbols(S.run(J));
  }
  if (Encoding.Format != ProfileFormat::Text)
    J.Passes = ReadBackStep.str();
  expectCounts(J, storedAs(Counts, Encoding), ChangedRule.Name,
               formatName(Encoding));
}

/// Damage that every release is known to notice.
void RoundTripCheck::offerDamagedCopy(const Profile &Counts) {
  std::string Text = Counts.text();
  size_t Body = Text.find('\n') + 1;
  static constexpr std::pair<StringRef, StringRef> Lines[] = {
      {" 1: 1x\n", "text-count"},
      {" 1: 18446744073709551616\n", "text-count"},
      {" 1: 1 f\n", "text-call-target"},
      {" 65536: 1\n", "text-line-offset"},
      {"f:1:x\n", "text-header"}};
  for (auto [Slot, Line] : llvm::enumerate(Lines))
    if (Subj.samples(2 * std::size(Lines), Slot))
      expectRefusal(std::string(Text).insert(Body, Line.first), Line.second);
}

/// The case's own encoding if it has one, or else those that hold \p Counts.
static std::vector<ProfileEncoding> encodingsToTry(Subject &Subj,
                                                   const Profile &Counts) {
  const ProfileEncoding &CaseEncoding = Subj.C.Encoding;
  bool FitsPlainBinary = !Counts.isProbeBased() && !Counts.isContextSensitive();
  if (CaseEncoding.Format == ProfileFormat::ExtBinary ||
      (CaseEncoding.Format == ProfileFormat::Binary && FitsPlainBinary))
    return {{}, CaseEncoding};
  std::vector<ProfileEncoding> Encodings = {{}};
  if (FitsPlainBinary && Subj.samples(4, 0))
    Encodings.push_back({ProfileFormat::Binary});
  if (Subj.samples(4, 1))
    Encodings.push_back({ProfileFormat::ExtBinary});
  // LLVM 10 crashes on compressing any profile, which says nothing of this one.
  if (Subj.S.LLVM.capabilities().Profiles.Compression && Subj.samples(4, 2))
    Encodings.push_back({ProfileFormat::ExtBinary, /*Compressed=*/true});
  if (Subj.S.LLVM.capabilities().ProfileFlags && Subj.samples(4, 3))
    Encodings.push_back({ProfileFormat::ExtBinary, false, /*MD5Names=*/true});
  return Encodings;
}

/// Nothing says what another layout of an ill-formed profile holds. But if the
/// reader accepts the file, the converters must not die of it.
static void offerLayouts(Subject &Subj) {
  Job J = decodingJob(Subj.C.Profile);
  if (!Subj.S.LLVM.capabilities().RewritesProfiles || !Subj.S.run(J).finished())
    return;
  for (StringRef Layout : {"flat", "nest"}) {
    J.Flags = {cat("--convert-sample-profile-layout=", Layout)};
    Subj.S.run(J);
  }
}

static Verdict check(Subject &Subj) {
  RoundTripCheck Check(Subj);
  std::optional<Profile> Counts =
      isBinaryProfile(Subj.C.Profile) ? Check.readBinary() : Check.readText();
  if (!Counts || !isWellFormed(*Counts, Subj.S.LLVM.capabilities().Profiles)) {
    offerLayouts(Subj);
    return std::move(Check.Result);
  }
  // Once text fails every other format does, for the same cause.
  for (const ProfileEncoding &Encoding : encodingsToTry(Subj, *Counts))
    if (Check.Result.Findings.empty())
      Check.writeAndReadBack(*Counts, Encoding);
  Check.offerDamagedCopy(*Counts);
  if (Check.Result.Findings.empty() &&
      Subj.S.LLVM.capabilities().RewritesProfiles) {
    checkListings(Subj, *Counts, Check.Result);
    checkRewrites(Subj, *Counts, Check.Result);
  }
  return std::move(Check.Result);
}

const Oracle &roundTripOracle() {
  static const Oracle Self{"round-trip",
                           Topic::ProfileFiles,
                           "A profile written and read back is unchanged; a "
                           "damaged one gets an error.",
                           {Target::ProfileIO},
                           check};
  return Self;
}

} // namespace miscount
