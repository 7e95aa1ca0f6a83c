// Every rule has a demonstration: a case on which it fires. Where the linked
// LLVM has no bug that breaks the rule, a fault is laid over its real runs.
#pragma once

#include "harness/Session.h"
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace miscount::test {

/// The cases to try, in order, until one shows the rule.
struct CaseSource {
  /// Makes the case numbered from 1 to Count.
  std::function<Case(unsigned Number, Session &)> Make;
  unsigned Count = 1;

  /// The same cases, each after \p Change.
  CaseSource with(std::function<void(Case &)> Change) const;
  CaseSource withFlag(const std::string &Flag) const;
};

/// Seeds are searched, so that no change to a generator loses a demonstration.
CaseSource generated(Target T);
/// The case of the known bug or form \p Name.
CaseSource knownBug(const std::string &Name);
/// The case in corpus/regressions/\p Name.
CaseSource storedCase(const std::string &Name);
/// A module in corpus/regressions, with the profile beside it if there is one.
CaseSource regression(Target T, const std::string &File);
CaseSource handWritten(Case C);

struct SampledBlock {
  /// Absent if the profile has no record of the block.
  std::optional<uint64_t> Count;
  /// At most two.
  std::vector<unsigned> Successors;
};
/// One function and its profile, for a shape that generation seldom meets. The
/// first block is the entry, and needs a count.
CaseSource sampledFunction(ArrayRef<SampledBlock> Blocks);

/// One way for LLVM to be wrong. The real LLVM still runs every job.
struct Fault {
  /// Changes what LLVM is asked, behind the oracle's back.
  std::function<void(Job &)> ChangeJob;
  /// Changes what a finished run showed.
  std::function<void(const Job &, Observation &)> ChangeResult;

  explicit operator bool() const { return ChangeJob || ChangeResult; }
};

inline Fault beforeEachRun(std::function<void(Job &)> Change) {
  return {std::move(Change), nullptr};
}
inline Fault
afterEachRun(std::function<void(const Job &, Observation &)> Change) {
  return {nullptr, std::move(Change)};
}
/// \p Tool acts as if it were given \p Flag.
Fault actsAsIfGiven(Job::ToolKind Tool, const std::string &Flag);
/// Every tool ignores the option \p Name.
Fault ignoresOption(const std::string &Name);

struct Demonstration {
  /// As Rule::fullName() gives it.
  std::string RuleName;
  CaseSource Cases;
  /// Empty if the linked LLVM breaks the rule by itself.
  Fault Injected = {};
  /// Some releases break it on every such case, with the fault or without.
  bool MayFireUnaided = false;
};

using Demonstrations = std::vector<Demonstration>;

Demonstrations amdgpuDemonstrations();
Demonstrations flowDemonstrations();
Demonstrations generalDemonstrations();
Demonstrations loaderDemonstrations();
Demonstrations machineDemonstrations();
Demonstrations probeDemonstrations();
Demonstrations profileDemonstrations();
Demonstrations summaryDemonstrations();
Demonstrations trainingDemonstrations();
Demonstrations weightDemonstrations();

} // namespace miscount::test
