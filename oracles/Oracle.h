#pragma once

#include "harness/Pipelines.h"
#include "oracles/Finding.h"
#include <set>

namespace miscount {

class LoadedProfile;
class PassSteps;

struct OracleSettings {
  /// The oracles to run; all if empty.
  std::vector<std::string> Only;
  /// Tries every twin and costly check, where fuzzing tries a sample.
  bool Thorough = true;
  /// The bytes that an AMDGPU cluster may hold; zero for LLVM's own bound.
  unsigned ClusterBytes = 0;
  /// The case is a file of a user's build. Unless thorough, the oracles try
  /// only what bears on that build as it is, and nothing costly.
  bool ForBuild = false;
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
    return Settings.Thorough ||
           (Settings.ForBuild ? OneIn == 1 : Hash % OneIn == Slot);
  }
  /// Whether only what bears on the user's build is wanted.
  bool keepsToBuild() const { return Settings.ForBuild && !Settings.Thorough; }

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

/// Holds, violated, or not applicable. A new verdict is not applicable: it
/// holds only once something has been checked.
struct Verdict {
  /// How many things were compared with an expectation.
  unsigned Checked = 0;
  /// Why nothing was. It holds no names, so that reasons can be counted.
  std::string Reason;
  std::vector<Finding> Findings;
  /// The functions whose counts were among the things checked.
  std::set<std::string> Functions;
  /// By function, why little or nothing of it was. As Reason, it holds no
  /// names.
  std::map<std::string, std::string> Skipped;
  /// The same signatures in further functions, without their evidence.
  std::vector<Finding> Alike;

  static Verdict notApplicable(StringRef Reason) { return {0, Reason.str()}; }
  bool applied() const { return Checked || !Findings.empty(); }
  /// Keeps the first finding of each signature, and the others in Alike.
  void report(Finding Found);
  bool hasReported(StringRef Rule) const;
};

struct Oracle {
  StringRef Name;
  StringRef Invariant;
  std::vector<Target> Targets;
  Verdict (*Check)(Subject &);
};

#define MISCOUNT_ORACLE(Name) const Oracle &Name();
#include "oracles/Oracles.def"

ArrayRef<const Oracle *> allOracles();
Expected<const Oracle *> findOracle(StringRef Name);

struct Evaluation {
  std::vector<std::pair<const Oracle *, Verdict>> Verdicts;

  std::vector<Finding> findings() const;
  const Finding *find(StringRef Signature) const;
};

/// Runs the case and the oracles of its target. Fails if LLVM rejects it.
Expected<Evaluation> evaluate(const Case &C, Session &S,
                              const OracleSettings &Settings);

} // namespace miscount
