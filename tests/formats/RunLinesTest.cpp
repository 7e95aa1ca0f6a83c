#include "formats/lit/RunLines.h"
#include "harness/lit/ToolOptions.h"
#include "gtest/gtest.h"

using namespace miscount;

namespace {

/// Each command as "line:words<input>output", with a bar if it is piped.
std::string read(StringRef Test) {
  std::vector<std::string> All;
  for (const ShellCommand &Each : readRunLines(Test))
    All.push_back(cat(Each.IsPiped ? "|" : "", Each.Line, ":",
                      llvm::join(Each.Words, ","), "<", Each.Input, ">",
                      Each.Output));
  return llvm::join(All, " ");
}

TEST(RunLines, SplitsAsAShellDoes) {
  EXPECT_EQ(read("; RUN: opt <%s -passes='a<b>,c' 2>&1|FileCheck \"x y\"\n"),
            "1:opt,-passes=a<b>,c<%s> |1:FileCheck,x y<>");
  EXPECT_EQ(read("\n# RUN: opt \\\n# RUN:  %s >%t 2> %t.err && llc a\\ b; c\n"),
            "2:opt,%s<>%t 2:llc,a b<> 2:c<>");
}

TEST(RunLines, FollowsDefinitionsAndConditions) {
  EXPECT_EQ(read("DEFINE: %{n} = 1\nDEFINE: %{o} = opt -x=%{n}\nRUN: %{o}\n"
                 "REDEFINE: %{n} = 2\nRUN: %{o} %if a %{ b %} %else %{ c %}\n"),
            "3:opt,-x=1<> 5:opt,-x=2,c<>");
}

TEST(RunLines, OptionsAreSortedByWhatTheyAreFor) {
  std::vector<std::string> Words =
      readRunLines("RUN: opt -S -p 'print<loops>,loop(print),gvn,instcombine' "
                   "%s --mcpu znver2 -debug-only=gvn -o %t -mattr=+a -mattr=+b "
                   "-sample-profile-file %S/a.prof -enable-pre")[0]
          .Words;
  ToolOptions Parsed(Words);
  EXPECT_EQ(Parsed.Passes, "gvn,instcombine<no-verify-fixpoint>");
  EXPECT_EQ(llvm::join(Parsed.Flags, " "),
            "-mcpu=znver2 -mattr=+a,+b -enable-pre");
  EXPECT_EQ(llvm::join(Parsed.Inputs, " "), "%s");
  EXPECT_EQ(Parsed.Output, "%t");
  EXPECT_EQ(Parsed.Profile, "%S/a.prof");
}

} // namespace
