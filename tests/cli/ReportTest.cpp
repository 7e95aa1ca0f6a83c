// `miscount report`, and the stored formats that it and `fuzz` have to open.
#include "cases/Lower.h"
#include "cli/bugs/BugDescription.h"
#include "cli/campaign/Record.h"
#include "cli/report/Markup.h"
#include "support/Process.h"
#include "tests/Support.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include <unistd.h>

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

class Reports : public testing::Test {
protected:
  ChildResult run(StringRef Program, const Strings &Arguments) const {
    return runProgram(llvm::sys::findProgramByName(Program).get(), Arguments,
                      Folder.path(), 60);
  }
  void thaw(StringRef Sample) const {
    run("cp", {"-r", sourcePath(cat("tests/frozen/", Sample)), Out});
  }
  void saveFindings(Strings Arguments) const {
    Arguments.insert(Arguments.begin(), {"check", "--out", Out + "/findings"});
    miscountSays(Arguments);
  }
  std::string page() const {
    Answer Result = miscountSays({"report", Out, "--no-bisect"});
    EXPECT_LE(Result.Status, 1) << Result.Errors;
    return must(readFile(Out + "/report.html"));
  }
  static std::string firstPicture(StringRef Page) {
    std::vector<char> Bytes;
    must(llvm::decodeBase64(between(Page, ";base64,", "\""), Bytes));
    return {Bytes.begin(), Bytes.end()};
  }

  ScratchFolder Folder;
  std::string Out = Folder / "campaign";
};

TEST_F(Reports, DrawTheCFGWithBothCountsAndNameTheReleases) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  saveFindings(
      {Stem + ".ll", "--profile", Stem + ".prof", "--oracle", "true-counts"});
  EXPECT_EQ(miscountSays({"report", Out}).Status, 1);
  std::string Page = must(readFile(Out + "/report.html"));
  EXPECT_TRUE(StringRef(Page).contains("Of the installed releases: shows in"));
  EXPECT_TRUE(StringRef(Page).contains("RUN: opt"));
  std::string Picture = firstPicture(Page);
  EXPECT_TRUE(StringRef(Picture).contains("expected: 4294967295")) << Picture;
  EXPECT_TRUE(StringRef(Picture).contains("actual: 705032704"));
  EXPECT_TRUE(
      StringRef(must(readFile(Out + "/junit.xml"))).contains("failures=\"1\""));
}

TEST_F(Reports, IndexEachFindingByTitleAndSayThatItsTestFails) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  saveFindings(
      {Stem + ".ll", "--profile", Stem + ".prof", "--oracle", "true-counts"});
  std::string Page = page();
  StringRef Index = between(Page, "<h2>Known bugs saved", "<article");
  for (StringRef Part : {"wraps instead of saturating</a>",
                         "known as call-count-wraps", "<td>10 to "})
    EXPECT_TRUE(Index.contains(Part)) << Index.str();
  EXPECT_TRUE(StringRef(Page).contains("The test below fails"));
  EXPECT_FALSE(StringRef(Page).contains("A fuzzer"));
}

TEST_F(Reports, LeadWithNewBugsThenKnownOnesAndEndWithNotices) {
  thaw("campaign-1");
  CampaignRecord Record = must(CampaignRecord::load(Out));
  Record.ByTarget["ir-loader"].Done.Known = {
      {"aarch64-call-probes", 5}, {"a-users-own", 1}, {"merged-probes", 3}};
  Record.ByTarget["probes"].Done.Known = {{"merged-probes", 4}};
  must(Record.save(Out));
  must(writeFile(Out + "/findings/z/finding.json",
                 R"({"format": 1, "oracle": "flow", "rule": "unheard-of",
                     "signature": "flow/unheard-of", "kind": "bug"})"));
  saveFindings({sourcePath("corpus/regressions/mixed-widths.ll"),
                "--llvm-flag=-mcpu=gfx900", "--oracle", "cluster-bytes"});
  std::string Title = must(findKnownBug("merged-probes")).Title;

  auto ExpectInOrder = [](StringRef Text, ArrayRef<StringRef> Parts) {
    for (StringRef Part : Parts) {
      ASSERT_TRUE(Text.contains(Part)) << Part.str() << " in " << Text.str();
      Text = Text.split(Part).second;
    }
  };
  ExpectInOrder(miscountSays({"report", Out, "--no-bisect"}).Out,
                {"New bugs:", "unheard of", "Known bugs saved:", "wraps",
                 "Known bugs met:\n  merged-probes (7 cases): " + Title,
                 "a-users-own (1 case)\n",
                 "Limitations met:\n  aarch64-call-probes (5 cases)",
                 "\n1 notice, which is no bug", "report.html"});
  ExpectInOrder(must(readFile(Out + "/report.html")),
                {"New bugs 1, known bugs 3.", "<h2>New bugs", "unheard of",
                 "<h2>Known bugs met", "merged-probes", escaped(Title),
                 "7 cases", "miscount bugs merged-probes --patch",
                 "<h2>Limitations met", "aarch64-call-probes", "<p>1 notice",
                 "<h3>", "<h2>Targets", "<h2>Notices</h2>\n<details>",
                 "cluster-bytes/mixed-widths"});
  ExpectInOrder(
      must(readFile(Out + "/junit.xml")),
      {"failures=\"2\"", "flow/unheard-of", "call-count-wraps",
       "\"merged-probes\" time=\"0\"><skipped message=\"a known bug, in 7 "
       "cases",
       "\"aarch64-call-probes\" time=\"0\"><skipped message=\"a limitation",
       "miscount.notice"});
}

