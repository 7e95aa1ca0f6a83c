#include "reducers/lit/LitFeatures.h"
#include "formats/ir/IRSource.h"
#include "verdicts/Replay.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount {

/// The back end for an architecture, as lit calls it; empty if there is none.
static StringRef backEndOf(llvm::Triple::ArchType Arch) {
  StringRef Family = llvm::Triple::getArchTypePrefix(Arch);
  return llvm::StringSwitch<StringRef>(Family)
      .Case("r600", "amdgpu")
      .Case("nvvm", "nvptx")
      .Case("ppc", "powerpc")
      .Case("s390", "systemz")
      .Case("spv", "spirv")
      .Case("wasm", "webassembly")
      .Default(Family);
}

static void addTargets(const Job &J, std::set<std::string> &Features) {
  for (StringRef Module : J.Modules) {
    StringRef Name =
        J.Flags.value("mtriple").value_or(ir::tripleOf(Module).value_or(""));
    llvm::Triple::ArchType Arch = llvm::Triple(Name).getArch();
    if (std::optional<StringRef> Given = J.Flags.value("march"))
      Arch = llvm::Triple::getArchTypeForLLVMName(*Given);
    if (ir::namesAMDGPU(J.Flags.value("march").value_or(Name)))
      Features.insert("amdgpu-registered-target");
    else if (StringRef BackEnd = backEndOf(Arch); !BackEnd.empty())
      Features.insert(cat(BackEnd, "-registered-target"));
    else if (J.Tool != Job::Optimize)
      Features.insert("default_triple");
  }
}

static void addFeatures(const Job &J, std::set<std::string> &Features) {
  addTargets(J, Features);
  if (J.Tool == Job::GenerateProfile)
    Features.insert("x86-registered-target");
  for (StringRef Option : {"debug", "debug-only", "stats"})
    if (J.Flags.value(Option))
      Features.insert("asserts");
  if (J.Encoding.Compressed || encodingOf(J.Profile).Compressed ||
      J.Flags.value("compress-all-sections"))
    Features.insert("zlib");
}

std::vector<std::string> litFeaturesFor(const Finding &Found) {
  std::set<std::string> Features;
  addFeatures(Found.Evidence.Run, Features);
  if (Found.Evidence.Twin)
    addFeatures(*Found.Evidence.Twin, Features);
  if (isAssertion(Found.signature()))
    Features.insert("asserts");
  // Other systems have no timeout program, or another one of that name.
  if (Found.Oracle == "hang")
    Features.insert("system-linux");
  return {Features.begin(), Features.end()};
}

} // namespace miscount
