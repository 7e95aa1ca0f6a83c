// Writes a program with much of what its passes work on. As in swarm testing,
// each program has few other features.

#include "fuzzers/generators/ComputationPlan.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

using S = Statement;

namespace {

class ComputationGenerator {
public:
  explicit ComputationGenerator(Random &Rng) : Rng(Rng) {}
  Computation computation();

private:
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Rng.percent(OnPercent) ? Rate : 0;
  }
  bool isFor(StringRef Word) const { return Pipeline.contains(Word); }
  Quantity term();
  Quantity constant() { return {true, {}, uint8_t(Rng.below(Constants))}; }
  Quantity quantity() { return Rng.percent(50) ? constant() : term(); }
  Predicate comparison();
  Predicate membership(Quantity Of);
  Predicate predicate(unsigned Depth = 0);
  void addStatement(std::vector<S> &Body, unsigned Depth);
  S retest(Quantity Of, unsigned Depth);
  std::vector<S> body(unsigned Depth, unsigned Most);
  void fillSwitch(S &Switch, Quantity By, unsigned Depth);
  void fillLoop(S &Loop, unsigned Depth);
  S statement(unsigned Depth);

  Random &Rng;
  StringRef Pipeline;
  std::vector<S::Kind> Kinds;
  /// Few inputs keep the runs few, and correlate the conditions.
  std::vector<Term> Terms;
  unsigned Flags = Rng.between(1, 3), Constants = Rng.pick({3, 4, 8, 16});
  unsigned Marks = Rng.pick({15, 50, 80, 100}), SharedMarks = feature(25, 50),
           Compounds = feature(65, 40), Coins = feature(15, 40),
           Repeats = feature(40, 35), Invokes = feature(10, 30), Hints = 0,
           Parameters = Rng.pick({10, 30, 60}),
           Equalities = Rng.pick({25, 25, 90}), Assignments = feature(60, 60);
  /// Tests that are used again, tests of a value that has just been tested or
  /// chosen, cases that leave a loop, and returns with a block of their own.
  unsigned Reuses = feature(30, 50), Chains = feature(30, 50),
           Choices = feature(20, 50), Leavers = feature(25, 35),
           EarlyReturns = feature(50, 70);
  std::vector<Predicate> Earlier;
  unsigned Nesting = Rng.pick({0, 1, 2, 2});
  unsigned LoopDepth = 0, Left = 0;
};

} // namespace

Quantity ComputationGenerator::term() {
  if (LoopDepth && Rng.percent(isFor("unswitch") ? 10 : 35))
    return {false, Rng.percent(85) ? Term::Counter : Term::OuterCounter};
  return {false, Rng.element(Terms)};
}

static unsigned valuesOf(Term Of) {
  return Of == Term::Length ? 16 : Of == Term::Medium ? 8 : 4;
}

Predicate ComputationGenerator::comparison() {
  using P = Predicate;
  if (!Earlier.empty() && Rng.percent(Reuses))
    return Rng.element(Earlier);
  P Test;
  Test.Variant = Rng.below(8);
  Test.What = Rng.percent(20) ? P::Bit : P::Compare;
  Test.Left = term();
  Test.Right =
      Rng.percent(90) || Test.Left.Which == Term::Wide ? constant() : term();
  if (Test.Right.Which == Test.Left.Which)
    Test.Right = constant();
  // A test that always goes one way leaves the passes nothing to weigh.
  if (Term Of = Test.Left.Which; Of != Term::Wide && Rng.percent(90)) {
    unsigned Values = valuesOf(Of);
    Test.Right.Constant = Rng.between(1, Values - 2);
    if (Test.What == P::Bit)
      Test.Variant = Rng.below(2) * 4 + Rng.below(llvm::Log2_32(Values));
  }
  if (Test.What == P::Compare && Rng.percent(Equalities))
    Test.Variant %= 2;
  Test.IsHoisted = Reuses && Rng.percent(90);
  return Earlier.emplace_back(Test);
}

/// Whether \p Of is one of a few constants, or none of them.
Predicate ComputationGenerator::membership(Quantity Of) {
  using P = Predicate;
  P Test{Rng.pick({P::Or, P::And})};
  Test.Form = Rng.pick({P::Branches, P::Selects, P::Bitwise, P::Phi, P::Phi});
  for (unsigned Parts = Rng.between(1, 4); Parts; --Parts)
    Test.Parts.push_back({P::Compare,
                          Test.What == P::And,
                          Of,
                          {true, {}, uint8_t(Rng.below(valuesOf(Of.Which)))}});
  return Test.Parts.size() == 1 ? Test.Parts[0] : Test;
}

