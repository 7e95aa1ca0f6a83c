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
      if (Label Given = Label::in(*Found.getAsObject());
          !llvm::is_contained(Labels, Given.isNew() ? "new" : Given.Name))
        Labels.push_back(Given.isNew() ? "new" : Given.Name);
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

TEST_F(KnownLabel, ACrashOnABugsInvalidCodeIsThatBug) {
  auto ResemblesIt = [](StringRef Function) {
    WrappedLLVM LLVM("llc",
                     cat("case $* in *-verify-machineinstrs*) ;; *-ilp*) "
                         "echo \"Running pass 'Later' on function '@",
                         Function, "'\" >&2; kill -SEGV $$;; esac"));
    Answer Reply =
        miscountSays({"check", "--oracle", "crash", "--llvm", LLVM.path(),
                      sourcePath("corpus/bugs/ilp-scheduler-undef-flags")});
    expectEnding(Reply, 1, "crash/segmentation-fault/later");
    return StringRef(Reply.Out).contains("resembles ilp-scheduler-undef-flags");
  };
  EXPECT_TRUE(ResemblesIt("kernel"));
  EXPECT_FALSE(ResemblesIt("another"));
}

TEST_F(KnownLabel, OnlyTheProbesOfALoneInvokeStayUnscaled) {
  // The call has half of probe 6, and the invoke all of probe 2.
  Module = R"(
define void @f1(ptr %p) "use-sample-profile" !dbg !5 {
  call void %p(), !dbg !6
  ret void
}
define void @f2() "use-sample-profile" personality ptr null !dbg !8 {
  invoke void @g() to label %next unwind label %pad, !dbg !9
pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
next:
  ret void
}
declare void @g()
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!llvm.pseudo_probe_desc = !{!3, !4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "a.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i64 2072045998141807037, i64 1, !"f1"}
!4 = !{i64 8471399308421654326, i64 2, !"f2"}
!5 = distinct !DISubprogram(name: "f1", file: !1, line: 1, spFlags: DISPFlagDefinition, unit: !0)
!6 = !DILocation(line: 2, scope: !7)
!7 = !DILexicalBlockFile(scope: !5, file: !1, discriminator: 361758775)
!8 = distinct !DISubprogram(name: "f2", file: !1, line: 5, spFlags: DISPFlagDefinition, unit: !0)
!9 = !DILocation(line: 6, scope: !10)
!10 = !DILexicalBlockFile(scope: !8, file: !1, discriminator: 455082007)
)";
  Counts = "f1:20:3\n 3: 1\n 7: 1\n 6: f2:7\n  1: 3\n  !CFGChecksum: 2\n"
           " !CFGChecksum: 1\n";
  auto Labels = [&] {
    return labelsOf(check({"--json", "--passes", "sample-profile"}),
                    "probe-identity/factor-inflated/call");
  };
  EXPECT_EQ(Labels(), Strings{"inlined-block-factor"});
  replace(Module, "next:\n", "next:\n  call void @g()\n");
  EXPECT_EQ(Labels(), Strings{});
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
            (Strings{"call-count-wraps", "new"}));
}

