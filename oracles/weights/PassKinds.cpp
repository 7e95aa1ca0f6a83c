#include "oracles/weights/PassKinds.h"
#include "llvm/Passes/PassBuilder.h"

namespace miscount {

std::string pipelineNameOf(StringRef Class) {
  static constexpr std::pair<StringRef, StringRef> Irregular[] = {
      {"AlwaysInliner", "always-inline"},
      {"ArgumentPromotion", "argpromotion"},
      {"CallSiteSplitting", "callsite-splitting"},
      {"CodeGenPrepare", "codegenprepare"},
      {"ControlHeightReduction", "chr"},
      {"CorrelatedValuePropagation", "correlated-propagation"},
      {"DeadArgumentElimination", "deadargelim"},
      {"GlobalOpt", "globalopt"},
      {"HotColdSplitting", "hotcoldsplit"},
      {"IndVarSimplify", "indvars"},
      {"Inliner", "inline"},
      {"InstCombine", "instcombine"},
      {"AggressiveInstCombine", "aggressive-instcombine"},
      {"InstSimplify", "instsimplify"},
      {"LoopFullUnroll", "loop-unroll-full"},
      {"LoopIdiomRecognize", "loop-idiom"},
      {"LoopInstSimplify", "loop-instsimplify"},
      {"LoopSimplifyCFG", "loop-simplifycfg"},
      {"LowerExpectIntrinsic", "lower-expect"},
      {"MergeFunctions", "mergefunc"},
      {"ModuleInliner", "module-inline"},
      {"PGOIndirectCallPromotion", "pgo-icall-prom"},
      {"SampleProfileLoader", "sample-profile"},
      {"SimplifyCFG", "simplifycfg"},
      {"StructurizeCFG", "structurizecfg"},
      {"TailCallElim", "tailcallelim"}};
  Class = Class.split('<').first;
  Class = Class.substr(Class.rfind(':') + 1);
  if (Class != "Pass")
    Class.consume_back("Pass");
  for (auto [Listed, Name] : Irregular)
    if (Class == Listed)
      return Name.str();
  std::string Name = llvm::convertToSnakeFromCamelCase(Class);
  std::replace(Name.begin(), Name.end(), '_', '-');
  return Name;
}

bool isClassOfLLVM(StringRef Class) {
  // The builder tells the callbacks the name of each pass that it has.
  static thread_local llvm::PassInstrumentationCallbacks Names;
  static thread_local llvm::PassBuilder Builder(
      nullptr, llvm::PipelineTuningOptions(), std::nullopt, &Names);
  return !Names.getPassNameForClassName(Class).empty();
}

PassKind::PassKind(StringRef Class) {
  auto Is = [&](std::initializer_list<StringRef> Classes) {
    return llvm::is_contained(Classes, Class);
  };
  LoadsProfile = Is({"SampleProfileLoaderPass", "PGOInstrumentationUse",
                     "ProfileInjectorPass"});
  Inlines = Is({"InlinerPass", "AlwaysInlinerPass", "ModuleInlinerPass"});
  KnowsResults = Is({"IPSCCPPass"});
  CopiesFunctions = Inlines || KnowsResults ||
                    Is({"PartialInlinerPass", "ModuleInlinerWrapperPass",
                        "FunctionSpecializationPass"});
  CopiesLoops = Is({"SimpleLoopUnswitchPass"});
  DividesIterations =
      Is({"LoopUnrollPass", "LoopFullUnrollPass", "LoopUnrollAndJamPass",
          "LoopRotatePass", "LoopVectorizePass", "IRCEPass",
          "LoopBoundSplitPass", "LoopDistributePass", "LoopVersioningPass",
          "LoopVersioningLICMPass", "LoopLoadEliminationPass"});
}

} // namespace miscount