Predicate ComputationGenerator::predicate(unsigned Depth) {
  using P = Predicate;
  P Test;
  Test.Variant = Rng.below(8);
  if (!Depth && Rng.percent(Chains / 2))
    return membership(term());
  if (Depth < 2 && Rng.percent(Compounds >> Depth)) {
    Test.What =
        Rng.pick({P::And, P::And, P::And, P::Or, P::Or, P::Or, P::Xor, P::Not});
    Test.Form = Rng.pick({P::Branches, P::Branches, P::Branches, P::Selects,
                          P::Bitwise, P::Phi, P::Phi});
    for (unsigned Parts = Rng.pick({2, 2, 2, 3, 4}); Parts; --Parts)
      Test.Parts.push_back(predicate(Depth + 1));
  } else if (!Depth && Rng.percent(Hints)) {
    Test.What = P::Expected;
    Test.Parts = {predicate(1)};
  } else if (Rng.percent(Repeats)) {
    Test.What = P::Remembered;
  } else if (!LoopDepth && Rng.percent(Coins)) {
    Test.What = P::Coin;
  } else if (Rng.percent(Parameters)) {
    Test.Variant = Rng.below(Flags);
  } else {
    Test = comparison();
  }
  return Test;
}

/// A switch or an `if` that goes by \p Of.
S ComputationGenerator::retest(Quantity Of, unsigned Depth) {
  S Made{Rng.pick({S::If, S::Switch}), 0};
  if (Made.What == S::Switch) {
    fillSwitch(Made, Of, Depth);
    return Made;
  }
  Made.When = membership(Of);
  Made.Body = body(Depth + 1, 0);
  return Made;
}

void ComputationGenerator::addStatement(std::vector<S> &Body, unsigned Depth) {
  S Made = statement(Depth);
  if (Made.What == S::Switch && Rng.percent(Choices)) {
    Body.push_back({S::Select, 0, 1, {constant(), constant()}, predicate(1)});
    Made.Values = {{false, Term::Second}};
    Made.Variant &= ~3;
  }
  // An `else if` chain, or a default that tests the value again.
  if ((Made.What == S::If || Made.What == S::Switch) && Rng.percent(Chains)) {
    Quantity Of = Made.What == S::If ? term() : Made.Values[0];
    if (Made.What == S::If)
      Made.When = membership(Of);
    Made.Else = {retest(Of, Depth + 2)};
    // Or the default works out a flag, which is tested after the switch.
    if (Made.What == S::Switch && Rng.percent(50)) {
      Predicate Last{Predicate::Compare, uint8_t(Rng.below(2)), Of, constant()};
      Made.Variant &= ~3;
      Made.Else = {{S::Remember, 2, 0, {}, Last}};
      for (Arm &Case : Made.Arms)
        llvm::erase_if(Case.Body,
                       [](const S &Each) { return Each.What != S::Mark; });
      Body.push_back({S::Remember, uint8_t(Rng.below(2))});
      Body.push_back(std::exchange(
          Made, {S::If, 0, 0, {}, {Predicate::Remembered}, {S()}}));
    }
  }
  Body.push_back(std::move(Made));
}

std::vector<S> ComputationGenerator::body(unsigned Depth, unsigned Most) {
  std::vector<S> Body;
  if (Rng.percent(Assignments) && Depth) {
    S Set{Repeats && Rng.percent(50) ? S::Remember : S::Assign};
    Set.Target = Rng.below(2);
    Set.Variant = Set.What == S::Remember ? Rng.below(3) : 0;
    Set.Values = {Rng.percent(80) ? constant() : term()};
    Set.When = predicate(2);
    Body.push_back(std::move(Set));
  }
  for (unsigned Count = Rng.between(Depth     ? 0
                                    : Nesting ? 1
                                              : 2,
                                    Most);
       Count && Left; --Count)
    addStatement(Body, Depth);
  if (Rng.percent(Depth ? Marks : Marks / 2)) {
    S Mark;
    Mark.Variant = Rng.percent(SharedMarks) ? Rng.between(1, 2) : 0;
    if (Rng.percent(20))
      Mark.Values = {quantity()};
    Mark.Unwinds = LoopDepth < 2 && Rng.percent(Invokes);
    Mark.Target = Rng.below(LoopDepth ? 2 : 3);
    if (Mark.Unwinds && Rng.percent(60))
      Mark.Else = {S()};
    Body.insert(Body.begin() + Rng.below(Body.size() + 1), std::move(Mark));
  }
  return Body;
}

