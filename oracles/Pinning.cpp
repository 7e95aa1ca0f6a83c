#include "oracles/Pinning.h"
#include "oracles/Rule.h"
#include <map>

namespace miscount {

/// The pins of \p Broken that this LLVM has and the case leaves open.
static FlagList flagsToPin(const Rule &Broken, Subject &Subj) {
  FlagList Flags;
  for (const Pin &Assumed : Broken.Pins) {
    if (Subj.C.Flags.value(Assumed.Option) ||
        !Subj.S.LLVM.knowsOption(Assumed.Option))
      continue;
    StringRef Value =
        Assumed.DefaultFor ? Assumed.DefaultFor(Subj) : Assumed.Default;
    if (!Value.empty())
      Flags.push_back(cat("-", Assumed.Option, "=", Value));
  }
  return Flags;
}

static Verdict checkWith(const FlagList &Pinned, const Oracle &Checker,
                         Subject &Subj) {
  Case PinnedCase = Subj.C;
  llvm::append_range(PinnedCase.Flags, Pinned);
  Session PinnedSession(Subj.S.LLVM);
  // Some known bugs are avoided by an option's name, but need another value
  // than its default.
  if (Subj.S.Avoids)
    PinnedSession.Avoids = [&](Job Unpinned) {
      for (StringRef Flag : Pinned)
        Unpinned.Flags.remove(FlagList::nameOf(Flag));
      return Subj.S.Avoids(Unpinned);
    };
  Subject PinnedSubject(PinnedCase, PinnedSession, Subj.Settings);
  return Checker.Check(PinnedSubject);
}

/// Gives the checks that \p Concerns another outcome.
static void revise(Verdict &Result, Check::OutcomeKind Outcome, StringRef Why,
                   llvm::function_ref<bool(const Check &)> Concerns) {
  for (Check &Each : Result.Checks)
    if (Concerns(Each))
      std::tie(Each.Outcome, Each.Reason) = std::pair(Outcome, Why.str());
}

void confirmWithPins(const Oracle &Checker, Subject &Subj, Verdict &Result) {
  std::map<FlagList, Verdict> PinnedVerdicts;
  if (llvm::none_of(Result.Findings, [&](const Finding &Found) {
        const Rule *Broken = findRule(Checker.Name, Found.Rule);
        return Broken && !Broken->Pins.empty();
      }))
    return;
  for (const Finding &Suspected : std::vector(Result.Findings)) {
    const Rule *Broken = findRule(Checker.Name, Suspected.Rule);
    FlagList Pinned = Broken ? flagsToPin(*Broken, Subj) : FlagList();
    if (Pinned.empty())
      continue;
    auto [Entry, IsNew] = PinnedVerdicts.try_emplace(Pinned);
    Verdict &WithPins = Entry->second;
    if (IsNew)
      WithPins = checkWith(Pinned, Checker, Subj);
    Result.drop(Suspected);
    WithPins.forEachFinding([&](const Finding &Confirmed) {
      // Where the pins make no difference, the lit test does without them.
      if (Confirmed.signature() == Suspected.signature())
        Result.keep(Confirmed.Message == Suspected.Message ? Suspected
                                                           : Confirmed);
    });
    // A finding that could not be judged again must not turn into a pass.
    if (!WithPins.applied()) {
      revise(Result, Check::Undecided, WithPins.Reason,
             [](const Check &Each) { return Each.Outcome == Check::Holds; });
      Result.Reason = WithPins.Reason;
    }
    if (llvm::none_of(Result.Findings, [](const Finding &Found) {
          return Found.Kind == Finding::Bug;
        }))
      revise(Result, WithPins.applied() ? Check::Excused : Check::Undecided,
             WithPins.applied() ? "the default of an option has changed"
                                : WithPins.Reason,
             [](const Check &Each) { return Each.Outcome == Check::Violated; });
  }
}

} // namespace miscount
