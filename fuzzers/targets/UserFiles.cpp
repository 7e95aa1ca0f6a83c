#include "fuzzers/targets/UserFiles.h"
#include "formats/ir/IRSource.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount {

bool isForAMDGPU(const Case &C) {
  StringRef Triple = C.Flags.value("mtriple").value_or(
      ir::tripleOf(C.Modules[0]).value_or(""));
  // A kernel with a triple that we do not know is for LLVM to take or refuse.
  bool IsUnknown = !Triple.empty() &&
                   llvm::Triple(Triple).getArch() == llvm::Triple::UnknownArch;
  return ir::namesAMDGPU(Triple) ||
         ir::namesAMDGPU(C.Flags.value("march").value_or("")) ||
         C.Flags.value("mcpu").value_or("").starts_with("gfx") ||
         (IsUnknown && StringRef(C.Modules[0]).contains(" amdgpu_kernel "));
}

std::string refuseMIR(const UserFiles &Files) {
  return Files.Given.IsMIR
             ? cat(nameOf(Files.Given.Kind), " takes IR, and not MIR")
             : "";
}

std::string refuseMIROrNoProfile(const UserFiles &Files) {
  const Case &C = Files.Given;
  if (!C.IsMIR && C.Profile.empty() && C.Passes.empty())
    return cat(nameOf(C.Kind), " needs a --profile");
  return refuseMIR(Files);
}

std::string refuseNothing(const UserFiles &) { return ""; }

void appendPass(Case &C, StringRef Pass) {
  C.Passes += cat(C.Passes.empty() ? "" : ",", Pass);
}

void insertProbes(Case &C) {
  if (C.IsMIR || ir::hasProbeDescriptors(C.Modules[0]) ||
      StringRef(cat(C.Passes, ",")).contains("pseudo-probe,"))
    return;
  C.Passes = cat("pseudo-probe", C.Passes.empty() ? "" : ",", C.Passes);
}

void enableFSMode(Case &C, const Capabilities &Caps) {
  if (Caps.FlowSensitiveProfiles && !C.Flags.value("enable-fs-discriminator"))
    C.Flags.push_back("-enable-fs-discriminator");
}

Case fittedToProfile(const UserFiles &Files) {
  Case C = Files.Given;
  if (Files.HasProbeProfile)
    insertProbes(C);
  if (Files.Encoding.FlowSensitive)
    enableFSMode(C, Files.LLVM);
  return C;
}

} // namespace miscount
