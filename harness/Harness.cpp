#include "harness/Harness.h"
#include "harness/Fixed.h"

namespace miscount {

Dialect Harness::dialect() const {
  Dialect D;
  D.OpaquePointers = Major >= 15;
  D.Probes = Major >= 13;
  D.FlowSensitiveProfiles = Major >= 14;
  D.ProfileFlags = Major >= 11;
  D.OrdersByProfile = Major >= 13;
  D.ProfiForRichProfiles = Major >= 15;
  D.ElidesCalleeSuffixes = Major >= 13;
  D.MarksPromotedTargets = Major >= 13;
  D.UniformProfiCosts = Major >= 16;
  D.ClearsProbeDiscriminators = Major >= 17;
  D.RewritesProfiles = Major >= 17;
  D.MatchesLongestSequence = Major >= 19;
  D.MatchesRenamedFunctions = Major >= 21;
  D.Version = Major;
  D.Profiles.MD5Names = Major >= 11;
  D.Profiles.FixedLengthMD5 = Major >= 12;
  D.Profiles.Metadata = Major >= 14;
  D.Profiles.NestedAttributes = Major >= 15;
  D.Profiles.Compression = Major >= 11;
  D.ReadsOurMIR = Major >= 19;
  D.AMDGPUGlobalISel = Major >= 16;
  D.ScratchAtomics = Major >= 15;
  D.SchedulingBarriers = Major >= 16;
  D.ClusterLimitPerFunction = Major >= 20;
  D.ModernAttributes = Major >= 12;
  D.FullLLVMReduce = Major >= 16;
  D.WidePrograms = Major >= 16;
  D.CoroutineEndHasResult = Major < 22;
  D.FlatProfiles = Major >= 20;
  D.VTableRecords = Major >= 22;
  D.MatchesStaleLines = Major >= 19;
  D.SchedulingGroups = Major >= 16;
  return D;
}

std::string Harness::description() const {
  size_t Fixes = fixesIn(*this).size();
  return cat("LLVM ", Version, " (", IsLinked ? "linked" : ToolFolder,
             Fixes ? cat(", with ", Fixes, " fixes") : "", ")");
}

} // namespace miscount
