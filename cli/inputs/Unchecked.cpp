#include "cli/inputs/Unchecked.h"
#include "cases/TargetDefinition.h"

namespace miscount {

Unchecked::Unchecked(ArrayRef<std::string> Named) {
  for (const std::string &Name : Named)
    Awaited[Name];
}

std::set<std::string> checkedFunctions(const Input &File,
                                       const Evaluation &Eval) {
  std::set<std::string> Names;
  for (const auto &[Checker, Result] : Eval.Verdicts)
    for (const std::string &Name : Result.Functions)
      if (!File.ChangedByCut.count(Name))
        Names.insert(Name);
  return Names;
}

LoaderReach Unchecked::add(const Input &File, const Case &C, Session &S,
                           const Evaluation &Eval) {
  // A saved finding asks whether its own oracle still fires.
  StringRef OwnOracle = StringRef(File.Signature).split('/').first;
  for (const auto &[Checker, Result] : Eval.Verdicts) {
    std::string Name = Checker->Name.str();
    if (Name == OwnOracle)
      Awaited[Name];
    if (Result.applied())
      Applied.insert(Name);
    else if (auto Why = Awaited.find(Name);
             Why != Awaited.end() && Why->second.empty())
      Why->second = Result.Reason;
  }

  // Any pass on any module is deterministic, which says nothing of its weights.
  if (C.Kind == Target::Passes && OwnOracle.empty())
    for (const auto &[Checker, Result] : Eval.Verdicts) {
      if (!Checker->Name.starts_with("weights-") &&
          Checker->Name != "counts-conserved")
        continue;
      // That weights are still there does not make them right.
      bool Judges = Checker->Name != "weights-kept" ||
                    Awaited.count("weights-kept") || !Result.Findings.empty();
      HasJudgedWeights |= Judges && Result.applied();
      if (!Result.applied() && IdlePasses.empty())
        IdlePasses = cat(File.Path, ": ", Result.Reason);
    }

  LoaderReach Reach = measureLoaderReach(C, S);
  if (!Reach.HasLoader || !OwnOracle.empty())
    return Reach;
  if (!File.ChangedByCut.empty() &&
      Reach.Annotated <= File.ChangedByCut.size() &&
      checkedFunctions(File, Eval).empty())
    Reach.Cause = "its functions get other counts from their part of the "
                  "profile than from the whole; try --whole-profile";
  // A thin link is judged by the profile's summary, and needs no annotation.
  HasBusyLoader |=
      !Reach.isIdle() || (definitionOf(C.Kind).linksModules() &&
                          Reach.Matched && Applied.count("working-set"));
  if (Reach.isIdle() && IdleLoader.empty())
    IdleLoader = cat(File.Path, ": ", Reach.Cause);
  return Reach;
}

std::vector<std::string> Unchecked::gaps() const {
  std::vector<std::string> Gaps;
  if (!HasBusyLoader && !IdleLoader.empty())
    Gaps.push_back(
        "no function was annotated, so the loader was not checked: " +
        IdleLoader);
  if (!HasJudgedWeights && !IdlePasses.empty())
    Gaps.push_back("no weights were checked: " + IdlePasses);
  for (const auto &[Name, Reason] : Awaited)
    if (!Applied.count(Name))
      Gaps.push_back(
          cat("the oracle ", Name, " never applied: ",
              Reason.empty() ? "no input is of its targets" : Reason));
  if (Applied.empty() && Gaps.empty())
    Gaps.emplace_back("no oracle applied");
  return Gaps;
}

} // namespace miscount
