#include "cli/bisect/Releases.h"
#include "cli/Inputs.h"
#include "reducers/LitTest.h"
#include "reducers/ReduceFinding.h"
#include "support/Archive.h"

namespace miscount {

Trial::StateKind Trial::stateOf(StringRef Signature) const {
  if (llvm::any_of(
          llvm::concat<const std::string>(Bugs, Notices),
          [&](StringRef Own) { return isSameFailure(Signature, Own); }))
    return Fails;
  return Problem.empty() && (HasAssertions || !isAssertion(Signature)) &&
                 llvm::is_contained(Applied, Signature.split('/').first)
             ? Passes
             : CannotTell;
}

std::string Trial::describe(StringRef Signature) const {
  if (StateKind State = stateOf(Signature); State != CannotTell)
    return State == Fails ? "fails" : "passes";
  if (!Problem.empty())
    return "cannot run it: " + Problem;
  return isAssertion(Signature) ? "cannot tell: it has no assertions"
                                : "cannot tell: the oracle does not apply";
}

/// The known bug that \p Found is, if it only resembles \p Signature, as any
/// crash does another.
static const KnownBug *otherBug(ArrayRef<KnownBug> Bugs, const Finding &Found,
                                StringRef Signature) {
  const KnownBug *Bug = matchKnownBug(Bugs, Found);
  return Bug && Found.signature() != Signature &&
                 isSameFailure(Signature, Found.signature()) &&
                 !llvm::is_contained(Bug->Signatures, Signature)
             ? Bug
             : nullptr;
}

static Error fillIn(Trial &Result, const std::string &Path, const Options &O,
                    StringRef Signature) {
  Expected<std::unique_ptr<Harness>> LLVM = openHarness(Result.Name);
  if (!LLVM)
    return LLVM.takeError();
  Result.Version = (*LLVM)->Version;
  Result.HasAssertions =
      isAssertion(Signature) && (*LLVM)->knowsOption("debug-only");
  (*LLVM)->TimeLimitSeconds = O.TimeLimitSeconds;
  Expected<std::vector<Input>> Inputs = loadInputs(Path, O, **LLVM);
  if (!Inputs)
    return Inputs.takeError();

  Expected<std::vector<KnownBug>> KnownBugs = knownBugsOf((*LLVM)->Major);
  if (!KnownBugs)
    return KnownBugs.takeError();
  OracleSettings Settings = cantFail(oracleSettings(O));
  Session S(**LLVM);
  for (const Case &C : Inputs->front().Cases) {
    Expected<Evaluation> Eval = evaluateFor(Signature, C, S, Settings);
    if (!Eval && Result.Applied.empty())
      return Eval.takeError();
    Evaluation Verdicts =
        llvm::expectedToOptional(std::move(Eval)).value_or(Evaluation());
    for (const auto &[TheOracle, TheVerdict] : Verdicts.Verdicts) {
      if (TheVerdict.applied())
        Result.Applied.push_back(TheOracle->Name.str());
      for (const Finding &Found : TheVerdict.Findings)
        if (const KnownBug *Bug = otherBug(*KnownBugs, Found, Signature))
          Result.Problem = "it meets the known bug " + Bug->Name;
        else
          (Found.Kind == Finding::Bug ? Result.Bugs : Result.Notices)
              .push_back(Found.signature());
    }
  }
  return Error::success();
}

std::vector<Trial> tryOnReleases(const std::string &Path, const Options &O,
                                 std::vector<std::string> LLVMs,
                                 StringRef Signature) {
  if (LLVMs.empty())
    for (unsigned Major : installedReleases())
      LLVMs.push_back(cat(Major));
  Forks Children(O.Cores, wasInterrupted);
  std::vector<Trial> Trials;
  for (size_t Started = 0; Trials.size() < LLVMs.size();) {
    if (Started < LLVMs.size() && !Children.full()) {
      Children.start([&] {
        Trial Result{LLVMs[Started]};
        if (Error Problem = fillIn(Result, Path, O, Signature))
          Result.Problem = toString(std::move(Problem));
        return pack(Result);
      });
      ++Started;
    } else if (std::optional<std::string> Answer = Children.takeOldest()) {
      Trials.push_back(unpack<Trial>(*Answer));
    } else if (wasInterrupted()) {
      break;
    } else {
      Trials.push_back({LLVMs[Trials.size()], "", "miscount itself failed"});
    }
  }
  return Trials;
}

History::History(ArrayRef<Trial> Trials, StringRef Signature) {
  Trial::StateKind Last = Trial::CannotTell;
  for (const Trial &Release : Trials) {
    Trial::StateKind State = Release.stateOf(Signature);
    if (State == Trial::CannotTell)
      continue;
    (State == Trial::Fails ? Failing : Passing).push_back(Release.Name);
    if (Last != Trial::CannotTell && State != Last)
      (State == Trial::Fails ? NewIn : FixedIn).push_back(Release.Name);
    Last = State;
  }
}

std::string History::text() const {
  if (Failing.empty())
    return Passing.empty() ? "no LLVM can tell" : "no LLVM fails";
  std::vector<std::string> Parts;
  bool IsInFirst = NewIn.empty() || NewIn[0] != Failing[0];
  if (IsInFirst)
    Parts.push_back(cat("already in ", Failing[0]));
  if (!NewIn.empty())
    Parts.push_back("new in " + llvm::join(NewIn, " and "));
  if (!FixedIn.empty())
    Parts.push_back("fixed in " + llvm::join(FixedIn, " and "));
  if (FixedIn.size() < NewIn.size() + IsInFirst)
    Parts.push_back(cat("still in ", Failing.back()));
  return llvm::join(Parts, ", ");
}

} // namespace miscount
