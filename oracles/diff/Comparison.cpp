#include "oracles/diff/Comparison.h"
#include "cases/TargetDefinition.h"
#include "harness/Death.h"
#include "harness/UnsupportedReads.h"
#include "oracles/diff/Facts.h"

namespace miscount {

bool isSameFailure(StringRef Signature, StringRef Other) {
  auto [Oracle, Rest] = Signature.split('/');
  auto [OtherOracle, OtherRest] = Other.split('/');
  return Oracle == OtherOracle &&
         (Oracle == "crash" ||
          Rest.split('/').first == OtherRest.split('/').first);
}

/// Two long lists are shown from just before where they part.
static std::string bothValues(StringRef A, StringRef B) {
  constexpr size_t Width = 100;
  size_t Same =
      std::mismatch(A.begin(), A.end(), B.begin(), B.end()).first - A.begin();
  size_t Skip = Same < Width / 2 ? 0 : A.rfind(' ', Same - Width / 4) + 1;
  auto Show = [&](StringRef Text) {
    return cat(Skip ? "... " : "", Text.empty() ? "none" : "",
               Text.substr(Skip, Width),
               Text.size() > Skip + Width ? " ..." : "");
  };
  return cat("\n  A: ", Show(A), "\n  B: ", Show(B));
}

Expected<std::vector<Difference>> compareObservations(const Case &C, Session &A,
                                                      Session &B) {
  for (Session *S : {&A, &B})
    if (const Observation &Outcome = runTarget(C, *S).Seen;
        Outcome.Ending == Observation::Rejected &&
        !definitionOf(C.Kind).takesOnlyProfile())
      return failure(cat("LLVM ", S->LLVM.Version,
                         " rejects it: ", describeDeath(Outcome).Message));

  UnsupportedReads Unsupported;
  std::vector<Fact> OnA = factsOf(C, A), OnB = factsOf(C, B);
  if (!Unsupported.reason().empty())
    return failure(Unsupported.reason());
  llvm::StringMap<const Fact *> Counterparts;
  for (const Fact &FactOfB : OnB)
    Counterparts[FactOfB.key()] = &FactOfB;
  std::vector<Difference> Differences;
  for (const Fact &FactOfA : OnA) {
    const Fact *FactOfB = Counterparts.lookup(FactOfA.key());
    if (!FactOfB || FactOfB->Value == FactOfA.Value)
      continue;
    Difference Change{FactOfA.Kind.str(),
                      FactOfA.Where + bothValues(FactOfA.Value, FactOfB->Value),
                      "",
                      false,
                      FactOfA.Where,
                      FactOfA.Value,
                      FactOfB->Value,
                      distanceBetween(FactOfA, *FactOfB)};
    auto Earlier = llvm::find_if(Differences, [&](const Difference &Other) {
      return Other.key() == Change.key();
    });
    if (Earlier == Differences.end())
      Differences.push_back(std::move(Change));
    else if (Change.Apart.Share > Earlier->Apart.Share)
      *Earlier = std::move(Change);
  }
  llvm::stable_sort(Differences, [](const Difference &X, const Difference &Y) {
    return X.Apart.IsRounding < Y.Apart.IsRounding;
  });
  return Differences;
}

/// Whether a bug of this signature can be what makes a \p Kind differ.
static bool explains(StringRef Signature, StringRef Kind) {
  static constexpr std::pair<StringRef, StringRef> Table[] = {
      {"merge-once", "entry-count branch-weight call-count call-targets"},
      {"flow", "branch-weight call-targets"},
      {"counts-conserved/flow", "branch-weight"},
      {"counts-conserved/value-profile", "call-targets"},
      {"weights-", "branch-weight select-weight"},
      {"stray-base-counter", "probability"},
      {"probe-discriminator", "emitted-probes"},
      {"probe-identity/emitted", "emitted-probes"},
      {"probe-identity/call", "probes"},
      {"probe-identity/block", "probes"},
      {"probe-identity/factor", "probes"},
      {"working-set", "profile-summary"},
      {"cluster-", "clusters memory-order"},
      {"schedule-order", "memory-order"},
      {"round-trip", "profile-text ending"},
      {"crash", "ending"},
      {"hang", "ending"},
      {"valid-output", "ending"}};
  // The rules about counts are named for the annotation.
  return Signature.contains(Kind) || llvm::any_of(Table, [&](const auto &Row) {
           return Signature.starts_with(Row.first) &&
                  llvm::is_contained(llvm::split(Row.second, ' '), Kind);
         });
}

/// The bugs in \p Failing whose oracle applies in \p Other, and finds no such.
static std::vector<Finding> bugsOnlyIn(const Evaluation &Failing,
                                       const Evaluation &Other) {
  std::vector<Finding> Bugs = Failing.findings();
  llvm::erase_if(Bugs, [&](const Finding &Found) {
    // Output that differs from run to run would set an LLVM against itself.
    return Found.Kind != Finding::Bug || Found.Oracle == "determinism" ||
           llvm::none_of(Other.Verdicts, [&](const auto &Entry) {
             return Entry.first->Name == Found.Oracle &&
                    Entry.second.applied() &&
                    llvm::none_of(Entry.second.Findings, [&](const Finding &F) {
                      return isSameFailure(Found.signature(), F.signature());
                    });
           });
  });
  return Bugs;
}

Expected<std::vector<Difference>> compare(const Case &C, Session &A, Session &B,
                                          const OracleSettings &Settings) {
  Expected<std::vector<Difference>> Observed = compareObservations(C, A, B);
  if (!Observed)
    return Observed;
  Evaluation OnA, OnB;
  if (Error Problem = evaluate(C, A, Settings).moveInto(OnA))
    return Problem;
  if (Error Problem = evaluate(C, B, Settings).moveInto(OnB))
    return Problem;

  std::vector<Difference> All, Unexplained = *Observed;
  for (bool FailsOnB : {true, false})
    for (const Finding &Found :
         FailsOnB ? bugsOnlyIn(OnB, OnA) : bugsOnlyIn(OnA, OnB)) {
      auto IsExplained = [&](const Difference &Explained) {
        return explains(Found.signature(), Explained.Kind);
      };
      auto Explained = llvm::find_if(*Observed, IsExplained);
      Difference &Judged = All.emplace_back(
          Explained == Observed->end() ? Difference{"verdict"} : *Explained);
      Judged.Message = Found.Message;
      Judged.Signature = Found.signature();
      Judged.FailsOnB = FailsOnB;
      llvm::erase_if(Unexplained, IsExplained);
    }
  llvm::append_range(All, Unexplained);
  return All;
}

} // namespace miscount
