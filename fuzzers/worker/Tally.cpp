#include "fuzzers/worker/Tally.h"
#include "cases/TargetDefinition.h"
#include "support/Files.h"

namespace miscount {

std::string Tally::rates(StringRef Separator) const {
  std::vector<std::string> Rates;
  for (const Oracle *TheOracle : allOracles())
    if (auto Its = Applied.find(TheOracle->Name.str());
        Its != Applied.end() && Cases)
      Rates.push_back(
          cat(TheOracle->Name, " ", Its->second * 100 / Cases, "%"));
  return llvm::join(Rates, Separator);
}

uint64_t Tally::rejections() const {
  uint64_t Sum = 0;
  for (const auto &[Message, Count] : Rejected)
    Sum += Count;
  return Sum;
}

void Tally::count(Target Kind, const Evaluation &Eval,
                  ArrayRef<std::string> Only) {
  ++Cases;
  Checks.add(Eval);
  Checks.demandOf(Eval, Only, definitionOf(Kind).Judges, nameOf(Kind));
  for (const auto &[TheOracle, TheVerdict] : Eval.Verdicts)
    Applied[TheOracle->Name.str()] += TheVerdict.applied();
}

uint64_t Tally::count(const Label &Given) {
  if (!Given.isKnown())
    ++Resembling[Given.Name];
  return ++Known[Given.Name];
}

void Tally::add(const Tally &Other) {
  Checks.add(Other.Checks);
  Cases += Other.Cases;
  Avoided += Other.Avoided;
  PeakMB = std::max(PeakMB, Other.PeakMB);
  for (Counts Tally::*Field :
       {&Tally::Rejected, &Tally::Applied, &Tally::Known, &Tally::Resembling})
    for (const auto &[Name, Count] : Other.*Field)
      (this->*Field)[Name] += Count;
}

json::Value toJSON(const Tally &T) {
  json::Object Fields{{"cases", T.Cases},
                      {"avoided", T.Avoided},
                      {"rejected", toObject(T.Rejected)},
                      {"applied", toObject(T.Applied)},
                      {"known", toObject(T.Known)},
                      {"memory_mb", T.PeakMB}};
  if (!T.Resembling.empty())
    Fields["resembling"] = toObject(T.Resembling);
  if (!T.Checks.Lines.empty())
    Fields["ledger"] = T.Checks;
  return Fields;
}

bool fromJSON(const json::Value &Value, Tally &T, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("cases", T.Cases) && Map.map("avoided", T.Avoided) &&
         Map.map("rejected", T.Rejected) && Map.map("applied", T.Applied) &&
         Map.map("known", T.Known) &&
         Map.mapOptional("resembling", T.Resembling) &&
         Map.mapOptional("ledger", T.Checks) && Map.map("memory_mb", T.PeakMB);
}

std::optional<Tally> loadTally(StringRef Folder) {
  // The file is replaced whole, so it is either missing or sound.
  return llvm::expectedToOptional(json::parse<Tally>(
      llvm::expectedToOptional(readFile(Folder + "/tally.json")).value_or("")));
}

} // namespace miscount