TEST_F(KnownLabel, AnEntryCountsOnlyWhileItsCaseFails) {
  std::string Stem = sourcePath("corpus/regressions/large-counts");
  Module = must(readFile(Stem + ".ll"));
  Counts = must(readFile(Stem + ".prof"));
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

TEST_F(KnownLabel, AnotherFaultOfStaleMatchingIsNew) {
  // The case has 7 probes, and each move adds three.
  WrappedLLVM LLVM("opt",
                   "grep -qs '^ 13:' input.prof && { " MISCOUNT_LLVM_TOOLS
                   "/opt \"$@\" && sed -i -E 's/(entry_count\", i64 )"
                   "([0-9])/\\19\\2/' \"${@: -1}\"; exit; }");
  Strings Arguments = {"check", sourcePath("corpus/bugs/stale-backward-match"),
                       "--json", "--oracle", "same-profile"};
  StringRef Signature = "same-profile/moved-twice";
  EXPECT_EQ(labelsOf(miscountSays(Arguments, MISCOUNT_LLVM_TOOLS), Signature),
            Strings{"stale-backward-match"});
  EXPECT_EQ(labelsOf(miscountSays(Arguments, LLVM.path()), Signature),
            Strings{"new"});
}

TEST_F(KnownLabel, ANameLostToMD5IsTheSameBugInTheMIRLoader) {
  replace(
      Module, "@f(i1 %c)",
      R"(@f.__uniq.1(i1 %c) "sample-profile-suffix-elision-policy"="selected")");
  // The back end would merge two equal arms.
  replace(Module, "call void @g(), !dbg !7", "call void @h(), !dbg !7");
  replace(Counts, "f:", "f.__uniq.1:");
  ASSERT_EQ(
      shellSays(cat(MISCOUNT_LLVM_TOOLS
                    "/llvm-profdata merge --sample "
                    "--extbinary --use-md5 --profile-isfs '",
                    file("text", Counts), "' -o '", Folder / "hashed", "'"))
          .Status,
      0);
  Answer Reply = miscountSays(
      {"check", file("a.ll", Module + "declare void @h()\n"), "--profile",
       Folder / "hashed", "--target", "mir-loader", "--json"});
  EXPECT_EQ(labelsOf(Reply, "true-counts/machine-probability"),
            Strings{"md5-unique-names"})
      << Reply.Out << Reply.Errors;
}

TEST_F(KnownLabel, AProbeOfNoFixedIdIsNotOneOutOfOrder) {
  // Sinking the two arms makes a phi of their probes' ids. Code generation then
  // reads an address in place of the id, which differs from run to run too.
  std::string Arms = R"(
target triple = "x86_64-unknown-linux-gnu"
define i32 @pick(i1 %c, i32 %n) {
  br i1 %c, label %left, label %right
left:
  %l1 = shl i32 %n, 2
  %l2 = sub i32 %l1, %n
  %l3 = or i32 %l2, 9
  br label %join
right:
  %r1 = shl i32 %n, 2
  %r2 = sub i32 %r1, %n
  %r3 = or i32 %r2, 9
  br label %join
join:
  %result = phi i32 [ %l3, %left ], [ %r3, %right ]
  ret i32 %result
}
)";
  Answer Reply =
      miscountSays({"check", file("arms.ll", Arms + Module), "--passes",
                    "pseudo-probe,function(gvn-sink)", "--json"},
                   MISCOUNT_LLVM_TOOLS);
  EXPECT_EQ(Reply.Status, 1) << Reply.Errors;
  EXPECT_FALSE(StringRef(Reply.Out).contains("probe-section-order"))
      << Reply.Out;
}

TEST_F(KnownLabel, ABugReachesTheOtherCallersOfALocalInlinee) {
  EXPECT_EQ(labelsOf(miscountSays(
                         {"check", "--json",
                          sourcePath("corpus/regressions/stale-rival-caller")}),
                     "same-profile/moved-code"),
            Strings{"md5-stale-matching"});
}

TEST_F(KnownLabel, ARenamingReachesACallerThatCallsByPointer) {
  EXPECT_EQ(
      labelsOf(miscountSays(
                   {"check", "--json",
                    sourcePath("corpus/regressions/renamed-in-other-caller")}),
               "same-profile/moved-and-renamed"),
      Strings{"renamed-unmoved"});
}

TEST_F(KnownLabel, ALostRecordOfZeroRaisesAWeight) {
  EXPECT_EQ(labelsOf(miscountSays(
                         {"check", "--json",
                          sourcePath("corpus/regressions/zero-lost-to-md5")}),
                     "flow/samples-ignored/edge"),
            Strings{"md5-unique-names"});
}

TEST_F(KnownLabel, ALostMentionMakesAListedFunctionCold) {
  EXPECT_EQ(
      labelsOf(
          miscountSays({"check", "--json",
                        sourcePath("corpus/regressions/mention-lost-to-md5")}),
          "true-counts/no-samples"),
      Strings{"md5-unique-names"});
}

TEST_F(KnownLabel, LostSamplesMayMoveAShareAndKeepTheTotal) {
  REQUIRE_RELEASE(19);
  EXPECT_EQ(labelsOf(miscountSays(
                         {"check", "--json",
                          sourcePath("corpus/regressions/share-lost-to-md5")},
                         "19"),
                     "true-counts/branch-weight/profi"),
            Strings{"md5-unique-names"});
}

} // namespace
