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

Job stoppedAfter(const Run &Compiled, const ScheduledFunction &F) {
  Job J = Compiled.Asked;
  if (!J.Flags.value("run-pass")) {
    J.Flags.remove("stop-before");
    J.Flags.set(cat("-stop-after=", F.pass()));
  }
  return J;
}

Witness linkWitness(const Run &Compiled, const ScheduledFunction &F,
                    const ClusterStep &Step, const RegionAccess &A,
                    const RegionAccess &B, bool ShouldLink) {
  Witness Evidence{stoppedAfter(Compiled, F), {}, true};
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
