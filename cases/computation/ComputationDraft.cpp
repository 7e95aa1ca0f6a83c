// The passes and options that a computation may have.

#include "cases/computation/Computation.h"

namespace miscount {

ArrayRef<PassChoice> computationPasses() {
  // Models store indices into this table: only ever append to it.
  static constexpr PassChoice Passes[] = {
      {"function(simplifycfg)"},
      {"function(simplifycfg<switch-range-to-icmp;forward-switch-cond>)"},
      {"function(simplifycfg<switch-to-lookup;no-keep-loops>)"},
      {"function(simplifycfg<hoist-common-insts;sink-common-insts>)"},
      {"function(simplifycfg<bonus-inst-threshold=4>)"},
      {"function(instcombine<no-verify-fixpoint>)"},
      {"function(jump-threading)"},
      {"function(dfa-jump-threading)"},
      {"function(correlated-propagation)"},
      {"function(sccp)"},
      {"function(gvn)"},
      {"function(early-cse)"},
      {"function(tailcallelim)"},
      {"function(callsite-splitting)"},
      {"function(loop(loop-rotate))"},
      {"function(loop-unroll)"},
      {"function(loop-unroll)", "-unroll-force-peel-count=2"},
      {"function(loop-unroll)", "-unroll-count=2"},
      {"function(loop-unroll)", "-unroll-runtime -unroll-count=4"},
      {"function(loop(loop-unroll-full))"},
      {"function(loop-mssa(simple-loop-unswitch))"},
      {"function(loop-mssa(simple-loop-unswitch<nontrivial>))"},
      {"function(loop-vectorize)"},
      {"function(loop-vectorize)", "-force-vector-width=4"},
      {"function(loop(loop-simplifycfg))"},
      {"function(loop(loop-deletion))"},
      {"function(loop(indvars))"},
      {"function(loop-mssa(licm))"},
      {"require<profile-summary>,function(chr)"},
      {"require<profile-summary>,function(chr)", "-chr-bias-threshold=0.9"},
      {"require<profile-summary>,cgscc(inline)"},
      {"always-inline"},
      {"ipsccp"},
      {"ipsccp", "-force-specialization -funcspec-for-literal-constant"},
      {"partial-inliner", "-skip-partial-inlining-cost-analysis"},
      {"hotcoldsplit", "-hotcoldsplit-threshold=0"},
      {"pgo-icall-prom"},
      {"pgo-icall-prom", "-icp-samplepgo"},
      {"deadargelim"},
      {"mergefunc"},
      {"function(lower-switch)"},
      {"function(lower-expect)"},
      {"function(adce)"},
      {"function(gvn-sink)"},
      {"function(gvn-hoist)"},
      {"function(sroa)"},
      {"function(reassociate)"},
      {"function(instsimplify)"},
      {"function(constraint-elimination)"},
      {"function(flatten-cfg)"},
      {"function(loop(loop-bound-split))"},
      {"function(irce)"},
      {"require<profile-summary>,function(codegenprepare)"},
      {"default<O2>"},
      {"default<O3>"},
      {"function(newgvn)"},
      {"function(loop-simplify)"},
      {"function(loop(loop-flatten))"},
      {"function(loop(loop-unroll-and-jam))",
       "-allow-unroll-and-jam -unroll-and-jam-count=2 -unroll-runtime"},
      {"function(loop(loop-interchange))"},
      {"function(loop(loop-idiom))", "-mattr=+lzcnt,+popcnt"},
      {"function(loop(loop-reduce))"},
      {"function(mergeicmps)"},
      {"function(aggressive-instcombine)"},
      {"function(break-crit-edges)"},
      {"function(lower-switch,fix-irreducible)"},
  };
  return Passes;
}

ArrayRef<StringRef> computationOptions() {
  // Models store indices into this table too.
  static constexpr StringRef Options[] = {
      "-unroll-count=3",
      "-unroll-count=8",
      "-unroll-runtime",
      "-unroll-allow-partial",
      "-unroll-runtime-epilog=false",
      "-unroll-runtime-multi-exit",
      "-unroll-remainder",
      "-unroll-force-peel-count=1",
      "-unroll-force-peel-count=3",
      "-force-vector-width=2",
      "-force-vector-interleave=1",
      "-force-vector-interleave=2",
      "-epilogue-vectorization-force-VF=2",
      "-prefer-predicate-over-epilogue=predicate-else-scalar-epilogue",
      "-jump-threading-threshold=20",
      "-jump-threading-across-loop-headers",
      "-phi-node-folding-threshold=8",
      "-two-entry-phi-node-folding-threshold=16",
      "-unswitch-threshold=200",
      "-inline-threshold=1000",
      "-chr-merge-threshold=1",
      "-rotation-max-header-size=64",
      "-callsite-splitting-duplication-threshold=20",
      "-enable-dfa-jump-thread",
  };
  return Options;
}

void Computation::map(Fields &F) {
  F.records(1, Functions, 1, 3);
  F.numbers(2, SetupPasses, UINT8_MAX, 6);
  F.numbers(3, Passes, UINT8_MAX, 4);
  F.numbers(4, Options, UINT8_MAX, 4);
  F.record(5, Weights);
}

Draft lowerComputation(const Node &Root, const Capabilities &) {
  auto Program = Fields::read<Computation>(Root);
  Draft Result;
  Case &C = Result.Partial;
  C.Modules = {lowerToIR(Program)};
  auto AddOptions = [&](StringRef Options) {
    for (StringRef Flag : llvm::split(Options, ' '))
      if (!Flag.empty())
        C.Flags.set(Flag.str());
  };

  Result.SetupPasses = "function(mem2reg)";
  for (uint8_t Index : Program.SetupPasses)
    if (Index < computationPasses().size() &&
        !computationPasses()[Index].Pipeline.starts_with("default"))
      Result.SetupPasses += cat(",", computationPasses()[Index].Pipeline);
  for (uint8_t Index : Program.Passes) {
    if (Index >= computationPasses().size())
      continue;
    const auto &[Pipeline, Options] = computationPasses()[Index];
    // A whole pipeline stands alone, as it cannot run twice.
    if (Pipeline.starts_with("default") && !C.Passes.empty())
      continue;
    C.Passes += cat(C.Passes.empty() ? "" : ",", Pipeline);
    AddOptions(Options);
    if (Pipeline.starts_with("default")) {
      Program.Weights.BySamples = false;
      break;
    }
  }
  for (uint8_t Index : Program.Options)
    if (Index < computationOptions().size())
      AddOptions(computationOptions()[Index]);
  Result.Weights = Program.Weights;
  return Result;
}

} // namespace miscount
