// Picks the passes first, and then a program with much of what they work on.
// As in swarm testing, each program has few other features.

#include "cases/computation/Computation.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

using S = Statement;

namespace {

/// What sets off the passes whose names hold Word.
struct Bait {
  StringRef Word;
  /// How often such a pass is picked.
  unsigned Weight;
  std::vector<S::Kind> Statements;
  /// The set-up pass that half of the cases get.
  StringRef Setup;
};

class ComputationGenerator {
public:
  explicit ComputationGenerator(Random &Rng) : Rng(Rng) {}
  Computation computation();

private:
  unsigned feature(unsigned OnPercent, unsigned Rate) {
    return Rng.percent(OnPercent) ? Rate : 0;
  }
  bool isFor(StringRef Word) const { return Pipeline.contains(Word); }
  void choosePasses(Computation &Program);
  void chooseWeights(WeightRecipe &Recipe);
  Quantity term();
  Quantity constant() { return {true, {}, uint8_t(Rng.below(Constants))}; }
  Quantity quantity() { return Rng.percent(50) ? constant() : term(); }
  Predicate predicate(unsigned Depth = 0);
  std::vector<S> body(unsigned Depth, unsigned Most);
  void fillSwitch(S &Switch, unsigned Depth);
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
  unsigned Nesting = Rng.pick({0, 1, 2, 2});
  unsigned LoopDepth = 0, Left = 0;
};

} // namespace

static const Bait &baitFor(StringRef Pipeline) {
  static const Bait Baits[] = {
      {"loop-simplifycfg", 1, {S::Loop, S::If, S::Break}, "sccp"},
      {"simplifycfg",
       6,
       {S::If, S::If, S::Switch, S::Select, S::Goto, S::Label, S::Store},
       "instcombine"},
      {"instcombine",
       10,
       {S::Select, S::Select, S::Select, S::If, S::Switch},
       "simplifycfg"},
      {"dfa-", 4, {S::Machine, S::Machine, S::Select}, "simplifycfg"},
      {"jump-threading",
       12,
       {S::If, S::If, S::If, S::Select, S::Switch, S::Remember},
       "simplifycfg"},
      {"tailcallelim", 2, {S::Recurse, S::If}, ""},
      {"callsite", 3, {S::If, S::Call}, "simplifycfg"},
      {"rotate", 6, {S::Loop, S::Loop, S::Break}, "simplifycfg"},
      {"unroll", 3, {S::Loop, S::Loop, S::Loop, S::Break}, "rotate"},
      {"unswitch", 3, {S::Loop, S::Loop, S::Break, S::If, S::Switch}, "licm"},
      {"vectorize", 3, {S::ArrayLoop, S::ArrayLoop, S::If}, "instcombine"},
      {"chr", 3, {S::If, S::Select}, "simplifycfg"},
      {"partial", 4, {S::Call, S::Return, S::If}, "simplifycfg"},
      {"inline", 4, {S::Call, S::Call, S::If, S::IndirectCall}, "simplifycfg"},
      {"ipsccp", 2, {S::Call, S::Call, S::If, S::Switch}, ""},
      {"hotcold", 3, {S::If, S::Abort, S::Switch, S::Return}, ""},
      {"icall", 2, {S::IndirectCall, S::If}, ""},
      {"deadarg", 1, {S::Call}, ""},
      {"mergefunc", 1, {S::Call, S::If}, ""},
      {"correlated", 3, {S::Switch, S::Switch, S::If, S::Select}, ""},
      {"(sccp", 2, {S::Switch, S::If}, ""},
      {"switch", 1, {S::Switch}, ""},
      {"loop", 1, {S::Loop, S::If, S::Break}, "rotate"},
      {"irce", 1, {S::Loop, S::If, S::Break}, "rotate"},
      {"default", 2, {S::If, S::Loop, S::Call, S::Switch, S::ArrayLoop}, ""},
      {"", 1, {S::If, S::Select, S::Switch}, "simplifycfg"}};
  return *llvm::find_if(
      Baits, [&](const Bait &Each) { return Pipeline.contains(Each.Word); });
}

