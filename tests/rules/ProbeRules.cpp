// probe-identity, probe-discriminator and the probes' part of same-code.
#include "formats/ir/Discriminator.h"
#include "tests/rules/TextFaults.h"

namespace miscount::test {

using Fields = std::vector<std::string>;
/// The order of a probe's fields, in IR and in assembly.
enum FieldIndex : uint8_t {
  Guid,
  Id,
  TypeInAsm,
  FactorInIR,
  DiscriminatorInAsm
};

static void changeFields(std::string &Text, StringRef Open, StringRef Separator,
                         StringRef Close,
                         llvm::function_ref<void(Fields &)> Change) {
  changeBetween(Text, Open, Close, [&](StringRef List) {
    Fields Probe;
    for (StringRef Field : llvm::split(List, Separator))
      Probe.push_back(Field.str());
    Change(Probe);
    return llvm::join(Probe, Separator);
  });
}

/// Changes each block probe that comes out of a pipeline ending in \p Pass.
static Fault inBlockProbesAfter(StringRef Pass, void (*Change)(Fields &)) {
  return afterEachRun([Pass, Change](const Job &J, Observation &Result) {
    if (StringRef(J.Passes).ends_with(Pass))
      changeFields(Result.Output, "call void @llvm.pseudoprobe(", ", ", ")",
                   Change);
  });
}

static Fault inEmittedProbes(void (*Change)(Fields &)) {
  return afterEachRun([Change](const Job &, Observation &Result) {
    changeFields(Result.Output, "\t.pseudoprobe\t", " ", "\n", Change);
  });
}

static Fault shiftsCallProbeIds(uint32_t Distance) {
  return afterLoading([Distance](std::string &IR) {
    changeNumbers(IR, "discriminator: ", [&](uint64_t Bits) {
      return callProbe(Bits) ? Bits + (Distance << 3) : Bits;
    });
  });
}

static Fault dropsCallProbes() {
  return afterLoading([](std::string &IR) {
    changeNumbers(IR, "discriminator: ", [](uint64_t Bits) {
      return callProbe(Bits) ? 0 : Bits;
    });
  });
}

static Fault changesBasesInCallProbes() {
  return afterLoading([](std::string &IR) {
    changeNumbers(IR, "discriminator: ", [](uint64_t Bits) {
      return callProbe(Bits) && baseInCallProbe(Bits) ? Bits ^ 1 << 16 : Bits;
    });
  });
}

static void dropLastEmittedProbe(const Job &, Observation &Result) {
  std::string &Assembly = Result.Output;
  if (size_t At = Assembly.rfind("\t.pseudoprobe\t"); At != std::string::npos)
    Assembly.erase(At, Assembly.find('\n', At) - At);
}

namespace {

/// What an FS pass did to one instruction's discriminator.
struct Assignment {
  uint32_t Before, After;
  /// The lowest of the bits that belong to the pass.
  uint32_t OwnBit;
  /// The instruction's position in its block.
  size_t Position;
};

} // namespace

/// Each FS pass assigns what \p Discriminator gives.
static Fault fsPassesAssign(uint32_t (*Discriminator)(Assignment)) {
  return afterEachRun([Discriminator](const Job &, Observation &Result) {
    for (MachineStep &Step : Result.MachineSteps)
      for (auto [Before, After] : llvm::zip(Step.Before, Step.After)) {
        size_t Position = 0;
        for (auto [Old, New] :
             llvm::zip(Before.Instructions, After.Instructions))
          if (!Step.IsLoader && !Old.At.empty() && !New.At.empty())
            New.At[0].Discriminator = Discriminator(
                {Old.At[0].Discriminator, New.At[0].Discriminator,
                 bitsUpToFSPass(Step.FSPass - 1) + 1, Position++});
      }
  });
}

Demonstrations probeDemonstrations() {
  CaseSource Probed = generated(Target::Probes);
  CaseSource FlowSensitive = generated(Target::MIRLoader);
  return {
      {"probe-identity/inserted-wrongly", Probed,
       inBlockProbesAfter("pseudo-probe",
                          [](Fields &Probe) { Probe[Id] = "i64 1"; })},
      {"probe-identity/block-probe-invented", Probed,
       inBlockProbesAfter("sample-profile",
                          [](Fields &Probe) { Probe[Id] += "000"; })},
      {"probe-identity/call-probe-lost", Probed, dropsCallProbes()},
      {"probe-identity/rejoined-call-probe", storedCase("rejoined-call-probe")},
      {"probe-identity/call-probe-inherited", knownBug("nodebug-callee")},
      {"probe-identity/call-probe-invented", Probed, shiftsCallProbeIds(1000)},
      {"probe-identity/call-probe-of-another-call", Probed,
       shiftsCallProbeIds(1)},
      {"probe-identity/call-probe-changed", Probed, changesBasesInCallProbes()},
      {"probe-identity/not-removed",
       Probed.withFlag("-sample-profile-remove-probe"),
       ignoresOption("sample-profile-remove-probe"), /*MayFireUnaided=*/true},
      {"probe-identity/emitted-context", knownBug("tail-merged-contexts")},
      {"probe-identity/emitted-call-probe", Probed,
       inEmittedProbes([](Fields &Probe) { Probe[TypeInAsm] = "0"; })},
      {"probe-identity/factor-inflated", knownBug("inlined-block-factor")},
      {"probe-identity/factor-shared", knownBug("merged-probes")},
      // Each copy gets half of the probe, however many there are.
      {"probe-identity/factor-sum", Probed,
       inBlockProbesAfter(
           "pseudo-probe-update",
           [](Fields &Probe) { Probe[FactorInIR] = cat("i64 ", INT64_MAX); })},
      {"probe-identity/emitted-too-few", Probed,
       afterEachRun(dropLastEmittedProbe)},
      {"probe-identity/emitted-unknown-probe", Probed,
       inEmittedProbes([](Fields &Probe) { Probe[Id] += "000"; })},
      {"probe-identity/no-descriptor", Probed,
       inEmittedProbes([](Fields &Probe) {
         Probe[Guid] = cat(uint32_t(leadingNumber(Probe[Guid])));
       })},

      {"same-code/probes",
       regression(Target::Probes, "probes-block-hoisting.ll").with([](Case &C) {
         C.Passes = "pseudo-probe,function(simplifycfg<hoist-common-insts>)";
       })},

      // As before D155252, the first pass clears nothing.
      {"probe-discriminator/leftover-survives", Probed,
       fsPassesAssign([](Assignment A) { return A.After | A.Before; })},
      {"probe-discriminator/foreign-bits", FlowSensitive,
       fsPassesAssign([](Assignment A) { return A.After ^ A.OwnBit >> 1; })},
      {"probe-discriminator/block-split", FlowSensitive,
       fsPassesAssign([](Assignment A) {
         return A.Position % 2 ? A.After ^ A.OwnBit : A.After;
       })},
      {"probe-discriminator/blocks-alike",
       FlowSensitive.withFlag("-improved-fs-discriminator"),
       fsPassesAssign([](Assignment A) { return A.Before | A.OwnBit; })},
      {"probe-discriminator/emitted-without-fs", Probed,
       inEmittedProbes([](Fields &Probe) {
         Probe.insert(Probe.begin() + DiscriminatorInAsm, "256");
       })},
  };
}

} // namespace miscount::test
