// Inside this file, an empty type is one that is not known.
#include "formats/ir/IRTypes.h"
#include "formats/ir/IRSyntax.h"
#include "formats/ir/Opcodes.h"

namespace miscount::ir {

static void skipBrackets(StringRef &Text) {
  Text = Text.substr(bracketed(Text).size() + 2);
}

static bool isTypeKeyword(StringRef Word) {
  static constexpr StringRef Keywords[] = {
      "void",     "ptr",     "half",     "bfloat",    "float",
      "double",   "fp128",   "x86_fp80", "ppc_fp128", "label",
      "metadata", "x86_mmx", "x86_amx",  "token"};
  unsigned Width = 0;
  return llvm::is_contained(Keywords, Word) ||
         (Word.consume_front("i") && !Word.getAsInteger(10, Width));
}

/// The type that \p Text starts with. Of a function type, \p WantsResult takes
/// only the result.
static StringRef leadingType(const Module &M, StringRef Text,
                             bool WantsResult) {
  StringRef Rest = Text;
  if (Rest.consume_front("%")) {
    if (M.namedType(span(Text, takeName(Rest))).empty())
      return {};
  } else if (Rest.find_first_of("[{<") == 0 ||
             (Rest.starts_with("target(") && Rest.consume_front("target"))) {
    skipBrackets(Rest);
  } else if (!isTypeKeyword(takeName(Rest))) {
    return {};
  }
  while (true) {
    StringRef Type = Text.drop_back(Rest.size());
    if (Rest.consume_front("*"))
      continue;
    bool IsFunction = Rest.starts_with(" (");
    if (!IsFunction && !Rest.starts_with(" addrspace("))
      return Type;
    Rest = Rest.substr(Rest.find('('));
    skipBrackets(Rest);
    if (IsFunction && WantsResult && !Rest.starts_with("*") &&
        !Rest.starts_with(" addrspace("))
      return Type;
  }
}

/// The type after the keywords and attributes that \p Text starts with.
static StringRef firstType(const Module &M, StringRef Text,
                           bool WantsResult = false) {
  while (!(Text = Text.ltrim()).empty()) {
    if (StringRef Type = leadingType(M, Text, WantsResult); !Type.empty())
      return Type;
    if (Text[0] == '%' || Text[0] == '@')
      break;
    takeItem(Text, ' ');
  }
  return {};
}

/// Splits "<4 x i32>" into "<4 x " and "i32", and likewise an array. The shape
/// of any other type is empty.
static std::pair<StringRef, StringRef> splitShape(StringRef Type) {
  if (Type.find_first_of("[<") != 0 || Type.starts_with("<{") ||
      bracketed(Type).size() + 2 != Type.size())
    return {"", Type};
  StringRef Element = bracketed(Type);
  Element.consume_front("vscale x ");
  Element = Element.split(" x ").second;
  return {Type.drop_back(Element.size() + 1), Element};
}

/// The shape of \p Type if it is a vector, around \p Element.
static std::string shapedLike(StringRef Type, StringRef Element) {
  StringRef Shape = splitShape(Type).first;
  if (Type.empty() || Element.empty())
    return "";
  return Shape.empty() ? Element.str() : cat(Shape, Element, ">");
}

static StringRef memberType(const Module &M, StringRef Aggregate,
                            StringRef Index) {
  if (Aggregate.starts_with("%"))
    Aggregate = M.namedType(Aggregate);
  if (auto [Shape, Element] = splitShape(Aggregate); !Shape.empty())
    return Element;
  Aggregate.consume_front("<");
  std::vector<StringRef> Members = splitList(bracketed(Aggregate));
  size_t Number = 0;
  if (!Aggregate.starts_with("{") || Index.getAsInteger(10, Number) ||
      Number >= Members.size())
    return {};
  return Members[Number];
}

static std::string elementPointerType(const Module &M,
                                      ArrayRef<StringRef> Operands) {
  if (Operands.size() < 2)
    return "";
  // A vector among the operands makes the result one.
  StringRef Base = firstType(M, Operands[1]), Shaped = Base;
  for (StringRef Index : Operands.drop_front(2))
    if (StringRef Type = firstType(M, Index); Type.starts_with("<"))
      Shaped = Type;
  StringRef Pointer = splitShape(Base).second;
  if (!Pointer.ends_with("*"))
    return shapedLike(Shaped, Pointer);

  StringRef Pointee = firstType(M, Operands[0]);
  if (Pointee.empty() || !Pointer.consume_front(Pointee))
    return "";
  for (StringRef Index :
       Operands.drop_front(std::min<size_t>(3, Operands.size())))
    Pointee = memberType(M, Pointee, Index.rsplit(' ').second);
  return Pointee.empty() ? "" : shapedLike(Shaped, cat(Pointee, Pointer));
}

/// Absent if the module spells out no pointer type at all.
static std::optional<bool> hasTypedPointers(const Module &M) {
  for (StringRef Rest = M.Text; !Rest.empty();) {
    char C = Rest[0];
    if (C == '*')
      return true;
    if (C == ';') {
      Rest = Rest.substr(Rest.find('\n'));
      continue;
    }
    bool HasSigil = StringRef("%@!$").contains(C);
    StringRef Tail = Rest.drop_front(HasSigil), Word = takeName(Tail);
    if (Word == "ptr" && !HasSigil && !Tail.starts_with(":"))
      return false;
    Rest = Word.empty() ? Rest.drop_front() : Tail;
  }
  return std::nullopt;
}

static std::string allocaType(const Module &M, ArrayRef<StringRef> Operands) {
  StringRef Allocated = firstType(M, Operands[0]);
  std::optional<bool> IsTyped = hasTypedPointers(M);
  if (!IsTyped || Allocated.empty())
    return "";
  std::string Space = Operands.back().starts_with("addrspace(")
                          ? cat(" ", Operands.back())
                          : "";
  return *IsTyped ? cat(Allocated, Space, "*") : cat("ptr", Space);
}

static std::string typeByRule(const Module &M, ResultRule Rule,
                              ArrayRef<StringRef> Operands) {
  auto TypeOf = [&](size_t Index) {
    return Index < Operands.size() ? firstType(M, Operands[Index]) : "";
  };
  if (Operands.empty() && Rule != ResultRule::Void)
    return "";
  switch (Rule) {
  case ResultRule::Void:
    return "void";
  case ResultRule::Token:
    return "token";
  case ResultRule::FirstOperand:
    return TypeOf(0).str();
  case ResultRule::SecondOperand:
    return TypeOf(1).str();
  case ResultRule::Cast: {
    StringRef Rest = Operands[0];
    while (!Rest.empty() && takeItem(Rest, ' ') != "to")
      ;
    return firstType(M, Rest).str();
  }
  case ResultRule::Compare:
    return shapedLike(TypeOf(0), "i1");
  case ResultRule::Call:
    return firstType(M, Operands[0], /*WantsResult=*/true).str();
  case ResultRule::Alloca:
    return allocaType(M, Operands);
  case ResultRule::ElementPointer:
    return elementPointerType(M, Operands);
  case ResultRule::ExtractElement:
    return splitShape(TypeOf(0)).second.str();
  case ResultRule::ExtractValue: {
    StringRef Type = TypeOf(0);
    for (StringRef Index : Operands.drop_front())
      Type = memberType(M, Type, Index);
    return Type.str();
  }
  case ResultRule::Shuffle:
    return shapedLike(TypeOf(2), splitShape(TypeOf(0)).second);
  case ResultRule::CompareExchange:
    return TypeOf(1).empty() ? "" : cat("{ ", TypeOf(1), ", i1 }");
  }
  return "";
}

static std::optional<std::string> ifKnown(std::string Type) {
  return Type.empty() ? std::nullopt : std::optional(std::move(Type));
}

std::optional<std::string> returnType(const Module &M, const Function &F) {
  return ifKnown(firstType(M, F.Header).str());
}

std::optional<std::string> resultType(const Module &M, const Instruction &I) {
  std::optional<OpcodeInfo> Info = findOpcode(I.Opcode);
  if (!Info)
    return std::nullopt;
  StringRef Operands = span(I.Opcode, I.Operation).substr(I.Opcode.size());
  return ifKnown(typeByRule(M, Info->Result, splitList(Operands)));
}

} // namespace miscount::ir
