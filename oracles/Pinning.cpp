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

void confirmWithPins(const Oracle &Checker, Subject &Subj, Verdict &Result) {
  std::map<FlagList, Verdict> PinnedVerdicts;
  for (Finding &Suspected : std::exchange(Result.Findings, {})) {
    const Rule *Broken = findRule(Checker.Name, Suspected.Rule);
    FlagList Pinned = Broken ? flagsToPin(*Broken, Subj) : FlagList();
    if (Pinned.empty()) {
      Result.report(std::move(Suspected));
      continue;
    }
    auto [Entry, IsNew] = PinnedVerdicts.try_emplace(Pinned);
    Verdict &WithPins = Entry->second;
    if (IsNew)
      WithPins = checkWith(Pinned, Checker, Subj);
    // A finding that could not be judged again must not turn into a pass.
    if (!WithPins.applied()) {
      Result.Checked = 0;
      Result.Functions.clear();
      Result.Reason = WithPins.Reason;
    }
    auto IsSame = [&](const Finding &Other) {
      return Other.Rule == Suspected.Rule && Other.Place == Suspected.Place;
    };
    llvm::erase_if(Result.Alike, IsSame);
    llvm::copy_if(WithPins.Alike, std::back_inserter(Result.Alike), IsSame);
    // Where the pins make no difference, the lit test does without them.
    for (const Finding &Confirmed : WithPins.Findings)
      if (IsSame(Confirmed))
        Result.report(Confirmed.Message == Suspected.Message ? Suspected
                                                             : Confirmed);
  }
}

} // namespace miscount
