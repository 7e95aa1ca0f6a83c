#include "fuzzers/generators/ComputationPlan.h"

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

} // namespace

static const Bait &baitFor(StringRef Pipeline) {
  static const Bait Baits[] = {
      {"loop-flatten", 1, {S::Idiom}, "instcombine"},
      {"and-jam", 1, {S::Idiom}, "licm"},
      {"interchange", 1, {S::Idiom}, ""},
      {"loop-idiom", 1, {S::Idiom, S::ArrayLoop}, "instcombine"},
      {"mergeicmps", 1, {S::Idiom}, ""},
      {"aggressive", 1, {S::Idiom, S::Select, S::If}, "simplifycfg"},
      {"sroa", 1, {S::Idiom, S::If}, ""},
      {"gvn)", 1, {S::Idiom, S::If, S::Select, S::Switch}, "simplifycfg"},
      {"irreducible", 1, {S::Loop, S::Goto, S::Label}, ""},
      {"loop-simplifycfg", 1, {S::Loop, S::If, S::Break}, "sccp"},
      {"simplifycfg",
       6,
       {S::If, S::If, S::Switch, S::Select, S::Goto, S::Label, S::Store},
       "instcombine"},
      {"instcombine",
       5,
       {S::Select, S::Select, S::Select, S::If, S::Switch},
       "simplifycfg"},
      {"dfa-", 4, {S::Machine, S::Machine, S::Select}, "simplifycfg"},
      {"jump-threading",
       20,
       {S::If, S::If, S::If, S::Select, S::Switch, S::Remember},
       "simplifycfg"},
      {"tailcallelim", 2, {S::Recurse, S::If}, ""},
      {"callsite", 3, {S::If, S::Call}, "simplifycfg"},
      {"rotate", 14, {S::Loop, S::Loop, S::Break}, "simplifycfg"},
      {"unroll", 4, {S::Loop, S::Loop, S::Loop, S::Break}, "rotate"},
      {"unswitch", 5, {S::Loop, S::Loop, S::Break, S::If, S::Switch}, "licm"},
      {"vectorize", 4, {S::ArrayLoop, S::ArrayLoop, S::If}, "instcombine"},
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
      {"lower-expect", 2, {S::If}, ""},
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

std::vector<S::Kind> choosePasses(Computation &Program, Random &Rng) {
  ArrayRef<PassChoice> Passes = computationPasses();
  Program.Passes = {pickPass(Rng)};
  StringRef Pipeline = Passes[Program.Passes[0]].Pipeline;
  while (Program.Passes.size() < 3 && Rng.percent(12))
    Program.Passes.push_back(pickPass(Rng));
  std::vector<S::Kind> Kinds;
  for (uint8_t Index : Program.Passes)
    llvm::append_range(Kinds, baitFor(Passes[Index].Pipeline).Statements);
  // Known bugs spoil most loops with a second exit, so many must have none.
  if (Rng.percent(40))
    llvm::erase(Kinds, S::Break);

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
                       return Word.size() > 2 &&
                              Pipeline.contains(Word.take_front(5));
                     }) ||
        Rng.percent(4))
      Program.Options.push_back(Index);
  }
  return Kinds;
}

S::IdiomForm idiomFor(StringRef Pipeline, Random &Rng) {
  static constexpr std::pair<StringRef, S::IdiomForm> Sought[] = {
      {"sroa", S::ChosenLoad},       {"instcombine", S::FloatBound},
      {"mergeicmps", S::SameFields}, {"loop-flatten", S::Nest},
      {"and-jam", S::Nest},          {"interchange", S::Nest},
      {"loop-idiom", S::BitCount},   {"simplifycfg", S::TwinInvokes},
      {"gvn", S::RepeatedCall}};
  for (auto [Word, Form] : Sought)
    if (Pipeline.contains(Word) && Rng.percent(80))
      return Form;
  return S::IdiomForm(Rng.below(S::IdiomForms));
}

WeightRecipe chooseWeights(StringRef Pipeline, Random &Rng) {
  using R = WeightRecipe;
  WeightRecipe Recipe;
  Recipe.Seed = Rng.next();
  bool WantsBias = Pipeline.contains("chr") || Pipeline.contains("hotcold") ||
                   Pipeline.contains("partial");
  Recipe.Mix = WantsBias && Rng.percent(70)
                   ? R::OneHot
                   : Rng.pick({R::Even, R::Uneven, R::Uneven, R::OneHot,
                               R::Sparse, R::Alike, R::Alike});
  // A loop's corner cases need every run to have the same trip count.
  if (Pipeline.contains("loop") && Rng.percent(25))
    Recipe.Mix = R::Alike;
  // From 21 on, the weights come near 2^32 and are scaled down.
  Recipe.Magnitude = Rng.pick<uint64_t>(
      {0, Rng.below(16), Rng.between(19, 24), Rng.below(29)});
  Recipe.Form = Rng.pick(
      {R::Counts, R::Counts, R::Counts, R::Probabilities, R::LowestTerms});
  // Only few runs give ratios of small numbers.
  if (Recipe.Mix >= R::Sparse &&
      Rng.percent(Pipeline.contains("loop") ? 60 : 25))
    Recipe.Form = R::LowestTerms;
  Recipe.CountsCalls = Rng.percent(Pipeline.contains("inline") ||
                                           Pipeline.contains("callsite") ||
                                           Pipeline.contains("gvn")
                                       ? 50
                                       : 20);
  Recipe.BySamples = Rng.percent(6);
  Recipe.OmitsSummary =
      !WantsBias && Rng.percent(Pipeline.contains("inline") ? 10 : 40);
  return Recipe;
}

} // namespace miscount
