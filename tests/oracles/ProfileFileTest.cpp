// The profile-io target and the round-trip oracle.
#include "cases/file/ProfileFile.h"
#include "cases/Lower.h"
#include "formats/profile/BinaryProfile.h"
#include "fuzzers/generators/Generator.h"
#include "harness/Complete.h"
#include "oracles/profiles/ProfileDifference.h"
#include "tests/Support.h"
#include "verdicts/known/KnownBugs.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

constexpr StringRef Nested = "f:18446744073709551615:3\n"
                             " 1.7: 5 g:2 operator new:3\n"
                             " 2: g:4\n"
                             "  1: 4\n"
                             "  !CFGChecksum: 8\n"
                             " !CFGChecksum: 9\n";

uint64_t unchanged(uint64_t Value) { return Value; }

std::string extensible(NumberFilter Filter) {
  return writeBinaryProfile(must(Profile::parse(Nested)),
                            {ProfileFormat::ExtBinary}, Filter);
}

TEST(BinaryProfile, ReadsWhatLLVMWrites) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  for (bool Compressed : {false, true}) {
    Job J{Job::ConvertProfile, Job::Plain, {}, false, Nested.str()};
    J.Encoding = {ProfileFormat::ExtBinary, Compressed};
    J.Encoding.SymbolList = "b\na\n";
    BinaryContents Read =
        readBinaryProfile(LLVM->run(J).Output, LLVM->capabilities().Profiles);
    EXPECT_EQ(Read.Counts.value_or(Profile()).text(), Nested);
    EXPECT_EQ(Read.Symbols, (Strings{"a", "b"}));
  }
}

TEST(BinaryProfile, WritesWhatLLVMReads) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  auto AsRead = [&](std::string Bytes) {
    Job J{Job::ConvertProfile, Job::Plain, {}, false, std::move(Bytes)};
    return must(Profile::parse(LLVM->run(J).Output)).text();
  };
  EXPECT_EQ(AsRead(extensible(unchanged)), Nested);
  std::string Plain = "f:9:3\n 1.7: 5 g:2\n 2: g:4\n  1: 4\n";
  Profile Counts = must(Profile::parse(Plain));
  EXPECT_EQ(AsRead(writeGCCProfile(Counts, unchanged)), Plain);
  EXPECT_EQ(
      AsRead(writeBinaryProfile(Counts, {ProfileFormat::Binary}, unchanged)),
      Plain);
}

TEST(BinaryProfile, FindsADefectInEveryCutFile) {
  std::string Bytes = extensible(unchanged);
  constexpr size_t MagicSize = 9;
  for (size_t Size = MagicSize; Size < Bytes.size(); ++Size)
    EXPECT_FALSE(readBinaryProfile(Bytes.substr(0, Size), {}).Defect.empty())
        << Size;
}

TEST(BinaryProfile, CallsNothingDamageInALayoutThatItDoesNotKnow) {
  // The magic, the version and the number of sections come before the table.
  constexpr size_t Version = 9, FirstType = Version + 1 + 8;
  constexpr size_t FirstFlags = FirstType + 8, EntrySize = 32;
  auto ReadCut = [](size_t At, char Bits) {
    std::string Bytes = extensible(unchanged);
    Bytes[At] |= Bits;
    Bytes.pop_back();
    return readBinaryProfile(Bytes, {});
  };
  ASSERT_EQ(ReadCut(0, 0).Defect, "section-past-end");
  EXPECT_EQ(ReadCut(Version, 8).Defect, "");
  EXPECT_EQ(ReadCut(FirstType, 8).Defect, "");
  // The summary's flag for pre-inlining means nothing in the next section.
  EXPECT_EQ(ReadCut(FirstFlags + 4, 16).Defect, "section-past-end");
  EXPECT_EQ(ReadCut(FirstFlags + EntrySize + 4, 16).Defect, "");
  EXPECT_FALSE(ReadCut(FirstType, 8).HasWideSectionType);
  EXPECT_TRUE(ReadCut(FirstType, 64).HasWideSectionType);
}

TEST(BinaryProfile, GivesNoCountsIfSectionsConflict) {
  std::string Bytes =
      writeBinaryProfile(must(Profile::parse("[f]:9:1\n !CFGChecksum: 7\n")),
                         {ProfileFormat::ExtBinary}, unchanged);
  enum Entry { Summary, Names, Contexts, Functions, Metadata };
  auto HasCounts = [&](std::vector<Entry> Order) {
    constexpr size_t Table = 18, EntrySize = 32;
    std::string File = Bytes;
    for (auto [To, From] : llvm::enumerate(Order))
      File.replace(Table + To * EntrySize, EntrySize, Bytes,
                   Table + From * EntrySize, EntrySize);
    BinaryContents Read = readBinaryProfile(File, {});
    EXPECT_EQ(Read.Defect, "");
    return Read.Counts.has_value();
  };
  EXPECT_TRUE(HasCounts({Names, Summary, Contexts, Functions, Metadata}));
  EXPECT_FALSE(HasCounts({Names, Contexts, Summary, Functions, Metadata}));
  EXPECT_FALSE(HasCounts({Summary, Names, Contexts, Functions, Contexts}));
}