static uint8_t pickPass(Random &Rng) {
  static const std::vector<uint8_t> Repeated = [] {
    std::vector<uint8_t> All;
    for (auto [Index, Pass] : llvm::enumerate(computationPasses()))
      All.insert(All.end(), baitFor(Pass.Pipeline).Weight, Index);
    return All;
  }();
  return Rng.element(Repeated);
}

void ComputationGenerator::choosePasses(Computation &Program) {
  ArrayRef<PassChoice> Passes = computationPasses();
  Program.Passes = {pickPass(Rng)};
  Pipeline = Passes[Program.Passes[0]].Pipeline;
  while (Program.Passes.size() < 3 && Rng.percent(12))
    Program.Passes.push_back(pickPass(Rng));
  for (uint8_t Index : Program.Passes)
    llvm::append_range(Kinds, baitFor(Passes[Index].Pipeline).Statements);

  while (Program.SetupPasses.size() < 3 && Rng.percent(20))
    Program.SetupPasses.push_back(pickPass(Rng));
  if (StringRef Setup = baitFor(Pipeline).Setup;
      !Setup.empty() && Rng.percent(50))
    Program.SetupPasses.push_back(llvm::find_if(Passes,
                                                [&](const PassChoice &Pass) {
                                                  return Pass.Pipeline.contains(
                                                      Setup);
                                                }) -
                                  Passes.begin());

  // Most options are for one pass, and have a word of its name.
  for (unsigned Tries = Rng.pick({0, 0, 4, 10}); Tries; --Tries) {
    uint8_t Index = Rng.below(computationOptions().size());
    if (llvm::any_of(llvm::split(computationOptions()[Index], '-'),
                     [&](StringRef Word) {
                       return Word.size() > 2 && isFor(Word.take_front(5));
                     }) ||
        Rng.percent(4))
      Program.Options.push_back(Index);
  }
}

void ComputationGenerator::chooseWeights(WeightRecipe &Recipe) {
  using R = WeightRecipe;
  Recipe.Seed = Rng.next();
  bool WantsBias = isFor("chr") || isFor("hotcold") || isFor("partial");
  Recipe.Mix =
      WantsBias && Rng.percent(70)
          ? R::OneHot
          : Rng.pick({R::Even, R::Uneven, R::Uneven, R::OneHot, R::Sparse});
  // From 21 on, the weights come near 2^32 and are scaled down.
  Recipe.Magnitude = Rng.pick<uint64_t>(
      {0, Rng.below(16), Rng.between(19, 24), Rng.below(29)});
  Recipe.Form = Rng.pick(
      {R::Counts, R::Counts, R::Counts, R::Probabilities, R::LowestTerms});
  Recipe.CountsCalls =
      Rng.percent(isFor("inline") || isFor("callsite") ? 50 : 20);
  Recipe.BySamples = Rng.percent(6);
  Recipe.OmitsSummary = !WantsBias && Rng.percent(isFor("inline") ? 10 : 40);
}

Quantity ComputationGenerator::term() {
  if (LoopDepth && Rng.percent(isFor("unswitch") ? 10 : 35))
    return {false, Rng.percent(85) ? Term::Counter : Term::OuterCounter};
  return {false, Rng.element(Terms)};
}

