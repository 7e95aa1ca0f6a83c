#include "verdicts/known/KernelShapes.h"
#include "formats/ir/IRSource.h"
#include "llvm/ADT/StringSwitch.h"

namespace miscount {

static bool containsAny(const FailureScope &Scope, ArrayRef<StringRef> Texts) {
  return llvm::any_of(Texts,
                      [&](StringRef Text) { return Scope.contains(Text); });
}

static bool hasDebugInstructions(const FailureScope &Scope) {
  return llvm::any_of(Scope.job().Modules, [](StringRef Module) {
    return llvm::any_of(llvm::split(Module, '\n'), ir::isDebugInstruction);
  });
}

/// Whether group barriers name more than one pipeline, in their last operand.
static bool hasSeveralSyncGroups(const FailureScope &Scope) {
  std::set<StringRef> Ids;
  for (StringRef Module : Scope.job().Modules)
    for (StringRef Line : llvm::split(Module, '\n')) {
      if (Line.contains("call void @llvm.amdgcn.sched.group.barrier("))
        Ids.insert(Line.split(')').first.rsplit(' ').second);
      else if (Line.contains("SCHED_GROUP_BARRIER "))
        Ids.insert(Line.split(", debug-").first.rtrim().rsplit(' ').second);
    }
  return Ids.size() > 1;
}

/// Whether a scheduling barrier lets some kinds of instruction pass.
static bool hasMaskedBarrier(const FailureScope &Scope) {
  for (StringRef Module : Scope.job().Modules)
    for (StringRef Line : llvm::split(Module, '\n'))
      for (StringRef Barrier : {"sched.barrier(i32 ", "SCHED_BARRIER "})
        if (leadingNumber(Line.split(Barrier).second))
          return true;
  return false;
}

static bool hasHints(const FailureScope &Scope) {
  return containsAny(Scope, {"iglp.opt", "IGLP_OPT", "sched.group.barrier",
                             "SCHED_GROUP_BARRIER"});
}

KnownShape findKernelShape(StringRef Name) {
  using Scope = const FailureScope &;
  return llvm::StringSwitch<KnownShape>(Name)
      .Case("sched-barrier",
            [](Scope S) {
              return containsAny(S, {"sched.barrier", "SCHED_BARRIER"});
            })
      .Case("single-wave-iglp",
            [](Scope S) {
              return containsAny(S, {"iglp.opt(i32 1)", "IGLP_OPT 1"});
            })
      .Case("address-space-cast",
            [](Scope S) { return S.contains("addrspacecast"); })
      .Case("global-load-to-lds",
            [](Scope S) {
              return containsAny(
                  S, {"load.lds", "load.to.lds", "GLOBAL_LOAD_LDS"});
            })
      .Case("debug-instructions-and-phis",
            [](Scope S) {
              return hasDebugInstructions(S) &&
                     containsAny(S, {" phi ", " PHI "});
            })
      .Case("debug-instructions-and-hints",
            [](Scope S) { return hasDebugInstructions(S) && hasHints(S); })
      .Case("debug-instructions-before-gfx9",
            [](Scope S) {
              return hasDebugInstructions(S) &&
                     !containsAny(S, {"gfx9", "gfx1", "-global-isel"});
            })
      .Case("branches",
            [](Scope S) {
              return containsAny(S, {"br i1 ", "switch ", "S_CBRANCH"});
            })
      .Case("several-sync-groups", hasSeveralSyncGroups)
      .Case("bundle",
            [](Scope S) { return containsAny(S, {"ds.gws.", "BUNDLE"}); })
      .Case("debug-instructions", hasDebugInstructions)
      .Case("masked-barrier", hasMaskedBarrier)
      .Case("debug-instructions-without-hints",
            [](Scope S) {
              return hasDebugInstructions(S) && !hasMaskedBarrier(S) &&
                     !hasHints(S);
            })
      .Case("debug-instructions-in-stages",
            [](Scope S) {
              // The iterative schedulers have none of the default one's stages.
              return hasDebugInstructions(S) && !S.contains("iterative-");
            })
      .Case("debug-instructions-and-waits",
            [](Scope S) {
              return hasDebugInstructions(S) &&
                     containsAny(S, {"fence ", "atomic", "ATOMIC", "cmpxchg",
                                     "volatile", "ds.gws.", "S_WAIT"});
            })
      .Default(nullptr);
}

} // namespace miscount
