// amdgpu-sched: AMDGPU's machine schedulers, and the clusters that they form.
#include "cases/kernel/Kernel.h"
#include "formats/ir/IRSource.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/Pipelines.h"
#include "llvm/Support/Regex.h"

namespace miscount {

/// Adds what LLVM's AMDGPU tests leave to their RUN lines.
static void addSchedulerFlags(Case &C) {
  StringRef Text = C.Modules[0];
  auto HasFlag = [&](StringRef Name) {
    return C.Flags.value(Name).has_value();
  };
  if (!ir::tripleOf(Text) && !HasFlag("mtriple") && !HasFlag("march"))
    C.Flags.push_back("-mtriple=amdgcn");
  if (!C.IsMIR || HasFlag("run-pass") || HasFlag("start-before") ||
      HasFlag("start-after") || HasFlag("stop-before") || HasFlag("stop-after"))
    return;
  bool HasVirtualRegisters =
      llvm::Regex("\n *[a-z -]*%[[:alnum:]_]+(\\.[a-z0-9_]+)?(:[^ ]+)? = [A-Z]")
          .match(Text);
  C.Flags.push_back(HasVirtualRegisters ? "-run-pass=machine-scheduler"
                                        : "-run-pass=postmisched");
}

static std::string refusal(const UserFiles &Files) {
  return isForAMDGPU(Files.Given)
             ? ""
             : "it is not for AMDGPU; pass --llvm-flag=-mtriple=amdgcn";
}

static Case adopt(const UserFiles &Files) {
  Case C = Files.Given;
  C.Profile.clear();
  addSchedulerFlags(C);
  if (effectiveEncoding(C).FlowSensitive)
    enableFSMode(C, Files.LLVM);
  return C;
}

/// A kernel has the instructions of one processor.
static Node forProcessor(const Node &Root, StringRef Name) {
  const Processor *Chip = llvm::find_if(
      processors(), [&](const Processor &Each) { return Each.Name == Name; });
  if (Chip == processors().end())
    return Root;
  auto K = Fields::read<Kernel>(Root);
  K.Processor = Chip - processors().begin();
  return Fields::write(K);
}

TargetDefinition amdgpuSchedTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::CodeGenerator;
  Self.Judges = Topic::Schedules;
  Self.Watch = [](Job &J) { J.Detail = Job::Schedulers; };
  Self.SeedOptions = kernelOptions;
  Self.ForProcessor = forProcessor;
  Self.HasSlowCases = true;
  Self.Generate = generateKernel;
  Self.Normalize = normalize<Kernel>;
  Self.Lower = lowerKernel;
  Self.RunCase = runCodeGen;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    return Caps.AMDGPU ? "" : "has no AMDGPU back end";
  };
  Self.Suits = [](const UserFiles &Files) { return isForAMDGPU(Files.Given); };
  Self.Refusal = refusal;
  Self.Adopt = adopt;
  return Self;
}

} // namespace miscount
