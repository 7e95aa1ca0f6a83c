#pragma once

#include "harness/Harness.h"
#include "support/Archive.h"

namespace miscount {

/// Runs each job once. Reading an input, its targets and its twins ask for many
/// of the same jobs, each in a session of its own.
class RememberingHarness final : public Harness {
public:
  explicit RememberingHarness(Harness &Real) : Harness(Real), Real(Real) {}

  Observation run(const Job &J) override {
    // The copy of a whole production profile would cost more than it saves.
    if (J.Profile.size() > MostProfileBytes)
      return Real.run(J);
    std::string Question = pack(J);
    if (auto Known = Answers.find(Question); Known != Answers.end())
      return unpack<Observation>(Known->second);
    Observation Observed = Real.run(J);
    // A failure may be the machine's, so it is always tried again.
    if (Observed.finished() && Bytes < MostBytes)
      Bytes += Question.size() + (Answers[Question] = pack(Observed)).size();
    return Observed;
  }
  bool knowsOption(StringRef Name) override { return Real.knowsOption(Name); }

  /// Makes room for the jobs of the next input.
  void forget() {
    Answers.clear();
    Bytes = 0;
  }

private:
  static constexpr size_t MostProfileBytes = 1 << 20, MostBytes = 128 << 20;

  Harness &Real;
  llvm::StringMap<std::string> Answers;
  size_t Bytes = 0;
};

} // namespace miscount
