#include "cases/TargetDefinition.h"
#include "harness/Death.h"
#include "harness/OwnRefusals.h"
#include "oracles/Rule.h"
#include "oracles/general/Endings.h"
#include "oracles/general/SharedCompile.h"

namespace miscount {

static Job verifiedCompile(const Job &Like, StringRef Module) {
  Job J{Job::Compile, Job::Plain, {Module.str()}};
  J.Flags = Like.Flags;
  J.Flags.set("-verify-machineinstrs");
  return J;
}

static const Rule
    DoesNotCompileRule("valid-output", "does-not-compile", Rule::Twins,
                       "What the optimiser gives compiles, if its input does.");

static const Rule IRVerifierRule("valid-output", "ir-verifier", Rule::Invariant,
                                 "The IR verifier accepts the result.");
static const Rule
    MachineVerifierRule("valid-output", "machine-verifier", Rule::Invariant,
                        "The machine verifier accepts the result.");
static const Rule ChecksumRule(
    "valid-output", "checksum", Rule::Twins,
    "A Csmith program prints the same when it is built with its profile. The "
    "Csmith generator checks this, as it alone can run its programs.");

static Verdict check(Subject &Subj) {
  const Case &C = Subj.C;
  Session &S = Subj.S;
  // The IR verifier is part of every run of opt. The machine verifier costs as
  // much as code generation again.
  const Run *Last = &runTarget(C, S);
  if (Last->Asked.Tool == Job::Compile && Last->finished() &&
      !C.Flags.value("verify-machineinstrs") && isVerifiedCase(Subj)) {
    Job Verified = Last->Asked;
    Verified.Flags.set("-verify-machineinstrs");
    S.run(Verified);
  } else if (definitionOf(C.Kind).LastStage == TargetDefinition::Optimizer &&
             Last->finished() && Subj.samples(64)) {
    // Code that does not compile to begin with says nothing about the loader,
    // so a failure enters the history only once the input has compiled.
    Job OnOutput = verifiedCompile(Last->Asked, Last->Seen.Output);
    // A pass may leave intrinsics that a later one has to lower.
    if (Observation Compiled = S.LLVM.run(OnOutput);
        !Compiled.finished() &&
        !StringRef(Compiled.Log).contains("Cannot select: intrinsic") &&
        S.LLVM.run(verifiedCompile(Last->Asked, C.Modules[0])).finished())
      Last = &S.run(OnOutput);
  }

  Verdict Result =
      reportRunsThatEnded(Observation::InvalidOutput, S, IRVerifierRule);
  if (Last->Asked.Tool == Job::Compile && !C.IsMIR && !C.Passes.empty() &&
      Last->Seen.Ending == Observation::Rejected && !isOwnRefusal(Last->Seen)) {
    Job OnInput = Last->Asked;
    OnInput.Modules = {C.Modules[0]};
    Death Cause = describeDeath(Last->Seen);
    if (S.run(OnInput).finished())
      Result.report({Finding::Bug,
                     DoesNotCompileRule.name(),
                     Cause.Place,
                     explain(cat("llc on the result of ", C.Passes),
                             "it compiles, as the input does", Cause.Message),
                     {Last->Asked}});
  }
  return Result;
}

const Oracle &validOutputOracle() {
  static const Oracle Self{"valid-output",
                           Topic::Endings,
                           "The IR and machine verifiers accept the result, "
                           "and it compiles if the input did.",
                           {Target::IRLoader, Target::MIRLoader, Target::Probes,
                            Target::ThinLTO, Target::AMDGPUSched,
                            Target::Passes, Target::CodeGen, Target::Training},
                           check};
  return Self;
}

} // namespace miscount
