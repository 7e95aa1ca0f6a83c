// Merging two probes' locations can leave the result with its call site's
// discriminator. LLVM tolerates that because probe discriminators are emitted
// only in FS mode, where the first FS pass clears them (D155252).
#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSource.h"
#include "formats/ir/Legend.h"
#include "oracles/FindingDetails.h"
#include "oracles/Oracle.h"
#include "oracles/Rule.h"
#include "oracles/probes/EmittedProbes.h"

namespace miscount {

static std::string hex(uint32_t Bits) { return "0x" + llvm::utohexstr(Bits); }

static std::string decoded(uint32_t Bits, bool ByProbe) {
  return cat(hex(Bits), " (",
             ByProbe && callProbe(Bits) ? describeCallProbe(Bits)
                                        : describeFSBits(Bits),
             ")");
}

/// A test that no probe is emitted with \p Discriminator, or any if it is zero.
static Witness notEmitted(const Run &Compiled, uint32_t Discriminator) {
  return {Compiled.Asked,
          {cat("CHECK-NOT: .pseudoprobe {{[0-9]+ [0-9]+ [0-9]+ [0-9]+ }}",
               Discriminator ? cat(Discriminator, " ") : "{{[0-9]}}")}};
}

/// Has \p Absence also require \p Probe itself, with \p Discriminator after its
/// attributes. That pattern must not match what \p Absence rules out.
static Witness emittedAs(const EmittedProbe &Probe, StringRef Discriminator,
                         Witness Absence) {
  std::string RuledOut = Absence.Checks[0];
  Absence.Checks = {RuledOut,
                    cat("CHECK: .pseudoprobe ", Probe.Guid, " ", Probe.Id,
                        " {{[0-9]+ [0-9]+", Discriminator, "( [^0-9]|$)}}"),
                    RuledOut};
  return Absence;
}

/// A test that no probe is emitted with bits of the base discriminator.
static Witness noLeftoverEmitted(const Run &Compiled, uint32_t Leftover) {
  for (const EmittedProbe &Probe : emittedProbes(Compiled.Seen.Output))
    if (Probe.Discriminator & bitsOfFSPass(0)) {
      Witness Absence = notEmitted(Compiled, Probe.Discriminator);
      // A call probe is odd, and the bits of FS passes are even.
      return Probe.Discriminator % 2
                 ? emittedAs(Probe, "( [0-9]*[02468])?", Absence)
                 : Absence;
    }
  return notEmitted(Compiled, Leftover);
}

static const Rule
    LeftoverSurvivesRule("probe-discriminator", "leftover-survives",
                         Rule::Invariant,
                         "The first FS pass clears the discriminator that a "
                         "merged probe took from its call site.");
static const Rule ForeignBitsRule(
    "probe-discriminator", "foreign-bits", Rule::Mirror,
    "Each FS pass writes only its own bits. No option sets which those are.",
    "getFSPassBitBegin");

static void checkPass(const Run &Compiled, const MachineStep &Step,
                      bool ByProbe, Verdict &Result) {
  uint32_t PassBits = bitsOfFSPass(Step.FSPass);
  for (auto [Before, After] : llvm::zip(Step.Before, Step.After))
    for (auto [Old, New] : llvm::zip(Before.Instructions, After.Instructions)) {
      if (Old.At.empty() || New.At.empty())
        continue;
      Result.check();
      uint32_t OldBits = Old.At[0].Discriminator,
               NewBits = New.At[0].Discriminator;
      bool MustClear = Step.FSPass == 1 && Old.isProbe();
      // With probes, a call's discriminator is its probe.
      uint32_t MayChange = ByProbe && !Old.isProbe() ? 0 : PassBits;
      uint32_t Kept = MustClear ? 0 : OldBits & ~MayChange;
      if ((NewBits & ~MayChange) == Kept)
        continue;
      bool IsLeftover = MustClear && (NewBits & OldBits & ~PassBits);
      Result.report(inFunction(
          Step.Function,
          {Finding::Bug,
           IsLeftover ? LeftoverSurvivesRule.name() : ForeignBitsRule.name(),
           "",
           explain(cat(Old.isProbe() ? cat("probe ", Old.ProbeId)
                                     : cat("line ", Old.At[0].Line),
                       " in ", Before.Name, " of ", Step.Function,
                       ", with discriminator ", decoded(OldBits, ByProbe),
                       " before FS pass ", Step.FSPass),
                   cat(hex(Kept), " outside the bits ", hex(MayChange)),
                   decoded(NewBits, ByProbe)),
           IsLeftover ? noLeftoverEmitted(Compiled, NewBits)
           : ByProbe  ? notEmitted(Compiled, NewBits)
                      : Witness{Compiled.Asked,
                                {cat("CHECK-NOT: discriminator ", NewBits,
                                     "{{( |$)}}")}}},
          {Kept}, {NewBits}));
    }
}

static const Rule BlockSplitRule(
    "probe-discriminator", "block-split", Rule::Invariant,
    "An FS pass gives one location one discriminator within a block.");
static const Rule
    BlocksAlikeRule("probe-discriminator", "blocks-alike", Rule::Invariant,
                    "In the improved scheme, copies of a location in different "
                    "blocks get different discriminators.");

/// An FS pass tells a location's copies apart by their block, and by nothing
/// else.
static void checkCopies(const Run &Compiled, const MachineStep &Step,
                        bool ByProbe, Verdict &Result) {
  // The first scheme adds a hash, so two blocks may come out alike.
  bool CountsBlocks = Compiled.Asked.Flags.isOn("improved-fs-discriminator") &&
                      Step.Before.size() < 64;
  struct Copy {
    const MachineBlock *Block;
    uint32_t Discriminator;
    /// A front end that did not know of FS mode may have used the bits.
    bool HadRoom;
  };
  std::map<std::string, std::vector<Copy>> Copies;
  bool HasRun = false;
  for (auto [Before, After] : llvm::zip(Step.Before, Step.After))
    for (auto [Old, New] : llvm::zip(Before.Instructions, After.Instructions)) {
      if (Old.At.empty() || New.At.empty() ||
          (ByProbe ? !Old.isProbe()
                   : !Old.At[0].Line || Old.Kind == MachineInstruction::Meta))
        continue;
      std::string Place = ByProbe ? cat("probe ", Old.ProbeId, " at") : "line";
      for (const ir::Frame &At : Old.At)
        Place +=
            cat(" ", At.Function, ":", At.Line,
                At.Discriminator ? " with " + decoded(At.Discriminator, ByProbe)
                                 : "");
      Copies[Place].push_back(
          {&Before, New.At[0].Discriminator,
           (ByProbe && Step.FSPass == 1) ||
               !(Old.At[0].Discriminator & bitsOfFSPass(Step.FSPass))});
      HasRun |= Old.At[0].Discriminator != New.At[0].Discriminator;
    }
  for (const auto &[Place, All] : Copies)
    for (auto [Index, B] : llvm::enumerate(All)) {
      if (Index == 0)
        continue;
      // A number that lost a bit equals that of a copy far before it.
      bool IsOneBlock = All[Index - 1].Block == B.Block;
      const Copy &A = IsOneBlock
                          ? All[Index - 1]
                          : *llvm::find_if(All, [&, &B = B](const Copy &Each) {
                              return Each.Discriminator == B.Discriminator;
                            });
      if (IsOneBlock ? A.Discriminator == B.Discriminator
                     : &A == &B || !(CountsBlocks && HasRun && B.HadRoom))
        continue;
      Result.report(inFunction(
          Step.Function,
          {Finding::Bug,
           IsOneBlock ? BlockSplitRule.name() : BlocksAlikeRule.name(),
           "",
           explain(cat(Place, " in ", A.Block->Name, " and ", B.Block->Name,
                       " of ", Step.Function, ", after FS pass ", Step.FSPass),
                   IsOneBlock ? "one discriminator" : "two discriminators",
                   cat(decoded(A.Discriminator, false), " and ",
                       decoded(B.Discriminator, false))),
           {Compiled.Asked,
            {cat(IsOneBlock ? "CHECK-NOT: " : "CHECK: ",
                 ByProbe ? ".pseudoprobe {{.*}} " : "discriminator ",
                 IsOneBlock
                     ? B.Discriminator
                     : B.Discriminator + (bitsUpToFSPass(Step.FSPass - 1) + 1),
                 "{{( |$)}}")}}}));
    }
}

static const Rule EmittedWithoutFSRule(
    "probe-discriminator", "emitted-without-fs", Rule::Invariant,
    "Outside FS mode, no probe is emitted with a discriminator.");

static Verdict check(Subject &Subj) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  if (!Compiled.finished())
    return Verdict::notApplicable("LLVM did not finish");
  bool ByProbe = ir::hasProbeDescriptors(Compiled.Asked.Modules[0]);

