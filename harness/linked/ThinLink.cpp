// opt -thinlto-bc and llvm-lto2, in process, as far as the import.
#include "harness/linked/Linked.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/ModuleSummaryAnalysis.h"
#include "llvm/Analysis/ProfileSummaryInfo.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/LTO/LTO.h"

#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

// Debian's LTO library names Polly, which is shipped apart and never runs here.
LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](PassBuilder &) {}};
}

namespace miscount::linked {

static Expected<std::string> summarize(StringRef Text, const FlagList &Flags,
                                       Observation &Observed) {
  LLVMContext Context;
  captureDiagnostics(Context, Observed);
  TargetMachine *Machine = nullptr;
  auto M = parseModule(Text, Context, Flags, true, Machine);
  if (!M)
    return M.takeError();
  Job Naming;
  Naming.Passes = "name-anon-globals";
#if __has_include("llvm/Transforms/Utils/AssignGUID.h")
  // After LLVM 22, a summary needs the GUIDs to stand in the module.
  Naming.Passes += ",assign-guid";
#endif
  if (Error Problem = runPasses(Naming, **M, Machine, "", "", Observed))
    return Problem;

  // opt -thinlto-bc adds this too.
  if (!(*M)->getModuleFlag("EnableSplitLTOUnit"))
    (*M)->addModuleFlag(Module::Error, "EnableSplitLTOUnit", 0U);
  ProfileSummaryInfo Hotness(**M);
  ModuleSummaryIndex Summary = buildModuleSummaryIndex(**M, nullptr, &Hotness);
  std::string Bitcode;
  raw_string_ostream Stream(Bitcode);
  WriteBitcodeToFile(**M, Stream, /*ShouldPreserveUseListOrder=*/false,
                     &Summary, /*GenerateHash=*/true);
  return Bitcode;
}

static lto::Config stoppingAfterImport(Observation &Observed) {
  lto::Config Config;
  Config.ShouldDiscardValueNames = false;
  Config.DiagHandler = [&](const DiagnosticInfo &Info) {
    LLVMContext Reporter;
    captureDiagnostics(Reporter, Observed);
    Reporter.diagnose(Info);
  };
  Config.PostImportModuleHook = [&](unsigned Task, const Module &M) {
    // Task 0 is the part of the link that is not thin.
    raw_string_ostream Text(Observed.Link.Imported[Task - 1]),
        Log(Observed.Log);
    M.print(Text, nullptr);
    if (verifyModule(M, &Log))
      Observed.Ending = Observation::InvalidOutput;
    return false;
  };
  return Config;
}

Error thinLink(const Job &J, Observation &Observed) {
  if (Error Problem = resetLLVM(J.Flags))
    return Problem;
  // The linker refers into these until it is done.
  std::vector<std::string> Names(J.Modules.size()), Bitcode(J.Modules.size());
  lto::LTO Linker(stoppingAfterImport(Observed),
                  lto::createInProcessThinBackend(hardware_concurrency(1)));
  StringSet<> Defined;
  for (auto [Index, Text] : enumerate(J.Modules)) {
    if (Error Problem =
            summarize(Text, J.Flags, Observed).moveInto(Bitcode[Index]))
      return Problem;
    Names[Index] = cat("module", Index, ".bc");
    auto File = lto::InputFile::create({Bitcode[Index], Names[Index]});
    if (!File)
      return File.takeError();
    std::vector<lto::SymbolResolution> Resolutions;
    for (const lto::InputFile::Symbol &Symbol : (*File)->symbols()) {
      lto::SymbolResolution &Resolution = Resolutions.emplace_back();
      Resolution.VisibleToRegularObj = true;
      Resolution.Prevailing =
          !Symbol.isUndefined() && Defined.insert(Symbol.getName()).second;
    }
    if (Error Problem = Linker.add(std::move(*File), Resolutions))
      return Problem;
  }

  Observed.Link.Imported.resize(J.Modules.size());
  Error Problem = Linker.run([](unsigned, const Twine &) {
    return std::make_unique<CachedFileStream>(
        std::make_unique<raw_null_ostream>());
  });
  if (Problem || !Observed.finished())
    Observed.Link = {};
  else
    Observed.Output = Observed.Link.Imported[0];
  return Problem;
}

} // namespace miscount::linked
