#include "oracles/Verdict.h"
#include "support/Archive.h"
#include "llvm/Support/xxhash.h"

namespace miscount {

Verdict Verdict::notApplicable(StringRef Reason) {
  Verdict Self;
  Self.Reason = Reason;
  return Self;
}

void Verdict::check(CheckPlace At, uint64_t Count) {
  if (!Count)
    return;
  if (IsLastOpen && Checks.back().At.Function == At.Function &&
      Checks.back().At.Pass == At.Pass)
    Checks.back().Count += Count;
  else
    Checks.push_back({Check::Holds, std::move(At), "", Count});
  IsLastOpen = true;
}

void Verdict::excuse(StringRef Why, CheckPlace At) {
  Checks.push_back({Check::Excused, std::move(At), Why.str()});
  IsLastOpen = false;
}

void Verdict::leaveUndecided(StringRef Why, CheckPlace At) {
  Checks.push_back({Check::Undecided, std::move(At), Why.str()});
  Reason = Checks.back().Reason;
  IsLastOpen = false;
}

void Verdict::report(Finding Found) {
  CheckPlace At{Found.Function};
  // The oracles on passes record a check only once they know its outcome.
  if (Found.Pass)
    At = {Found.Function, Found.Pass->Name, Found.Pass->IsPlugins};
  else if (IsLastOpen && !--Checks.back().Count)
    Checks.pop_back();
  IsLastOpen = false;
  if (Found.Kind == Finding::Bug)
    Checks.push_back({Check::Violated, std::move(At)});
  else if (Found.IsUnproven)
    leaveUndecided(Found.WhyNotice, std::move(At));
  else
    excuse(Found.WhyNotice.empty() ? Found.Rule : Found.WhyNotice,
           std::move(At));
  keep(std::move(Found));
}

static bool haveOneSignature(const Finding &A, const Finding &B) {
  return A.Rule == B.Rule && A.Place == B.Place;
}

std::shared_ptr<const Job> Verdict::share(Job J) {
  std::shared_ptr<const Job> &Shared = JobsByHash[llvm::xxh3_64bits(pack(J))];
  if (!Shared)
    Shared = std::make_shared<const Job>(std::move(J));
  return Shared;
}

void Verdict::keep(Finding Found) {
  // A known bug in a function must not hide a new one there.
  size_t MostInFunction =
      Found.Kind == Finding::Bug || Found.IsUnproven ? 8 : 1;
  std::vector<std::string> &Earlier =
      Messages[cat(Found.Rule, "/", Found.Place, " ", Found.Function)];
  if (Earlier.size() == MostInFunction ||
      llvm::is_contained(Earlier, Found.Message))
    return;
  Earlier.push_back(Found.Message);
  if (llvm::none_of(Findings, [&](const Finding &First) {
        return haveOneSignature(First, Found);
      }))
    return Findings.push_back(std::move(Found));
  LaterFinding &Added = Later.emplace_back();
  Added.Run = share(std::exchange(Found.Evidence.Run, {}));
  if (std::optional<Job> Twin = std::exchange(Found.Evidence.Twin, {}))
    Added.Twin = share(std::move(*Twin));
  Added.Found = std::move(Found);
}

void Verdict::amend(llvm::function_ref<void(Finding &)> Change) {
  llvm::for_each(Findings, Change);
  for (LaterFinding &Each : Later)
    Change(Each.Found);
}

void Verdict::drop(const Finding &Like) {
  llvm::erase_if(Findings, [&](const Finding &Each) {
    return haveOneSignature(Each, Like);
  });
  llvm::erase_if(Later, [&](const LaterFinding &Each) {
    return haveOneSignature(Each.Found, Like);
  });
  for (auto &[Key, Texts] : Messages)
    if (StringRef(Key).starts_with(cat(Like.Rule, "/", Like.Place, " ")))
      Texts.clear();
}

uint64_t Verdict::count(Check::OutcomeKind Outcome) const {
  uint64_t Sum = 0;
  for (const Check &Each : Checks)
    Sum += Each.Outcome == Outcome ? Each.Count : 0;
  return Sum;
}

uint64_t Verdict::decided() const {
  return count(Check::Holds) + count(Check::Violated) + count(Check::Excused);
}

bool Verdict::hasReported(StringRef Rule) const {
  return llvm::any_of(Findings,
                      [&](const Finding &Found) { return Found.Rule == Rule; });
}

void Verdict::forEachFinding(
    llvm::function_ref<void(const Finding &)> Visit) const {
  llvm::for_each(Findings, Visit);
  for (const LaterFinding &Each : Later) {
    Finding Whole = Each.Found;
    Whole.Oracle = Findings[0].Oracle;
    Whole.Evidence.Run = *Each.Run;
    if (Each.Twin)
      Whole.Evidence.Twin = *Each.Twin;
    Visit(Whole);
  }
}

} // namespace miscount