  if (Subj.C.Flags.isOn("enable-fs-discriminator")) {
    if (StringRef Why = Compiled.Seen.WhyUnwatched; !Why.empty())
      return Verdict::notApplicable(
          cat("llc does not show FS discriminators, and ", Why));
    Verdict Result = Verdict::notApplicable("no instruction has a location");
    for (const MachineStep &Step : Compiled.Seen.MachineSteps)
      if (!Step.IsLoader) {
        checkPass(Compiled, Step, ByProbe, Result);
        checkCopies(Compiled, Step, ByProbe, Result);
      }
    return Result;
  }

  Verdict Result = Verdict::notApplicable("no probe is emitted");
  for (const EmittedProbe &Probe : emittedProbes(Compiled.Seen.Output)) {
    Result.check();
    if (Probe.Discriminator && Result.Findings.empty())
      Result.report(inFunction(Probe.Function,
                               {Finding::Bug, EmittedWithoutFSRule.name(), "",
                                explain(cat(".pseudoprobe ", Probe.Text),
                                        "no discriminator outside FS mode",
                                        decoded(Probe.Discriminator, ByProbe)),
                                emittedAs(Probe, "", notEmitted(Compiled, 0))},
                               {0}, {Probe.Discriminator}));
  }
  return Result;
}

const Oracle &probeDiscriminatorOracle() {
  static const Oracle Self{
      "probe-discriminator",
      Topic::Probes,
      "No leftover discriminator survives the first FS pass or is emitted "
      "without FS mode; each FS pass writes only its own bits.",
      {Target::MIRLoader, Target::Probes},
      check};
  return Self;
}

} // namespace miscount