Predicate ComputationGenerator::predicate(unsigned Depth) {
  using P = Predicate;
  P Test;
  Test.Variant = Rng.below(8);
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
    Test.What = Rng.percent(20) ? P::Bit : P::Compare;
    Test.Left = term();
    Test.Right =
        Rng.percent(90) || Test.Left.Which == Term::Wide ? constant() : term();
    // A test that always goes one way leaves the passes nothing to weigh.
    if (Term Of = Test.Left.Which; Of != Term::Wide && Rng.percent(90)) {
      unsigned Values = Of == Term::Length ? 16 : Of == Term::Medium ? 8 : 4;
      Test.Right.Constant = Rng.between(1, Values - 2);
      if (Test.What == P::Bit)
        Test.Variant = Rng.below(2) * 4 + Rng.below(llvm::Log2_32(Values));
    }
    if (Test.What == P::Compare && Rng.percent(Equalities))
      Test.Variant %= 2;
  }
  return Test;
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
    Body.push_back(statement(Depth));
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

void ComputationGenerator::fillSwitch(S &Switch, unsigned Depth) {
  Switch.Values = {term()};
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
    Added.Body = body(Depth + 1, Rng.percent(25));
  }
  Switch.Else = body(Depth + 1, 1);
}

void ComputationGenerator::fillLoop(S &Loop, unsigned Depth) {
  Loop.Values = {
      Rng.percent(25) ? Quantity{true, {}, uint8_t(Rng.next())}
      : LoopDepth     ? Quantity{false, Rng.pick({Term::Small, Term::Counter})}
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
    Loop.Variant = (Loop.Variant & ~3) | Form;
    if (Form == S::WhileHolds && LoopDepth == 1 && Rng.percent(Coins * 2))
      Loop.When = {Predicate::Coin};
    Loop.Body = body(Depth + 1, 2);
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
    fillSwitch(Made, Depth);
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
  case S::Assign:
  case S::Store:
    Made.Values = {term(), constant()};
    break;
  default:
    if (Made.What > S::Loop && Made.What < S::Label && Rng.percent(50))
      Made.Body = body(Depth + 1, 0);
  }
  return Made;
}

Computation ComputationGenerator::computation() {
  Computation Program;
  choosePasses(Program);
  chooseWeights(Program.Weights);
  for (unsigned More = Rng.below(3); More; --More)
    Kinds.push_back(S::Kind(Rng.between(S::Assign, S::IndirectCall)));
  if (isFor("lower-expect") || Rng.percent(1))
    Hints = 50;
  Terms = {Rng.pick({Term::Small, Term::Medium, Term::Medium, Term::Wide}),
           Rng.pick({Term::Small, Term::Medium, Term::Length})};
  // CHR joins tests that follow each other and go by one value.
  if (isFor("chr") && Rng.percent(70)) {
    Nesting = Compounds = Parameters = 0;
    Terms = {Rng.pick({Term::Medium, Term::Length})};
  }
  // A call is split where a predecessor knows one of its arguments.
  if (isFor("callsite") && Rng.percent(70))
    std::tie(Terms[0], Terms[1], Equalities, Parameters, Marks) =
        std::tuple(Term::Wide, Term::Wide, 90, 10, 30);
  if (Assignments || llvm::is_contained(Kinds, S::Select))
    Terms.insert(Terms.end(), Rng.between(1, 2), Term::First);

  bool HasCalls = llvm::is_contained(Kinds, S::Call);
  Program.Functions.resize(HasCalls ? Rng.pick({2, 2, 3}) : 1);
  for (Routine &F : Program.Functions) {
    Left = Rng.between(2, HasCalls ? 5 : 9);
    F.IsInternal = Rng.percent(40);
    F.Inlining = isFor("always") && Rng.percent(80) ? Routine::AlwaysInline
                                                    : Routine::MayInline;
    F.Body = body(0, 5);
    // A variable has the same test's result wherever nothing sets it again.
    for (uint8_t Flag = 0; Repeats && Flag < 2; ++Flag)
      F.Body.insert(F.Body.begin(), S{S::Remember,
                                      2,
                                      Flag,
                                      {},
                                      {Predicate::Compare,
                                       uint8_t(Rng.below(8)),
                                       {false, Terms[Flag]},
                                       constant()}});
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
