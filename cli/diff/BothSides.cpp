#include "cli/diff/BothSides.h"
#include "cli/FindingFolder.h"
#include "harness/tools/Script.h"
#include "oracles/diff/Parting.h"

namespace miscount {

static constexpr StringRef Tools[] = {"opt",  "llc", "llvm-profdata",
                                      "link", "lli", "llvm-profgen"};

/// Gives each step a folder such as "2-opt". Returns what to say of \p Shown.
static Expected<json::Object> saveSide(ArrayRef<const Run *> Steps,
                                       const Run &Shown, const Harness &LLVM,
                                       const std::string &Folder) {
  json::Object Fields;
  for (auto [Index, Step] : llvm::enumerate(Steps)) {
    std::string Path =
        cat(Folder, "/", Index + 1, "-", Tools[Step->Asked.Tool]);
    Script Spelt = scriptFor(Step->Asked, LLVM.Major);
    std::string Result =
        cat(Path, "/", Step->finished() ? Spelt.Output : "log.txt");
    if (Error Problem = saveScript(Step->Asked, LLVM, Path))
      return Problem;
    if (Error Problem = writeFile(Result, Step->finished() ? Step->Seen.Output
                                                           : Step->Seen.Log))
      return Problem;
    if (Step != &Shown)
      continue;
    json::Array Commands;
    for (const Command &Tool : Spelt.Commands)
      Commands.push_back(jsonText(Tool.text()));
    Fields = json::Object{{"commands", std::move(Commands)},
                          {"script", jsonText(Path + "/run.sh")},
                          {"output", jsonText(Result)}};
  }
  return Fields;
}

Error showBothSides(const Case &C, const Difference &Change, Harness &A,
                    Harness &B, StringRef Folder, std::string &Text,
                    json::Object &Fields) {
  Session OnA(A), OnB(B);
  std::vector<const Run *> StepsOfA = stepsOf(C, OnA),
                           StepsOfB = stepsOf(C, OnB);
  Parting First = findParting(Change, StepsOfA, StepsOfB, A, B);
  std::string Pass = First.text();
  Text += cat("  they part in ", Tools[First.OnA->Asked.Tool],
              Pass.empty() ? "" : ", at ", Pass, "\n");
  Fields["first_pass"] = Pass.empty() ? nullptr : jsonText(Pass);

  json::Object OfA, OfB;
  if (Error Problem =
          saveSide(StepsOfA, *First.OnA, A, cat(Folder, "/a")).moveInto(OfA))
    return Problem;
  if (Error Problem =
          saveSide(StepsOfB, *First.OnB, B, cat(Folder, "/b")).moveInto(OfB))
    return Problem;
  auto List = [&](StringRef Side, const json::Object &Of) {
    for (const json::Value &Line : *Of.getArray("commands"))
      Text += cat("    ", Side, *Line.getAsString(), "\n");
  };
  bool AreAlike = OfA["commands"] == OfB["commands"];
  List(AreAlike ? "" : "A: ", OfA);
  if (!AreAlike)
    List("B: ", OfB);
  Text += cat("  results: ", *OfA.getString("output"), " and ",
              *OfB.getString("output"), "\n");
  OfA["value"] = jsonText(Change.ValueOnA);
  OfB["value"] = jsonText(Change.ValueOnB);
  Fields["a"] = std::move(OfA);
  Fields["b"] = std::move(OfB);
  return Error::success();
}

} // namespace miscount
