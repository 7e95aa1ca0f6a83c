// Small C programs with their profiles, for check with a compile command.
#pragma once

#include "tests/cli/Program.h"

namespace miscount::test {

using Strings = std::vector<std::string>;

class SourceTest : public ProgramTest {
protected:
  /// Checks Source with Samples, as a file of a build or else by itself.
  Answer checkSource(Strings More = {}, bool IsBuild = true) const {
    Strings Flags = {"-O2", "-gline-tables-only",
                     "-fprofile-sample-use=" + file("a.prof", Samples)};
    std::string Path = file(Name, Source);
    More.insert(More.begin(), {"check", "--json"});
    if (!IsBuild) {
      More.insert(More.end(), {Path, "--"});
      llvm::append_range(More, Flags);
      return miscountSays(More);
    }
    Flags.insert(Flags.begin(), {MISCOUNT_LLVM_TOOLS "/clang", "-c", Path});
    file("compile_commands.json",
         prettyJson(json::Array{json::Object{{"directory", Folder.path()},
                                             {"file", Path},
                                             {"arguments", Flags}}}));
    More.insert(More.end(), {"-p", Folder.path()});
    return miscountSays(More);
  }

  /// The options that add a pass of tests/plugin/TransformCode.cpp.
  static Strings transformBy(StringRef Pass, bool Mends = false) {
    Strings Flags = {"--llvm-flag=-load-pass-plugin=" MISCOUNT_TRANSFORMS,
                     cat("--llvm-flag=-transform-by=", Pass)};
    if (Mends)
      Flags.emplace_back("--llvm-flag=-transform-mends");
    return Flags;
  }

  std::string Name = "a.c";
  /// No call marks the ways of its branches, and no run gives its samples.
  std::string Source = R"(__attribute__((noinline)) int step(int *p, int n) {
  int s = 1;
  for (; *p; ++p)
    if (*p == n)
      s = s / *p;
    else
      s = *p % s;
  return s;
}
void show(int);
void walk(int *p, int n) {
  show(step(p, n));
  switch (n) {
  case 1: *p = 4; break;
  case 7: show(n); break;
  }
}
)";
  std::string Samples = "step:90000:990\n 1: 1000\n 2: 31000\n 3: 29000\n"
                        " 4: 900\n 6: 30500\n 7: 1100\n"
                        "walk:1000:700\n 1: 700 step:700 show:700\n"
                        " 2: 710\n 3: 20\n 4: 500 show:500\n";
};

/// The findings of \p Reply that are of this \p Kind.
inline std::vector<json::Object> findingsIn(const Answer &Reply,
                                            StringRef Kind = "bug") {
  std::vector<json::Object> Findings;
  json::Object All = Reply.json();
  for (const json::Value &Found : *All.getArray("findings"))
    if (Found.getAsObject()->getString("kind") == Kind)
      Findings.push_back(*Found.getAsObject());
  return Findings;
}

} // namespace miscount::test
