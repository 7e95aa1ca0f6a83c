// A build with -g must run like one without, or what is profiled and debugged
// is not what ships.
#include "formats/ir/IRSource.h"
#include "oracles/Rule.h"
#include "oracles/code/MachineCode.h"
#include "oracles/code/SameCode.h"
#include "llvm/Support/Regex.h"

namespace miscount {

/// The stretch of the pipeline in which the two sides part.
static std::string stageAtFault(const Job &With, const Job &Without,
                                Harness &LLVM) {
  static constexpr std::pair<StringRef, StringRef> Stages[] = {
      {"-stop-after=finalize-isel", "selection"},
      {"-stop-before=si-load-store-opt", "machine-ssa"},
      {"-stop-after=si-load-store-opt", "si-load-store-opt"},
      {"-stop-before=machine-scheduler", "before-scheduling"},
      {"-stop-after=machine-scheduler", "machine-scheduler"},
      {"-stop-before=prologepilog", "allocation"},
      {"-stop-before=postmisched", "after-allocation"},
      {"-stop-after=postmisched", "postmisched"}};
  if (std::optional<StringRef> Pass = With.Flags.value("run-pass"))
    return Pass->str();
  if (With.IsMIR || With.Flags.value("stop-after") ||
      With.Flags.value("stop-before") || With.Flags.value("O0"))
    return "";
  for (auto [Stop, Name] : Stages) {
    // A pipeline that lacks the pass is no crash of LLVM's, so these runs stay
    // out of the history.
    auto Stopped = [&, Flag = Stop.str()](Job J) {
      J.Flags.set(Flag);
      return LLVM.run(J).Output;
    };
    std::string A = Stopped(With), B = Stopped(Without);
    if (codeOf(A) != codeOf(B))
      return Name.str();
  }
  return "after-scheduling";
}

static std::string schedulerInput(Job J, Harness &LLVM) {
  if (J.IsMIR)
    return J.Modules[0];
  J.Flags.set("-stop-before=machine-scheduler");
  return LLVM.run(J).Output;
}

/// Whether a scheduling region of \p MIR holds debug instructions and just one
/// other instruction.
static bool hasLoneInstruction(StringRef MIR) {
  static const llvm::Regex Boundary(
      "^bb\\.|S_C?BRANCH|S_ENDPGM|SI_(IF|ELSE|LOOP|RETURN)|_term |"
      "SCHED_BARRIER 0|\\$exec(_lo)? = |implicit-def \\$exec");
  unsigned Debug = 0, Real = 0;
  for (StringRef Line : llvm::split(MIR, '\n')) {
    Line = Line.trim();
    if (Boundary.match(Line)) {
      if (Debug && Real == 1)
        return true;
      Debug = Real = 0;
    } else if (!Line.empty() && !Line.starts_with("successors:") &&
               !Line.starts_with("liveins:")) {
      ++(ir::isDebugInstruction(Line) ? Debug : Real);
    }
  }
  return false;
}

static const Rule DebugValuesRule(
    "same-code", "debug-values", Rule::Twins,
    "The machine code is the same with and without debug instructions.");

Verdict checkDebugValues(Subject &Subj) {
  std::optional<Job> With = codeGenJob(Subj.C, Subj.S);
  if (!With)
    return Verdict::notApplicable("LLVM did not finish");
  With->Detail = Job::Plain;
  Job Without = *With;
  Without.Modules = {ir::withoutDebugInstructions(With->Modules[0])};
  if (Without.Modules == With->Modules)
    return Verdict::notApplicable("the input has no debug instructions");
  const Run &Debugged = Subj.S.run(*With), &Plain = Subj.S.run(Without);
  if (!Debugged.finished() || !Plain.finished())
    return Verdict::notApplicable("LLVM did not finish");

  Verdict Result = Verdict::notApplicable("LLVM printed no code");
  Result.check({}, codeOf(Plain.Seen.Output).size());
  if (std::optional<Finding> Found =
          compareCode(Debugged, Plain, "without debug instructions")) {
    Found->Rule = DebugValuesRule.name();
    Found->Place = stageAtFault(*With, Without, Subj.S.LLVM);
    if (Found->Place == "machine-scheduler" &&
        hasLoneInstruction(schedulerInput(*With, Subj.S.LLVM)))
      Found->Traits = {"lone-instruction"};
    Result.report(std::move(*Found));
  }
  return Result;
}

} // namespace miscount
