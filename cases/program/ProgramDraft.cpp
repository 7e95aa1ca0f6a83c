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
  }
  llvm_unreachable("the model's reader keeps passes in range");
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

static ProfileEncoding encodingFor(const Program &P, const Dialect &D) {
  ProfileEncoding Encoding{P.Format, P.Compressed};
  // LLVM cannot remap names that it only has the hashes of.
  Encoding.MD5Names = P.MD5Names && !P.Remapped && D.ProfileFlags;
  Encoding.Partial = P.PartialProfile && D.ProfileFlags;
  Encoding.FlowSensitive = P.FlowSensitiveProfile && D.FlowSensitiveProfiles;
  for (unsigned I = 0; P.HasSymbolList && I < P.Functions.size(); ++I)
    Encoding.SymbolList += linkageName(P, I, Build::Trained) + "\n";
  return Encoding;
}

Draft lowerProgram(const Program &P, const ProgramStyle &Style,
                   const Dialect &D) {
  Draft Result;
  Case &C = Result.Partial;

  C.Modules = {lowerToIR(P, Build::Optimised, D)};
  C.Encoding = encodingFor(P, D);
  if (P.Remapped)
    C.Remapping = "name 3old 3new\n";

  Training &Run = Result.Run.emplace();
  Run.Module = lowerToIR(P, Build::Trained, D);
  for (auto [Index, F] : llvm::enumerate(P.Functions))
    Run.Roots.push_back({symbolName(P, Index, Build::Trained), F.Entries});
  ProfileRecipe &Recipe = Run.Recipe = P.Recipe;
  Recipe.ByProbe = D.Probes && (Recipe.ByProbe || Style.AlwaysHasProbes);
  if (!D.Probes)
    Recipe.Contexts = ProfileRecipe::Nested;
  Recipe.DuplicatesIntoBase &= D.Profiles.NestedAttributes &&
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

  std::vector<StringRef> Passes;
  if (Recipe.ByProbe)
    Passes.push_back("pseudo-probe");
  for (Program::Pass Pass : P.Passes)
    // Discriminators come before probes, or they would overwrite call probes.
    Passes.insert(Pass == Program::AddDiscriminators ? Passes.begin()
                                                     : Passes.end(),
                  pipelineText(Pass));
  Result.MergeProbeLocations = Recipe.ByProbe && P.MergeProbeLocations;
  Result.SplitCallPercent = Recipe.ByProbe ? P.SplitCallPercent : 0;
  if (Result.MergeProbeLocations || Result.SplitCallPercent) {
    Result.SetupPasses = llvm::join(Passes, ",");
    Passes.clear();
  }
  // Counts on the machine CFG hold only if the new profile leaves it as it is.
  StringRef Loading =
      Recipe.MachineLoader ? "" : loadingPipeline(P.Pipeline, Style);
  if (!Loading.empty())
    Passes.push_back(Loading);
  C.Passes = llvm::join(Passes, ",");
  return Result;
}

} // namespace miscount
