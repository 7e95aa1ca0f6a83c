// A known bug's name goes only on what that bug explains.
#include "BuildConfig.h"
#include "tests/cli/Program.h"

using namespace miscount;
using namespace miscount::test;

namespace {

using Strings = std::vector<std::string>;

/// The label of each finding of \p Signature, which is "new" if it has none.
Strings labelsOf(const Answer &Reply, StringRef Signature) {
  Strings Labels;
  json::Object All = Reply.json();
  for (const json::Value &Found : *All.getArray("findings"))
    if (Found.getAsObject()->getString("signature") == Signature)
      Labels.push_back(
          Found.getAsObject()->getString("known").value_or("new").str());
  return Labels;
}

class KnownLabel : public ProgramTest {
protected:
  /// Checks with an opt that has \p Change, a command of sed, in its output.
  Answer checkWithFault(StringRef Change) const {
    WrappedLLVM LLVM("opt", cat(MISCOUNT_LLVM_TOOLS "/opt \"$@\" && sed -i '",
                                Change, "' \"${@: -1}\"; exit"));
    return check({"--json", "--oracle", "true-counts", "--llvm", LLVM.path()});
  }
  /// Adds a function before f, in which a call's count really wraps.
  void addWrappingCall() {
    Module = R"(
define void @huge() "use-sample-profile" !dbg !8 {
  call void @g(), !dbg !9
  ret void
}
!8 = distinct !DISubprogram(name: "huge", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 2, scope: !8)
)" + Module;
    Counts += "huge:5000000000:4999999999\n 1: 5000000000\n";
  }

  static constexpr StringRef Wraps = "true-counts/call-count-wraps";
};

TEST_F(KnownLabel, ATriggerInAnotherFunctionHidesNothing) {
  Module += R"(
define void @invoker() personality ptr @g {
  invoke void @g() to label %next unwind label %pad
next:
  ret void
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
)";
  addWrappingCall();
  EXPECT_EQ(labelsOf(checkWithFault("s/count\", i64 100/count\", i64 200/"),
                     "true-counts/entry-count"),
            Strings{"new"});
}

TEST_F(KnownLabel, OtherValuesAreAnotherBug) {
  addWrappingCall();
  EXPECT_EQ(labelsOf(checkWithFault(""), Wraps), Strings{"call-count-wraps"});
  EXPECT_EQ(labelsOf(checkWithFault("s/i32 705032704/i32 7/"), Wraps),
            Strings{"new"});
}

TEST_F(KnownLabel, AKnownBugDoesNotStandInForALaterNewOne) {
  addWrappingCall();
  Counts = cat(
      "f:6000000000:5999999999\n 1: 6000000000\n 2: 6000000000\n 3: 0\nhuge",
      StringRef(Counts).split("huge").second);
  EXPECT_EQ(labelsOf(checkWithFault("s/i32 1705032704/i32 7/"), Wraps),
            Strings{"new"});
}

TEST_F(KnownLabel, AnEntryCountsOnlyWhileItsCaseFails) {
  addWrappingCall();
  std::string Own = saveRealFinding(Folder / "known/ours");
  Strings Arguments = {"--json", "--known", Folder / "known"};
  EXPECT_EQ(labelsOf(check(Arguments), Wraps), Strings{"ours"});

  must(writeFile(Own + "/input.prof",
                 "f:300:99\n 1: 100\n 2: 90\n 3: 10\n 4: 100\n"));
  EXPECT_EQ(labelsOf(check(Arguments), Wraps), Strings{"call-count-wraps"});
  expectEnding(check({"--known", Folder / "known"}), 1,
               "no longer count: ours");
}

TEST_F(KnownLabel, AnEntryWithoutACaseIsTakenAtItsWord) {
  addWrappingCall();
  file(
      "known/ours/bug.json",
      cat(R"({"format": 1, "title": "Ours", "signatures": [")", Wraps, "\"]}"));
  EXPECT_EQ(labelsOf(check({"--json", "--known", Folder / "known"}), Wraps),
            Strings{"ours"});
}

TEST_F(KnownLabel, AFixedBugThatReturnsInOtherCasesIsNew) {
  // This LLVM gets the count of the entry's own case right.
  addWrappingCall();
  WrappedLLVM LLVM("opt", cat("grep -qs huge input.ll || { " MISCOUNT_LLVM_TOOLS
                              "/opt \"$@\" && sed -i -E "
                              "'s/weights\", i32 -?[0-9]+}/weights\", i32 "
                              "-1}/' \"${@: -1}\"; exit; }"));
  Answer Reply =
      check({"--json", "--oracle", "true-counts", "--llvm", LLVM.path()});
  EXPECT_EQ(labelsOf(Reply, Wraps), Strings{"new"});
  json::Object All = Reply.json();
  EXPECT_EQ(*All.getArray("retired"), json::Array{"call-count-wraps"});
}

} // namespace
