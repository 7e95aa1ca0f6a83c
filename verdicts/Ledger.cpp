#include "verdicts/Ledger.h"
#include "llvm/Support/FormatVariadic.h"

namespace miscount {

std::vector<Topic> allTopics() {
  std::vector<Topic> All;
  for (unsigned Number = 0; Number < std::size(TopicNames); ++Number)
    All.push_back(Topic(Number));
  return All;
}

uint64_t Ledger::Totals::decided() const {
  return ByOutcome[Check::Holds] + ByOutcome[Check::Violated] +
         ByOutcome[Check::Excused];
}

std::string Ledger::Totals::text() const {
  std::vector<std::string> Parts;
  for (auto [Outcome, Count] : llvm::enumerate(ByOutcome))
    if (Count)
      Parts.push_back(cat(Count, " ",
                          Outcome == Check::Holds && Count > 1
                              ? "hold"
                              : Check::OutcomeNames[Outcome]));
  return Parts.empty() ? "nothing to check: " + Limit : llvm::join(Parts, ", ");
}

json::Object Ledger::Totals::json() const {
  json::Object Fields;
  for (auto [Name, Count] : llvm::zip(Check::OutcomeNames, ByOutcome))
    Fields[Name] = Count;
  return Fields;
}

void Ledger::add(Line Added) {
  auto At = llvm::partition_point(
      Lines, [&](const Line &Each) { return Each.key() < Added.key(); });
  if (At != Lines.end() && At->key() == Added.key())
    At->Count += Added.Count;
  else
    Lines.insert(At, std::move(Added));
}

void Ledger::add(const Evaluation &Eval) {
  for (const auto &[Checker, Result] : Eval.Verdicts) {
    std::string Name = Checker->Name.str();
    if (Result.Checks.empty())
      add({Name, Check::Undecided, "", Result.Reason});
    for (const Check &Each : Result.Checks) {
      bool IsUndecided = Each.Outcome == Check::Undecided;
      add({Name, Each.Outcome, IsUndecided ? Each.At.Pass : "", Each.Reason,
           Each.Count});
      if (Each.At.IsPluginPass)
        demand(AnyPluginPass, true, "");
      if (Each.At.IsPluginPass && Checker->About == Topic::PassWeights)
        demand("pass " + Each.At.Pass, !IsUndecided,
               cat("nothing that the pass ", Each.At.Pass,
                   " did could be judged: ", Each.Reason));
    }
  }
}

void Ledger::add(const Ledger &Other) {
  for (const Line &Each : Other.Lines)
    add(Each);
  for (const Demand &Each : Other.Demands)
    demand(Each.Name, Each.IsMet, Each.WhyUnmet);
}

void Ledger::demand(StringRef Name, bool IsMet, StringRef WhyUnmet) {
  auto At = llvm::find_if(
      Demands, [&](const Demand &Each) { return Each.Name == Name; });
  Demand &Known =
      At == Demands.end() ? Demands.emplace_back(Demand{Name.str()}) : *At;
  Known.IsMet |= IsMet;
  if (Known.WhyUnmet.empty())
    Known.WhyUnmet = WhyUnmet;
}

void Ledger::demandOf(const Evaluation &Eval, ArrayRef<std::string> Named,
                      Topic Kind, StringRef Input) {
  std::string Where = Input.empty() ? "" : cat(Input, ": ");
  for (const auto &[Checker, Result] : Eval.Verdicts)
    if (llvm::is_contained(Named, Checker->Name))
      demand(
          Checker->Name, Result.applied(),
          cat("the oracle ", Checker->Name, " never applied: ", Result.Reason));
    else if (Named.empty() && Checker->About == Kind)
      // Why a twin of copied calls does not apply says little of the rest.
      demand(nameOf(Kind), Result.applied(),
             Checker == &mergeOnceOracle()
                 ? ""
                 : cat("no ",
                       Kind == Topic::PassWeights ? "weights" : nameOf(Kind),
                       " were checked: ", Where, Result.Reason));
}

std::vector<std::string> Ledger::gaps() const {
  std::vector<std::string> Gaps;
  for (const Demand &Each : Demands)
    if (!Each.IsMet && !Each.WhyUnmet.empty())
      Gaps.push_back(Each.WhyUnmet);
  return Gaps;
}

std::optional<Ledger::Totals>
Ledger::totalsOf(llvm::function_ref<bool(const Oracle &)> IsWanted) const {
  std::optional<Totals> Sum;
  std::map<StringRef, uint64_t> Limits;
  for (const Oracle *Checker : allOracles())
    for (const Line &Each : Lines)
      if (Each.Oracle == Checker->Name && IsWanted(*Checker)) {
        (Sum ? *Sum : Sum.emplace()).ByOutcome[Each.Outcome] += Each.Count;
        if (Each.Outcome == Check::Undecided)
          Limits[Each.Reason] += Each.Count;
      }
  if (Sum && !Limits.empty() && (Sum->undecided() || !Sum->decided()))
    Sum->Limit = llvm::max_element(Limits, llvm::less_second())->first;
  return Sum;
}

std::optional<Ledger::Totals> Ledger::totalsOf(StringRef Name) const {
  return totalsOf([&](const Oracle &Each) { return Each.Name == Name; });
}

std::optional<Ledger::Totals> Ledger::totalsOf(Topic Kind) const {
  return totalsOf([&](const Oracle &Each) { return Each.About == Kind; });
}

std::vector<Ledger::Line> Ledger::undecided() const {
  std::vector<Line> Open;
  llvm::copy_if(Lines, std::back_inserter(Open), [](const Line &Each) {
    return Each.Outcome == Check::Undecided && Each.Count;
  });
  llvm::stable_sort(
      Open, [](const Line &A, const Line &B) { return A.Count > B.Count; });
  return Open;
}

std::string Ledger::undecidedText() const {
  constexpr size_t MostLines = 6;
  std::vector<Line> Open = undecided();
  std::string Text = Open.empty() ? "" : "Undecided:\n";
  for (const Line &Each : ArrayRef(Open).take_front(MostLines))
    Text += llvm::formatv("  {0,7}  {1}{2}{3}: {4}\n", Each.Count, Each.Oracle,
                          Each.Pass.empty() ? "" : " after ", Each.Pass,
                          Each.Reason);
  if (Open.size() > MostLines)
    Text += cat("  and ", Open.size() - MostLines,
                " more lines, which --json and the report have\n");
  for (const Demand &Each : Demands)
    if (Each.Name == AnyPluginPass && !Each.IsMet)
      Text += "No pass of a plugin changed a function that has weights, so "
              "none was judged.\n";
  return Text;
}

void Ledger::addTo(
    json::Object &Fields,
    llvm::function_ref<std::optional<double>(Topic)> ShareOf) const {
  json::Array Kinds;
  for (Topic Kind : allTopics())
    if (std::optional<Totals> Sum = totalsOf(Kind)) {
      json::Object Each = Sum->json();
      Each["kind"] = nameOf(Kind);
      if (std::optional<double> Share = ShareOf(Kind))
        Each["share"] = *Share;
      Kinds.push_back(std::move(Each));
    }
  Fields["kinds"] = std::move(Kinds);
  Fields["undecided"] = undecided();
}

json::Value toJSON(const Ledger::Line &Each) {
  return json::Object{{"oracle", jsonText(Each.Oracle)},
                      {"outcome", Check::OutcomeNames[Each.Outcome]},
                      {"pass", jsonText(Each.Pass)},
                      {"reason", jsonText(Each.Reason)},
                      {"checks", Each.Count}};
}

static bool fromJSON(const json::Value &Value, Ledger::Line &Each,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  std::string Outcome;
  if (!Map || !Map.map("oracle", Each.Oracle) || !Map.map("outcome", Outcome) ||
      !Map.map("pass", Each.Pass) || !Map.map("reason", Each.Reason) ||
      !Map.map("checks", Each.Count))
    return false;
  Each.Outcome = Check::OutcomeKind(
      std::min<size_t>(llvm::find(Check::OutcomeNames, Outcome) -
                           std::begin(Check::OutcomeNames),
                       Check::Undecided));
  return true;
}

static json::Value toJSON(const Ledger::Demand &Each) {
  return json::Object{{"name", jsonText(Each.Name)},
                      {"why_unmet", jsonText(Each.WhyUnmet)},
                      {"met", Each.IsMet}};
}

static bool fromJSON(const json::Value &Value, Ledger::Demand &Each,
                     json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("name", Each.Name) &&
         Map.map("why_unmet", Each.WhyUnmet) && Map.map("met", Each.IsMet);
}

json::Value toJSON(const Ledger &Checks) {
  return json::Object{{"lines", Checks.Lines}, {"demands", Checks.Demands}};
}

bool fromJSON(const json::Value &Value, Ledger &Checks, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("lines", Checks.Lines) &&
         Map.map("demands", Checks.Demands);
}

} // namespace miscount
