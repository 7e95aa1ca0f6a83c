// Turns a program's build settings into passes, options and an encoding.
#include "cases/TargetDefinition.h"
#include "cases/program/ProgramStyle.h"

namespace miscount {

bool holdsProgram(const Model &M) {
  return definitionOf(M.Kind).Normalize == normalize<Program>;
}

static StringRef pipelineText(Program::Pass Pass) {
  switch (Pass) {
  case Program::Unroll:
    return "function(loop-unroll)";
  case Program::ThreadJumps:
    return "function(jump-threading)";
  case Program::SplitCallSites:
    return "function(callsite-splitting)";
  case Program::SimplifyCFG:
    return "function(simplifycfg<hoist-common-insts;sink-common-insts>)";
  case Program::InlineAlways:
    return "always-inline";
  case Program::AddDiscriminators:
    return "function(add-discriminators)";
  case Program::Inline:
    return "cgscc(inline)";
  case Program::EliminateTailCalls:
    return "function(tailcallelim)";
  case Program::SinkByValue:
    return "function(gvn-sink)";
  case Program::HoistByValue:
    return "function(gvn-hoist)";
  case Program::InlinePartially:
    return "partial-inliner";
  case Program::SplitColdCode:
    return "hotcoldsplit";
  case Program::MergeFunctions:
    return "mergefunc";
  case Program::SpecialiseFunctions:
    return "ipsccp";
  case Program::PromoteCalls:
    return "pgo-icall-prom";
  }
  llvm_unreachable("the model's reader keeps passes in range");
}

/// What makes \p Pass act on functions as small as ours; empty if it does
/// anyway.
static StringRef encouragement(Program::Pass Pass) {
  switch (Pass) {
  case Program::InlinePartially:
    return "-skip-partial-inlining-cost-analysis";
  case Program::SplitColdCode:
    return "-hotcoldsplit-threshold=-1";
  case Program::SpecialiseFunctions:
    return "-force-specialization -funcspec-for-literal-constant";
  case Program::PromoteCalls:
    return "-icp-samplepgo";
  default:
    return "";
  }
}

static StringRef loadingPipeline(Program::PipelineKind Kind,
                                 const ProgramStyle &Style) {
  switch (Kind) {
  case Program::Usual:
    return Style.UsualPipeline;
  case Program::PreLink:
    return "thinlto-pre-link<O2>";
  case Program::PostLink:
    return "thinlto<O2>";
  case Program::FullLTOPreLink:
    return "lto-pre-link<O2>";
  case Program::O1:
    return "default<O1>";
  case Program::O3:
    return "default<O3>";
  case Program::Bare:
    return Style.BarePipeline;
  }
  llvm_unreachable("the model's reader keeps pipelines in range");
}

static ProfileEncoding encodingFor(const Program &P, const Capabilities &Caps) {
  ProfileEncoding Encoding{P.Format, P.Compressed};
  // LLVM cannot remap names that it only has the hashes of.
  Encoding.MD5Names = P.MD5Names && !P.Remapped && Caps.ProfileFlags;
  Encoding.Partial = P.PartialProfile && Caps.ProfileFlags;
  Encoding.FlowSensitive = P.FlowSensitiveProfile && Caps.FlowSensitiveProfiles;
  for (unsigned I = 0; P.HasSymbolList && I < P.Functions.size(); ++I)
    Encoding.SymbolList += linkageName(P, I, Build::Trained) + "\n";
  return Encoding;
}

Program admitted(Program P, const ProgramStyle &Style,
                 const Capabilities &Caps) {
  P.DiscriminatesLate &= Style.StrainsProbes;
  P.IsUnoptimised &= Style.StrainsProbes;
  if (Caps.X86 != Caps.AArch64)
    P.AArch64 = Caps.AArch64;
  P.Recipe.RecordsVTables &= Caps.VTableRecords;
  if (!Caps.FlatProfiles)
    P.Recipe.FlatPercent = 0;
  for (ProgramFunction &F : P.Functions) {
    if (!Style.StrainsProbes || !Caps.WidePrograms)
      llvm::erase(F.Traits, ProgramFunction::Coroutine);
    if (F.has(ProgramFunction::Coroutine)) {
      llvm::erase(F.Traits, ProgramFunction::ReturnsValue);
      F.Linkage = std::min(F.Linkage, ProgramFunction::Weak);
    }
  }
  for (std::vector<Program::Pass> *Passes : {&P.Passes, &P.LaterPasses})
    llvm::erase_if(*Passes, [&](Program::Pass Pass) {
      return Pass >= Program::SinkByValue && !Caps.WidePrograms;
    });
  if (!P.DiscriminatesLate)
    llvm::erase(P.LaterPasses, Program::AddDiscriminators);
  return P;
}

static constexpr StringRef SplitCoroutines =
    "cgscc(coro-split),coro-cleanup,globaldce";

static bool makesFunctions(StringRef Pass) {
  return llvm::is_contained({SplitCoroutines,
                             pipelineText(Program::InlinePartially),
                             pipelineText(Program::SplitColdCode),
                             pipelineText(Program::MergeFunctions),
                             pipelineText(Program::SpecialiseFunctions)},
                            Pass);
}

/// The passes that come before the one that loads the profile.
static std::vector<StringRef> preparingPasses(const Program &P, bool ByProbe,
                                              StringRef Loading) {
  bool HasCoroutine = llvm::any_of(P.Functions, [](const ProgramFunction &F) {
    return F.has(ProgramFunction::Coroutine);
  });
  std::vector<StringRef> Passes;
  if (ByProbe)
    Passes.push_back("pseudo-probe");
  if (HasCoroutine)
    Passes.push_back("coro-early");
  for (Program::Pass Pass : P.Passes)
    // Discriminators come before probes, or they would overwrite call probes.
    Passes.insert(Pass == Program::AddDiscriminators && !P.DiscriminatesLate
                      ? Passes.begin()
                      : Passes.end(),
                  pipelineText(Pass));
  // A local coroutine that nothing calls is never split, and so must go.
  if (HasCoroutine && !Loading.starts_with("default<"))
    Passes.push_back(SplitCoroutines);
  return Passes;
}

Draft lowerProgram(const Program &Given, const ProgramStyle &Style,
                   const Capabilities &Caps) {
  Program P = admitted(Given, Style, Caps);
  Draft Result;
  Case &C = Result.Partial;

  C.Modules = {lowerToIR(P, Build::Optimised, Caps)};
  C.Encoding = encodingFor(P, Caps);
  if (P.Remapped)
    C.Remapping = "name 3old 3new\n";

  Training &Run = Result.Run.emplace();
  Run.Module = lowerToIR(P, Build::Trained, Caps);
  for (auto [Index, F] : llvm::enumerate(P.Functions))
    Run.Roots.push_back({symbolName(P, Index, Build::Trained), F.Entries});
  ProfileRecipe &Recipe = Run.Recipe = P.Recipe;
  Recipe.ByProbe = Caps.Probes && (Recipe.ByProbe || Style.AlwaysHasProbes);
  if (!Caps.Probes)
    Recipe.Contexts = ProfileRecipe::Nested;
  Recipe.DuplicatesIntoBase &= Caps.Profiles.NestedAttributes &&
                               Recipe.Contexts == ProfileRecipe::PreInlined;
  if (!Style.ForMIRLoaders || !P.FlowSensitiveMode || !C.Encoding.FlowSensitive)
    Recipe.MachineLoader = 0;

  // Plain binary has no room for checksums, contexts or attributes.
  bool HasMetadata = Recipe.ByProbe || Recipe.Contexts != ProfileRecipe::Nested;
  if (C.Encoding.needsExtBinary() ||
      (HasMetadata && C.Encoding.Format == ProfileFormat::Binary))
    C.Encoding.Format = ProfileFormat::ExtBinary;

  for (uint8_t Index : P.Options)
    if (Index < programOptions().size())
      for (StringRef Flag : llvm::split(programOptions()[Index], ' '))
        C.Flags.set(Flag.str());
  if (Recipe.MachineLoader == 3)
    C.Flags.set("-enable-split-machine-functions");
  if (Style.ForMIRLoaders || P.FlowSensitiveMode)
    C.Flags.set(cat("-enable-fs-discriminator=",
                    P.FlowSensitiveMode ? "true" : "false"));

  for (Program::Pass Pass :
       llvm::concat<Program::Pass>(P.Passes, P.LaterPasses))
    for (StringRef Flag : llvm::split(encouragement(Pass), ' '))
      if (!Flag.empty())
        C.Flags.set(Flag.str());
  if (P.IsUnoptimised)
    C.Flags.set("-O0");

  // Counts on the machine CFG hold only if the new profile leaves it as it is.
  StringRef Loading =
      Recipe.MachineLoader ? "" : loadingPipeline(P.Pipeline, Style);
  std::vector<StringRef> Passes = preparingPasses(P, Recipe.ByProbe, Loading);
  Result.MergeProbeLocations = Recipe.ByProbe && P.MergeProbeLocations;
  Result.SplitCallPercent = Recipe.ByProbe ? P.SplitCallPercent : 0;
  if (Result.MergeProbeLocations || Result.SplitCallPercent) {
    // A fault of a new function would otherwise be part of the input, where no
    // fix could cure it.
    auto Rest = llvm::find_if(Passes, makesFunctions);
    Result.SetupPasses = llvm::join(Passes.begin(), Rest, ",");
    Passes.erase(Passes.begin(), Rest);
  }
  if (!Loading.empty()) {
    Passes.push_back(Loading);
    llvm::append_range(Passes, llvm::map_range(P.LaterPasses, pipelineText));
  }
  C.Passes = llvm::join(Passes, ",");
  return Result;
}

} // namespace miscount
