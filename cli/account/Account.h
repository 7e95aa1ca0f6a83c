// The account of a finding that report.md and a campaign's page both give.
#pragma once

#include "cli/FindingFolder.h"
#include "cli/account/Document.h"
#include "cli/account/Suspects.h"
#include "cli/bisect/Releases.h"
#include "cli/bugs/BugDescription.h"
#include "reducers/lit/LitTest.h"

namespace miscount {

/// Where the input that shows a finding came from.
enum class Origin : uint8_t { Fuzzer, KnownBugsCase, User };

/// Of the finding, known bug or file at \p Path.
Origin originOf(StringRef Path);

/// The release and the fix that end \p Bug, in words that follow "cured by".
std::string cureOf(const BugDescription &Bug);

/// A lit test, and what became of running it.
struct TestRecord {
  /// Empty if there is no test.
  std::string FileName, Text;
  /// What it runs, each once. Empty for a test that was only read from disk.
  std::vector<std::string> Commands;
  bool NeedsAssertions = false;
  /// Whether its last check only says what must not come.
  bool EndsInAbsence = false;
  /// Absent if it was not run.
  std::optional<LitTest::Result> Result;
  /// The tools that ran it, and whether they are the linked LLVM's stock ones.
  std::string ToolFolder, Version;
  bool HasStockTools = false;

  bool fails() const { return Result == LitTest::Fails; }
};

struct Account {
  StoredFinding Stored;
  Origin Source = Origin::User;
  /// Absent if the finding is new, or if its known bug is no longer listed.
  std::optional<BugDescription> Known;
  TestRecord Test;
  Stack Death;
  /// Sought only for a new bug.
  SourceLine Place;
  /// Empty if no release was tried.
  std::vector<Trial> Releases;
  /// The linked LLVM's version, if that has lost an earlier release's finding.
  std::string GoneIn;

  /// Looks for the known bug in \p OwnFolders and among the shipped ones.
  void describeKnownBug(ArrayRef<std::string> OwnFolders = {});
  /// Makes the test of \p Found, which has its evidence. Unless the command is
  /// interrupted, runs it on \p LLVM, and takes the stack of a run that dies.
  void addTest(const Finding &Found, const Harness &LLVM);

  std::string title() const;
  /// Such as "shows in 19 and 22; not in 16", or "16 to 22" from the entry.
  std::string releaseSummary() const;
  Document document() const;
};

} // namespace miscount
