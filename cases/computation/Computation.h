// The model of the target `passes`: a program that computes, with so few inputs
// that all can be tried.
#pragma once

#include "cases/Draft.h"

namespace miscount {

/// An integer that a function has at hand.
enum class Term : uint8_t {
  // The parameters, masked to 4, 8 and 16 values, and one that is not masked.
  Small,
  Medium,
  Length,
  Wide,
  // Variables, which become phis.
  First,
  Second,
  Third,
  /// The counter of the innermost loop, and of the one around it.
  Counter,
  OuterCounter,
};

/// A term or a constant.
struct Quantity {
  bool IsConstant = false;
  Term Which = Term::Small;
  uint8_t Constant = 0;

  void map(Fields &F) {
    F.flag(1, IsConstant);
    F.number(2, Which, Term::OuterCounter);
    F.number(3, Constant, 255);
  }
};

struct Predicate {
  enum Kind : uint8_t {
    /// One of three i1 parameters.
    Parameter,
    Compare,
    /// Whether a bit of Left is set.
    Bit,
    /// One of two variables, which repeats an earlier test.
    Remembered,
    /// What an opaque call gives.
    Coin,
    // These have Parts.
    Not,
    Expected,
    And,
    Or,
    Xor,
  };
  /// How the parts are put together.
  enum FormKind : uint8_t { Branches, Selects, Bitwise, Phi };

  Kind What = Parameter;
  /// The parameter, variable, bit or predicate.
  uint8_t Variant = 0;
  Quantity Left, Right;
  FormKind Form = Branches;
  std::vector<Predicate> Parts;
  /// A test of parameters is computed once, on entry, for all that use it.
  bool IsHoisted = false;

  void map(Fields &F) {
    F.number(1, What, Xor);
    F.number(2, Variant, 7);
    if (What == Compare || What == Bit)
      F.record(3, Left);
    if (What == Compare)
      F.record(4, Right);
    F.number(5, Form, Phi);
    if (What >= Not)
      F.records(6, Parts, What >= And ? 2 : 1,
                What == And || What == Or ? 4 : 2);
    F.flag(7, IsHoisted);
  }
};

struct Statement;

/// The cases of a switch that share their code, or the state of a machine.
struct Arm {
  /// A bit for each case value. A value that an earlier arm has is left out.
  uint16_t Values = 0;
  /// It may also go to the next arm, be the default's block, or leave the loop
  /// around the switch, or else the function.
  enum EndKind : uint8_t { Breaks, FallsThrough, IsDefault, Leaves };
  EndKind End = Breaks;
  std::vector<Statement> Body;

  void map(Fields &F);
};

struct Statement {
  enum Kind : uint8_t {
    /// A call of an opaque function; of its own, unless Variant names one.
    Mark,
    /// Target = Values[0], or Values[0] and Values[1] combined as Variant says.
    Assign,
    /// Remembers When, or a constant.
    Remember,
    /// Target = When ? Values[0] : Values[1].
    Select,
    Store,
    If,
    /// Goes by Values[0]. Else is the default.
    Switch,
    /// Runs Body Values[0] times, in the LoopForm that Variant is.
    Loop,
    // Where When holds, these run Body and then jump.
    Break,
    Continue,
    Return,
    Abort,
    /// To the next Label with this Variant, even if that is inside a loop.
    Goto,
    /// Calls the function itself with a shorter length, and returns that.
    Recurse,
    Label,
    /// A loop around a switch on a state, which a Select in an arm sets.
    Machine,
    /// A loop that only loads, computes and stores.
    ArrayLoop,
    /// Calls a later function with Values, and else its own parameters.
    Call,
    /// Calls what a table, or a select, gives for Values[0].
    IndirectCall,
    /// A piece of code that a few passes look for, of the IdiomForm that
    /// Variant is.
    Idiom,
  };
  enum IdiomForm : uint8_t {
    /// A load through a select of a local's address and another.
    ChosenLoad,
    /// The least or the greatest of two floats, perhaps negated or extended.
    FloatBound,
    /// A comparison of two structs, field by field.
    SameFields,
    /// Two loops with nothing between them, over one array.
    Nest,
    /// A loop that counts the bits of a number.
    BitCount,
    /// Two invokes of one function, with one landing pad.
    TwinInvokes,
    /// A call without effects, which is made again where When holds.
    RepeatedCall,
    IdiomForms,
  };
  enum LoopForm : uint8_t { TestsFirst, TestsLast, Halves, WhileHolds };

  Kind What = Mark;
  uint8_t Variant = 0;
  /// The variable that it sets.
  uint8_t Target = 0;
  std::vector<Quantity> Values;
  Predicate When;
  std::vector<Statement> Body, Else;
  std::vector<Arm> Arms;
  /// A call is an invoke, whose landing pad runs Else.
  bool Unwinds = false;
  /// A Return has a `ret` of its own, and does not join the others.
  bool ReturnsAtOnce = false;
  /// The default of a Switch leaves the loop, or else the function.
  bool DefaultLeaves = false;

  Quantity value(size_t Index) const {
    return Index < Values.size() ? Values[Index] : Quantity{true};
  }

  void map(Fields &F) {
    F.number(1, What, Idiom);
    F.number(2, Variant, 31);
    F.number(3, Target, 2);
    F.records(4, Values, 0, 7);
    if (What >= Remember && What != Store && What != Switch && What != Label &&
        What != Call)
      F.record(5, When);
    F.records(6, Body, 0, 8);
    F.records(7, Else, 0, 8);
    F.records(8, Arms, 0, 6);
    F.flag(9, Unwinds);
    F.flag(10, ReturnsAtOnce);
    F.flag(11, DefaultLeaves);
  }
};

inline void Arm::map(Fields &F) {
  F.number(1, Values, UINT16_MAX);
  F.number(2, End, Leaves);
  F.records(3, Body, 0, 8);
}

struct Routine {
  enum InliningKind : uint8_t { MayInline, AlwaysInline, NoInline };

  std::vector<Statement> Body;
  /// The first function never is.
  bool IsInternal = false;
  InliningKind Inlining = MayInline;

  void map(Fields &F) {
    F.records(1, Body, 0, 12);
    F.flag(2, IsInternal);
    F.number(3, Inlining, NoInline);
  }
};

struct Computation {
  std::vector<Routine> Functions;
  /// Positions in computationPasses(). The set-up passes run before the program
  /// gets its weights, so that the others meet optimised code with true ones.
  std::vector<uint8_t> SetupPasses, Passes;
  /// Positions in computationOptions().
  std::vector<uint8_t> Options;
  WeightRecipe Weights;

  void map(Fields &F);
};

struct PassChoice {
  StringRef Pipeline;
  /// What it needs to do anything on a small program.
  StringRef Options;
};

ArrayRef<PassChoice> computationPasses();
ArrayRef<StringRef> computationOptions();

/// Variables are in memory, for mem2reg to lift.
std::string lowerToIR(const Computation &Program);
Draft lowerComputation(const Node &Root, const Capabilities &Caps);

} // namespace miscount