void ComputationGenerator::fillSwitch(S &Switch, Quantity By, unsigned Depth) {
  Switch.Values = {By};
  if (Rng.percent(70))
    Switch.Variant &= ~3;
  bool IsDense = Rng.percent(40);
  unsigned Next = 0;
  for (unsigned Count = Rng.between(1, 5); Count; --Count) {
    Arm &Added = Switch.Arms.emplace_back();
    for (unsigned Values = Rng.pick({1, 1, 1, 2, 3}); Values; --Values)
      Added.Values |= 1 << (IsDense ? Next++ : Rng.below(Constants));
    Added.End = Rng.percent(75) ? Arm::Breaks
                                : Rng.pick({Arm::FallsThrough, Arm::IsDefault});
    if (Rng.percent(Leavers))
      Added.End = Arm::Leaves;
    Added.Body = body(Depth + 1, Rng.percent(25));
  }
  Switch.Else = body(Depth + 1, 1);
  Switch.DefaultLeaves = Leavers && Rng.percent(Leavers);
}

void ComputationGenerator::fillLoop(S &Loop, unsigned Depth) {
  // The constant is one less than the trip count, of which the least are
  // special.
  Loop.Values = {
      Rng.percent(isFor("unswitch") ? 45 : 25)
          ? Quantity{true,
                     {},
                     uint8_t(Rng.pick<uint64_t>(
                         {0, Rng.below(3), Rng.next(), Rng.next()}))}
      : LoopDepth ? Quantity{false, Rng.pick({Term::Small, Term::Counter})}
                  : Quantity{false, Rng.pick({Term::Length, Term::Length,
                                              Term::Medium})},
      {true, {}, uint8_t(Rng.percent(50) * Rng.next())},
      {true,
       {},
       uint8_t(Rng.percent(Loop.What == S::ArrayLoop ? 70 : 15) * Rng.next())}};
  ++LoopDepth;
  Loop.When = predicate(1);
  if (Loop.What == S::Machine) {
    for (unsigned Count = Rng.between(2, 4); Count; --Count) {
      Arm &State = Loop.Arms.emplace_back();
      State.Values = Rng.below(12);
      State.Body = body(Depth + 2, 0);
      S Choice{S::Select, 0, 0, {constant(), constant()}, predicate(1)};
      if (Rng.percent(60))
        State.Body.push_back(std::move(Choice));
    }
  } else if (Loop.What == S::Loop) {
    S::LoopForm Form = Rng.pick({S::TestsFirst, S::TestsFirst, S::TestsLast,
                                 S::TestsLast, S::Halves, S::WhileHolds});
    // One pass rotates loops, and the others come after it.
    if ((isFor("rotate") || isFor("unswitch")) && Rng.percent(60))
      Form = isFor("rotate") ? S::TestsFirst : S::TestsLast;
    Loop.Variant = (Loop.Variant & ~3) | Form;
    if (Form == S::WhileHolds && LoopDepth == 1 && Rng.percent(Coins * 2))
      Loop.When = {Predicate::Coin};
    Loop.Body = body(Depth + 1, 2);
    // Only a test that comes before any side effect is trivial to unswitch.
    if (isFor("unswitch") && Rng.percent(40)) {
      S Switch{S::Switch};
      fillSwitch(Switch, {false, Rng.pick({Term::Small, Term::Medium})},
                 Depth + 1);
      Switch.DefaultLeaves = Rng.percent(50);
      if (!Switch.DefaultLeaves)
        Rng.element(Switch.Arms).End = Arm::Leaves;
      Loop.Body.insert(Loop.Body.begin(), std::move(Switch));
      // With more turns than one, unswitch-guard spoils the same weights.
      if (Rng.percent(60))
        Loop.Values[0] = {true};
    }
  }
  --LoopDepth;
}

S ComputationGenerator::statement(unsigned Depth) {
  --Left;
  S Made{Rng.element(Kinds), uint8_t(Rng.below(32)),
         uint8_t(Rng.pick({0, 0, 0, 1, 2}))};
  bool IsLoop = Made.What == S::Loop || Made.What == S::Machine ||
                Made.What == S::ArrayLoop;
  if (Depth > 3 || (IsLoop && LoopDepth > Rng.percent(30)))
    Made.What = Depth > 3 ? S::Select : S::If;
  else if (IsLoop)
    return fillLoop(Made, Depth), Made;

  Made.When = predicate();
  switch (Made.What) {
  case S::Switch:
    fillSwitch(Made, term(), Depth);
    break;
  case S::If:
    Made.Body = body(Depth + 1, Nesting);
    if (Rng.percent(50))
      Made.Else = body(Depth + 1, Nesting / 2);
    break;
  case S::Select:
    // One that keeps the variable's value builds on the select before it.
    Made.Values = {
        quantity(),
        Rng.percent(50)
            ? quantity()
            : Quantity{false, Term(unsigned(Term::First) + Made.Target)}};
    if (Rng.percent(50))
      std::swap(Made.Values[0], Made.Values[1]);
    break;
  case S::Call:
    for (unsigned Count = Rng.pick({0, 1, 2, 3, 7}); Count; --Count)
      Made.Values.push_back(Rng.percent(35) ? constant() : term());
    [[fallthrough]];
  case S::IndirectCall:
    if (Made.What == S::IndirectCall)
      Made.Values = {term()};
    Made.Unwinds = !LoopDepth && Rng.percent(Invokes);
    break;
  case S::Idiom:
    Made.Variant = idiomFor(Pipeline, Rng) + S::IdiomForms * Rng.below(4);
    Made.Values = {term(), quantity()};
    break;
  case S::Assign:
  case S::Store:
    Made.Values = {term(), constant()};
    break;
  default:
    Made.ReturnsAtOnce = Made.What == S::Return && Rng.percent(EarlyReturns);
    if (Made.What > S::Loop && Made.What < S::Label && Rng.percent(50))
      Made.Body = body(Depth + 1, 0);
  }
  return Made;
}

