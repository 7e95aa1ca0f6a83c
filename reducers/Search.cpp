#include "reducers/Search.h"
#include "harness/Job.h"
#include "support/Archive.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

uint64_t hashOf(const Case &C) {
  return llvm::xxh3_64bits(
             pack(Job{Job::Optimize, Job::Plain, C.Modules, C.IsMIR, C.Profile,
                      C.Encoding, C.Remapping, C.Passes, C.Flags})) +
         llvm::xxh3_64bits(C.Counters) + unsigned(C.Kind);
}

void changeProfile(Case &C, llvm::function_ref<void(Profile &)> Change) {
  // A binary or damaged profile is left to dropProfileBytes.
  std::optional<Profile> Counts =
      llvm::expectedToOptional(Profile::parse(C.Profile));
  if (!Counts)
    return;
  // The order of the lines may be what matters, so it stays if all else does.
  std::string Before = Counts->text();
  Change(*Counts);
  if (std::string After = Counts->text(); After != Before)
    C.Profile = std::move(After);
}

Search::Search(Case Start, Test StillFails, SearchSettings Settings)
    : Best(std::move(Start)), StillFails(std::move(StillFails)),
      Settings(Settings), Children(Settings.Jobs, Settings.ShouldStop),
      Verdicts{{hashOf(Best), true}} {}

void Search::start(const Case &Candidate) {
  Children.start([&] {
    Case Fitted = Candidate;
    Expected<bool> Fails = StillFails(Best, Fitted);
    return !Fails   ? "?" + toString(Fails.takeError())
           : *Fails ? "+" + Fitted.Profile
                    : "-";
  });
}

bool Search::finish(Case Candidate) {
  std::string Answer = Children.takeOldest().value_or(shouldStop() ? "-" : "?");
  if (Answer[0] == '?')
    Settings.OnUndecided(StringRef(Answer).drop_front());
  bool Passed = Verdicts[hashOf(Candidate)] = Answer[0] == '+';
  ++Tested;
  if (Passed) {
    Best = std::move(Candidate);
    Best.Profile = Answer.substr(1);
    Verdicts[hashOf(Best)] = true;
  }
  Settings.OnProgress(*this);
  return Passed;
}

bool Search::offer(Case Candidate) {
  uint64_t Hash = hashOf(Candidate);
  if (Hash == hashOf(Best))
    return true;
  if (shouldStop() || (Verdicts.count(Hash) && !Verdicts[Hash]))
    return false;
  start(Candidate);
  return finish(std::move(Candidate));
}

static size_t countOffers(Reduction Reduce, Case C) {
  Picker Nothing;
  Reduce(C, Nothing);
  return Nothing.asked();
}

/// Goes from the end, so that a success leaves the earlier numbers as they are.
bool Search::sweep(Reduction Reduce, size_t Span) {
  bool Shrank = false;
  std::deque<std::pair<size_t, Case>> Started;
  size_t End = countOffers(Reduce, Best);
  while ((End > 0 || !Started.empty()) && !shouldStop()) {
    if (End > 0 && !Children.full()) {
      size_t Begin = End - std::min(End, Span);
      Picker Range(Begin, std::exchange(End, Begin));
      Case Candidate = Best;
      Reduce(Candidate, Range);
      if (!Verdicts.count(hashOf(Candidate))) {
        start(Candidate);
        Started.emplace_back(Begin, std::move(Candidate));
      }
      continue;
    }
    auto [Begin, Candidate] = std::move(Started.front());
    Started.pop_front();
    if (!finish(std::move(Candidate)))
      continue;
    Shrank = true;
    Children.abandon();
    Started.clear();
    End = std::min(Begin, countOffers(Reduce, Best));
  }
  Children.abandon();
  return Shrank;
}

bool Search::run(Reduction Reduce, bool ExpectsMuch) {
  bool Shrank = false;
  size_t Span = countOffers(Reduce, Best);
  if (!ExpectsMuch && Span < 16)
    Span = std::min<size_t>(Span, 1);
  while (Span > 0 && !shouldStop()) {
    Shrank |= sweep(Reduce, Span);
    // Among a few things, trying pairs costs more than it saves.
    size_t Left = countOffers(Reduce, Best);
    Span = Span == 1 ? 0 : Left < 8 ? 1 : (std::min(Span, Left) + 1) / 2;
  }
  return Shrank;
}

void Search::runToFixedPoint() {
  static constexpr std::pair<StringRef, Reduction *> All[] = {
#define MISCOUNT_REDUCTION(Name) {#Name, Name},
#include "reducers/Reductions.def"
  };
  constexpr size_t Count = std::size(All);
  for (size_t Turn = 0, Idle = 0; Idle < Count && !shouldStop(); ++Turn) {
    Step = All[Turn % Count].first;
    Idle = run(All[Turn % Count].second, Turn < Count) ? 0 : Idle + 1;
  }
}

} // namespace miscount
