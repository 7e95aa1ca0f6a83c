// merge-once, stray-base-counter, true-counts and same-profile.
#include "tests/rules/TextFaults.h"
#include <algorithm>
#include <map>

namespace miscount::test {

static constexpr const char *EntryCount = "!\"function_entry_count\", i64 ";

/// As before D84997, a nested profile is merged once for each copy of its call.
static void mergeOncePerCopy(Job &J) {
  std::map<StringRef, uint64_t> CopiesOfCall;
  uint64_t Copies = 1;
  for (StringRef Line : llvm::split(J.Modules.at(0), '\n'))
    if (Line.contains("call void @callee("))
      Copies = std::max(Copies, ++CopiesOfCall[Line]);
  // Two spaces start the nested profile's first line.
  changeNumbers(J.Profile,
                "\n  1: ", [&](uint64_t Count) { return Count * Copies; });
}

static void swapMachineProbabilities(const Job &, Observation &Result) {
  for (MachineStep &Step : Result.MachineSteps)
    for (MachineBlock &Block : Step.After)
      if (Step.IsLoader)
        std::reverse(Block.Probabilities.begin(), Block.Probabilities.end());
}

static void wrapSaturatedWeights(Weights &Branch) {
  std::replace(Branch.begin(), Branch.end(), UINT32_MAX, 0u);
}

static void changeChecksums(Case &C) {
  if (!isBinaryProfile(C.Profile))
    changeNumbers(C.Profile,
                  "!CFGChecksum: ", [](uint64_t Sum) { return Sum + 1; });
}

static void makeProfileStale(Case &C) {
  changeChecksums(C);
  C.Flags.set("-salvage-stale-profile=false");
  C.Flags.set("-salvage-unused-profile=false");
}

static void miscountBinaryProfiles(const Job &J, Observation &Result) {
  if (J.Tool == Job::Optimize && isBinaryProfile(J.Profile))
    changeNumbers(Result.Output, EntryCount,
                  [](uint64_t Count) { return Count + 1; });
}

/// The text reader stops one function early.
static void dropLastFunction(Job &J) {
  if (J.Tool != Job::Optimize || isBinaryProfile(J.Profile))
    return;
  auto Counts = llvm::expectedToOptional(Profile::parse(J.Profile));
  if (!Counts || Counts->Functions.size() < 2)
    return;
  Counts->Functions.pop_back();
  J.Profile = Counts->text();
}

/// The loader of IR reads another profile than the text that it is given.
static Fault inTextProfiles(void (*Change)(Profile &, const Job &)) {
  return beforeEachRun([Change](Job &J) {
    if (J.Tool != Job::Optimize || J.Profile.empty() ||
        isBinaryProfile(J.Profile))
      return;
    if (auto Counts = llvm::expectedToOptional(Profile::parse(J.Profile))) {
      Change(*Counts, J);
      J.Profile = Counts->text();
    }
  });
}

/// A record without a function goes to a function without a record.
static void bequeathRecords(Profile &Counts, const Job &J) {
  ir::Module M(J.Modules.at(0));
  for (Samples &Root : Counts.Functions)
    for (const ir::Function &F : M.Functions)
      if (!M.function(Root.Name) && !F.isDeclaration() &&
          !StringRef(J.Profile).contains(F.Name))
        Root.Name = F.Name;
}

static void loseDeepContexts(Profile &Counts, const Job &) {
  llvm::erase_if(Counts.Functions, [](const Samples &S) {
    return parseContext(S.Name).size() > 2;
  });
}

/// The loader finds nothing for a renamed function whose calls have moved.
static void loseMovedRenamed(Profile &Counts, const Job &) {
  constexpr uint32_t FarLine = 0x2000;
  Counts.forEach([](Samples &S) {
    if (StringRef(S.Name).starts_with("formerly_") && !S.Body.empty() &&
        S.Body.rbegin()->first.Offset >= FarLine)
      S.Body.clear();
  });
}

static void miscountProbedModules(const Job &J, Observation &Result) {
  if (J.Passes == "pseudo-probe,sample-profile")
    changeNumbers(Result.Output, EntryCount,
                  [](uint64_t Count) { return Count + 1; });
}

static void keepFrequenciesEven(const Job &, Observation &Result) {
  for (MachineStep &Step : Result.MachineSteps)
    for (MachineBlock &Block : Step.After)
      Block.Frequency = Step.After[0].Frequency;
}

/// Blocks 2 and 3 form a cycle with two entries. That is no loop of its own, so
/// they are hotter than the header of the loop that they are in.
static CaseSource hotCycleInLoop() {
  return sampledFunction({{10, {1}},
                          {20, {2, 3}},
                          {100, {3, 4}},
                          {95, {2, 5}},
                          {12, {6}},
                          {8, {6}},
                          {20, {1, 7}},
                          {10, {}}});
}

/// The module has a .__uniq suffix, and the profile is from before it had.
static void addUniqueSuffix(Case &C) {
  changeBetween(C.Modules[0], "define void @", "(",
                [](StringRef Name) { return cat(Name, ".__uniq.1"); });
  changeBetween(C.Modules[0], "\"use-sample-profile\"", "}", [](StringRef) {
    return R"( "sample-profile-suffix-elision-policy"="selected" )";
  });
  C.Encoding.Format = ProfileFormat::ExtBinary;
}

Demonstrations loaderDemonstrations() {
  CaseSource Programs = generated(Target::IRLoader);
  CaseSource MachineCode = generated(Target::MIRLoader);
  auto Stored = [](const std::string &Name) {
    return regression(Target::IRLoader, Name + ".ll");
  };
  Fault SwapsWeights = inBranchWeights(
      [](Weights &Branch) { std::reverse(Branch.begin(), Branch.end()); });
  return {
      {"merge-once/callee-depends-on-copies", Stored("merged-twice"),
       beforeEachRun(mergeOncePerCopy)},
      {"stray-base-counter/probability-changed", MachineCode,
       afterEachRun(swapMachineProbabilities)},

      {"true-counts/entry-count", knownBug("entry-count-wraps")},
      {"true-counts/branch-weight", Programs, SwapsWeights},
      {"true-counts/call-count", Programs, doublesCallCounts()},
      {"true-counts/call-targets", Programs,
       loaderAdds(100, "!\"VP\", i32 0, i64 ")},
      {"true-counts/branch-weight-wraps", Stored("large-counts"),
       inBranchWeights(wrapSaturatedWeights)},
      {"true-counts/call-count-wraps", Stored("large-counts")},
      {"true-counts/equivalence-class", Stored("equivalence-class")},
      {"true-counts/self-loop", Stored("self-loop")},
      {"true-counts/loop-header", hotCycleInLoop()},
      {"true-counts/unlikely-edge", Programs},
      {"true-counts/profi-capacity", storedCase("profi-capacity")},
      {"true-counts/machine-probability", MachineCode,
       afterEachRun(swapMachineProbabilities)},
      {"true-counts/machine-frequency", MachineCode,
       afterEachRun(keepFrequenciesEven)},
      {"true-counts/staleness-reported", Programs,
       loaderAdds(1, "!\"NumMismatchedCallsites\", i64 ")},
      {"true-counts/mismatch-mark", Programs.with(changeChecksums),
       actsAsIfGiven(Job::Optimize, "-salvage-stale-profile=false")},
      {"true-counts/given-weights", Programs,
       actsAsIfGiven(Job::Optimize, "-overwrite-existing-weights")},
      {"true-counts/no-samples", Programs,
       actsAsIfGiven(Job::Optimize, "-profile-sample-accurate")},
      {"true-counts/stale-samples", Programs.with(makeProfileStale),
       actsAsIfGiven(Job::Optimize, "-salvage-stale-profile")},

      {"same-profile/format", Programs, afterEachRun(miscountBinaryProfiles)},
      {"same-profile/md5-names", knownBug("md5-stale-matching")},
      {"same-profile/record-order", Programs, beforeEachRun(dropLastFunction)},
      {"same-profile/name-suffix", knownBug("promoted-suffix")},
      {"same-profile/zero-target", knownBug("zero-target-anchor")},
      {"same-profile/unrelated-function", Programs,
       beforeEachRun(dropLastFunction)},
      {"same-profile/scaled-counts", Stored("large-counts")},
      {"same-profile/moved-code", knownBug("stale-inlinee-unmatched")},
      {"same-profile/moved-twice", knownBug("stale-backward-match")},
      {"same-profile/fs-bits", knownBug("fs-metadata-unmasked")},
      {"same-profile/moved-and-renamed", Programs,
       inTextProfiles(loseMovedRenamed), /*MayFireUnaided=*/true},
      {"same-profile/sole-target", Programs},
      {"same-profile/stray-targets", Stored("stray-targets")},
      {"same-profile/deleted-function", Programs,
       inTextProfiles(bequeathRecords)},
      {"same-profile/own-name", Stored("dotted-name")},
      {"same-profile/probes-inserted", Programs,
       afterEachRun(miscountProbedModules)},
      {"same-profile/unsampled-inlinee", Programs},
      {"same-profile/promoted-contexts", Programs,
       inTextProfiles(loseDeepContexts)},
      {"same-profile/load-order", Programs},
      {"same-profile/unread-records", storedCase("unread-stale-context")},
      {"same-profile/unique-suffix",
       sampledFunction({{10, {}}}).with(addUniqueSuffix)},
      {"same-profile/hashed-renaming", knownBug("renamed-with-suffix")},
      {"same-profile/last-call", storedCase("stale-rival-caller")},
  };
}

} // namespace miscount::test
