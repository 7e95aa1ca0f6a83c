// What an audit has found. It is what the command prints, and what report reads
// from audit.json.
#pragma once

#include "support/Json.h"
#include "verdicts/Label.h"

namespace miscount {

struct AuditResult {
  /// A branch with a wrong weight.
  struct Place {
    /// The function that it is in after inlining, demangled and not.
    std::string Name, Symbol, File;
    uint64_t Line = 0, Runs = 0;
    /// Its part of the executed branches, and the shares of the way that is
    /// most off.
    double Share = 0, Believed = 0, True = 0;

    std::string text() const;
    std::string where() const { return Line ? cat(File, ":", Line) : File; }
  };

  struct Cause {
    std::string Signature, Pass, Explanation;
    /// "bug", "estimate" or "lost".
    std::string Class;
    Label Given;
    double Share = 0;
    std::optional<double> BaselineShare;
    uint64_t Branches = 0;
    /// The hottest first.
    std::vector<Place> Places;
    /// In taken branches; absent if it was not priced.
    std::optional<int64_t> Cost;
    /// A finding that reduce takes.
    std::string Saved;

    bool isBug() const { return Given.Kind == Finding::Bug; }
    std::string heading() const;
  };

  struct Block {
    std::vector<uint64_t> Successors;
    /// For each way, if it has several and has run.
    std::vector<double> Believed, True;
    uint64_t Line = 0, Runs = 0;
    bool IsWrong = false;
  };
  struct Graph {
    std::string Name;
    double Share = 0;
    std::vector<Block> Blocks;
  };

  /// The share of the executed branches whose weights are wrong.
  double Score = 0;
  std::optional<double> BaselineScore;
  uint64_t Executed = 0;
  std::vector<Cause> Causes;
  /// All zero without prices.
  uint64_t Built = 0, True = 0, Noise = 0;
  /// Those of the functions with most wrong branches.
  std::vector<Graph> Graphs;
  bool FailsOnKnown = true;
  std::vector<std::string> Notes, Unchecked;

  bool fails(const Cause &Found) const {
    return Found.isBug() && (FailsOnKnown || Found.Given.isNew());
  }
  bool hasFailed() const {
    return llvm::any_of(Causes, [&](const Cause &Each) { return fails(Each); });
  }

  /// Whole sentences on the score and the taken branches.
  std::vector<std::string> headlines() const;
  /// Such as "costs 3.1% of the taken branches"; empty without a price.
  std::string costText(const Cause &Found) const;
  std::string text() const;

  json::Object json() const;
  Error save(StringRef Folder) const;
  static bool isSavedIn(StringRef Folder);
  static Expected<AuditResult> load(StringRef Folder);
};

} // namespace miscount
