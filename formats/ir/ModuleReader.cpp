// Splits printed IR into globals, functions and blocks.
#include "formats/ir/ModuleReader.h"
#include "formats/ir/IRSyntax.h"

namespace miscount::ir {

Module::Module(StringRef Text) : Text(Text) { ModuleReader(*this).read(); }

Expected<Module> Module::parse(StringRef Text) {
  Module M(Text);
  if (!M.problem().empty())
    return failure(M.problem());
  return M;
}

bool ModuleReader::unsupported(StringRef Where, StringRef Cause) {
  constexpr size_t LongestQuote = 100;
  if (!M.Problem.empty())
    return false;
  StringRef Before = M.Text.take_front(Where.data() - M.Text.data());
  StringRef Line = M.Text.substr(Before.rfind('\n') + 1).split('\n').first;
  M.ProblemKind = cat("unsupported IR: ", Cause);
  M.Problem = cat("unsupported IR in line ", Before.count('\n') + 1, ": ",
                  Cause, ": '", Line.trim().take_front(LongestQuote), "'");
  return false;
}

StringRef ModuleReader::takeLine() {
  StringRef Line = Unread.take_front(Unread.find('\n'));
  Unread = Unread.substr(Line.size() + 1);
  Line.consume_back("\r");
  return Line;
}

void ModuleReader::read() {
  while (!Unread.empty())
    readTopLevel(takeLine().drop_while(llvm::isSpace));
  for (Function &F : M.Functions) {
    F.Attributes = Groups.lookup(F.Group);
    if (!F.Group.empty() && !Groups.count(F.Group))
      unsupported(F.Group, "an attribute group that is not defined");
  }
  linkDebugInfo();
  checkAttachments();
  checkDescriptors();
}

void ModuleReader::readTopLevel(StringRef Line) {
  // No accessor tells of comments, comdats, summaries and the like.
  static constexpr StringRef Skipped[] = {
      ";", "$", "^", "source_filename ", "module asm ", "uselistorder"};
  StringRef Rest = Line;
  if (Line.empty())
    return;
  if (Line[0] == '!') {
    readMetadata(Line);
  } else if (Line.starts_with("define ") || Line.starts_with("declare ")) {
    readFunction(Line);
  } else if (Rest.consume_front("attributes ")) {
    StringRef Name = takeItem(Rest, ' ');
    if (!Rest.starts_with("= {")) {
      unsupported(Line, "an attribute group without braces");
      return;
    }
    M.Groups.push_back(Groups[Name] = bracketed(Rest.drop_front(2)));
  } else if (Rest.consume_front("target triple = ")) {
    M.Triple = takeName(Rest).trim('"');
  } else if (Rest.consume_front("target datalayout = ")) {
    M.DataLayout = takeName(Rest).trim('"');
  } else if (Line[0] == '@' || Line[0] == '%') {
    Rest = Line.drop_front();
    StringRef Name = takeName(Rest);
    if (!Rest.consume_front(Line[0] == '@' ? " = " : " = type "))
      unsupported(Line, "a name without a definition");
    else if (Line[0] == '@')
      M.Globals.push_back({unquote(Name), Line, span(Line, Name)});
    else
      M.Types[span(Line, Name)] = Rest;
  } else if (llvm::none_of(Skipped, [&](StringRef Start) {
               return Line.starts_with(Start);
             })) {
    unsupported(Line, "an unknown kind of line");
  }
}

void ModuleReader::readFunction(StringRef Line) {
  Function F;
  F.Header = F.Text = Line;
  bool HasHeader = readHeader(F);
  if (!F.isDeclaration() && !(readBody(F) && linkBlocks(F)))
    F.Blocks.clear();
  if (!HasHeader)
    return;
  if (!M.FunctionIndices.try_emplace(F.Name, M.Functions.size()).second)
    unsupported(Line, "two functions with one name");
  M.Functions.push_back(std::move(F));
}

bool ModuleReader::readHeader(Function &F) {
  StringRef Last, DbgText;
  for (StringRef Rest = F.Header; !Rest.empty() && Rest[0] != ';';) {
    StringRef Word = Last = takeItem(Rest, ' ');
    if (F.Symbol.empty() && Word.starts_with("@")) {
      StringRef List = Word.drop_front(), Name = takeName(List);
      if (!List.starts_with("(") || !List.ends_with(")"))
        break;
      F.Name = unquote(Name);
      F.Symbol = span(Word, Name);
      F.Parameters = bracketed(List);
    } else if (Word.starts_with("!")) {
      readAttachments(span(Word, takeItem(Rest, ' ')), F.Subprogram, DbgText,
                      F.Prof);
    } else if (Word.starts_with("#")) {
      F.Group = Word;
    } else if (Word == "comdat" || Word.starts_with("comdat(")) {
      F.HasComdat = true;
    }
  }
  if (F.Symbol.empty())
    return unsupported(F.Header, "a function without a name and parameters");
  if (!F.isDeclaration() && Last != "{")
    unsupported(F.Header, "a function header that does not end with '{'");
  return true;
}

bool ModuleReader::readBody(Function &F) {
  bool IsUnderstood = true, IsTerminated = true;
  while (!Unread.empty()) {
    StringRef Line = takeLine(), Content = Line.drop_while(llvm::isSpace);
    if (Content.starts_with("}")) {
      F.Text = span(F.Header, Content.take_front(1));
      if (F.Blocks.empty() || !IsTerminated)
        return unsupported(Line, "a block without a terminator");
      return IsUnderstood;
    }
    if (!IsUnderstood || Content.empty() || Content[0] == ';' ||
        Content.starts_with("#dbg_") || Content.starts_with("uselistorder "))
      continue;

    StringRef Rest = Content, Label = takeName(Rest);
    if (!Label.empty() && Rest.consume_front(":")) {
      Rest = Rest.drop_while(llvm::isSpace);
      if (!IsTerminated)
        IsUnderstood = unsupported(Line, "a block without a terminator");
      if (!Rest.empty() && Rest[0] != ';')
        IsUnderstood = unsupported(Line, "code on the line of a label");
      F.Blocks.push_back({Label});
      IsTerminated = false;
      continue;
    }
    if (F.Blocks.empty())
      F.Blocks.emplace_back();
    else if (IsTerminated)
      IsUnderstood = unsupported(Line, "a block without a label");
    Instruction &I = F.Blocks.back().Instructions.emplace_back();
    I.Text = Line;
    IsUnderstood &= readInstruction(I, IsTerminated);
  }
  return unsupported(F.Header, "a function without its closing brace");
}

bool ModuleReader::linkBlocks(Function &F) {
  llvm::SmallDenseMap<StringRef, unsigned, 32> Indices;
  for (auto [Index, B] : llvm::enumerate(F.Blocks))
    if (!Indices.try_emplace(B.Label, Index).second)
      return unsupported(B.Label, "two blocks with one label");

  bool IsLinked = true;
  for (Block &B : F.Blocks) {
    const Instruction &Terminator = B.terminator();
    bool IsCall =
        Terminator.Opcode == "invoke" || Terminator.Opcode == "callbr";
    StringRef Previous;
    bool UnwindsToBlock = false;
    forEachToken(Terminator.Operation, [&](StringRef Token) {
      // What came before were a call's arguments.
      if (IsCall && Token == "to")
        B.Successors.clear();
      UnwindsToBlock |= Previous == "unwind" && Token == "label";
      if (std::exchange(Previous, Token) != "label")
        return;
      bool IsLocal = Token.consume_front("%") && !Token.empty();
      if (auto Found = Indices.find(Token); IsLocal && Found != Indices.end())
        B.Successors.push_back(Found->second);
      else if (IsLocal && Token == F.entryLabel())
        B.Successors.push_back(0);
      else
        IsLinked = unsupported(Token, "a label that no block has");
    });
    if (!IsLinked)
      return false;
    if (Previous == "label" ||
        (B.Successors.empty() && (IsCall || Terminator.Opcode == "br" ||
                                  Terminator.Opcode == "switch")))
      return unsupported(Terminator.Text, "a branch without its labels");
    // A catchswitch prints its first successor last.
    if (Terminator.Opcode == "catchswitch" && UnwindsToBlock)
      std::rotate(B.Successors.begin(), B.Successors.end() - 1,
                  B.Successors.end());
  }
  return true;
}

} // namespace miscount::ir
