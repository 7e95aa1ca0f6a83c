#include "cli/build/FixEffect.h"
#include "cases/TargetDefinition.h"
#include "oracles/code/MachineCode.h"

namespace miscount {

namespace {

/// What the assembly has of one function.
struct Emitted {
  std::vector<std::string> Code;
  std::vector<StringRef> Probes;
};

} // namespace

static std::map<StringRef, Emitted> functionsIn(StringRef Assembly) {
  std::map<StringRef, Emitted> All;
  for (CodeLine &Line : codeOf(Assembly))
    All[Line.Function].Code.push_back(
        StringRef(Line.Meaning).split('#').first.rtrim().str());
  StringRef Function;
  for (StringRef Line : llvm::split(Assembly, '\n'))
    if (StringRef Name = Line.split("-- Begin function ").second; !Name.empty())
      Function = Name;
    else if (Line.starts_with("\t.pseudoprobe"))
      All[Function].Probes.push_back(Line);
  return All;
}

static bool isOfProbes(const Hit &Found) {
  return StringRef(Found.Signature).starts_with("probe-");
}

void measureFixes(Case Whole, Harness &Stock, Harness &Fixed,
                  llvm::MutableArrayRef<Hit> Hits) {
  Whole.Kind = simplestTarget(TargetDefinition::CodeGenerator);
  Session OfStock(Stock), OfFixed(Fixed);
  const Run &Before = runCodeGen(Whole, OfStock),
            &After = runCodeGen(Whole, OfFixed);
  if (!Before.finished() || !After.finished())
    return;
  std::map<StringRef, Emitted> Old = functionsIn(Before.Seen.Output),
                               New = functionsIn(After.Seen.Output);
  std::map<StringRef, FixEffect> Effects;
  FixEffect Greatest = FixEffect::Nothing;
  for (const auto *Side : {&Old, &New})
    for (StringRef Name : llvm::make_first_range(*Side))
      Effects[Name] = FixEffect::Nothing;
  for (auto &[Name, Effect] : Effects) {
    if (Old[Name].Code != New[Name].Code)
      Effect = FixEffect::Code;
    else if (Old[Name].Probes != New[Name].Probes)
      Effect = FixEffect::NextProfile;
    Greatest = std::max(Greatest, Effect);
  }

  for (Hit &Each : Hits) {
    if (Each.Given.Basis != Label::Fix)
      continue;
    // A function that was inlined may have gone into any other.
    auto Own = Effects.find(Each.Symbol);
    Each.Effect = Own == Effects.end() ? Greatest : Own->second;
    // The fixes are tried together, and that of a probe seldom moves code.
    if (isOfProbes(Each) && llvm::any_of(Hits, [&](const Hit &Other) {
          return !isOfProbes(Other) && Other.Given.Basis == Label::Fix;
        }))
      Each.Effect = std::min(Each.Effect, FixEffect::NextProfile);
  }
}

} // namespace miscount
