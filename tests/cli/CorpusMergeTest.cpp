// A campaign merges a corpus that has grown large, and loses no coverage.
#include "cli/campaign/Record.h"
#include "fuzzers/generators/Generator.h"
#include "fuzzers/worker/Pending.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <csignal>

using namespace miscount;
using namespace miscount::test;

namespace {

/// The contents of files, by their names.
using Inputs = std::map<std::string, std::string>;

/// The size at which a merge is due.
constexpr size_t LargeCorpus = 4000;

class CorpusMerge : public testing::Test {
protected:
  static void save(const Inputs &Corpus, StringRef Path) {
    for (const auto &[Name, Bytes] : Corpus)
      must(writeFile(cat(Path, "/", Name), Bytes));
  }

  /// The edges of LLVM that a fuzzer covers when it starts from \p Corpus.
  static uint64_t coverageOf(const Inputs &Corpus) {
    ScratchFolder Replay;
    save(Corpus, Replay / "corpus");
    ChildResult Fuzzer = runProgram(besideProgram("fuzz-profile-io"),
                                    {"-runs=0", "corpus"}, Replay.path(), 300);
    EXPECT_EQ(Fuzzer.Status, 0) << Fuzzer.Log;
    return leadingNumber(StringRef(Fuzzer.Log).rsplit(" cov: ").second);
  }

  static uint64_t mergedSize(StringRef Out) {
    return must(CampaignRecord::load(Out)).MergedSizes["profile-io"];
  }

  /// Fuzzes with a turn that is long enough for a merge, and stops after it.
  void fuzzUntilMerged(const std::string &Out) {
    std::string Program = besideProgram("miscount"), Log = Folder / "log";
    llvm::sys::ProcessInfo Campaign =
        llvm::sys::ExecuteNoWait(Program,
                                 {Program, "fuzz", "profile-io", "--no-corpus",
                                  "--seed", "1", "--time", "10m", "--out", Out},
                                 std::nullopt, {{""}, {Log}, {Log}});
    // While the merge runs, the record holds the size before it.
    bool HasMerged = eventually([&] {
      uint64_t Size = mergedSize(Out);
      return Size > 0 && Size < LargeCorpus;
    });
    kill(Campaign.Pid, SIGINT);
    EXPECT_EQ(llvm::sys::Wait(Campaign, 60).ReturnCode, 0)
        << must(readFile(Log));
    ASSERT_TRUE(HasMerged) << must(readFile(Log));
  }

  void expectMergeIn(const std::string &Out) {
    Inputs Original, Kept;
    for (Random Rng(1); Original.size() < LargeCorpus;) {
      std::string Bytes = encode(generate(Target::ProfileIO, Rng));
      Original[inputName(Bytes)] = Bytes;
    }
    std::string Corpus = Out + "/corpus/profile-io";
    save(Original, Corpus);
    ASSERT_NO_FATAL_FAILURE(fuzzUntilMerged(Out));

    // What the campaign has added since could hide a loss, so it is left out.
    for (const auto &[Name, Bytes] : Original)
      if (llvm::sys::fs::exists(cat(Corpus, "/", Name)))
        Kept[Name] = Bytes;
    EXPECT_LT(Kept.size(), LargeCorpus / 2);
    EXPECT_EQ(mergedSize(Out), Kept.size());
    uint64_t Before = coverageOf(Original), After = coverageOf(Kept);
    std::cout << "kept " << Kept.size() << " inputs, and " << After << " of "
              << Before << " edges\n";
    EXPECT_GT(Before, 0u);
    EXPECT_GE(After, Before);
  }

  ScratchFolder Folder;
};

TEST_F(CorpusMerge, DropsInputsAndKeepsTheirCoverage) {
  expectMergeIn(Folder / "campaign");
}

// libFuzzer hands the paths of a merge to a shell without quoting them.
TEST_F(CorpusMerge, WorksInAFolderOfAnyName) {
  expectMergeIn(Folder / "it's my campaign 100%");
}

} // namespace
