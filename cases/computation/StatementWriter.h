// Writes the statements of one function of a computation.
#pragma once

#include "cases/computation/RoutineWriter.h"
#include <map>

namespace miscount {

class StatementWriter : RoutineWriter {
public:
  StatementWriter(const Computation &Program, unsigned Position,
                  ModuleParts &Module)
      : RoutineWriter(Module), Program(Program), Position(Position) {}

  /// The whole function.
  std::string definition();

private:
  struct LoopExits {
    std::string Break, Continue;
  };

  void write(ArrayRef<Statement> Body);
  void write(const Statement &S);
  /// Starts \p Label with \p Body, and goes on to \p Next.
  void writeBlock(StringRef Label, ArrayRef<Statement> Body, StringRef Next);
  /// A new label, or \p Next itself if \p Body is empty.
  std::string labelFor(ArrayRef<Statement> Body, StringRef Stem,
                       StringRef Next);

  void writeAssign(const Statement &S);
  void writeIf(const Statement &S);
  void writeSwitch(const Statement &S);
  void writeJump(const Statement &S);

  // In LoopWriter.cpp.
  std::string boundOf(const Statement &S);
  /// Runs \p Inside up to \p Bound times.
  void writeCounted(StringRef Bound, bool TestsFirst, StringRef Comparison,
                    llvm::function_ref<void()> Inside);
  void writeLoop(const Statement &S);
  void writeMachine(const Statement &S);
  void writeArrayLoop(const Statement &S);

  // In CallWriter.cpp.
  /// A result goes into the variable of \p S.
  void writeCall(const Statement &S, StringRef Call);
  std::string argumentsOf(const Statement &S);
  void writeMark(const Statement &S);
  void writeDirectCall(const Statement &S);
  void writeIndirectCall(const Statement &S);
  void writeRecursion(const Statement &S);

  // In IdiomWriter.cpp.
  void writeIdiom(const Statement &S);
  void writeChosenLoad(const Statement &S);
  void writeFloatBound(const Statement &S);
  void writeSameFields(const Statement &S);
  void writeNest(const Statement &S);
  void writeBitCount(const Statement &S);
  void writeTwinInvokes(const Statement &S);
  void writeRepeatedCall(const Statement &S);

  const Computation &Program;
  unsigned Position;
  std::vector<LoopExits> Loops;
  /// The labels that a Goto has named and that have yet to come.
  std::map<unsigned, std::string> Awaited;
  /// The state of the innermost machine, and how many it has.
  std::string State;
  unsigned States = 0;
  /// What the array loops have added up.
  std::vector<std::string> Sums;
  /// A loop gets a latch of its own only if its body adds to this.
  size_t Continues = 0;
  unsigned StatementsLeft = 80;
  bool HasInvoke = false;
};

} // namespace miscount
