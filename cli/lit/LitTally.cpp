#include "cli/lit/LitTally.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

void LitTally::addTo(Counts &All, StringRef Name, uint64_t Number) {
  auto At = llvm::partition_point(
      All, [&](const Count &Each) { return Each.Name < Name; });
  if (At == All.end() || At->Name != Name)
    At = All.insert(At, {Name.str()});
  At->Number += Number;
}

uint64_t LitTally::numberOf(const Counts &All, StringRef Name) {
  auto At =
      llvm::find_if(All, [&](const Count &Each) { return Each.Name == Name; });
  return At == All.end() ? 0 : At->Number;
}

uint64_t LitTally::sumOf(const Counts &All) {
  uint64_t Sum = 0;
  for (const Count &Each : All)
    Sum += Each.Number;
  return Sum;
}

void LitTally::addSteps(const Evaluation &Eval) {
  struct Tried {
    StringRef Pass;
    bool HasDecided = false, HasUndecided = false;
  };
  std::map<unsigned, Tried> ByNumber;
  for (const auto &[Checker, Result] : Eval.Verdicts)
    for (const Check &Each : Result.Checks) {
      // Every step has a check, if only of the presence of its weights.
      Tried &Own = ByNumber[Each.At.BranchChange];
      Own.Pass = Each.At.Pass;
      if (Checker->About != Topic::PassWeights || Each.At.Pass.empty())
        continue;
      bool IsDecided = Each.Outcome != Check::Undecided;
      (IsDecided ? Own.HasDecided : Own.HasUndecided) = true;
      if (IsDecided)
        addTo(Checks, Own.Pass, Each.Count);
    }
  ByNumber.erase(0);
  for (const Tried &Each : llvm::make_second_range(ByNumber)) {
    addTo(Steps, Each.Pass, 1);
    addTo(DecidedSteps, Each.Pass, Each.HasDecided && !Each.HasUndecided);
  }
}

void LitTally::add(const LitTally &Other) {
  for (Counts LitTally::*Field : {&LitTally::Commands, &LitTally::Steps,
                                  &LitTally::DecidedSteps, &LitTally::Checks})
    for (const auto &[Name, Number] : Other.*Field)
      addTo(this->*Field, Name, Number);
}

uint64_t LitTally::judged() const { return numberOf(Commands, ""); }

LitTally::Counts LitTally::unjudged() const {
  Counts Reasons = Commands;
  llvm::erase_if(Reasons, [](const Count &Each) { return Each.Name.empty(); });
  llvm::stable_sort(Reasons, [](const Count &A, const Count &B) {
    return A.Number > B.Number;
  });
  return Reasons;
}

std::string LitTally::text() const {
  constexpr size_t MostReasons = 12;
  std::string Text = cat(judged(), " of ", sumOf(Commands),
                         " commands of opt and llc were judged\n");
  Counts Reasons = unjudged();
  if (Reasons.size() > MostReasons) {
    Counts Rest(Reasons.begin() + MostReasons, Reasons.end());
    Reasons.resize(MostReasons);
    Reasons.push_back({"other reasons, which --json has", sumOf(Rest)});
  }
  for (const auto &[Reason, Number] : Reasons)
    Text += llvm::formatv("  {0,6}  {1}\n", Number, Reason).str();
  if (!Steps.empty())
    Text += cat("Weights were decided after ", Checks.size(),
                Checks.size() == 1 ? " pass" : " passes", ", and in ",
                sumOf(DecidedSteps), " of the ", sumOf(Steps),
                " steps that change a branch\n");
  return Text;
}

void LitTally::addTo(json::Object &Fields) const {
  json::Array Reasons, Passes;
  for (const auto &[Reason, Number] : unjudged())
    Reasons.push_back(
        json::Object{{"reason", jsonText(Reason)}, {"commands", Number}});
  Fields["commands"] = json::Object{{"all", sumOf(Commands)},
                                    {"judged", judged()},
                                    {"unjudged", std::move(Reasons)}};
  Counts All = Checks;
  for (const Count &Each : Steps)
    addTo(All, Each.Name, 0);
  for (const auto &[Pass, Number] : All)
    Passes.push_back(json::Object{{"pass", jsonText(Pass)},
                                  {"checked", Number},
                                  {"steps", numberOf(Steps, Pass)},
                                  {"decided", numberOf(DecidedSteps, Pass)}});
  Fields["passes"] = std::move(Passes);
}

} // namespace miscount
