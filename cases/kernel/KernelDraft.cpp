// Turns a kernel's settings into a module and llc's options.
#include "cases/kernel/Kernel.h"

namespace miscount {

unsigned KernelStep::bytes() const {
  static constexpr unsigned Widths[] = {4, 8, 12, 16, 1, 2, 32, 64, 6, 24, 3};
  return What == ReadModifyWrite ? Widths[Width % 2] : Widths[Width];
}

unsigned KernelStep::offsetOf(unsigned Index, unsigned Bytes) const {
  unsigned Unit = Bytes < 3 ? Bytes : 4;
  unsigned Stride = llvm::alignTo(Bytes, Unit) + Gap * Unit;
  return Offset * Unit + (Descends ? Repeats - Index : Index) * Stride;
}

ArrayRef<Processor> processors() {
  static constexpr Processor All[] = {
      {"gfx900", 9, 10},        {"gfx803", 8, 10},
      {"gfx908", 9, 10},        {"gfx90a", 9, 13},
      {"gfx942", 9, 17, false}, {"gfx1010", 10, 10},
      {"gfx1030", 10, 11},      {"gfx1100", 11, 15},
      {"gfx1150", 11, 17},      {"gfx1200", 12, 18},
      {"gfx950", 9, 20, false}, {"gfx1250", 12, 22, false}};
  return All;
}

ArrayRef<std::pair<StringRef, unsigned>> kernelSchedulers() {
  static constexpr std::pair<StringRef, unsigned> All[] = {
      {"", 10},
      {"-misched=gcn-max-ilp", 16},
      {"-misched=gcn-max-memory-clause", 20},
      {"-misched=gcn-iterative-max-occupancy-experimental", 16},
      {"-misched=gcn-iterative-minreg", 16},
      {"-misched=gcn-iterative-ilp", 16},
      // It cannot track lanes, which only the feature turns off.
      {"-mattr=+si-scheduler", 10},
      {"-misched=converge", 10}};
  return All;
}

ArrayRef<StringRef> kernelOptions() {
  static constexpr StringRef All[] = {
      "-force-fast-cluster",
      "-fast-cluster-threshold=0",
      "-amdgpu-load-store-vectorizer=false",
      "-dag-maps-huge-region=8",
      "-enable-aa-sched-mi=false",
      "-amdgpu-disable-unclustered-high-rp-reschedule",
      "-amdgpu-disable-clustered-low-occupancy-reschedule",
      "-amdgpu-schedule-relaxed-occupancy",
      "-amdgpu-use-amdgpu-trackers",
      "-misched-postra-direction=bottomup",
      "-misched-postra-direction=bidirectional",
      "-misched-topdown",
      "-misched-prera-direction=topdown",
      "-misched-prera-direction=bottomup",
      "-amdgpu-scalarize-global-loads=false",
      "-misched-limit=4",
      "-O1",
      "-O3",
      "-amdgpu-igrouplp-exact-solver-cutoff=8"};
  return All;
}

unsigned schedulingMask(const KernelStep &Step) {
  // Nothing, or else ALU, vector memory, its reads, or LDS may cross.
  static constexpr unsigned Masks[] = {0, 0, 0, 0, 0x1, 0x10, 0x20, 0x80};
  return Step.Mask ? Step.Mask : Masks[Step.Variant];
}

std::array<unsigned, 3> groupOperands(const KernelStep &Step) {
  return {schedulingMask(Step), 1U + Step.Width % 4, Step.Base % 2U};
}

unsigned interleaveStrategy(const KernelStep &Step, const Capabilities &Caps) {
  // The first release that has each.
  static constexpr unsigned Since[] = {16, 17, 19, 21};
  return Caps.Version >= Since[Step.Variant % 4] ? Step.Variant % 4 : 0;
}

std::string kernelDebugInfo() {
  return R"(!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!4}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "kernel.cl", directory: ".")
!2 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!3 = !DISubroutineType(types: !{})
!4 = !{i32 2, !"Debug Info Version", i32 3}
!5 = distinct !DISubprogram(name: "kernel", scope: !1, file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0, retainedNodes: !{!6})
!6 = !DILocalVariable(name: "x", scope: !5, file: !1, line: 1, type: !2)
)";
}

std::string kernelAttributes(const Kernel &K) {
  std::string Text = "nounwind \"amdgpu-flat-work-group-size\"=\"1,256\"";
  if (K.MinWaves)
    Text += cat(" \"amdgpu-waves-per-eu\"=\"", K.MinWaves, "\"");
  if (K.ClusterDwords)
    Text +=
        cat(" \"amdgpu-max-memory-cluster-dwords\"=\"", K.ClusterDwords, "\"");
  return Text;
}

/// Keeps the time to compile a kernel within that of a hang.
static void limitSize(Kernel &K) {
  unsigned Left = K.Level == Kernel::IR ? 640 : 1100;
  size_t Kept = 0;
  for (; Kept < K.Steps.size() && Left; ++Kept) {
    KernelStep &Step = K.Steps[Kept];
    // IR has the larger cost, and splits wide accesses.
    unsigned Cost = K.Level == Kernel::IR ? 2 + Step.bytes() / 4 : 1;
    Step.Repeats =
        Step.mayRepeat() ? std::min<unsigned>(Step.Repeats, Left / Cost) : 0;
    Left -= std::min(Left, (Step.Repeats + 1) * Cost);
  }
  K.Steps.resize(Kept);
}

Draft lowerKernel(const Node &Root, const Capabilities &Caps) {
  auto K = Fields::read<Kernel>(Root);
  if (!Caps.ReadsOurMIR)
    K.Level = Kernel::IR;
  limitSize(K);
  Processor Chip = processors()[K.Processor % processors().size()];
  if (Caps.Version < Chip.Since)
    Chip = processors()[0];
  K.IsWave64 = Chip.Generation < 10 || (K.IsWave64 && !Chip.isGfx125());

  Draft Result;
  Case &C = Result.Partial;

  C.IsMIR = K.Level != Kernel::IR;
  C.Modules = {C.IsMIR ? lowerToMIR(K, Chip, Caps) : lowerToIR(K, Chip, Caps)};
  C.Flags = {cat("-mcpu=", Chip.Name)};
  if (C.IsMIR)
    C.Flags.push_back(K.Level == Kernel::VirtualMIR
                          ? "-run-pass=machine-scheduler"
                          : "-run-pass=postmisched");
  // GlobalISel hands what it cannot select yet to SelectionDAG.
  else if (K.UsesGlobalISel && Caps.AMDGPUGlobalISel)
    C.Flags.insert(C.Flags.end(), {"-global-isel", "-global-isel-abort=0"});

  auto [Scheduler, Since] =
      kernelSchedulers()[K.Scheduler % kernelSchedulers().size()];
  if (!Scheduler.empty() && Caps.Version >= Since &&
      K.Level != Kernel::PhysicalMIR)
    C.Flags.push_back(Scheduler.str());
  if (K.IsWave64 && Chip.Generation >= 10) {
    StringRef Others = C.Flags.value("mattr").value_or("");
    C.Flags.set(
        cat("-mattr=+wavefrontsize64", Others.empty() ? "" : ",", Others));
  }
  for (uint8_t Index : K.Options) {
    StringRef Option = kernelOptions()[Index % kernelOptions().size()];
    if (Option.starts_with("-O"))
      llvm::erase_if(C.Flags,
                     [](StringRef Flag) { return Flag.starts_with("-O"); });
    C.Flags.set(Option.str());
  }
  return Result;
}

} // namespace miscount
