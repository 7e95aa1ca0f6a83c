#include "cli/bisect/Releases.h"
#include "cli/bisect/ByLitTest.h"
#include "cli/inputs/Inputs.h"
#include "support/Archive.h"
#include "support/Forks.h"
#include "verdicts/Judge.h"

namespace miscount {

/// A failure that comes and goes has this many chances to show that it does.
static constexpr unsigned UsualTries = 3;

std::string Trial::describe() const {
  if (State != Replay::CannotTell)
    return cat(State == Replay::Fails ? "fails" : "passes",
               IsByLitTest ? " its lit test" : "");
  return Problem.empty() ? "cannot tell: " + Reason
                         : "cannot run it: " + Problem;
}

static void note(const Finding &Found, Trial &Result) {
  (Found.Kind == Finding::Bug ? Result.Bugs : Result.Notices)
      .push_back(Found.signature());
}

static Error lookForAnyBug(const Input &File, const Replayer &Given,
                           Trial &Result) {
  // Any bug counts here, so none is labelled.
  std::unique_ptr<Labeller> Labels =
      cantFail(Labeller::open(Given.LLVM, {"", {}, /*UsesKnownBugs=*/false}));
  Ledger Checks;
  for (const Case &C : File.Cases) {
    bool IsFirst = &C == File.Cases.data();
    Expected<Judgement> Judged = Judge{Given.LLVM, *Labels, Checks}.judge(
        C, Given.Oracles, {File.Path, Given.Oracles.Only, IsFirst},
        [&](const Finding &Found, const Label &, const Case &) {
          note(Found, Result);
          return Error::success();
        });
    // Only the first target has to run: IR for any machine can be loaded.
    if (!Judged && (IsFirst || !Judged.errorIsA<RejectedCase>()))
      return Judged.takeError();
    llvm::consumeError(Judged.takeError());
  }
  Result.Reason = Checks.Demands.empty() ? "no oracle applied"
                                         : llvm::join(Checks.gaps(), "; ");
  Result.State = !Result.Bugs.empty()    ? Replay::Fails
                 : Result.Reason.empty() ? Replay::Passes
                                         : Replay::CannotTell;
  return Error::success();
}

static void lookFor(StringRef Signature, const Input &File,
                    const Replayer &Given, unsigned Tries, Trial &Result) {
  Replay First = Given.replay(File.Cases, Signature, Tries);
  Result.State = First.State;
  Result.Reason = First.Reason;
  Result.IsUnwatched = First.IsUnwatched;
  if (!First.Found)
    return;
  note(*First.Found, Result);
  const KnownBug *Bug = matchKnownBug(Given.KnownBugs, *First.Found);
  Result.IsMemoryError = Bug && Bug->IsMemoryError;
  // Each repeat of a hang would cost the whole time limit.
  Result.IsErratic = First.HasPassedToo;
  for (unsigned Left = UsualTries; Left && First.Found->Oracle != "hang";
       --Left)
    Result.IsErratic |=
        Given.replay(File.Cases, Signature).State != Replay::Fails;
}

static Error fillIn(Trial &Result, const std::string &Path, const Options &O,
                    StringRef Signature, unsigned Tries) {
  Expected<std::unique_ptr<Harness>> LLVM = openHarness(Result.Name);
  if (!LLVM)
    return LLVM.takeError();
  Result.Version = (*LLVM)->Version;
  Result.ToolFolder = (*LLVM)->ToolFolder;
  (*LLVM)->TimeLimitSeconds = O.TimeLimitSeconds;
  Expected<std::vector<Input>> Inputs = loadInputs(Path, O, **LLVM);
  if (!Inputs)
    return Inputs.takeError();
  Expected<std::vector<KnownBug>> KnownBugs = knownBugsOf((*LLVM)->Major);
  if (!KnownBugs)
    return KnownBugs.takeError();
  Replayer Given{**LLVM, cantFail(oracleSettings(O)), *KnownBugs};
  if (Inputs->front().Bug)
    Given.Only = &*Inputs->front().Bug;
  if (Signature.empty())
    return lookForAnyBug(Inputs->front(), Given, Result);
  lookFor(Signature, Inputs->front(), Given, Tries, Result);
  return Error::success();
}

/// Gives fewer trials than \p LLVMs only if it is interrupted.
static std::vector<Trial> tryEach(const std::string &Path, const Options &O,
                                  ArrayRef<std::string> LLVMs,
                                  StringRef Signature, unsigned Tries) {
  Forks Children(O.Cores, wasInterrupted);
  std::vector<Trial> Trials;
  for (size_t Started = 0; Trials.size() < LLVMs.size();) {
    if (Started < LLVMs.size() && !Children.full()) {
      Children.start([&] {
        Trial Result{LLVMs[Started]};
        if (Error Problem = fillIn(Result, Path, O, Signature, Tries))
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

std::vector<Trial> tryOnReleases(const std::string &Path, const Options &O,
                                 std::vector<std::string> LLVMs,
                                 StringRef Signature) {
  if (LLVMs.empty())
    for (unsigned Major : installedReleases())
      LLVMs.push_back(cat(Major));
  std::vector<Trial> Trials = tryEach(Path, O, LLVMs, Signature, UsualTries);

  // What the failing releases show says how far a pass can be believed.
  bool IsErratic = llvm::any_of(Trials, std::mem_fn(&Trial::IsErratic));
  bool IsMemoryError = llvm::any_of(Trials, std::mem_fn(&Trial::IsMemoryError));
  for (Trial &Release : Trials) {
    if (IsErratic && Release.State == Replay::Passes)
      for (Trial &Again :
           tryEach(Path, O, Release.Name, Signature, TriesForErraticFailure))
        Release = std::move(Again);
    if (IsMemoryError && Release.State == Replay::Passes) {
      Release.State = Replay::CannotTell;
      Release.Reason = "only a sanitizer is sure to show this memory error";
    }
  }
  decideByLitTest(Trials, Path, O, Signature);
  return Trials;
}

History::History(ArrayRef<Trial> Trials) {
  const Trial *Last = nullptr;
  for (const Trial &Release : Trials) {
    if (Release.State == Replay::CannotTell) {
      Undecided.push_back(Release.Name);
      continue;
    }
    bool Fails = Release.State == Replay::Fails;
    (Fails ? Failing : Passing).push_back(Release.Name);
    if (Last && Release.State != Last->State) {
      (Fails ? NewIn : FixedIn).push_back(Release.Name);
      uint64_t From = leadingNumber(Last->Version),
               To = leadingNumber(Release.Version);
      if (Last + 1 == &Release && (To == From || To == From + 1))
        SureSteps.push_back(cat(Fails ? "new in " : "fixed in ", Release.Name));
    }
    Last = &Release;
  }
  // A failure that comes back was neither new then nor fixed before.
  if (!NewIn.empty() && (NewIn.size() > 1 || NewIn[0] != Failing[0]))
    SureSteps.clear();
}

std::string History::text() const {
  if (Failing.empty() && Passing.empty())
    return "no LLVM can tell";
  std::vector<std::string> Parts = SureSteps;
  auto Add = [&](StringRef Lead, ArrayRef<std::string> Names) {
    if (!Names.empty())
      Parts.push_back(cat(Lead, llvm::join(Names.drop_back(), ", "),
                          Names.size() > 1 ? " and " : "", Names.back()));
  };
  Add("shows in ", Failing);
  Add(Failing.empty() ? "does not show in " : "not in ", Passing);
  Add("cannot tell for ", Undecided);
  return llvm::join(Parts, "; ");
}

} // namespace miscount
