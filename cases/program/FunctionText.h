// Writes one function of a Program as IR.
#pragma once

#include "cases/program/Program.h"
#include <set>

namespace miscount {

/// What the functions of one module share.
struct ModuleText {
  const Program &P;
  Build Which;
  const Capabilities &Caps;
  std::string Metadata;
  unsigned NextNode = 6;
  /// Those that only some programs need.
  std::set<std::string> Declarations;
  bool SignsPointers = false;

  std::string node(const std::string &Value) {
    Metadata += cat("!", NextNode, " = ", Value, "\n");
    return cat("!", NextNode++);
  }
  std::string pointerTo(StringRef Type) const {
    return Caps.OpaquePointers ? "ptr" : cat(Type, "*");
  }
  StringRef resultOf(unsigned Index) const {
    return P.Functions[Index].has(ProgramFunction::ReturnsValue) ? "i32"
                                                                 : "void";
  }
  bool exists(unsigned Index) const {
    return P.Functions[Index].Change != (Which == Build::Trained
                                             ? ProgramFunction::Added
                                             : ProgramFunction::Removed);
  }
};

class FunctionText {
public:
  FunctionText(ModuleText &M, unsigned Index)
      : M(M), F(M.P.Functions[Index]), Index(Index),
        FirstLine(1000 * Index + 10), Line(FirstLine) {}

  /// In ProgramIR.cpp. \p IsShared says that other modules may call it.
  std::string write(bool IsShared);

private:
  bool changed(ProgramFunction::ChangeKind Kind) const {
    return M.Which == Build::Optimised && F.Change == Kind;
  }
  std::string fresh(StringRef Stem) { return cat(Stem, NextName++); }
  void label(StringRef Name) { Body += cat(Current = Name.str(), ":\n"); }
  template <typename... Pieces> void emit(const Pieces &...Parts) {
    Body += cat("  ", Parts..., Here, "\n");
  }

  /// A number for code to store, which differs from line to line.
  unsigned mark() const {
    return F.has(ProgramFunction::Anonymous) ? Line - FirstLine : Line;
  }

  struct Callee {
    StringRef Result;
    std::string Name;
  };

  // In FunctionOperations.cpp.
  void moveTo(unsigned AtLine, unsigned Discriminator = 0);
  void place(const Operation &Op);
  void work(unsigned Value);
  std::string compute(unsigned Operand, StringRef Argument);
  Callee callee(unsigned Operand) const;
  Callee loadedCallee(StringRef Result);
  std::string bundle(unsigned Operand);
  void operation(const Operation &Op, StringRef Argument);
  void operations(const ProgramBlock &B, StringRef Argument = "%x");

  // In FunctionBlocks.cpp.
  void plainBlock(StringRef Name, StringRef Next);
  std::string input(const ProgramBlock &B);
  std::pair<std::string, std::string> fork(const ProgramBlock &B);
  void twinnedArms(const ProgramBlock &B);
  void expandedMacro(const ProgramBlock &B);
  void bait(const ProgramBlock &B);
  std::string weights(const ProgramBlock &B, unsigned Count);
  void leave();
  void tailCall(const ProgramBlock &B);
  void exit(const ProgramBlock &B, unsigned Number);

  // In FunctionCoroutine.cpp.
  void startCoroutine();
  void suspend();
  void endCoroutine();

  ModuleText &M;
  const ProgramFunction &F;
  unsigned Index, FirstLine, Line;
  unsigned NextName = 0, NextDiscriminator = 0;
  std::string Subprogram, Body, Current;
  /// The attachment that the next instruction gets.
  std::string Here;
  /// The calls so far, with their attachments.
  std::vector<std::pair<Callee, std::string>> Calls;
};

} // namespace miscount
