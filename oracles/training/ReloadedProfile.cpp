// reloaded-profile: the next build gets the true counts from the profile.
#include "formats/ir/WeightSites.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/training/SourceCounts.h"
#include "oracles/weights/StepFinding.h"
#include "oracles/weights/Tolerance.h"

namespace miscount {

static constexpr StringRef Name = "reloaded-profile";
static const Rule WeightsRule(
    Name, "weights", Rule::Invariant,
    "If a profile has the true count of each probe of a function that is "
    "inlined nowhere, the loader gives its branches their true weights.");
static const Rule EstimateRule(
    Name, "estimate", Rule::Invariant,
    "So does each loader, before and after a link, for any other function.");

/// \p Marked as clang writes it under -fprofile-sample-use.
static std::string forLoader(const ir::Module &Marked) {
  ir::Edit Changes(Marked.Text);
  for (const ir::Function &F : Marked.Functions)
    if (!F.Blocks.empty() && !F.Group.empty())
      Changes.insertAfter(F.Group, " \"use-sample-profile\"");
  return Changes.apply();
}

/// The functions that have a record of their own and no other, without
/// inlinees, in which each probe has its true count.
static std::set<std::string> exactFunctions(const Profile &Trained,
                                            const SourceCounts &True) {
  std::set<std::string> Exact;
  for (const Samples &Own : Trained.Functions)
    if (Own.Inlinees.empty())
      Exact.insert(Own.Name);
  for (const auto &[Where, Right] : True) {
    auto Own = llvm::find_if(Trained.Functions,
                             [&, &Name = Where.first](const Samples &Each) {
                               return Each.Name == Name;
                             });
    if (Own == Trained.Functions.end() || !Own->Body.count(Where.second) ||
        Own->Body.at(Where.second).Count != Right.Count)
      Exact.erase(Where.first);
  }
  return Exact;
}

static void checkLoaded(const Job &Loading, const ir::Module &M,
                        const BlockCounts &Counts, StringRef When,
                        const std::set<std::string> &Exact, Verdict &Result) {
  constexpr uint64_t FewRuns = 8;
  for (const ir::Function &F : M.Functions) {
    std::vector<unsigned> Predecessors(F.Blocks.size());
    for (const ir::Block &B : F.Blocks)
      for (unsigned To : B.Successors)
        ++Predecessors[To];
    for (const ir::WeightSite &Site : weightSitesOf(M, F)) {
      ArrayRef<uint64_t> Runs = Counts.OfFunction.at(F.Name);
      if (!Site.isTerminator() || !Site.hasShares() || Site.IsGuess ||
          Runs[Site.Block] < FewRuns)
        continue;
      // A block's count is an edge's if nothing else leads to it.
      for (auto [Way, To] : llvm::enumerate(F.Blocks[Site.Block].Successors)) {
        if (Predecessors[To] > 1)
          continue;
        Result.check({F.Name});
        double Right = double(Runs[To]) / Runs[Site.Block],
               Wrong = shareOf(Site, Way);
        // The loader may add one to each weight.
        if (std::abs(Right - Wrong) <=
            0.1 + double(Site.ways()) / Runs[Site.Block])
          continue;
        bool IsBug = Exact.count(F.Name) &&
                     llvm::all_of(F.Blocks, [&](const ir::Block &B) {
                       return llvm::all_of(B.Instructions, [&](const auto &I) {
                         return M.inlinedAt(I.Dbg) == ir::NoNode;
                       });
                     });
        Result.report(inFunction(
            F.Name,
            {IsBug ? Finding::Bug : Finding::Notice,
             (IsBug ? WeightsRule : EstimateRule).name(),
             When.str(),
             explain(cat(Site.where(), ", in the next build"),
                     cat("%", F.Blocks[To].Label, " gets ", percentText(Right),
                         ", as in the run"),
                     cat("it gets ", percentText(Wrong))),
             {Loading,
              {"CHECK-NOT: " +
               literalPattern(ir::branchWeightsNode(Site.Weights))}}},
            {Runs[To]}, Site.Weights));
        break;
      }
    }
  }
}

static Verdict check(Subject &Subj) {
  if (!Subj.samples(12, 7))
    return Verdict::notApplicable("not among the cases that are built again");
  Session &S = Subj.S;
  const Run &Generated = runTraining(Subj.C, S);
  if (!Generated.finished() || Generated.Asked.Tool != Job::GenerateProfile ||
      Generated.Seen.Output.empty())
    return Verdict::notApplicable("there is no profile");
  const ir::Module &Marked = runMarking(Subj.C, S).module();
  const BlockCounts &Plain = countBlocks(Marked, S);
  Verdict Result =
      Verdict::notApplicable("no branch that ran often gets weights");
  if (!Plain.Problem.empty()) {
    Result.leaveUndecided(Plain.Problem);
    return Result;
  }

  bool IsFlowSensitive = Subj.C.Flags.isOn("enable-fs-discriminator");
  Job Loading = optimisingJob(Subj.C, forLoader(Marked));
  Loading.Profile = Generated.Seen.Output;
  Loading.Flags.set("-no-discriminators");
  if (IsFlowSensitive)
    Loading.Flags.set("-profile-isfs");
  std::vector<std::pair<StringRef, std::string>> Builds = {
      {"loader", "sample-profile"}};
  // Under LTO, the profile is loaded again into code that is half optimised.
  if (StringRef Passes = Loading.Passes; Passes.contains("lto-pre-link<"))
    Builds.emplace_back("after-link",
                        cat(Passes.split(">").first, ">,sample-profile"));
  std::set<std::string> Exact;
  if (auto Trained = llvm::expectedToOptional(Profile::parse(Loading.Profile));
      Trained && Marked.isProbed() && !IsFlowSensitive)
    Exact = exactFunctions(*Trained, sourceCountsOf(Marked, Plain, false));
  for (const auto &[When, Passes] : Builds) {
    Loading.Passes = Passes;
    const Run &Loaded = S.run(Loading);
    if (!Loaded.finished())
      continue;
    if (const BlockCounts &Counts = countBlocks(Loaded.module(), S);
        Counts.Problem.empty())
      checkLoaded(Loading, Loaded.module(), Counts, When,
                  std::exchange(Exact, {}), Result);
    else
      Result.leaveUndecided(Counts.Problem);
  }
  return Result;
}

const Oracle &reloadedProfileOracle() {
  static const Oracle Self{Name,
                           Topic::TrainedProfiles,
                           "Loaded into the next build, a trained profile "
                           "gives the branches their true weights.",
                           {Target::Training},
                           check};
  return Self;
}

} // namespace miscount
