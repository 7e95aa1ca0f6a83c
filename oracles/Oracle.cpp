#include "oracles/Oracle.h"
#include "cases/TargetDefinition.h"
#include "formats/ir/Legend.h"
#include "harness/Death.h"
#include "harness/OwnRefusals.h"
#include "harness/UnsupportedReads.h"
#include "oracles/Pinning.h"
#include "oracles/Rule.h"
#include "oracles/amdgpu/Subtarget.h"
#include "oracles/general/SharedCompile.h"
#include "support/Assert.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

Subject::Subject(const Case &C, Session &S, const OracleSettings &Settings)
    : C(C), S(S), Settings(Settings), Hash(llvm::xxh3_64bits(C.Profile)) {
  for (const std::string &Module : C.Modules)
    Hash += llvm::xxh3_64bits(Module);
}

const ProfileView *Subject::profile() {
  if (C.Profile.empty())
    ProfileProblem = "there is no profile";
  if (!View && ProfileProblem.empty())
    if (Error Problem = viewProfile(C, S).moveInto(View))
      ProfileProblem = toString(std::move(Problem));
  return View ? &*View : nullptr;
}

ArrayRef<const Oracle *> allOracles() {
  static const Oracle *const Oracles[] = {
#define MISCOUNT_ORACLE(Name) &Name(),
#include "oracles/Oracles.def"
  };
  return Oracles;
}

Expected<const Oracle *> findOracle(StringRef Name) {
  for (const Oracle *Candidate : allOracles())
    if (Candidate->Name == Name)
      return Candidate;
  return failure("unknown oracle '" + Name +
                 "'; 'miscount oracles' lists them");
}

std::vector<Finding> Evaluation::findings() const {
  std::vector<Finding> All;
  for (const auto &[Checker, Outcome] : Verdicts)
    llvm::append_range(All, Outcome.Findings);
  return All;
}

const Finding *Evaluation::find(StringRef Signature) const {
  for (const auto &[Checker, Outcome] : Verdicts)
    for (const Finding &Found : Outcome.Findings)
      if (Found.signature() == Signature)
        return &Found;
  return nullptr;
}

void Evaluation::forEachFinding(
    llvm::function_ref<void(const Finding &)> Visit) const {
  for (const auto &[Checker, Outcome] : Verdicts)
    Outcome.forEachFinding(Visit);
}

bool Evaluation::applied(StringRef Name) const {
  return llvm::any_of(Verdicts, [&](const auto &Each) {
    return Each.first->Name == Name && Each.second.applied();
  });
}

/// An oracle passes over a twin or a repeat that gives it nothing to compare.
/// It made the runs of \p S from \p First on.
static void countLostRuns(const Session &S, size_t First, Verdict &Outcome) {
  for (const Run &Own : llvm::drop_begin(S.history(), First))
    if (!Own.finished())
      Outcome.leaveUndecided(Own.Seen.Log == AvoidedLog
                                 ? "a twin is avoided for a known bug"
                             : Own.Seen.Ending == Observation::Rejected
                                 ? "LLVM refuses a twin"
                                 : "LLVM does not finish a twin");
}

Expected<Evaluation> evaluate(const Case &C, Session &S,
                              const OracleSettings &Settings) {
  std::optional<Subject> Subj(std::in_place, C, S, Settings);
  generateCodeOnce(*Subj);
  const Run &Last = runTarget(C, S);
  Evaluation Result;
  for (const Oracle *Checker : allOracles()) {
    if (!llvm::is_contained(Checker->Targets, C.Kind) ||
        (!Settings.Only.empty() &&
         !llvm::is_contained(Settings.Only, Checker->Name)))
      continue;
    UnsupportedReads Unsupported;
    size_t EarlierRuns = S.history().size();
    Verdict Outcome = Checker->Check(*Subj);
    confirmWithPins(*Checker, *Subj, Outcome);
    // For these, a run that does not finish is the very thing to judge.
    if (Checker->About != Topic::Endings &&
        Checker->About != Topic::ProfileFiles) {
      if (!Last.finished() && Outcome.Checks.empty())
        Outcome.leaveUndecided("LLVM did not finish");
      else
        countLostRuns(S, EarlierRuns, Outcome);
    }
    if (!Unsupported.reason().empty()) {
      Outcome = Verdict();
      Outcome.leaveUndecided(Unsupported.reason());
      // The next oracle must not find what was derived from that module.
      Subj.emplace(C, S, Settings);
    }
    for (Finding &Found : Outcome.Findings) {
      MISCOUNT_ASSERT(findRule(Checker->Name, Found.Rule),
                      "a finding names a rule of its oracle");
      Found.Oracle = Checker->Name.str();
      std::vector<StringRef> Sources = {C.Profile};
      llvm::append_range(Sources, C.Modules);
      llvm::append_range(Sources, Found.Evidence.Run.Modules);
      Found.Message = withNamesForGuids(Found.Message, Sources);
    }
    if (definitionOf(C.Kind).Judges == Topic::Schedules &&
        !Outcome.Findings.empty()) {
      Subtargets Chips(Last.Asked, S.LLVM.Major);
      Outcome.amend([&](Finding &Found) {
        Found.Message += "\n  kernel:   " + Chips.title(Found.Function);
      });
    }
    Result.Verdicts.emplace_back(Checker, std::move(Outcome));
  }
  if (!S.Trouble.empty())
    return failure(S.Trouble);
  // Rejecting a damaged profile is what is asked of a reader.
  if (Last.Seen.Ending == Observation::Rejected && Result.findings().empty() &&
      !definitionOf(C.Kind).takesOnlyProfile())
    return llvm::make_error<RejectedCase>(describeDeath(Last.Seen).Message,
                                          llvm::inconvertibleErrorCode());
  return Result;
}

} // namespace miscount
