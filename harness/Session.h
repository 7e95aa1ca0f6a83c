#pragma once

#include "harness/Harness.h"
#include <deque>

namespace miscount {

/// A job with what came of it.
class Run {
public:
  Run(Job Asked, Observation Seen)
      : Asked(std::move(Asked)), Seen(std::move(Seen)) {}
  Run(const Run &) = delete;
  Run &operator=(const Run &) = delete;

  const Job Asked;
  const Observation Seen;

  bool finished() const { return Seen.finished(); }
  /// The output of an Optimize job.
  const ir::Module &module() const;

private:
  mutable std::optional<ir::Module> Parsed;
};

/// The runs of one case on one LLVM. Oracles that ask for the same job share
/// its run, and the oracles for crashes and hangs see every run made.
class Session {
public:
  explicit Session(Harness &LLVM) : LLVM(LLVM) {}

  /// The result lives as long as the session.
  const Run &run(const Job &J);
  /// Runs \p StandIn. If it finishes, its run answers for both jobs from now
  /// on.
  void runInPlaceOf(const Job &J, const Job &StandIn);
  const std::deque<Run> &history() const { return Runs; }
  /// Whether any run has crashed, hung or given invalid output.
  bool hasDeath() const;

  /// Keeps what takes long to work out from runs, as it keeps those. \p Key
  /// says what is made, and of what.
  template <typename T>
  const T &once(StringRef Key, llvm::function_ref<T()> Make) {
    if (!Derived.contains(Key)) {
      auto Made = std::make_shared<T>(Make());
      Derived[Key] = std::move(Made);
    }
    return *static_cast<const T *>(Derived[Key].get());
  }

  Harness &LLVM;
  /// Jobs that this accepts are rejected without being run.
  std::function<bool(const Job &)> Avoids;
  bool HasAvoided = false;
  /// The first Observation::Trouble of any run. No verdict stands after it.
  std::string Trouble;

private:
  Observation observe(const Job &J);

  std::deque<Run> Runs;
  llvm::StringMap<const Run *> RunOfJob;
  llvm::StringMap<std::shared_ptr<const void>> Derived;
};

} // namespace miscount
