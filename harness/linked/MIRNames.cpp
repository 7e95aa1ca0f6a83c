// LLVM's MIR parser indexes all of a target's opcodes and registers by name,
// and does so again for each file. For AMDGPU that takes longer than scheduling
// a kernel, so one parser's tables are lent to the next.
#include "harness/linked/Linked.h"
#include "harness/linked/StandIn.h"
#include "llvm/CodeGen/MIRParser/MIParser.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace miscount::linked {

static void swapTables(PerTargetMIParsingState &Parser,
                       const llvm::Target &BackEnd);

/// The tables are private, but an explicit instantiation may name them.
template <auto... Tables> struct TableKeeper {
  friend void swapTables(PerTargetMIParsingState &Parser,
                         const llvm::Target &BackEnd) {
    static std::map<const llvm::Target *,
                    std::tuple<std::decay_t<decltype(Parser.*Tables)>...>>
        Kept;
    std::apply([&](auto &...Own) { (std::swap(Own, Parser.*Tables), ...); },
               Kept[&BackEnd]);
  }
};

// These are the large ones, and all subtargets of a back end have the same.
template struct TableKeeper<&PerTargetMIParsingState::Names2InstrOpCodes,
                            &PerTargetMIParsingState::Names2Regs,
                            &PerTargetMIParsingState::Names2SubRegIndices>;

static bool withKeptNames(PerFunctionMIParsingState &State,
                          function_ref<bool()> Parse) {
  const llvm::Target &BackEnd = State.MF.getTarget().getTarget();
  swapTables(State.Target, BackEnd);
  bool Failed = Parse();
  swapTables(State.Target, BackEnd);
  return Failed;
}

using BodyParser = bool(PerFunctionMIParsingState &, StringRef, SMDiagnostic &);
static_assert(std::is_same_v<BodyParser, decltype(parseMachineInstructions)>);
MISCOUNT_STAND_IN(BodyParser, parseBody, realBodyParser, MISCOUNT_BODY_PARSER);

bool parseBody(PerFunctionMIParsingState &State, StringRef Text,
               SMDiagnostic &Problem) {
  return withKeptNames(State,
                       [&] { return realBodyParser(State, Text, Problem); });
}

using RegisterParser = bool(PerFunctionMIParsingState &, Register &, StringRef,
                            SMDiagnostic &);
static_assert(
    std::is_same_v<RegisterParser, decltype(parseNamedRegisterReference)>);
MISCOUNT_STAND_IN(RegisterParser, parseRegister, realRegisterParser,
                  MISCOUNT_REGISTER_PARSER);

bool parseRegister(PerFunctionMIParsingState &State, Register &Named,
                   StringRef Text, SMDiagnostic &Problem) {
  return withKeptNames(
      State, [&] { return realRegisterParser(State, Named, Text, Problem); });
}

} // namespace miscount::linked
