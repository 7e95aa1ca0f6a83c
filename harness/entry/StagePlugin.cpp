// The plugin for opt that harness/linked/StagesInOpt.h describes.
#include "harness/linked/StagesInOpt.h"
#include "support/Archive.h"
#include "llvm/Passes/PassBuilder.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace miscount;

namespace {

struct Recording {
  Observation Observed;

  ~Recording() {
    // miscount reports a file that is missing.
    std::error_code Problem;
    llvm::raw_fd_ostream File(linked::StagesFile, Problem);
    if (!Problem)
      File << pack(Observed.Stages);
  }
};

} // namespace

extern "C" llvm::PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "miscount-stages", "1",
          [](llvm::PassBuilder &Builder) {
            static Recording Whole;
            linked::recordStagesInOpt(
                *Builder.getPassInstrumentationCallbacks(), Whole.Observed);
          }};
}
