#include "harness/Harness.h"
#include "harness/Fixed.h"
#include "harness/Parts.h"

namespace miscount {

Capabilities Harness::capabilities() const {
  Capabilities Caps;
  Caps.OpaquePointers = Major >= 15;
  Caps.Probes = Major >= 13;
  Caps.FlowSensitiveProfiles = Major >= 14;
  Caps.ProfileFlags = Major >= 11;
  Caps.OrdersByProfile = Major >= 13;
  Caps.ProfiForRichProfiles = Major >= 15;
  Caps.ElidesCalleeSuffixes = Major >= 13;
  Caps.MarksPromotedTargets = Major >= 13;
  Caps.UniformProfiCosts = Major >= 16;
  Caps.ClearsProbeDiscriminators = Major >= 17;
  Caps.RewritesProfiles = Major >= 17;
  Caps.MatchesLongestSequence = Major >= 19;
  Caps.MatchesRenamedFunctions = Major >= 21;
  Caps.InstrumentedProfiles = Major >= 19;
  Caps.Version = Major;
  Caps.Profiles.MD5Names = Major >= 11;
  Caps.Profiles.FixedLengthMD5 = Major >= 12;
  Caps.Profiles.Metadata = Major >= 14;
  Caps.Profiles.NestedAttributes = Major >= 15;
  Caps.Profiles.Compression = Major >= 11;
  Caps.ReadsOurMIR = Major >= 19;
  Caps.AMDGPUGlobalISel = Major >= 16;
  Caps.ScratchAtomics = Major >= 15;
  Caps.SchedulingBarriers = Major >= 16;
  Caps.ClusterLimitPerFunction = Major >= 20;
  Caps.ModernAttributes = Major >= 12;
  Caps.FullLLVMReduce = Major >= 16;
  Caps.WidePrograms = Major >= 16;
  Caps.CoroutineEndHasResult = Major < 22;
  Caps.FlatProfiles = Major >= 20;
  Caps.VTableRecords = Major >= 22;
  Caps.MatchesStaleLines = Major >= 19;
  Caps.SchedulingGroups = Major >= 16;
  Caps.SizePipelines = Major < 23;
  Caps.X86 = !isMissing(Part::X86);
  Caps.AArch64 = !isMissing(Part::AArch64);
  Caps.AMDGPU = !isMissing(Part::AMDGPU);
  Caps.ThinLinker = HasLinkTools || !isMissing(Part::ThinLinker);
  Caps.ProfileGenerator = HasProfileGenerator && Major >= 16;
  return Caps;
}

std::string Harness::description() const {
  size_t Fixes = fixesIn(*this).size();
  return cat("LLVM ", Version, " (", IsLinked ? "linked" : ToolFolder,
             Fixes ? cat(", with ", Fixes, " fixes") : "", ")");
}

} // namespace miscount
