#include "verdicts/Labeller.h"
#include "BuildConfig.h"
#include "harness/Toolchains.h"
#include "harness/tools/OtherBuild.h"
#include "harness/tools/Plugins.h"
#include "harness/tools/Release.h"
#include "oracles/weights/StepFinding.h"
#include "verdicts/Replay.h"

namespace miscount {

Label labelAs(const Finding &Found, const KnownBug *Entry,
              Label::BasisKind Basis) {
  Label Self{Found.Kind, Basis};
  if (Entry)
    std::tie(Self.Name, Self.Title) = std::tie(Entry->Name, Entry->Title);
  else if (!Self.isNew())
    Self.Name = Found.signature();
  if (Entry && Entry->IsLimitation && !Self.isNew() &&
      Found.Kind == Finding::Bug)
    Self.Kind = Finding::Limitation;
  return Self;
}

Expected<std::unique_ptr<Labeller>> Labeller::open(Harness &LLVM,
                                                   const LabelSettings &Given) {
  std::unique_ptr<Labeller> Self(new Labeller(LLVM, Given));
  Self->IsRelease = LLVM.IsLinked || isInstalledRelease(LLVM);
  if (!Given.Baseline.empty())
    if (Error Problem = openHarnessOrBuild(Given.Baseline)
                            .moveInto(Self->Baseline.emplace()))
      return failure("--baseline: " + toString(std::move(Problem)));
  if (Given.UsesKnownBugs)
    if (Error Problem =
            knownBugsOf(LLVM, Given.KnownFolders).moveInto(Self->Bugs))
      return Problem;
  for (KnownBug &Bug : Self->Bugs)
    if (Given.IsForGeneratedCases)
      Bug.Functions.clear();
  return Self;
}

Label Labeller::byShape(const Finding &Found) const {
  const KnownBug *Entry = matchKnownBug(Bugs, Found);
  return labelAs(Found, Entry,
                 !Entry           ? Label::None
                 : Entry->IsUsers ? Label::User
                                  : Label::Shape);
}

bool Labeller::isChanged(const Case &C) const {
  return !IsRelease || !Given.Baseline.empty() || hasPlugin(C.Flags);
}

/// The name of the stock release at hand that is nearest to \p Major. The
/// linked one stands for its release, as it is faster and has assertions.
static std::string nearestRelease(unsigned Major) {
  unsigned Best = MISCOUNT_RELEASE;
  auto Distance = [&](unsigned Each) {
    return std::pair(std::abs(int(Each) - int(Major)), Each);
  };
  for (unsigned Each : installedReleases())
    Best = Distance(Each) < Distance(Best) ? Each : Best;
  return Best == MISCOUNT_RELEASE ? "" : cat(Best);
}

Harness &Labeller::linked() {
  if (!Linked)
    Linked = withToolsForPlugins(makeIsolatedHarness());
  Linked->TimeLimitSeconds = LLVM.TimeLimitSeconds;
  return *Linked;
}

Harness *Labeller::baseline() {
  // Without one, labels go by the fixes and the shapes.
  if (!Baseline)
    llvm::consumeError(openHarness(LLVM.IsLinked ? cat(LLVM.Major)
                                                 : nearestRelease(LLVM.Major))
                           .moveInto(Baseline.emplace()));
  if (*Baseline)
    (*Baseline)->TimeLimitSeconds = LLVM.TimeLimitSeconds;
  return Baseline->get();
}

Harness *Labeller::fixed() {
  if (!Fixed) {
    Fixed.emplace();
    // Without it, a finding can only resemble an entry.
    if (Given.UsesKnownBugs && fixesIn(LLVM).empty())
      llvm::consumeError(openFixed().moveInto(*Fixed));
  }
  if (*Fixed)
    (*Fixed)->TimeLimitSeconds = LLVM.TimeLimitSeconds;
  return Fixed->get();
}

Harness &CaseLabeller::own() const {
  // A worker's own harness would not survive every run.
  return isThisBuild(Labels.LLVM) ? Labels.linked() : Labels.LLVM;
}

Experiment &CaseLabeller::on(Harness &Other) {
  return Experiments.try_emplace(&Other, own(), Other, C, Settings)
      .first->second;
}

/// The linked LLVM may have been built from patched source, which shows only
/// in what it does.
bool CaseLabeller::mayDifferFromRelease(const Finding &Found) {
  // The release has no assertions, and another layout of its memory.
  if (!Labels.LLVM.IsLinked || Found.Oracle == "crash" ||
      Found.Oracle == "hang" || Found.Oracle == "determinism")
    return false;
  Harness *Release = releaseOf(Labels.LLVM);
  return Release && !on(*Release).hasSameOutput(Found, Earlier);
}

Experiment::Result CaseLabeller::tryBaseline(const Finding &Found,
                                             const KnownBug *Entry) {
  // The baseline of a plugin is the same LLVM, whose passes are what they were.
  bool IsItself =
      Labels.IsRelease && Labels.Given.Baseline.empty() && hasPlugin(C.Flags);
  if (IsItself && Found.Pass)
    return Found.Pass->IsPlugins ? Experiment::Absent : Experiment::Same;
  Harness *Baseline = IsItself ? &own() : Labels.baseline();
  if (!Baseline)
    return Experiment::CannotTell;
  Experiment::Result Seen = on(*Baseline).onSameInput(
      Found, Entry ? std::min(triesFor(Found.signature()), 8u) : 1);
  IsRefused |= Seen == Experiment::CannotTell &&
               !Labels.Given.Baseline.empty() && on(*Baseline).isRefused();
  if (Seen == Experiment::Same || !Entry || IsItself ||
      !Labels.Given.Baseline.empty())
    return Seen;
  // A release that we chose cannot speak of a bug that it does not show.
  if (!Labels.OnBaseline)
    Labels.OnBaseline = std::make_unique<Retirement>(*Baseline);
  return Entry->affects(Baseline->Major) &&
                 whyCannotShow(*Baseline, Found.signature(), Entry).empty() &&
                 !Labels.OnBaseline->isRetired(*Entry)
             ? Seen
             : Experiment::CannotTell;
}

Experiment::Result CaseLabeller::tryFixes(const Finding &Found,
                                          const KnownBug *Entry) {
  // The linked release has upstream's fix of such an entry.
  if (Entry && !Entry->affects(MISCOUNT_RELEASE))
    return on(Labels.linked()).onWholeCase(Found) == Experiment::Absent
               ? Experiment::Absent
               : Experiment::CannotTell;
  if (Entry && (!Entry->hasFix() || Entry->isPastFixing(C)))
    return Experiment::CannotTell;
  Harness *Fixed = Labels.fixed();
  if (!Fixed || !whyCannotShow(*Fixed, Found.signature(), Entry).empty())
    return Experiment::CannotTell;
  Experiment::Result Seen = on(*Fixed).onWholeCase(
      Found, Entry ? 1 : std::min(triesFor(Found.signature()), 8u));
  if (Labels.LLVM.IsLinked || (Entry && Labels.LLVM.Major == MISCOUNT_RELEASE))
    return Seen;
  // Beside another build, much else than the fixes is different.
  bool IsCured = Seen == Experiment::Absent &&
                 (Entry || on(Labels.linked()).onWholeCase(Found) <=
                               Experiment::Different);
  return IsCured ? Seen : Experiment::CannotTell;
}

Label CaseLabeller::label(const Finding &Found, bool TriesFixes) {
  const KnownBug *Entry = matchKnownBug(Labels.Bugs, Found);
  if (Entry && Entry->IsUsers)
    return labelAs(Found, Entry, Label::User);
  if (Found.Kind != Finding::Bug && !Found.IsUnproven)
    return labelAs(Found, Entry, Entry ? Label::Shape : Label::None);
  auto New = [&](StringRef Note) {
    Label Self = labelAs(Found, Entry, Label::None);
    Self.Kind = Finding::Bug;
    Self.Note = Note;
    return Self;
  };

  bool IsChanged = Labels.isChanged(C);
  if (IsChanged || mayDifferFromRelease(Found)) {
    Experiment::Result Seen = tryBaseline(Found, Entry);
    if (Seen == Experiment::Absent)
      return New("the baseline does not have it");
    if (Seen == Experiment::Different)
      return New("the baseline has another value there");
    // The user's change has fixed that bug, so the release is no excuse for it.
    if (Seen == Experiment::Same && !Entry && Labels.Given.Baseline.empty() &&
        llvm::any_of(Labels.Bugs, [&](const KnownBug &Retired) {
          return !Retired.IsUsers && !Labels.IsRelease &&
                 Retired.resembles(Found);
        }))
      return New("it is like a bug whose own case passes on this LLVM");
    if (Seen == Experiment::Same && IsChanged && !Found.IsUnproven &&
        (Labels.Given.UsesKnownBugs || !Labels.Given.Baseline.empty()))
      return labelAs(Found, Entry, Label::Baseline);
  }
  if (Found.IsUnproven)
    return labelAs(Found, matchKnownBug(Labels.Bugs, asIfProved(Found)),
                   Label::None);

  // The fixed LLVM lacks the user's change, and so would cure any fault of it.
  Experiment::Result Seen =
      TriesFixes && Labels.IsRelease && !hasPlugin(C.Flags)
          ? tryFixes(Found, Entry)
          : Experiment::CannotTell;
  if (Seen == Experiment::Absent)
    return labelAs(Found, Entry, Label::Fix);
  // A pass may make several mistakes in one weight, of which one is now fixed.
  if (Seen != Experiment::Same)
    return labelAs(Found, Entry, Entry ? Label::Shape : Label::None);
  for (const KnownBug &Other : Labels.Bugs)
    if (!Other.hasFix() && matchKnownBug(Other, Found))
      return labelAs(Found, &Other, Label::Shape);
  return New("it stays when the known bugs are fixed");
}

} // namespace miscount
