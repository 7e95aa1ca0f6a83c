// Copies of a call share one nested profile. With inlining off, a callee must
// be annotated alike whether its caller has one copy or several (D84997).
#include "formats/ir/Discriminator.h"
#include "harness/UnsupportedReads.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/Twins.h"

namespace miscount {

namespace {

/// The calls in one function that share a location and a callee.
struct CallSite {
  std::string Caller;
  std::vector<const ir::Instruction *> Copies;
  /// The functions that have a nested profile for it.
  std::set<std::string> Callees;
};

} // namespace

/// For each function, the callees nested at each line or probe, in any context.
static auto nestedCallees(const SamplesByName &Roots) {
  std::map<std::pair<std::string, uint32_t>, std::set<std::string>> Callees;
  auto Add = [&](const Samples &S) {
    for (const auto &[At, Nested] : S.Inlinees)
      for (const auto &[Callee, Inlinee] : Nested)
        Callees[{S.Name, At.Offset}].insert(Callee);
  };
  for (const auto &[Name, Root] : Roots) {
    Add(Root);
    forEachInlinee(Root, Add);
  }
  return Callees;
}

static std::vector<CallSite>
findCallSites(const ir::Module &M, const SamplesByName &Roots, bool ByProbe) {
  auto Nested = nestedCallees(Roots);
  std::vector<CallSite> Sites;
  for (const ir::Function &F : M.Functions) {
    std::map<std::string, size_t> Positions;
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        ir::Location At = I.isCall() ? M.location(I.Dbg) : ir::Location();
        if (At.empty())
          continue;
        CallSite Site{profileNameOf(F)};
        for (const std::string &Callee :
             Nested[{At[0].Function, siteOf(At[0], ByProbe).Offset}])
          if (I.CallsPointer || Callee == withoutAddedSuffixes(I.Callee))
            Site.Callees.insert(Callee);
        if (Site.Callees.empty())
          continue;
        std::string Key = I.Callee;
        for (const ir::Frame &Frame : At)
          Key += cat(" ", Frame.Line, ".", Frame.Discriminator, Frame.Function);
        auto [Position, IsNew] = Positions.try_emplace(Key, Sites.size());
        if (IsNew)
          Sites.push_back(std::move(Site));
        Sites[Position->second].Copies.push_back(&I);
      }
  }
  return Sites;
}

/// Moves a call to line 0, where no profile is nested.
static void disown(const ir::Module &M, const ir::Instruction &Call,
                   ir::Edit &Change) {
  ir::NodeId Scope = M.scopeOf(Call.Dbg), InlinedAt = M.inlinedAt(Call.Dbg);
  while (M.kindOf(Scope) == ir::NodeKind::LexicalBlockFile)
    Scope = M.scopeOf(Scope);
  Change.replace(
      Call.DbgText,
      cat("!DILocation(line: 0, scope: !", Scope,
          InlinedAt == ir::NoNode ? "" : cat(", inlinedAt: !", InlinedAt),
          ")"));
}

/// Adds a copy before \p Call, unless it has to end its block.
static bool duplicate(const ir::Instruction &Call, unsigned Number,
                      ir::Edit &Change) {
  if (Call.Opcode != "call" || Call.IsMustTail)
    return false;
  StringRef Text = Call.Text.ltrim().drop_front(Call.Result.size());
  std::string Name = Call.Result.empty() ? "" : cat("%miscount.copy", Number);
  Change.insertAfter(Call.Text.take_front(0), cat("  ", Name, Text, "\n"));
  return true;
}

static const Rule
    CalleeDependsOnCopiesRule("merge-once", "callee-depends-on-copies",
                              Rule::Twins,
                              "With inlining off, a callee is annotated alike "
                              "whether its call has one copy or several.",
                              {MergeInlineesPin, TopDownPin});

