// The verdict on many files, by bug. It is what check prints for a build, and
// what report reads from check.json.
#pragma once

#include "cli/Commands.h"
#include "cli/build/FileResult.h"
#include "formats/ir/ReadableName.h"
#include "verdicts/SampleShares.h"

namespace miscount {

struct CheckSummary {
  struct Function {
    /// The name is demangled.
    std::string Name, Symbol, File;
    uint64_t Line = 0;
    double Share = 0;

    std::string place() const { return Line ? cat(File, ":", Line) : File; }
  };

  /// A known bug, or else a signature.
  struct Cause {
    /// Those of its hottest function.
    std::string Signature, Message;
    Label Given;
    /// The fix or the release that cures it; empty if there is none.
    std::string Cure;
    /// A finding in the folder of --out.
    std::string Saved;
    /// The hottest first.
    std::vector<Function> Functions;
    double Share = 0;
    /// The greatest in any of its functions.
    FixEffect Effect = FixEffect::Unknown;

    /// Such as "its fix changes this build's code"; empty if that is unknown.
    StringRef effectText() const;
    bool isBug() const { return Given.Kind == Finding::Bug; }
    /// Such as "known bug merged-probes".
    std::string heading() const;
    /// Such as "3 functions, 41.2% of the samples".
    std::string extent(bool HasProfile) const;
  };

  /// Why some samples were not checked.
  struct Remainder {
    std::string Reason, Hottest;
    double Share = 0;
  };

  struct OracleWork {
    std::string Oracle;
    uint64_t Checks = 0;
    /// Each function counts by the part of its checks that was decided.
    double Share = 0;
    /// What kept it from more, most often.
    std::string Limit;
  };

  struct TopicShare {
    std::string Name;
    double Share = 0;
  };

  /// A file that was not checked.
  struct File {
    std::string Path, Reason;
  };

  std::string LLVM;
  bool FailsOnKnown = true;
  uint64_t Files = 0;
  std::vector<File> Failed, Idle;
  /// New bugs, known ones by what their fix changes, those that resemble one,
  /// and then the rest, each by their share.
  std::vector<Cause> Causes;
  uint64_t Samples = 0;
  double Matched = 0, Annotated = 0, Checked = 0;
  std::vector<Remainder> Remainders;
  /// Those whose instrumented profile the loader did not use, hottest first.
  std::vector<Function> Discarded;
  /// Whole sentences on the steps of the build that were checked, or not.
  std::vector<std::string> Notes;
  std::vector<OracleWork> Oracles;
  std::vector<TopicShare> Topics;
  Ledger Checks;
  /// What keeps a run without bugs from being a pass.
  std::vector<std::string> Unchecked;

  bool fails(const Cause &Found) const {
    return Found.isBug() && (FailsOnKnown || Found.Given.isNew());
  }
  bool hasFailed() const {
    return llvm::any_of(Causes, [&](const Cause &Each) { return fails(Each); });
  }

  /// \p WhyIdle stands in for the reasons why files have nothing to check.
  std::string text(StringRef WhyIdle = "") const;
  /// A line for each kind of rule, and then what is undecided.
  std::string sharesText() const;
  /// None without samples, or if all checks of the kind were decided and none
  /// is about an annotated function, as with those of a profile file.
  std::optional<double> shareOf(Topic Kind) const;
  /// One sentence each.
  std::string filesText() const;
  std::string samplesText() const;
  std::string totalsText() const;

  json::Object json() const;
  Error save(StringRef Folder) const;
  /// Before a new check: takes back an earlier verdict in \p Folder, which must
  /// not outlast a check that fails. Refuses a file that is no verdict.
  static Error withdraw(StringRef Folder);
  static bool isSavedIn(StringRef Folder);
  static Expected<CheckSummary> load(StringRef Folder);
};

/// Fills in all but LLVM.
CheckSummary summarize(ArrayRef<FileResult> Results, const SampleShares &Shares,
                       const Options &O);

/// Sets the status of a check by \p Summary, and saves that for --out.
void conclude(const CheckSummary &Summary, const Options &O, Outcome &Response);

/// Checks the build or the folder that \p O names, and says nothing.
Expected<CheckSummary> checkBuild(const Options &O);

/// Relative, if it lies below the current folder.
std::string shortPath(StringRef Path);

/// Such as "41.2%".
std::string shareText(double Share);

} // namespace miscount