TEST_F(Reports, NeitherBisectANoticeNorCallItNew) {
  saveFindings({sourcePath("corpus/regressions/mixed-widths.ll"),
                "--llvm-flag=-mcpu=gfx900", "--oracle", "cluster-bytes"});
  Answer Result = miscountSays({"report", Out});
  EXPECT_EQ(Result.Status, 0);
  EXPECT_TRUE(StringRef(Result.Out).starts_with("No new bug.\n1 notice"));
  std::string Page = must(readFile(Out + "/report.html"));
  EXPECT_TRUE(StringRef(Page).contains("No other release was tried"));
  for (StringRef Part : {"<h2>New", "<b>New", "<td>new"})
    EXPECT_FALSE(StringRef(Page).contains(Part)) << Part.str();
}

TEST_F(Reports, LeaveOutAPictureThatMarksNothing) {
  saveFindings(
      {sourcePath("corpus/bugs/nodebug-callee"), "--oracle", "probe-identity"});
  std::string Page = page();
  EXPECT_TRUE(StringRef(Page).contains("call-probe-inherited"));
  EXPECT_FALSE(StringRef(Page).contains("<figure"));
}

TEST_F(Reports, DoNotVouchForATestThatTheyCouldNotRun) {
  thaw("campaign-1");
  must(writeFile(Out + "/findings/true-counts.call-count-wraps/input.prof",
                 "f0:1:1\n 1: 1\n"));
  std::string Page = page();
  EXPECT_TRUE(StringRef(Page).contains("The test below was not run"));
  EXPECT_TRUE(StringRef(Page).contains("A fuzzer, miscount, found this"));
}

TEST_F(Reports, DrawTheCluster) {
  saveFindings({sourcePath("corpus/regressions/mixed-widths.ll"),
                "--llvm-flag=-mcpu=gfx900", "--oracle", "cluster-bytes"});
  EXPECT_TRUE(StringRef(firstPicture(page())).contains("36 bytes, limit 32"));
  EXPECT_TRUE(
      StringRef(must(readFile(Out + "/junit.xml"))).contains("failures=\"0\""));
}

TEST_F(Reports, KeepNamesAsText) {
  llvm::ErrorOr<std::string> Chromium =
      llvm::sys::findProgramByName("chromium");
  if (!Chromium)
    GTEST_SKIP() << "chromium is not installed";
  constexpr StringRef Name =
      "<script>alert('x')</script>\"$(touch${IFS}pwned)&amp;";
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  std::string IR = must(readFile(Stem + ".ll")),
              Counts = must(readFile(Stem + ".prof"));
  IR = llvm::join(llvm::split(IR, "@f("), cat("@", ir::quote(Name), "("));
  IR = llvm::join(llvm::split(IR, "\"f\""), ir::quote(Name));
  must(writeFile(Folder / "a.ll", IR));
  must(writeFile(Folder / "a.prof", cat(Name, StringRef(Counts).drop_front())));
  saveFindings({Folder / "a.ll", "--profile", Folder / "a.prof", "--oracle",
                "true-counts"});
  std::string Page = page();
  EXPECT_TRUE(StringRef(firstPicture(Page)).contains("&lt;script&gt;"));

  Strings Browser = {"--headless",
                     "--disable-gpu",
                     "--no-first-run",
                     "--disable-background-networking",
                     "--disable-component-update",
                     "--user-data-dir=" + (Folder / "browser"),
                     "--dump-dom",
                     "file://" + Out + "/report.html"};
  // Chromium refuses to start as root with its sandbox.
  if (geteuid() == 0)
    Browser.insert(Browser.begin(), "--no-sandbox");
  Browser.insert(Browser.begin(), *Chromium);
  std::string Dump = Folder / "dom.html";
  llvm::sys::ExecuteAndWait(
      Browser[0], std::vector<StringRef>(Browser.begin(), Browser.end()),
      std::nullopt, {{""}, {Dump}, {""}}, 120);
  std::string DOM = must(readFile(Dump));
  EXPECT_TRUE(StringRef(DOM).contains("&lt;script&gt;alert('x')")) << DOM;
  EXPECT_FALSE(StringRef(DOM).contains("<script"));

  ChildResult Parsed =
      run("python3", {"-c",
                      "import sys, xml.etree.ElementTree as E\n"
                      "print(E.parse(sys.argv[1]).find('.//failure').text)",
                      Out + "/junit.xml"});
  EXPECT_TRUE(StringRef(Parsed.Log).contains(Name)) << Parsed.Log;
}

