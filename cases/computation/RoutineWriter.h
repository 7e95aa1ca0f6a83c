// Writes the blocks, values and tests of one function of a computation.
#pragma once

#include "cases/computation/Computation.h"
#include <map>
#include <set>

namespace miscount {

/// What the functions of a module need outside their bodies.
struct ModuleParts {
  std::set<std::string> Lines;
  unsigned OpaqueFunctions = 0;
};

class RoutineWriter {
public:
  explicit RoutineWriter(ModuleParts &Module) : Module(Module) {}

  /// A label or, after a "%", a value's name.
  std::string fresh(StringRef Stem) { return cat(Stem, Names++); }
  void add(StringRef Instruction) { Code += cat("  ", Instruction, "\n"); }
  /// Returns the result's name.
  std::string compute(StringRef Instruction);
  void start(StringRef Label) { Code += cat(Label, ":\n"); }
  void jump(StringRef Label) { add(cat("br label %", Label)); }
  /// Jumps to \p Label, and goes on there.
  void continueAt(StringRef Label) {
    jump(Label);
    start(Label);
  }

  /// A variable that is zero until it is stored to.
  std::string addSlot(StringRef Type = "i32");
  std::string load(StringRef Slot, StringRef Type = "i32") {
    return compute(cat("load ", Type, ", ptr ", Slot));
  }
  void store(StringRef Value, StringRef Slot, StringRef Type = "i32") {
    add(cat("store ", Type, " ", Value, ", ptr ", Slot));
  }
  std::string variable(unsigned Index);
  std::string flag(unsigned Index);

  std::string valueOf(const Quantity &Wanted);
  std::string valueOf(const Predicate &Test);
  void branch(const Predicate &Test, StringRef Yes, StringRef No);
  void branch(StringRef Condition, StringRef Yes, StringRef No) {
    add(cat("br i1 ", Condition, ", label %", Yes, ", label %", No));
  }

  /// The variables that have been used.
  std::vector<std::string> variables() const;
  std::string text() const { return cat("entry:\n", Prologue, Code); }

  ModuleParts &Module;
  /// The counters of the loops around the code that comes next.
  std::vector<std::string> Counters;

private:
  std::string masked(Term Parameter);
  std::string hoisted(Predicate Test);
  std::string combine(const Predicate &Test);

  std::string Prologue, Code;
  unsigned Names = 0;
  std::string Masked[3], Variables[3], Flags[2];
  /// The values of the hoisted tests, by what they test.
  std::map<std::string, std::string> Hoisted;
};

} // namespace miscount