static Verdict check(Subject &Subj) {
  LoaderRuns Runs = runLoader(Subj, /*Alone=*/false);
  if (!Runs.Loaded)
    return Verdict::notApplicable(Runs.Problem);
  const FlagList &Flags = Subj.C.Flags;
  if (!MergeInlineesPin.isOnIn(Flags) || !TopDownPin.isOnIn(Flags))
    return Verdict::notApplicable("the loader does not merge inlinees");

  std::string Text = withoutInlining(Runs.Prepared->module());
  ir::Module M(Text);
  UnsupportedReads::note(M);
  const Profile &Counts = Subj.profile()->Counts;
  SamplesByName Roots = nestContexts(Counts);
  std::vector<CallSite> Sites = findCallSites(M, Roots, Counts.isProbeBased());
  // Copies that are already there make the best evidence.
  std::stable_partition(Sites.begin(), Sites.end(), [](const CallSite &Site) {
    return Site.Copies.size() > 1;
  });

  // A changed caller may rightly get other counts, so it cannot be watched.
  ir::Edit Single(Text), Several(Text);
  // To stale matching by line, a call that has moved is one more to match.
  bool MayMoveCalls =
      Counts.isProbeBased() || !Flags.isOn("salvage-stale-profile");
  std::set<std::string> Changed, Watched;
  for (auto [Number, Site] : llvm::enumerate(Sites)) {
    if (Watched.count(Site.Caller) || Site.Callees.count(Site.Caller) ||
        llvm::any_of(Site.Callees, [&](const std::string &Name) {
          return Changed.count(Name);
        }))
      continue;
    if (!MayMoveCalls)
      Site.Copies.resize(1);
    if (Site.Copies.size() == 1 && !duplicate(*Site.Copies[0], Number, Several))
      continue;
    for (const ir::Instruction *Copy : llvm::drop_begin(Site.Copies))
      disown(M, *Copy, Single);
    Changed.insert(Site.Caller);
    Watched.insert(Site.Callees.begin(), Site.Callees.end());
  }
  Verdict Result = Verdict::notApplicable(
      "no call has a nested profile of a defined callee");
  if (Watched.empty())
    return Result;

  auto Load = [&](ir::Edit &Change) -> const Run & {
    Job J = loaderJob(Subj.C, Change.apply());
    J.Passes = "sample-profile";
    return Subj.S.run(J);
  };
  const Run &SingleRun = Load(Single), &SeveralRun = Load(Several);
  if (!SingleRun.finished() || !SeveralRun.finished())
    return Verdict::notApplicable("LLVM did not finish a twin");

  for (const ir::Function &F : SeveralRun.module().Functions) {
    const ir::Function *Twin = SingleRun.module().function(F.Name);
    if (F.Blocks.empty() || !Twin || !Watched.count(profileNameOf(F)))
      continue;
    Result.Reason = "no callee with a nested profile got an annotation";
    if (wasAnnotated(M, SeveralRun.module(), F)) {
      Result.check({F.Name});
    }
    auto Difference =
        firstDisagreement(annotationsOf(SeveralRun.module(), F),
                          annotationsOf(SingleRun.module(), *Twin),
                          [](const Annotation &A, const Annotation &B) {
                            return A.Values == B.Values;
                          });
    if (Difference)
      Result.report(inFunction(
          F.Name,
          {Finding::Bug,
           CalleeDependsOnCopiesRule.name(),
           "",
           explain(Difference->First.where() + ", whose call was copied",
                   Difference->Second.valueText() + ", as with one copy",
                   Difference->First.valueText()),
           {SeveralRun.Asked, Difference->Second.checks()}},
          Difference->Second.Values, Difference->First.Values));
  }
  return Result;
}

const Oracle &mergeOnceOracle() {
  static const Oracle Self{"merge-once",
                           Topic::LoadedCounts,
                           "A nested callee profile reaches the callee once, "
                           "however often its call was copied.",
                           {Target::IRLoader},
                           check};
  return Self;
}

} // namespace miscount
