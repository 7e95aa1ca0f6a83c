#pragma once

#include "cases/Topic.h"
#include "harness/Pipelines.h"
#include "oracles/Verdict.h"
#include <set>

namespace miscount {

class LoadedProfile;
class PassSteps;

/// How much the oracles may spend on a case.
enum class Effort : uint8_t {
  /// Only what takes about as long as compiling the case.
  Frugal,
  /// Each twin and costly check, on a sample of the cases.
  Sampled,
  /// The same, but a twin that finds faults of its own kind is always tried.
  Ample,
  Thorough,
};

struct OracleSettings {
  /// The oracles to run; all if empty.
  std::vector<std::string> Only;
  Effort Budget = Effort::Thorough;
  /// The bytes that an AMDGPU cluster may hold; zero for LLVM's own bound.
  unsigned ClusterBytes = 0;
};

/// A case on an LLVM, as an oracle gets it.
class Subject {
public:
  Subject(const Case &C, Session &S, const OracleSettings &Settings);

  const Case &C;
  Session &S;
  const OracleSettings &Settings;

  /// Whether to do costly work on this case: always if thorough, or else for
  /// one case in \p OneIn. \p Slot below that tells alternatives apart.
  bool samples(unsigned OneIn, unsigned Slot = 0) const {
    return isThorough() || (isFrugal() ? OneIn == 1 : Hash % OneIn == Slot);
  }
  /// The same for a twin that no other stands in for.
  bool samplesUnlessAmple(unsigned OneIn, unsigned Slot = 0) const {
    return Settings.Budget == Effort::Ample || samples(OneIn, Slot);
  }
  bool isThorough() const { return Settings.Budget == Effort::Thorough; }
  bool isFrugal() const { return Settings.Budget == Effort::Frugal; }

  /// Null if there is no profile to read, and then whyNoProfile() says why.
  const ProfileView *profile();
  StringRef whyNoProfile() const { return ProfileProblem; }

  /// Kept here so that oracles share them; see LoadedProfile::of.
  std::map<const Run *, std::shared_ptr<LoadedProfile>> LoadedProfiles;
  /// Likewise; see PassSteps::of.
  std::shared_ptr<PassSteps> Steps;

private:
  uint64_t Hash;
  std::optional<ProfileView> View;
  std::string ProfileProblem;
};

struct Oracle {
  StringRef Name;
  Topic About;
  StringRef Invariant;
  std::vector<Target> Targets;
  Verdict (*Check)(Subject &);
  /// It decides something about schedules even if no watcher can see them.
  bool WorksWithTools = false;
};

#define MISCOUNT_ORACLE(Name) const Oracle &Name();
#include "oracles/Oracles.def"

ArrayRef<const Oracle *> allOracles();
Expected<const Oracle *> findOracle(StringRef Name);

struct Evaluation {
  std::vector<std::pair<const Oracle *, Verdict>> Verdicts;

  /// The first of each signature.
  std::vector<Finding> findings() const;
  const Finding *find(StringRef Signature) const;
  /// Visits the later ones too.
  void forEachFinding(llvm::function_ref<void(const Finding &)> Visit) const;
  /// Whether the oracle of this name has decided anything.
  bool applied(StringRef Name) const;
};

/// LLVM has refused a case, as opposed to not having run at all.
struct RejectedCase : llvm::ErrorInfo<RejectedCase, llvm::StringError> {
  using ErrorInfo::ErrorInfo;
  static inline char ID = 0;
};

/// Runs the case and the oracles of its target. Fails if LLVM rejects it.
Expected<Evaluation> evaluate(const Case &C, Session &S,
                              const OracleSettings &Settings);

} // namespace miscount
