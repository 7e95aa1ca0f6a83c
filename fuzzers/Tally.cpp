#include "fuzzers/Tally.h"

namespace miscount {

void Tally::count(const Evaluation &Judged) {
  ++Cases;
  for (const auto &[Judge, Said] : Judged.Verdicts)
    Applied[Judge->Name.str()] += Said.applied();
}

void Tally::add(const Tally &Other) {
  Cases += Other.Cases;
  Avoided += Other.Avoided;
  for (Counts Tally::*Field :
       {&Tally::Rejected, &Tally::Applied, &Tally::Known})
    for (const auto &[Name, Count] : Other.*Field)
      (this->*Field)[Name] += Count;
}

static json::Object toObject(const Tally::Counts &Counts) {
  json::Object Fields;
  for (const auto &[Name, Count] : Counts)
    Fields[Name] = Count;
  return Fields;
}

json::Value toJSON(const Tally &T) {
  return json::Object{{"cases", T.Cases},
                      {"avoided", T.Avoided},
                      {"rejected", toObject(T.Rejected)},
                      {"applied", toObject(T.Applied)},
                      {"known", toObject(T.Known)}};
}

bool fromJSON(const json::Value &Value, Tally &T, json::Path Path) {
  json::ObjectMapper Map(Value, Path);
  return Map && Map.map("cases", T.Cases) && Map.map("avoided", T.Avoided) &&
         Map.map("rejected", T.Rejected) && Map.map("applied", T.Applied) &&
         Map.map("known", T.Known);
}

} // namespace miscount
