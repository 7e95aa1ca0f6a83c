#include "verdicts/Experiment.h"
#include "harness/Death.h"
#include "harness/tools/External.h"
#include "harness/tools/Plugins.h"
#include "oracles/Rule.h"
#include "oracles/code/MachineCode.h"
#include "oracles/weights/PassAlone.h"
#include "oracles/weights/PassSteps.h"
#include "verdicts/Replay.h"

namespace miscount {

Experiment::Experiment(Harness &Own, Harness &Other, const Case &Given,
                       const OracleSettings &Settings)
    : OwnRuns(Own), OtherRuns(Other), C(Given), Settings(Settings) {
  C.Flags = flagsForOther(C.Flags);
  C.Passes = passesForOther(C.Passes, Given.Flags);
}

std::string Experiment::passesForOther(StringRef Passes,
                                       const FlagList &Flags) {
  if (!hasPlugin(Flags))
    return Passes.str();
  ir::Edit Change(Passes);
  llvm::SmallVector<StringRef> Names;
  llvm::SplitString(Passes, Names, ",()");
  for (StringRef Name : Names) {
    Job Alone{Job::Optimize, Job::Plain, {""}};
    Alone.Passes = Name;
    bool IsAdaptor =
        Passes.substr(Name.end() - Passes.begin()).starts_with("(");
    if (!IsAdaptor &&
        StringRef(OtherRuns.LLVM.run(Alone).Log).contains("unknown pass name"))
      Change.replace(Name, "verify");
  }
  return Change.apply();
}

FlagList Experiment::flagsForOther(FlagList Flags) const {
  llvm::erase_if(Flags, [&](StringRef Flag) {
    bool IsLevel = Flag.size() == 3 && Flag[1] == 'O';
    return loadsPlugin(Flag) ||
           !(IsLevel || acceptsOption(OtherRuns.LLVM, FlagList::nameOf(Flag)));
  });
  return Flags;
}

static StringRef wrongValueIn(const Finding &Found) {
  return between(Found.Message, "\n  actual:", "\n");
}

/// The code of a run, from its first difference from the twin's to its last.
static std::vector<CodeLine> differingCode(const Witness &Runs, Session &S) {
  std::vector<CodeLine> Code = codeOf(S.run(Runs.Run).Seen.Output),
                        Twin = codeOf(S.run(*Runs.Twin).Seen.Output);
  auto Last =
      std::mismatch(Code.rbegin(), Code.rend(), Twin.rbegin(), Twin.rend())
          .first.base();
  return {std::mismatch(Code.begin(), Last, Twin.begin(), Twin.end()).first,
          Last};
}

bool Experiment::agreeInFull(const Finding &Found, const Finding &Other) {
  // Where no number is wrong, as with code that is marked cold, the code is.
  if (Found.Pass)
    return llvm::any_of(wrongValueIn(Found), llvm::isDigit) ||
           llvm::all_of(Found.Pass->Left, [&](const auto &Each) {
             return Each.first != Found.Function ||
                    llvm::is_contained(Other.Pass->Left, Each);
           });
  if (Found.Oracle == "same-code" && Found.Evidence.Twin && Other.Evidence.Twin)
    return differingCode(Found.Evidence, OwnRuns) ==
           differingCode(Other.Evidence, OtherRuns);
  // Of two twins, the one that is called right may be the wrong one.
  const Rule *Broken = findRule(Found.Oracle, Found.Rule);
  return !Broken || Broken->Basis != Rule::Twins ||
         Found.RightValues == Other.RightValues;
}

Experiment::Result Experiment::lookUp(const Finding &Found,
                                      const Evaluation &Eval, bool InFull) {
  // A pass that is right may leave nothing to check.
  bool HasRun = llvm::any_of(Eval.Verdicts, [&](const auto &Each) {
    return Each.first->Name == Found.Oracle &&
           (Each.second.applied() ||
            (Found.Pass &&
             llvm::none_of(Each.second.Checks, [](const Check &Open) {
               return Open.At.Pass.empty();
             })));
  });
  Experiment::Result Best =
      HasRun ? Experiment::Absent : Experiment::CannotTell;
  // What these say differs from run to run, or with the build.
  bool GoesBySignature = isDeath(Found.Oracle) || Found.Oracle == "determinism";
  Eval.forEachFinding([&](const Finding &Other) {
    // The other LLVM may prove what this one could not, or the reverse.
    bool IsAlike = Found.Pass ? Other.Pass && Other.Oracle == Found.Oracle &&
                                    Other.Pass->Name == Found.Pass->Name &&
                                    (Other.Rule == Found.Rule ||
                                     Other.IsUnproven || Found.IsUnproven)
                              : Other.signature() == Found.signature();
    if (Best == Experiment::Same)
      return;
    if (IsAlike && GoesBySignature)
      Best = Experiment::Same;
    else if (IsAlike && Other.Function == Found.Function)
      Best = Other.WrongValues == Found.WrongValues &&
                     wrongValueIn(Other) == wrongValueIn(Found) &&
                     (!InFull || agreeInFull(Found, Other))
                 ? Experiment::Same
                 : Experiment::Different;
    // A run that dies in another way may never have come to this failure.
    else if (isDeath(Found.Oracle) && isDeath(Other.Oracle))
      Best = Experiment::CannotTell;
  });
  return Best;
}

const Evaluation *Experiment::evaluationFor(const Finding &Found) {
  // The run that dies may be one that only another oracle makes.
  std::string Only = isDeath(Found.Oracle) ? "" : Found.Oracle;
  auto [Entry, IsNew] = Evaluations.try_emplace(Only);
  if (IsNew) {
    OracleSettings Narrow = Settings;
    if (!Only.empty())
      Narrow.Only = {Only};
    Entry->second = llvm::expectedToOptional(evaluate(C, OtherRuns, Narrow));
  }
  return Entry->second ? &*Entry->second : nullptr;
}

Experiment::Result Experiment::onWholeCase(const Finding &Found, unsigned Tries,
                                           bool InFull) {
  const Evaluation *Eval = evaluationFor(Found);
  Result Seen = Eval ? lookUp(Found, *Eval, InFull) : CannotTell;
  while (Seen == Absent && --Tries) {
    Session Again(OtherRuns.LLVM);
    if (auto Repeated = llvm::expectedToOptional(
            evaluateFor(Found.signature(), C, Again, Settings)))
      Seen = lookUp(Found, *Repeated, InFull);
  }
  return Seen;
}

Experiment::Result Experiment::withPassAlone(const Finding &Found) {
  const PassAtFault &Pass = *Found.Pass;
  Job Alone{Job::Optimize, Job::Plain, {Pass.Input}};
  Alone.Flags = Found.Evidence.Run.Flags;
  llvm::erase_if(Alone.Flags, [&](StringRef Flag) {
    return hasPlugin(Found.Evidence.Run.Flags) &&
           !llvm::is_contained(C.Flags, Flag);
  });
  auto LeavesTheSame = [&](Session &S) {
    const Run &Done = S.run(Alone);
    return Done.finished() && hasFunctions(Done.module(), Pass.Left);
  };
  for (const std::string &Passes :
       pipelinesForPass(Pass.Name, Found.Evidence.Run.Passes, OwnRuns.LLVM)) {
    Alone.Passes = Passes;
    if (!LeavesTheSame(OwnRuns))
      continue;
    Alone.Flags = flagsForOther(Alone.Flags);
    if (LeavesTheSame(OtherRuns))
      return Same;
    // It may lack the pass, or only be unable to read the module.
    if (!OtherRuns.run(Alone).finished())
      return CannotTell;
    Case Step{C.Kind, Alone.Modules};
    std::tie(Step.Passes, Step.Flags) = std::tie(Alone.Passes, Alone.Flags);
    return Experiment(OwnRuns.LLVM, OtherRuns.LLVM, Step, Settings)
        .onWholeCase(Found, 1, /*InFull=*/true);
  }
  return CannotTell;
}

Experiment::Result Experiment::onSameInput(const Finding &Found,
                                           unsigned Tries) {
  if (Found.Pass && Found.Pass->IsPlugins)
    return Absent;
  Result Seen = onWholeCase(Found, Tries, /*InFull=*/true);
  if (Seen == Same)
    return Same;
  if (!Found.Pass)
    return Seen;
  if (Result Alone = withPassAlone(Found); Alone != CannotTell)
    return Alone;
  // Some passes need what earlier ones have left in their analyses.
  Job Watched = Found.Evidence.Run;
  Watched.Passes = passesForOther(Watched.Passes, Watched.Flags);
  Watched.Flags = flagsForOther(Watched.Flags);
  Watched.Detail = Job::PassByPass;
  Watched.CutsStages = true;
  Subject Subj(C, OtherRuns, Settings);
  const Run &Theirs = OtherRuns.run(Watched);
  if (!Theirs.finished())
    return CannotTell;
  PassSteps Steps(Theirs, Subj);
  for (const Step &Each : Steps.Steps)
    if (Each.Pass == Found.Pass->Name &&
        digestsOf(Each.After) == Found.Pass->Left)
      return Same;
  return Steps.hasHad(Found.Pass->Given) ? Absent : CannotTell;
}

/// How a run of opt was watched makes no difference to its output.
static const Run *runLike(const Job &J, const Session *Earlier) {
  if (Earlier && J.Tool == Job::Optimize)
    for (const Run &Done : Earlier->history())
      if (const Job &Other = Done.Asked;
          Other.Tool == J.Tool && Other.Passes == J.Passes &&
          Other.Flags == J.Flags && Other.Modules == J.Modules &&
          Other.Profile == J.Profile && Other.Counters == J.Counters &&
          !J.needsEncoding() && !Other.needsEncoding())
        return &Done;
  return nullptr;
}

bool Experiment::hasSameOutput(const Finding &Found, const Session *Earlier) {
  auto IsSame = [&](Job J) {
    if (J.Detail != Job::ObjectFile)
      J.Detail = Job::Plain;
    const Run *Known = runLike(J, Earlier);
    const Observation &Own = (Known ? *Known : OwnRuns.run(J)).Seen;
    J.Flags = flagsForOther(J.Flags);
    const Observation &Other = OtherRuns.run(J).Seen;
    if (!Own.finished() || !Other.finished())
      return Own.Ending == Other.Ending &&
             describeDeath(Own).Place == describeDeath(Other).Place;
    // The first lines name the file that the tool has read.
    auto Body = [&](StringRef Output) {
      return J.Tool == Job::Optimize ? Output.split("\ndefine ").second
                                     : Output;
    };
    return Body(Own.Output) == Body(Other.Output);
  };
  return IsSame(Found.Evidence.Run) &&
         (!Found.Evidence.Twin || IsSame(*Found.Evidence.Twin));
}

} // namespace miscount
