#include "oracles/weights/PassNames.h"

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

static bool hasAnyOf(StringRef Pass, std::initializer_list<StringRef> Words) {
  return llvm::any_of(Words,
                      [&](StringRef Word) { return Pass.contains(Word); });
}

bool loadsProfile(StringRef Pass) {
  return llvm::is_contained(
      {"sample-profile", "pgo-instrumentation-use", "profile-injector"}, Pass);
}

bool inlines(StringRef Pass) { return Pass.ends_with("inline"); }

bool copiesFunctions(StringRef Pass) {
  return hasAnyOf(Pass, {"inlin", "ipsccp", "speciali"});
}

bool knowsResults(StringRef Pass) { return Pass.contains("ipsccp"); }

bool copiesLoops(StringRef Pass) { return Pass.contains("unswitch"); }

bool dividesIterations(StringRef Pass) {
  return hasAnyOf(Pass, {"unroll", "peel", "loop-rotate", "loop-vectorize",
                         "irce", "loop-bound-split", "loop-distribute",
                         "loop-versioning", "loop-load-elim"});
}

} // namespace miscount
