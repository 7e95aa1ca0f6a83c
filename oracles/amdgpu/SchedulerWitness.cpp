#include "oracles/amdgpu/SchedulerWitness.h"

namespace miscount {

std::string whereScheduled(const ScheduledFunction &F, unsigned Block) {
  return cat(F.Name, ", ", F.Blocks[Block].Name, ", ",
             F.IsAfterAllocation ? "after" : "before", " register allocation");
}

std::string patternOfInstruction(StringRef Text, bool NamesRegisters) {
  Text = Text.split(" ;").first;
  auto [Results, Rest] =
      Text.contains(" = ") ? Text.split(" = ") : std::pair(StringRef(), Text);
  auto [Opcode, Operands] = Rest.split(' ');
  std::string Pattern;
  if (NamesRegisters && !Results.empty())
    Pattern = cat(Results.split(',').first,
                  Results[0] == '%' ? ":{{.*}} " : "{{.*}} ");
  Pattern += Opcode;
  StringRef Separator = " ";
  for (StringRef Operand : llvm::split(Operands, ", ")) {
    if (Operand.empty())
      break;
    Pattern += Separator;
    if (Operand[0] != '%' && Operand[0] != '$')
      Pattern += Operand;
    else
      Pattern += NamesRegisters ? cat("{{[a-z -]*}}", Operand) : "{{[^,]+}}";
    Separator = ", ";
  }
  return Pattern;
}

Job stoppedAfter(const Run &Compiled, StringRef Pass) {
  Job J = Compiled.Asked;
  if (!J.Flags.value("run-pass")) {
    J.Flags.remove("stop-before");
    J.Flags.set(cat("-stop-after=", Pass));
  }
  return J;
}

std::optional<RunsAround> printAround(StringRef Pass, const Run &Compiled,
                                      Session &S) {
  const FlagList &Given = Compiled.Asked.Flags;
  bool IsAlone = Given.value("run-pass") == Pass;
  if (!IsAlone && llvm::any_of(Given, [](StringRef Flag) {
        return Flag.contains("-run-pass") || Flag.contains("-stop-") ||
               Flag.contains("-start-");
      }))
    return std::nullopt;
  Job After = stoppedAfter(Compiled, Pass);
  After.Detail = Job::Plain;
  After.Flags.remove("simplify-mir");
  Job Before = After;
  Before.Flags.remove("stop-after");
  Before.Flags.set(IsAlone ? "-run-pass=none" : cat("-stop-before=", Pass));
  RunsAround Runs{S.run(Before), S.run(After)};
  if (!Runs.Before.finished() || !Runs.After.finished())
    return std::nullopt;
  return Runs;
}

Witness linkWitness(const Run &Compiled, const ScheduledFunction &F,
                    const ClusterStep &Step, const RegionAccess &A,
                    const RegionAccess &B, bool ShouldLink) {
  Witness Evidence{stoppedAfter(Compiled, F.pass()), {}, true};
  Evidence.Run.Flags.set("-debug-only=machine-scheduler");
  if (llvm::any_of(Compiled.Seen.Schedule.Functions,
                   [&](const auto &Other) { return Other.Name != F.Name; }))
    Evidence.Run.Flags.set("-misched-only-func=" + F.Name);

  std::string Link = cat("Cluster ld/st SU(", std::min(A.Node, B.Node),
                         ") - SU(", std::max(A.Node, B.Node), ")");
  StringRef End = "Final schedule for";
  Evidence.Checks = {cat("CHECK",
                         Step.Visit ? cat("-COUNT-", Step.Visit + 1) : "",
                         ": ScheduleDAGMI", F.IsAfterAllocation ? "" : "Live",
                         "::schedule starting"),
                     cat("CHECK-NOT: ", ShouldLink ? End : Link),
                     cat("CHECK: ", ShouldLink ? Link : End)};
  return Evidence;
}

} // namespace miscount
