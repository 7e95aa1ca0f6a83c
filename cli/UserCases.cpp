#include "cli/UserCases.h"
#include "harness/Pipelines.h"
#include "llvm/Support/Regex.h"

namespace miscount {

static bool isForAMDGPU(const Case &C) {
  StringRef Triple = between(C.Modules[0], "target triple = \"", "\"");
  return C.Flags.value("mtriple").value_or(Triple).starts_with("amdgcn") ||
         C.Flags.value("march") == "amdgcn" ||
         C.Flags.value("mcpu").value_or("").starts_with("gfx");
}

static bool hasProbeProfile(const Case &C, Session &S) {
  if (!isBinaryProfile(C.Profile))
    return StringRef(C.Profile).contains("!CFGChecksum:");
  Job Decode{Job::ConvertProfile, Job::Plain, {}, false, C.Profile};
  return StringRef(S.run(Decode).Seen.Output).contains("!CFGChecksum:");
}

static std::vector<Target> targetsThatApply(const Case &C, bool ByProbe,
                                            const Dialect &D) {
  if (C.Profile.empty())
    return {isForAMDGPU(C) ? Target::AMDGPUSched
            : C.IsMIR      ? Target::MIRLoader
            : D.Probes     ? Target::Probes
                           : Target::IRLoader};
  std::vector<Target> Targets;
  if (!C.IsMIR)
    Targets.push_back(Target::IRLoader);
  if (isForAMDGPU(C))
    Targets.push_back(Target::AMDGPUSched);
  else if (D.FlowSensitiveProfiles || C.IsMIR)
    Targets.push_back(Target::MIRLoader);
  if (ByProbe && !C.IsMIR && !isForAMDGPU(C))
    Targets.push_back(Target::Probes);
  if (effectiveEncoding(C).Partial && !C.IsMIR)
    Targets.push_back(Target::ThinLTO);
  Targets.push_back(Target::ProfileIO);
  return Targets;
}

/// Adds what LLVM's AMDGPU tests leave to their RUN lines.
static void addSchedulerFlags(Case &C) {
  StringRef Text = C.Modules[0];
  auto HasFlag = [&](StringRef Name) {
    return C.Flags.value(Name).has_value();
  };
  if (!Text.contains("target triple") && !HasFlag("mtriple") &&
      !HasFlag("march"))
    C.Flags.push_back("-mtriple=amdgcn");
  if (!C.IsMIR || HasFlag("run-pass") || HasFlag("start-before") ||
      HasFlag("start-after") || HasFlag("stop-before") || HasFlag("stop-after"))
    return;
  bool HasVirtualRegisters =
      llvm::Regex("\n *[a-z -]*%[[:alnum:]_]+(\\.[a-z0-9_]+)?(:[^ ]+)? = [A-Z]")
          .match(Text);
  C.Flags.push_back(HasVirtualRegisters ? "-run-pass=machine-scheduler"
                                        : "-run-pass=postmisched");
}

static Case caseFor(Target T, Case C, bool ByProbe, Harness &LLVM) {
  C.Kind = T;
  if (T == Target::ProfileIO)
    return {T, {}, false, C.Profile};
  if (T == Target::AMDGPUSched) {
    C.Profile.clear();
    addSchedulerFlags(C);
  }

  std::vector<std::string> Passes;
  bool HasProbes =
      StringRef(C.Modules[0]).contains("!llvm.pseudo_probe_desc") ||
      StringRef(cat(C.Passes, ",")).contains("pseudo-probe,");
  if (!HasProbes && !C.IsMIR &&
      (T == Target::Probes || (ByProbe && !C.Profile.empty())))
    Passes.push_back("pseudo-probe");
  // LLVM's pipelines cannot run twice: each would add this module flag.
  bool IsOptimised = StringRef(C.Modules[0]).contains("!\"CG Profile\"");
  if (!C.Passes.empty())
    Passes.push_back(C.Passes);
  else if (T == Target::Probes && !IsOptimised)
    Passes.push_back("default<O2>");
  if (T == Target::IRLoader && !C.Profile.empty() &&
      splitPasses(C.Passes).Loading.empty())
    Passes.push_back("sample-profile");
  C.Passes = llvm::join(Passes, ",");

  bool WantsFS = T == Target::MIRLoader || effectiveEncoding(C).FlowSensitive;
  if (WantsFS && LLVM.dialect().FlowSensitiveProfiles &&
      !C.Flags.value("enable-fs-discriminator"))
    C.Flags.push_back("-enable-fs-discriminator");
  return C;
}

Expected<std::vector<Case>>
casesForUserFile(const Case &Given, std::optional<Target> Wanted, Session &S) {
  if (!Given.IsMIR && !StringRef(Given.Modules[0]).contains("define "))
    return failure("it defines no function");
  if (Given.Profile.empty() &&
      StringRef(Given.Passes).contains("sample-profile"))
    return failure("the pass sample-profile needs a --profile");
  bool ByProbe = hasProbeProfile(Given, S);
  if (!Wanted) {
    std::vector<Case> Cases;
    for (Target T : targetsThatApply(Given, ByProbe, S.LLVM.dialect()))
      Cases.push_back(caseFor(T, Given, ByProbe, S.LLVM));
    return Cases;
  }

  bool Compiles =
      *Wanted == Target::MIRLoader || *Wanted == Target::AMDGPUSched;
  if (Given.IsMIR && !Compiles)
    return failure(nameOf(*Wanted) + " takes IR, and not MIR");
  if (Given.Profile.empty() && !Compiles && *Wanted != Target::Probes &&
      Given.Passes.empty())
    return failure(nameOf(*Wanted) + " needs a --profile");
  if (*Wanted == Target::AMDGPUSched && !isForAMDGPU(Given))
    return failure("it is not for AMDGPU; pass --llvm-flag=-mtriple=amdgcn");
  return std::vector{caseFor(*Wanted, Given, ByProbe, S.LLVM)};
}

} // namespace miscount
