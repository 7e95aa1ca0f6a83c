// All that sets one target apart from another. The layers ask this, and never
// which target they have. The values are in fuzzers/targets/, which may use
// every layer to fill in the hooks.
#pragma once

#include "cases/Draft.h"
#include "cases/Topic.h"
#include "support/Random.h"

namespace miscount {

struct Job;
struct ProgramStyle;
class Run;
class Session;

/// A user's module, with the profile, passes and options given for it.
struct UserFiles {
  Case Given;
  /// What the LLVM that will run them understands.
  Capabilities LLVM;
  /// The encoding that the profile has, or is to get.
  ProfileEncoding Encoding;
  bool HasProbeProfile = false;
};

struct WeightedMutator {
  bool (*Mutate)(Model &, Random &);
  unsigned Weight;
};

struct TargetDefinition {
  /// The tool in which a case ends, in the order of a build.
  enum StageKind : uint8_t {
    Optimizer,
    CodeGenerator,
    ThinLink,
    Profiler,
    ProfileTool
  };
  StageKind LastStage = Optimizer;

  /// A fresh model's tree.
  Node (*Generate)(Random &) = nullptr;
  /// A tree with only what the target reads, and with its numbers in range.
  Node (*Normalize)(const Node &) = nullptr;
  Draft (*Lower)(const Node &, const Capabilities &) = nullptr;
  /// Those that know its model. The ones in Mutators.def serve every target.
  std::vector<WeightedMutator> Mutators;
  /// How it builds a program, if it can take one from Csmith.
  const ProgramStyle *Programs = nullptr;

  /// Runs a case from end to end, and returns its last run.
  const Run &(*RunCase)(const Case &, Session &) = nullptr;
  /// What an LLVM lacks to run it, such as "has no MIR loader"; else empty.
  StringRef (*Obstacle)(const Capabilities &) = [](const Capabilities &) {
    return StringRef();
  };

  /// Whether check gives it these files when no --target is named.
  bool (*Suits)(const UserFiles &) = nullptr;
  /// Why it cannot take them when it is named; empty if it can.
  std::string (*Refusal)(const UserFiles &) = nullptr;
  /// Their case, with the target's usual passes and options filled in.
  Case (*Adopt)(const UserFiles &) = nullptr;

  /// Of the targets with its last stage, it asks the least of a case.
  bool IsSimplest = false;
  /// What its cases are for. A run that decides nothing of this is no pass.
  Topic Judges = Topic::LoadedCounts;
  /// What to observe of code generation, beside what the case's options ask.
  void (*Watch)(Job &) = [](Job &) {};
  /// Passes that are added to a case run after the loader, and not before it.
  bool AddsPassesAfterLoader = false;
  /// The options that a user's seed may be given; null for none.
  ArrayRef<StringRef> (*SeedOptions)() = nullptr;
  /// Makes a model fit the processor of this name.
  Node (*ForProcessor)(const Node &, StringRef) =
      [](const Node &Root, StringRef) { return Root; };
  /// How many mutations start afresh.
  unsigned FreshPercent = 30;
  /// Its cases are slow, and the more so the more code they reach.
  bool HasSlowCases = false;

  bool runsMIRLoaders() const {
    return Judges == Topic::LoadedCounts && LastStage == CodeGenerator;
  }
  /// Such a case has no module, and its profile may be damaged on purpose.
  bool takesOnlyProfile() const { return LastStage == ProfileTool; }
  /// Such a case has any number of modules, where the others have one.
  bool linksModules() const { return LastStage == ThinLink; }
};

const TargetDefinition &definitionOf(Target T);

/// The target for a case that is just one run of that tool.
Target simplestTarget(TargetDefinition::StageKind LastStage);

/// The first target that is for \p Kind.
Target targetFor(Topic Kind);

} // namespace miscount
