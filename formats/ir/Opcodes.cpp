#include "formats/ir/Opcodes.h"
#include "llvm/ADT/StringMap.h"

namespace miscount::ir {

static llvm::StringMap<OpcodeInfo> makeOpcodes() {
  using Rule = ResultRule;
  static constexpr std::pair<StringRef, OpcodeInfo> Families[] = {
      {"ret br switch indirectbr resume unreachable cleanupret catchret",
       {Rule::Void, true}},
      {"invoke callbr", {Rule::Call, true}},
      {"catchswitch", {Rule::Token, true}},
      {"store fence", {Rule::Void}},
      {"catchpad cleanuppad", {Rule::Token}},
      {"add sub mul udiv sdiv urem srem shl lshr ashr and or xor fneg fadd "
       "fsub fmul fdiv frem freeze phi load insertelement insertvalue "
       "landingpad",
       {Rule::FirstOperand}},
      {"select va_arg atomicrmw", {Rule::SecondOperand}},
      {"trunc zext sext fptoui fptosi uitofp sitofp fptrunc fpext ptrtoint "
       "ptrtoaddr inttoptr bitcast addrspacecast",
       {Rule::Cast}},
      {"icmp fcmp", {Rule::Compare}},
      {"call", {Rule::Call}},
      {"alloca", {Rule::Alloca}},
      {"getelementptr", {Rule::ElementPointer}},
      {"extractelement", {Rule::ExtractElement}},
      {"extractvalue", {Rule::ExtractValue}},
      {"shufflevector", {Rule::Shuffle}},
      {"cmpxchg", {Rule::CompareExchange}}};
  llvm::StringMap<OpcodeInfo> Opcodes;
  for (const auto &[Names, Info] : Families)
    for (StringRef Name : llvm::split(Names, " "))
      Opcodes.try_emplace(Name, Info);
  return Opcodes;
}

std::optional<OpcodeInfo> findOpcode(StringRef Name) {
  static const llvm::StringMap<OpcodeInfo> Opcodes = makeOpcodes();
  auto Found = Opcodes.find(Name);
  if (Found == Opcodes.end())
    return std::nullopt;
  return Found->second;
}

} // namespace miscount::ir
