#include "oracles/weights/PassKinds.h"
#include "llvm/Passes/PassBuilder.h"

namespace miscount {

/// Empty unless the linked LLVM has a pass of this class.
static StringRef registeredNameOf(StringRef Class) {
  // The builder tells the callbacks the name of each pass that it has.
  static thread_local llvm::PassInstrumentationCallbacks Names;
  static thread_local llvm::PassBuilder Builder(
      nullptr, llvm::PipelineTuningOptions(), std::nullopt, &Names);
  return Names.getPassNameForClassName(Class);
}

std::string pipelineNameOf(StringRef Class) {
  if (StringRef Name = registeredNameOf(Class); !Name.empty())
    return Name.split('<').first.str();
  Class = Class.split('<').first;
  Class = Class.substr(Class.rfind(':') + 1);
  if (Class != "Pass")
    Class.consume_back("Pass");
  std::string Name = llvm::convertToSnakeFromCamelCase(Class);
  std::replace(Name.begin(), Name.end(), '_', '-');
  return Name;
}

bool isClassOfLLVM(StringRef Class) { return !registeredNameOf(Class).empty(); }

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
  MergesFunctions =
      Is({"MergeFunctionsPass"}) ||
      (!CopiesFunctions && Class != "pipeline" && !isClassOfLLVM(Class));
  CopiesLoops = Is({"SimpleLoopUnswitchPass"});
  DividesIterations =
      Is({"LoopUnrollPass", "LoopFullUnrollPass", "LoopUnrollAndJamPass",
          "LoopRotatePass", "LoopVectorizePass", "IRCEPass",
          "LoopBoundSplitPass", "LoopDistributePass", "LoopVersioningPass",
          "LoopVersioningLICMPass", "LoopLoadEliminationPass"});
}

} // namespace miscount
