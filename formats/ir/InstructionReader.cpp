// Reads an instruction's opcode, callee and metadata attachments.
#include "formats/ir/IRSyntax.h"
#include "formats/ir/ModuleReader.h"
#include "formats/ir/Opcodes.h"

namespace miscount::ir {

/// Whether \p Line goes on with an invoke, a callbr or a landingpad.
static bool continuesInstruction(StringRef Line) {
  Line = Line.drop_while(llvm::isSpace);
  StringRef Word = takeName(Line);
  return !Line.starts_with(":") &&
         llvm::is_contained({"to", "unwind", "cleanup", "catch", "filter"},
                            Word);
}

bool ModuleReader::readInstruction(Instruction &I, bool &IsTerminator) {
  StringRef Rest = I.Text.drop_while(llvm::isSpace);
  if (StringRef Start = Rest; Rest.consume_front("%")) {
    I.Result = span(Start, takeName(Rest));
    if (!Rest.consume_front(" = "))
      return unsupported(I.Text, "a result without an instruction");
  }
  I.IsMustTail = Rest.consume_front("musttail ");
  if (!Rest.consume_front("tail "))
    Rest.consume_front("notail ");
  I.Opcode = takeName(Rest);
  std::optional<OpcodeInfo> Info = findOpcode(I.Opcode);
  if (!Info)
    return unsupported(I.Text, "an unknown instruction");
  IsTerminator = Info->IsTerminator;

  bool HasClauses =
      I.Opcode == "invoke" || I.Opcode == "callbr" || I.Opcode == "landingpad";
  const char *AttachmentsStart = nullptr, *End = nullptr;
  for (int Depth = 0;; Rest = takeLine(), I.Text = span(I.Text, Rest)) {
    size_t At = 0;
    for (; At < Rest.size() && Rest[At] != ';'; ++At) {
      char C = Rest[At];
      if (C == '"' && (At = Rest.find('"', At + 1)) == StringRef::npos)
        return unsupported(Rest, "a string without its end");
      Depth += (C == '(' || C == '[' || C == '{') -
               (C == ')' || C == ']' || C == '}');
      if (C == ',' && Depth == 0 && !AttachmentsStart &&
          Rest.substr(At + 1).drop_while(llvm::isSpace).starts_with("!"))
        AttachmentsStart = Rest.data() + At;
    }
    End = Rest.data() + At;
    // Only the cases of a switch go on inside brackets.
    bool HasCasesLeft = Depth > 0 && I.Opcode == "switch" && !Unread.empty();
    if (Depth != 0 && !HasCasesLeft)
      return unsupported(I.Text, "brackets that do not match");
    if (!HasCasesLeft && !(HasClauses && continuesInstruction(Unread)))
      break;
  }
  I.Operation = I.Text.take_front((AttachmentsStart ? AttachmentsStart : End) -
                                  I.Text.data());
  if (AttachmentsStart)
    readAttachments(StringRef(AttachmentsStart + 1, End - AttachmentsStart - 1),
                    I.Dbg, I.DbgText, I.Prof);
  else
    I.Operation = I.Operation.rtrim();
  return Info->Result != ResultRule::Call || readCallee(I);
}

void ModuleReader::readAttachments(StringRef Text, NodeId &Dbg,
                                   StringRef &DbgText, NodeId &Prof) {
  while (!Text.empty()) {
    auto [Kind, Reference] = takeItem(Text).split(' ');
    if (Kind != "!dbg" && Kind != "!prof")
      continue;
    NodeId Id = nodeId(Reference);
    if (Id == NoNode || !llvm::all_of(Reference.drop_front(), llvm::isDigit))
      unsupported(Kind, "an attachment that is not the number of a node");
    else if (Kind == "!prof")
      Prof = Id;
    else
      std::tie(Dbg, DbgText) = std::pair(Id, Reference);
  }
}

/// The global under the casts of a constant such as "(i8* @f to void ()*)".
static std::string globalUnderCasts(StringRef Operator, StringRef Operands) {
  while (Operator == "bitcast" || Operator == "addrspacecast") {
    std::vector<StringRef> Words = splitList(bracketed(Operands), ' ');
    size_t To = llvm::find(Words, "to") - Words.begin();
    if (To < 2 || To == Words.size())
      break;
    Operator = Words[To - 2];
    Operands = Words[To - 1];
    if (Operands.consume_front("@"))
      return unquote(Operands);
  }
  return "";
}

bool ModuleReader::readCallee(Instruction &Call) {
  // The callee is the first word that an argument list follows without a blank.
  StringRef Previous;
  for (StringRef Rest = span(Call.Opcode, Call.Operation); !Rest.empty();) {
    StringRef Word = takeItem(Rest, ' '), Tail = Word;
    if (Word == "asm")
      return true;
    bool IsGlobal = Tail.consume_front("@");
    bool IsLocal = Tail.consume_front("%");
    StringRef Name = takeName(Tail);
    if (!Tail.starts_with("(")) {
      Previous = Word;
    } else if (IsGlobal) {
      Call.Callee = unquote(Name);
      Call.CallsPointer =
          Previous == "dso_local_equivalent" || Previous == "no_cfi";
      if (Call.Callee == "llvm.pseudoprobe")
        readProbe(Call, bracketed(Tail));
      return true;
    } else if (IsLocal ||
               llvm::is_contained(
                   {"null", "undef", "poison", "zeroinitializer"}, Name)) {
      Call.CallsPointer = true;
      return true;
    } else if (Tail.substr(bracketed(Tail).size() + 2).starts_with("(")) {
      Call.Callee = globalUnderCasts(Previous, Tail);
      Call.CallsPointer = true;
      return true;
    }
  }
  return unsupported(Call.Text, "a call without a callee");
}

void ModuleReader::readProbe(Instruction &Call, StringRef Arguments) {
  llvm::SmallVector<uint64_t, 4> Values;
  while (!Arguments.empty()) {
    StringRef Argument = takeItem(Arguments);
    // A pass may wrongly merge probes by a phi. No real probe has the id zero.
    std::optional<uint64_t> Value =
        Argument.contains(" %") ? 0 : readOperand(Argument).Integer;
    if (!Value) {
      unsupported(Call.Text, "a probe whose operand is not a number");
      return;
    }
    Values.push_back(*Value);
  }
  // The earliest probes had no factor.
  if (Values.size() == 3)
    Values.push_back(UINT64_MAX);
  if (Values.size() != 4 || Values[1] > UINT32_MAX)
    unsupported(Call.Text, "a probe with unknown operands");
  else
    Call.Probe = BlockProbe{Values[0], uint32_t(Values[1]), Values[3]};
}

} // namespace miscount::ir