TEST_F(Reports, RefuseAFolderThatIsNoCampaign) {
  EXPECT_EQ(miscountSays({"report", Folder.path()}).Status, 2);
  must(writeFile(Out + "/campaign.json", "{\"format\": 99}"));
  for (const Strings &Command :
       {Strings{"report", Out}, {"fuzz", "--out", Out}})
    EXPECT_TRUE(
        StringRef(miscountSays(Command).Errors).contains("newer miscount"));
}

TEST_F(Reports, AFrozenFolderWithoutARecordOpens) {
  thaw("without-record");
  EXPECT_TRUE(StringRef(page()).contains("true-counts/equivalence-class"));
  Answer Result = miscountSays(
      {"fuzz", "profile-io", "--time", "1s", "--json", "--out", Out});
  EXPECT_TRUE(llvm::is_contained(Result.signatures("notice"),
                                 "true-counts/equivalence-class"));
}

TEST_F(Reports, AFrozenRecordOpensWhole) {
  thaw("campaign-1");
  std::string Before = must(readFile(Out + "/campaign.json"));
  must(must(CampaignRecord::load(Out)).save(Out));
  EXPECT_EQ(must(readFile(Out + "/campaign.json")), Before);
  std::string Page = page();
  for (StringRef Part :
       {"Edges of LLVM covered", "How often each oracle applied",
        "<code>true-counts/call-count-wraps</code>", "Did not reproduce"})
    EXPECT_TRUE(StringRef(Page).contains(Part)) << Part.str();
}

TEST(StoredModels, LoseNoFieldAndStillRun) {
  for (Target T : AllTargets) {
    std::string Path = sourcePath(cat("tests/frozen/models-1/", nameOf(T)));
    std::string Bytes = must(readFile(Path));
    EXPECT_EQ(encode(normalized(decode(Bytes, Target::IRLoader))), Bytes);
    Answer Result = miscountSays({"check", Path});
    EXPECT_TRUE(StringRef(Result.Out).contains(cat(nameOf(T), ":\n")));
    EXPECT_TRUE(between(Result.Out, "  crash ", "\n").contains("holds"))
        << Result.Out;
  }
}

TEST(Seeds, ShowNoNewBug) {
  for (Target T : AllTargets) {
    Strings Seeds = listFolder(sourcePath(cat("corpus/seeds/", nameOf(T))));
    EXPECT_GE(Seeds.size(), 10u);
    ScratchFolder Folder;
    ChildResult Child = runProgram(besideProgram(cat("fuzz-", nameOf(T))),
                                   Seeds, Folder.path(), 300);
    EXPECT_EQ(Child.Status, 0) << Child.Log;
    EXPECT_EQ(StringRef(Child.Log).count("\nExecuted "), Seeds.size());
  }
}

TEST_F(Reports, AnInstalledCopyWorksWhenMoved) {
  ASSERT_EQ(
      run("cmake", {"--install", besideProgram(".."), "--prefix", "first"})
          .Status,
      0);
  llvm::sys::fs::rename(Folder / "first", Folder / "moved here");
  ChildResult Child = runProgram(
      Folder / "moved here/bin/miscount",
      {"fuzz", "ir-loader", "--cases", "300", "--time", "3m", "--seed", "1"},
      Folder.path(), 120);
  EXPECT_EQ(Child.Status, 0) << Child.Log;
  EXPECT_TRUE(StringRef(Child.Log).contains("Known bugs met")) << Child.Log;
}

} // namespace