Computation ComputationGenerator::computation() {
  Computation Program;
  Kinds = choosePasses(Program, Rng);
  Pipeline = computationPasses()[Program.Passes[0]].Pipeline;
  Program.Weights = chooseWeights(Pipeline, Rng);
  for (unsigned More = Rng.below(3); More; --More)
    Kinds.push_back(S::Kind(Rng.between(S::Assign, S::Idiom)));
  if (isFor("lower-expect") || Rng.percent(1))
    Hints = 50;
  Terms = {Rng.pick({Term::Small, Term::Medium, Term::Medium, Term::Wide}),
           Rng.pick({Term::Small, Term::Medium, Term::Length})};
  // CHR joins tests that follow each other and go by one value.
  if (isFor("chr") && Rng.percent(70)) {
    Nesting = Compounds = Parameters = 0;
    Terms = {Rng.pick({Term::Medium, Term::Length})};
    Reuses = feature(75, 45);
    Chains = 0;
  }
  // A call is split where a predecessor knows one of its arguments.
  if (isFor("callsite") && Rng.percent(70)) {
    Terms = {Term::Wide, Term::Wide};
    std::tie(Equalities, Parameters, Marks) = std::tuple(90, 10, 30);
  }
  if (Terms.size() > 1 && (Assignments || llvm::is_contained(Kinds, S::Select)))
    Terms.insert(Terms.end(), Rng.between(1, 2), Term::First);

  bool HasCalls = llvm::is_contained(Kinds, S::Call);
  Program.Functions.resize(HasCalls ? Rng.pick({2, 2, 3}) : 1);
  for (Routine &F : Program.Functions) {
    Left = Rng.between(2, HasCalls ? 5 : 9);
    Earlier.clear();
    F.IsInternal = Rng.percent(40);
    F.Inlining = isFor("always") && Rng.percent(80) ? Routine::AlwaysInline
                                                    : Routine::MayInline;
    F.Body = body(0, 5);
    // A pass that inverts a test has to update its far users too.
    if (!Earlier.empty() && Rng.percent(Reuses * 2))
      F.Body.push_back(
          {S::Select, 0, 2, {term(), constant()}, Rng.element(Earlier)});
    // A variable has the same test's result wherever nothing sets it again.
    for (uint8_t Flag = 0; Repeats && Flag < 2; ++Flag)
      F.Body.insert(F.Body.begin(), S{S::Remember,
                                      2,
                                      Flag,
                                      {},
                                      {Predicate::Compare,
                                       uint8_t(Rng.below(8)),
                                       {false, Terms[Flag % Terms.size()]},
                                       constant()}});
    // The partial inliner looks for a callee that starts with a guard.
    if (isFor("partial") && &F != Program.Functions.data() && Rng.percent(50)) {
      F.Body
          .insert(F.Body.begin() + Rng.below(F.Body.size() + 1),
                  S{S::Return, 1, 0, {}, predicate(2)})
          ->ReturnsAtOnce = EarlyReturns;
      F.Body.insert(F.Body.begin(), S{S::Return, 0, 0, {}, predicate(2)});
    }
    if (HasCalls && &F != &Program.Functions.back())
      F.Body.insert(F.Body.begin() + Rng.below(F.Body.size() + 1),
                    S{S::Call, 0, 0, {quantity()}});
  }
  if (isFor("mergefunc") && Program.Functions.size() == 3) {
    Marks = SharedMarks = 100;
    Kinds = {S::If};
    Left = 3;
    Program.Functions[1].Body = Program.Functions[2].Body = body(0, 3);
  }
  return Program;
}

Node generateComputation(Random &Rng) {
  return Fields::write(ComputationGenerator(Rng).computation());
}

} // namespace miscount
