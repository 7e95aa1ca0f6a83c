#include "harness/Session.h"
#include "harness/Death.h"
#include "harness/OwnRefusals.h"
#include "harness/UnsupportedReads.h"
#include "support/Archive.h"
#include "llvm/Support/SaveAndRestore.h"
#include <csignal>
#include <cstring>

namespace miscount {

const ir::Module &Run::module() const {
  if (!Parsed)
    Parsed.emplace(Seen.Output);
  return UnsupportedReads::note(*Parsed);
}

/// \p J without the dumps, watchers and verifiers that we add to look inside.
static Job unwatched(Job J) {
  if (J.Detail != Job::ObjectFile)
    J.Detail = Job::Plain;
  J.Flags.remove("verify-machineinstrs");
  return J;
}

/// If the time limit strikes inside malloc, LLVM's handler dies or spins before
/// it has named the running pass.
static bool lostNameOfPass(const Observation &Observed) {
  StringRef Log = Observed.Log;
  StringRef LastPass = Log.rsplit("Running pass ").second.split('\n').first;
  return Observed.Ending == Observation::TimedOut &&
         Log.contains("Stack dump:") &&
         (!Log.contains(strsignal(SIGXCPU)) ||
          (!LastPass.empty() && !LastPass.contains(" on ")));
}

/// Runs \p J, and keeps the cost of watching it from passing for LLVM's.
static Observation runWatched(Harness &LLVM, const Job &J) {
  Observation Observed = LLVM.run(J);
  for (unsigned Tries = 1; Tries < 6 && lostNameOfPass(Observed); ++Tries)
    Observed = LLVM.run(J);
  bool RanOut = Observed.Ending == Observation::TimedOut ||
                (Observed.Ending == Observation::Crashed &&
                 describeDeath(Observed).Kind == "out-of-memory");
  if (RanOut && pack(unwatched(J)) != pack(J) &&
      LLVM.run(unwatched(J)).finished())
    return {Observation::Rejected, "", TooSlowToWatchLog};
  return Observed;
}

Observation Session::observe(const Job &J) {
  if (Avoids && Avoids(J)) {
    HasAvoided = true;
    return {Observation::Rejected, "", AvoidedLog};
  }
  if (!J.needsEncoding())
    return runWatched(LLVM, J);
  const Run &Encoded = run(J.encodingJob());
  if (!Encoded.finished())
    return {Observation::Rejected, "", Encoded.Seen.Log};
  Job Ready = J;
  Ready.Profile = Encoded.Seen.Output;
  Ready.Encoding = {};
  return runWatched(LLVM, Ready);
}

const Run &Session::run(const Job &J) {
  const Run *&Known = RunOfJob[pack(J)];
  if (!Known) {
    Observation Observed = observe(J);
    if (Trouble.empty())
      Trouble = Observed.Trouble;
    Known = &Runs.emplace_back(J, std::move(Observed));
  }
  return *Known;
}

void Session::runInPlaceOf(const Job &J, const Job &StandIn) {
  std::string Key = pack(J);
  if (RunOfJob.contains(Key))
    return;
  // A failure is left for the job itself to show.
  llvm::SaveAndRestore Unchanged(HasAvoided);
  if (Observation Observed = observe(StandIn); Observed.finished())
    RunOfJob[Key] = RunOfJob[pack(StandIn)] =
        &Runs.emplace_back(J, std::move(Observed));
}

bool Session::hasDeath() const {
  return llvm::any_of(Runs, [](const Run &Past) {
    return !Past.finished() && Past.Seen.Ending != Observation::Rejected;
  });
}

} // namespace miscount
