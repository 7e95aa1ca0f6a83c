// LLVM's MIR parser indexes all of a target's opcodes and registers by name,
// and does so again for each file. For AMDGPU that takes longer than scheduling
// a kernel, so one parser's tables are lent to the next.
#include "harness/linked/Linked.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace miscount::linked {

static PerTargetMIParsingState *Tables = nullptr;
/// The machine of the subtarget that the tables are filled from, as needed.
static const TargetMachine *Owner = nullptr;

void forgetMIRNames(const TargetMachine *Machine) {
  if (Machine == Owner) {
    delete std::exchange(Tables, nullptr);
    Owner = nullptr;
  }
}

/// The class can only be copied, and none of its maps points into itself.
static void swapTables(PerTargetMIParsingState &A, PerTargetMIParsingState &B) {
  char *Bytes = reinterpret_cast<char *>(&A);
  std::swap_ranges(Bytes, Bytes + sizeof(A), reinterpret_cast<char *>(&B));
}

static bool withKeptNames(PerFunctionMIParsingState &State,
                          function_ref<bool()> Parse) {
  const TargetMachine &Machine = State.MF.getTarget();
  if (!Owner || &Owner->getTarget() != &Machine.getTarget()) {
    forgetMIRNames(Owner);
    Owner = &Machine;
    Tables = new PerTargetMIParsingState(State.MF.getSubtarget());
  }
  swapTables(State.Target, *Tables);
  bool Failed = Parse();
  swapTables(State.Target, *Tables);
  return Failed;
}

using BodyParser = bool(PerFunctionMIParsingState &, StringRef, SMDiagnostic &);
BodyParser realBodyParser asm("__real_" MISCOUNT_BODY_PARSER);
BodyParser parseBody asm("__wrap_" MISCOUNT_BODY_PARSER);

bool parseBody(PerFunctionMIParsingState &State, StringRef Text,
               SMDiagnostic &Problem) {
  return withKeptNames(State,
                       [&] { return realBodyParser(State, Text, Problem); });
}

using RegisterParser = bool(PerFunctionMIParsingState &, Register &, StringRef,
                            SMDiagnostic &);
RegisterParser realRegisterParser asm("__real_" MISCOUNT_REGISTER_PARSER);
RegisterParser parseRegister asm("__wrap_" MISCOUNT_REGISTER_PARSER);

bool parseRegister(PerFunctionMIParsingState &State, Register &Named,
                   StringRef Text, SMDiagnostic &Problem) {
  return withKeptNames(
      State, [&] { return realRegisterParser(State, Named, Text, Problem); });
}

} // namespace miscount::linked
