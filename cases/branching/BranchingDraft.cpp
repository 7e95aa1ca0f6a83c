// The machines and options that a branching program may have.
#include "cases/branching/Branching.h"

namespace miscount {

ArrayRef<StringRef> branchingOptions() {
  // Models store indices into this table: only ever append to it.
  static constexpr StringRef Options[] = {
      "-fast-isel",
      "-global-isel -global-isel-abort=0",
      "-O3 -disable-select-optimize=false",
      "-O1",
      "-O3",
      "-min-jump-table-entries=2",
      "-max-jump-table-size=6",
      "-switch-peel-threshold=40",
      "-switch-peel-threshold=101",
      "-jump-is-expensive",
      "-aarch64-enable-atomic-cfg-tidy=false",
      "-x86-early-ifcvt",
      "-x86-early-ifcvt -stress-early-ifcvt",
      "-x86-cmov-converter-force-all",
      "-tail-dup-size=8",
      "-tail-dup-placement-threshold=8",
      "-tail-merge-size=1",
      "-enable-tail-merge=false",
      "-enable-ext-tsp-block-placement",
      "-enable-split-machine-functions",
      "-relocation-model=pic",
      "-force-loop-cold-block",
      "-precise-rotation-cost",
      "-aarch64-tbz-offset-bits=4 -aarch64-bcc-offset-bits=4",
      "-x86-br-merging-base-cost=-1",
      "-jump-table-density=1",
  };
  return Options;
}

Draft lowerBranching(const Node &Root, const Capabilities &Caps) {
  using B = Branching;
  auto Program = Fields::read<Branching>(Root);
  bool IsARM = Program.Machine == B::AArch64 || Program.Machine == B::Neoverse;
  if (!(Program.isForGPU() ? Caps.AMDGPU : IsARM ? Caps.AArch64 : Caps.X86)) {
    IsARM = !Caps.X86;
    Program.Machine = IsARM ? B::AArch64 : B::X86;
  }
  static constexpr StringRef Processors[] = {
      "", "", "neoverse-n1", "skylake", "", "gfx90a", "gfx1030"};
  Draft Result;
  Case &C = Result.Partial;
  C.Modules = {lowerToIR(Program)};
  if (!Processors[Program.Machine].empty())
    C.Flags.push_back(cat("-mcpu=", Processors[Program.Machine]));
  for (uint8_t Index : Program.Options)
    if (Index < branchingOptions().size())
      for (StringRef Flag : llvm::split(branchingOptions()[Index], ' ')) {
        if (Flag.starts_with("-O"))
          llvm::erase_if(
              C.Flags, [](StringRef Other) { return Other.starts_with("-O"); });
        C.Flags.set(Flag.str());
      }
  if (C.Flags.isOn("global-isel")) {
    C.Flags.remove("fast-isel");
    // Only AArch64's other steps of GlobalISel are meant to take any program.
    if (!IsARM)
      C.Flags.push_back("-stop-after=irtranslator");
  }
  if (Program.isForGPU()) {
    C.Flags.remove("fast-isel");
    C.Flags.remove("enable-split-machine-functions");
  }
  return Result;
}

} // namespace miscount
