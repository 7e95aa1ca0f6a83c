#include "formats/mir/MIRText.h"

namespace miscount::mir {

static StringRef lastWord(StringRef Text) {
  return Text.substr(Text.rfind(' ') + 1);
}

static bool isRegister(StringRef Word) {
  return (Word.starts_with("$") && Word != "$noreg") ||
         (Word.starts_with("%") && !Word.starts_with("%bb.") &&
          !Word.contains("stack.") && !Word.starts_with("%subreg."));
}

/// Calls \p Visit with each operand's flags, and the operand without its class.
static void
forEachOperand(StringRef List,
               llvm::function_ref<void(StringRef, StringRef)> Visit) {
  while (!List.empty()) {
    StringRef Piece;
    std::tie(Piece, List) = List.split(',');
    Piece = Piece.split('(').first.trim();
    StringRef Word = lastWord(Piece);
    Visit(Piece.drop_back(Word.size()), Word.split(':').first);
  }
}

namespace {
struct Parts {
  StringRef Results, Opcode, Operands;
};
} // namespace

static Parts partsOf(StringRef Code) {
  // Registers and flags are in lower case, so the opcode has the first capital.
  size_t Start = 0;
  while (Start < Code.size() && !llvm::isUpper(Code[Start]))
    Start = std::min(Code.find(' ', Start), Code.size()) + 1;
  auto [Opcode, Operands] = Code.substr(Start).split(' ');
  // The text of inline assembly may hold anything but a quote.
  if (Operands.consume_front("&\""))
    Operands = Operands.split('"').second;
  StringRef Front = Code.take_front(Start);
  return {Front.contains('=') ? Front.split('=').first : "", Opcode, Operands};
}

static void readMemory(StringRef List, Instruction &Into) {
  while (!List.empty()) {
    StringRef Text;
    std::tie(Text, List) = List.split("), (");
    size_t Address =
        std::min({Text.find(" from "), Text.find(" into "), Text.find(" on ")});
    StringRef Flags = Text.take_front(Address).split(',').first;
    MemoryOperand &Memory = Into.Memory.emplace_back();
    Memory.Loads = Flags.contains("load");
    Memory.Stores = Flags.contains("store");
    Memory.IsInvariant = Flags.contains("invariant");
    Memory.AddressSpace = leadingNumber(Text.split(", addrspace ").second);
    Memory.HasType = Text.contains(", !tbaa ");
    auto After = [&](StringRef Label) {
      return Text.split(Label).second.take_until(
          [](char Next) { return Next == ',' || Next == ')'; });
    };
    Memory.Scopes = After(", !alias.scope ");
    Memory.NoAlias = After(", !noalias ");
    StringRef Pointer = Text.substr(Address).ltrim().split(' ').second;
    if (Pointer.starts_with("`"))
      Memory.Pointer = Pointer.drop_front().split('`').first;
    else if (Pointer.starts_with("%ir.") || Pointer.starts_with("@"))
      Memory.Pointer = Pointer.take_front(Pointer.find_first_of(" ,)"));
  }
}

static Instruction readInstruction(StringRef Line) {
  Instruction Result;
  size_t AfterText = Line.contains("&\"") ? Line.rfind('"') : 0;
  size_t Comment = Line.find(" ; ", AfterText);
  if (Comment != StringRef::npos)
    Result.Source = Line.substr(Comment + 3);
  Line = Line.take_front(Comment);
  size_t Memory = Line.find(" :: ", AfterText);
  readMemory(Line.substr(Memory), Result);
  Result.Code = Line.take_front(Memory);

  auto [Results, Opcode, Operands] = partsOf(Result.Code);
  Result.Opcode = Opcode;
  forEachOperand(Results, [&](StringRef Flags, StringRef Word) {
    if (isRegister(Word))
      Result.Registers.push_back({Word, true, false, Flags.contains("undef")});
  });
  forEachOperand(Operands, [&](StringRef Flags, StringRef Word) {
    if (isRegister(Word))
      Result.Registers.push_back(
          {Word, Flags.starts_with("def ") || Flags.contains("-def "),
           Flags.contains("implicit"), Flags.contains("undef")});
    else if (int64_t Value = 0; Flags.empty() && !Word.getAsInteger(10, Value))
      Result.Immediates.push_back(Value);
  });
  return Result;
}

std::string Instruction::text() const {
  Parts Of = partsOf(Code);
  auto Explicit = [](StringRef List) {
    llvm::SmallVector<StringRef> Words;
    bool IsPlain = true;
    forEachOperand(List, [&](StringRef Flags, StringRef Word) {
      int64_t Value = 0;
      IsPlain &= !Flags.contains("implicit") &&
                 (isRegister(Word) || !Word.getAsInteger(10, Value));
      if (IsPlain)
        Words.push_back(Word);
    });
    return llvm::join(Words, ", ");
  };
  std::string Results = Explicit(Of.Results), Operands = Explicit(Of.Operands);
  return cat(Results, Results.empty() ? "" : " = ", Opcode,
             Operands.empty() ? "" : " ", Operands);
}

bool Instruction::isMeta() const {
  static constexpr StringRef Starts[] = {
      "DBG_",         "IMPLICIT_DEF",    "KILL",
      "CFI_",         "EH_LABEL",        "GC_LABEL",
      "LIFETIME_",    "PSEUDO_PROBE",    "ARITH_FENCE",
      "MEMBARRIER",   "FAKE_USE",        "WAVE_BARRIER",
      "SCHED_",       "IGLP_OPT",        "SI_MASKED_UNREACHABLE",
      "JUMP_TABLE_D", "ANNOTATION_LABEL"};
  return llvm::any_of(
      Starts, [&](StringRef Start) { return Opcode.starts_with(Start); });
}

static void readBody(StringRef Body, Function &Into) {
  llvm::StringMap<unsigned> Positions;
  std::vector<StringRef> Successors;
  bool IsInBundle = false;
  for (StringRef Line : llvm::split(Body, '\n')) {
    Line = Line.trim();
    if (Line.starts_with("bb.")) {
      StringRef Name = Line.take_front(Line.find_first_of(".: ", 3));
      Positions[Name] = Into.Blocks.size();
      Into.Blocks.push_back({Name});
      Successors.emplace_back();
    } else if (Line == "}") {
      IsInBundle = false;
    } else if (Into.Blocks.empty() || Line.empty() || Line.starts_with(";") ||
               Line.starts_with("liveins:")) {
      continue;
    } else if (Line.consume_front("successors:")) {
      Successors.back() = Line;
    } else {
      bool OpensBundle = Line.consume_back(" {");
      Into.Blocks.back().Instructions.push_back(readInstruction(Line));
      Into.Blocks.back().Instructions.back().IsInBundle = IsInBundle;
      IsInBundle |= OpensBundle;
    }
  }
  for (auto [Each, List] : llvm::zip(Into.Blocks, Successors))
    forEachOperand(List, [&, &Each = Each](StringRef, StringRef Word) {
      if (auto Found = Positions.find(Word.substr(1)); Found != Positions.end())
        Each.Successors.push_back(Found->second);
    });
}

std::vector<Function> readFunctions(StringRef Text) {
  std::vector<Function> Functions;
  auto Nodes = std::make_shared<decltype(Function::Nodes)::element_type>();
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    if (Line.consume_front("name:")) {
      Functions.push_back({Line.trim().trim("'\""), false, {}, Nodes});
    } else if (Line.starts_with("body:") && !Functions.empty()) {
      StringRef Body;
      std::tie(Body, Text) = Text.split("\n...\n");
      readBody(Body, Functions.back());
    } else if (Line = Line.trim(); Line.starts_with("!")) {
      between(Line, "!{", "}")
          .split((*Nodes)[Line.split(' ').first], ", ", -1, false);
    } else if (Line == "isEntryFunction: true" && !Functions.empty()) {
      Functions.back().IsEntry = true;
    }
  }
  return Functions;
}

} // namespace miscount::mir