TEST(RoundTrip, ExpectsNothingOfFunctionsBeforeTheContextFlag) {
  EXPECT_EQ(
      miscountSays({"check", sourcePath("corpus/regressions/late-context-flag"),
                    "--json"})
          .signatures(),
      Strings{});
}

TEST(ProfileDifference, LeadsToTheRecord) {
  Profile Expected = must(Profile::parse(Nested)), Actual = Expected;
  EXPECT_FALSE(compareProfiles(Expected, Actual));
  Actual.Functions[0].inlinee({2}, "g").Body[{3}].Count = 1;
  EXPECT_EQ(
      compareProfiles(Expected, Actual).value_or(ProfileDifference()).checks(),
      (Strings{"CHECK: {{^}}f:18446744073709551615:3{{( |$)}}",
               "CHECK: {{^ +}}2: g:4{{( |$)}}",
               "CHECK-NOT: {{^ +}}3: 1{{( |$)}}"}));
  Actual.Functions[0].Body[{1, 7}].Targets["g"] = 1;
  EXPECT_EQ(
      compareProfiles(Expected, Actual).value_or(ProfileDifference()).Path,
      (Strings{"f:18446744073709551615:3", "1.7: 5", "g:2"}));
}

class RoundTripOnRelease : public testing::TestWithParam<unsigned> {};

TEST_P(RoundTripOnRelease, Holds) {
  REQUIRE_RELEASE(GetParam());
  std::unique_ptr<Harness> LLVM = must(openHarness(cat(GetParam())));
  Session S(*LLVM);
  Case C{Target::ProfileIO, {}, false, "# Note\nf:9:3\n 2: g:4\n 1: 5 g:2\n"};
  Verdict Result = must(evaluate(C, S, {{"round-trip"}})).Verdicts[0].second;
  EXPECT_TRUE(Result.Findings.empty());
  EXPECT_GE(Result.decided(), 10u);
}

INSTANTIATE_TEST_SUITE_P(, RoundTripOnRelease, testing::ValuesIn(OtherReleases),
                         testing::PrintToStringParamName());

TEST(RoundTrip, FiresOnAnIllegalLineOffsetThatIsAccepted) {
  REQUIRE_RELEASE(16);
  EXPECT_EQ(miscountSays({"check", corpusFolder() + "/bugs/line-offset",
                          "--llvm", "16", "--json"})
                .signatures(),
            Strings{"round-trip/damage-accepted/line-offset"});
}

TEST(RoundTrip, KnownCrashesDoNotHideOneOnAWholeFile) {
  Finding Found{Finding::Bug, "segmentation-fault", "", "", {}, "crash"};
  Found.Evidence.Run = {
      Job::ConvertProfile, Job::Plain, {}, false, extensible(unchanged)};
  std::vector<KnownBug> Bugs = must(knownBugsOf(19));
  EXPECT_FALSE(matchKnownBug(Bugs, Found));
  Found.Evidence.Run.Profile.pop_back();
  EXPECT_TRUE(matchKnownBug(Bugs, Found));
}

/// Noise, or a generated model with some of its bytes changed.
Model arbitraryModel(Target T, Random &Rng) {
  bool IsNoise = Rng.percent(25);
  std::string Bytes =
      IsNoise ? std::string(Rng.below(600), 0) : encode(generate(T, Rng));
  for (char &Byte : Bytes)
    if (IsNoise || Rng.percent(4))
      Byte = char(Rng.percent(50) ? Rng.below(256) : Rng.next() & 0x87);
  return {T, decode(Bytes, T).Root};
}

TEST(Model, AnyBytesGiveAProfileFileOrALinkThatRuns) {
  std::unique_ptr<Harness> LLVM = makeRecoveringHarness();
  std::vector<KnownBug> Bugs = must(knownBugsOf(LLVM->Major));
  std::map<Target, unsigned> Finished;
  for (uint64_t Seed = 1; Seed <= 1000; ++Seed) {
    Random Rng(Seed);
    Target T = Seed % 10 ? Target::ProfileIO : Target::ThinLTO;
    Model M = arbitraryModel(T, Rng);
    bool IsDamaged = T == Target::ProfileIO &&
                     !Fields::read<ProfileFile>(M.Root).Damage.empty();
    Session S(*LLVM);
    avoidKnownBugs(Bugs, S);
    Case C = complete(lower(M, LLVM->capabilities()), S);
    const Observation &LastRun = runTarget(C, S).Seen;
    ASSERT_TRUE(LastRun.Ending != Observation::Rejected || IsDamaged ||
                S.HasAvoided)
        << "seed " << Seed << ": " << LastRun.Log;
    Finished[T] += LastRun.finished();
  }
  // A run that dies rejects nothing either. Damaged files must be rejected.
  std::cout << Finished[Target::ProfileIO] << " files and "
            << Finished[Target::ThinLTO] << " links finished\n";
  EXPECT_GE(Finished[Target::ProfileIO], 600u);
  EXPECT_GE(Finished[Target::ThinLTO], 85u);
}

} // namespace
