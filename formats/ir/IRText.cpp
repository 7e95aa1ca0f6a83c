// Splits printed IR into functions, blocks and instructions.
#include "formats/ir/IRText.h"

namespace miscount::ir {

static bool isNameCharacter(char C) {
  return llvm::isAlnum(C) || C == '_' || C == '.' || C == '-' || C == '$';
}

StringRef takeName(StringRef &Text) {
  StringRef Name = Text.starts_with("\"")
                       ? Text.take_front(Text.find('"', 1) + 1)
                       : Text.take_while(isNameCharacter);
  Text = Text.drop_front(Name.size());
  return Name;
}

std::string unquote(StringRef Name) {
  if (!Name.consume_front("\""))
    return Name.str();
  Name.consume_back("\"");
  std::string Plain;
  while (!Name.empty()) {
    if (Name.consume_front("\\\\")) {
      Plain += '\\';
    } else if (Name.size() >= 3 && Name[0] == '\\') {
      Plain += llvm::fromHex(Name.substr(1, 2));
      Name = Name.drop_front(3);
    } else {
      Plain += Name.front();
      Name = Name.drop_front();
    }
  }
  return Plain;
}

std::string quote(StringRef Name) {
  if (llvm::all_of(Name, isNameCharacter) && !Name.contains('$'))
    return Name.str();
  std::string Quoted = "\"";
  llvm::raw_string_ostream Out(Quoted);
  llvm::printEscapedString(Name, Out);
  return Quoted + "\"";
}

NodeId nodeId(StringRef Reference) {
  NodeId Id = 0;
  return Reference.consume_front("!") && !Reference.consumeInteger(10, Id)
             ? Id
             : NoNode;
}

static NodeId attachment(StringRef Text, StringRef Marker) {
  size_t At = Text.rfind(Marker);
  return At == StringRef::npos ? NoNode
                               : nodeId(Text.substr(At + Marker.size()));
}

/// The callee is the first name outside brackets that an argument list follows.
static void findCallee(StringRef Text, Instruction &Call) {
  for (int Depth = 0; !Text.empty();) {
    if (Text.starts_with("\"") && !takeName(Text).empty())
      continue;
    char C = Text.front();
    Text = Text.drop_front();
    Depth += (C == '(') - (C == ')');
    if (Depth != 0 || (C != '@' && C != '%'))
      continue;
    StringRef Name = takeName(Text);
    if (Text.starts_with("(")) {
      Call.CallsPointer = C == '%';
      Call.Callee = C == '@' ? unquote(Name) : "";
      return;
    }
  }
}

static void describe(Instruction &I) {
  StringRef Rest = I.Text.ltrim(' ');
  if (Rest.consume_front("%")) {
    takeName(Rest);
    Rest.consume_front(" = ");
  }
  for (StringRef Marker : {"tail ", "musttail ", "notail "})
    Rest.consume_front(Marker);
  I.Opcode = takeName(Rest);
  if (I.Opcode == "call" || I.Opcode == "invoke")
    findCallee(Rest, I);
  I.Dbg = attachment(Rest, " !dbg ");
  I.Prof = attachment(Rest, " !prof ");
}

static void linkBlocks(Function &F) {
  llvm::DenseMap<StringRef, unsigned> Indices;
  for (auto [Index, B] : llvm::enumerate(F.Blocks))
    Indices[B.Label] = Index;
  for (Block &B : F.Blocks) {
    llvm::for_each(B.Instructions, describe);
    for (StringRef Rest = B.terminator().Text.split("label %").second;
         !Rest.empty(); Rest = Rest.split("label %").second)
      B.Successors.push_back(Indices.lookup(takeName(Rest)));
  }
}

/// Reads from the line after a function's header to its closing brace.
static void readBody(StringRef &Text, Function &F) {
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    StringRef Content = Line.ltrim(' ');
    if (Line == "}")
      break;
    if (Content.empty() || Content[0] == ';' || Content[0] == '#' ||
        Content.starts_with("uselistorder"))
      continue;
    if (Line[0] != ' ') {
      F.Blocks.push_back({takeName(Line)});
      continue;
    }
    if (F.Blocks.empty())
      F.Blocks.emplace_back();
    std::vector<Instruction> &Instructions = F.Blocks.back().Instructions;
    if (!Instructions.empty() &&
        (Line.starts_with("   ") || Content[0] == ']')) {
      StringRef &Open = Instructions.back().Text;
      Open = StringRef(Open.data(), Line.end() - Open.data());
    } else {
      Instructions.push_back({Line});
    }
  }
  llvm::erase_if(F.Blocks,
                 [](const Block &B) { return B.Instructions.empty(); });
  linkBlocks(F);
}

Module::Module(StringRef Text) : Text(Text) {
  llvm::StringMap<StringRef> Groups;
  std::vector<StringRef> GroupOfFunction;
  while (!Text.empty()) {
    StringRef Line;
    std::tie(Line, Text) = Text.split('\n');
    if (Line.starts_with("define ") || Line.starts_with("declare ")) {
      StringRef Rest = Line.split('@').second;
      Function F{unquote(takeName(Rest)), Line};
      F.Subprogram = attachment(Rest, " !dbg ");
      F.Prof = attachment(Rest, " !prof ");
      GroupOfFunction.push_back(
          Rest.split(" #").second.take_while(llvm::isDigit));
      if (Line.starts_with("define "))
        readBody(Text, F);
      FunctionIndices[F.Name] = Functions.size();
      Functions.push_back(std::move(F));
    } else if (Line.consume_front("attributes #")) {
      Groups[Line.split(' ').first] = Line.split('{').second.rsplit('}').first;
    } else if (Line.consume_front("target triple = ")) {
      Triple = Line.trim('"');
    } else if (Line.starts_with("!")) {
      auto [Name, Value] = Line.split(" = ");
      if (NodeId Id = nodeId(Name); Id != NoNode) {
        Nodes[Id] = Value;
        FirstFreeNode = std::max(FirstFreeNode, Id + 1);
      } else {
        Named[Name.drop_front()] = Value;
      }
    }
  }
  for (auto [F, Group] : llvm::zip(Functions, GroupOfFunction))
    F.Attributes = Groups.lookup(Group);
}

const Function *Module::function(StringRef Name) const {
  auto Found = FunctionIndices.find(Name);
  return Found == FunctionIndices.end() ? nullptr : &Functions[Found->second];
}

void Edit::replace(StringRef Piece, std::string With) {
  Changes.emplace_back(Piece, std::move(With));
}

std::string Edit::apply() {
  llvm::stable_sort(Changes, [](const auto &A, const auto &B) {
    return std::pair(A.first.begin(), A.first.end()) <
           std::pair(B.first.begin(), B.first.end());
  });
  std::string Result;
  const char *Done = Text.begin();
  for (const auto &[Piece, With] : Changes) {
    Result.append(Done, Piece.begin()).append(With);
    Done = Piece.end();
  }
  return Result.append(Done, Text.end());
}

} // namespace miscount::ir
