// Goes through the inputs of a root: all of them, or else a sample.
#pragma once

#include "harness/linked/execute/Environment.h"

namespace miscount::linked {

/// A run goes through each module in turn. They ask for inputs as they need
/// them, and the n-th call of a function gives the same in all.
class InputSearch final : public InputSource {
public:
  InputSearch(const Environment &Shared, uint32_t MostRuns)
      : Inputs(Shared.Inputs), Callees(Shared.TargetAddresses),
        MostRuns(MostRuns), Given(Inputs.size()), Asked(Inputs.size()) {}

  /// Moves on to other inputs. False once there are none.
  bool startRun();
  void startModule(bool IsFirstModule);
  /// Starts again, with random inputs.
  void sample();
  /// Whether trying all inputs has turned out to take too many runs.
  bool isHopeless() const { return IsHopeless; }

  /// What this run has been given, such as "argument 0 = 3, g() = 1".
  std::string describeRun() const;

  std::optional<uint64_t> next(unsigned Number) override;
  uint64_t wordAt(uint64_t Address) override;

private:
  struct Choice {
    size_t Taken = 0, Count = 0;
  };

  std::optional<size_t> choose(unsigned Number, size_t Occurrence);

  ArrayRef<Input> Inputs;
  ArrayRef<uint64_t> Callees;
  uint32_t MostRuns, Runs = 0;
  bool IsSampling = false, IsHopeless = false, IsFirst = true;
  /// The choices of this run so far are the first Depth of these.
  std::vector<Choice> Path;
  size_t Depth = 0;
  /// How many runs there would be if all had this one's choices to make.
  double Breadth = 1;
  std::vector<std::vector<uint64_t>> Given;
  std::vector<size_t> Asked;
  /// The inputs that this run has asked for.
  std::vector<unsigned> Used;
};

} // namespace miscount::linked
