// A user's plugin, with passes that get the weights wrong.

#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Plugins/PassPlugin.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;

static cl::opt<bool> Drops("spoil-by-dropping");

namespace {

struct SwapWeightsPass : PassInfoMixin<SwapWeightsPass> {
  PreservedAnalyses run(Function &F, FunctionAnalysisManager &) {
    for (Instruction &I : instructions(F))
      if (Drops)
        I.setMetadata(LLVMContext::MD_prof, nullptr);
      else
        I.swapProfMetadata();
    // Passes that touch only metadata often claim this.
    return PreservedAnalyses::all();
  }
};

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "spoil", "1", [](PassBuilder &Builder) {
            Builder.registerPipelineParsingCallback(
                [](StringRef Name, FunctionPassManager &Passes, auto) {
                  if (Name == "spoil")
                    Passes.addPass(SwapWeightsPass());
                  return Name == "spoil";
                });
            Builder.registerVectorizerStartEPCallback(
                [](FunctionPassManager &Passes, auto) {
                  Passes.addPass(SwapWeightsPass());
                });
          }};
}
