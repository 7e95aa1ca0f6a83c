// The second half of diff: a reduced example of each difference.
#include "cli/diff/BothSides.h"
#include "cli/diff/Differ.h"
#include "cli/reduce/Reproducer.h"
#include "reducers/ReduceCase.h"
#include "reducers/Tidy.h"

namespace miscount {

static std::string indented(StringRef Text) {
  return cat("  ", llvm::join(llvm::split(Text.rtrim(), '\n'), "\n  "), "\n");
}

/// The difference of \p Like's kind, if \p C has one that is at least half as
/// large, and its debug info is valid.
static std::optional<Difference> observe(const Case &C, const Difference &Like,
                                         Harness &A, Harness &B) {
  Session OnA(A), OnB(B);
  // A candidate that either side rejects shows no difference.
  for (Difference &Change :
       llvm::expectedToOptional(compareObservations(C, OnA, OnB))
           .value_or(std::vector<Difference>()))
    if (Change.Kind == Like.Kind &&
        Change.Apart.IsRounding == Like.Apart.IsRounding &&
        (Like.Apart.IsRounding || Change.Apart.Share >= Like.Apart.Share / 2) &&
        !hasInvalidDebugInfo(OnA.history()[0].Seen) &&
        !hasInvalidDebugInfo(OnB.history()[0].Seen))
      return Change;
  return std::nullopt;
}

Expected<json::Object> Differ::saveExample(const Group &Similar,
                                           StringRef Folder, double Seconds,
                                           std::string &Text) {
  Expected<Input> File = Similar.Make();
  if (!File)
    return File.takeError();
  Case C = File->Cases[Similar.CaseIndex];
  Difference Example = Similar.Example;
  double Deadline = seconds() + Seconds;
  SearchSettings Limits{
      O.Cores, [&] { return wasInterrupted() || seconds() > Deadline; }};
  Limits.OnUndecided = [&](StringRef Reason) { Undecided.add(Reason); };
  Harness &Failing = Example.FailsOnB ? *B : *A,
          &Good = Example.FailsOnB ? *A : *B;
  json::Object Fields;

  Evaluation Eval;
  OracleSettings Thorough = Settings;
  Thorough.Budget = Effort::Thorough;
  if (Session S(Failing); !Example.Signature.empty())
    if (Error Problem =
            evaluateFor(Example.Signature, C, S, Thorough).moveInto(Eval))
      Undecided.add(toString(std::move(Problem)));
  if (const Finding *Found = Eval.find(Example.Signature)) {
    // A model is lowered in the failing side's syntax, which may be too new.
    Failure Reduced =
        FindingReducer{Failing, &Good, Thorough, {}, Limits}.reduce(
            {*Found, C, &Failing == &older() ? File->Source : std::nullopt});
    Expected<Outcome> Saved = writeReproducer(
        Reduced, File->Source ? Origin::Fuzzer : originOf(File->Path), Failing,
        O, Folder.str(), false);
    if (!Saved)
      return Saved.takeError();
    C = Reduced.C;
    Example.Message = Reduced.Found.Message;
    Fields["reproducer"] = Saved->Json["reproducer"];
    Fields["finding"] = Saved->Json.getArray("findings")->front();
  } else {
    Search S(
        C,
        [&](const Case &, Case &Candidate) {
          return observe(Candidate, Example, *A, *B).has_value();
        },
        Limits);
    if (File->Source)
      reduceModel(S, *File->Source, older());
    reduceCase(S, older());
    C = S.best();
  }
  // Reducing has renamed the place, and changed the values.
  Difference Anywhere = Example;
  Anywhere.Apart.Share = 0;
  if (std::optional<Difference> Now = observe(C, Anywhere, *A, *B)) {
    Example.Where = Now->Where;
    Example.ValueOnA = Now->ValueOnA;
    Example.ValueOnB = Now->ValueOnB;
    if (!Fields.get("finding"))
      Example.Message = Now->Message;
  }
  if (Error Problem = saveCase(C, Folder))
    return Problem;

  StringRef Oracle = StringRef(Example.Signature).split('/').first;
  StringRef Supported = Oracle.empty()     ? "neither"
                        : Example.FailsOnB ? "A"
                                           : "B";
  Text += cat(
      "\n", Example.Kind, " differs in ", Similar.Cases,
      Similar.Cases == 1 ? " case" : " cases",
      Example.Apart.IsRounding ? ", only by rounding"
      : Example.Kind == "verdict" || Example.Kind == "ending"
          ? ""
          : cat(", by up to ", unsigned(std::ceil(Similar.Largest * 100)), "%"),
      "; ",
      Oracle.empty()
          ? "no oracle takes sides"
          : cat(Example.Signature, " fails on ", Example.FailsOnB ? "B" : "A",
                " and holds on ", Supported),
      "\n", indented(Example.Message), "  example: ", Folder, " (",
      nameOf(C.Kind), ", ", Size(C).text(), ")\n");
  if (Error Problem = showBothSides(C, Example, *A, *B, Folder, Text, Fields))
    return Problem;
  Fields["kind"] = Example.Kind;
  Fields["size"] = Similar.Largest;
  Fields["rounding"] = Example.Apart.IsRounding;
  Fields["cases"] = Similar.Cases;
  Fields["supports"] = Supported;
  Fields["target"] = nameOf(C.Kind);
  Fields["message"] = jsonText(Example.Message);
  Fields["path"] = jsonText(Folder);
  if (!Oracle.empty()) {
    Fields["oracle"] = Oracle.str();
    Fields["signature"] = jsonText(Example.Signature);
  }
  return Fields;
}

Expected<Outcome> Differ::summarize() {
  auto Describe = [&](const Harness &Side) {
    return cat("LLVM ", Side.Version, " (",
               isThisBuild(Side) ? "linked" : Side.ToolFolder, ")");
  };
  // An example may be one of the hangs that are avoided by now.
  Avoided.clear();
  Outcome Response;
  Response.Text = cat("A: ", Describe(*A), "\nB: ", Describe(*B), "\n");
  double Searched = seconds();
  std::vector<const Group *> Ordered;
  for (const auto &[Key, Similar] : Groups)
    Ordered.push_back(&Similar);
  auto Rank = [](const Group *G) {
    return std::tuple(G->Example.Signature.empty(), !G->Example.FailsOnB,
                      G->Example.Apart.IsRounding, -G->Largest,
                      -double(G->Cases));
  };
  llvm::stable_sort(Ordered, [&](const Group *First, const Group *Second) {
    return Rank(First) < Rank(Second);
  });

  std::string Folder;
  if (!Ordered.empty())
    if (Error Problem = outputFolder(O.Out, "diff").moveInto(Folder))
      return Problem;
  constexpr double SecondsForEach = 20;
  double Allowed = O.ReduceSeconds
                       ? O.ReduceSeconds
                       : std::max(60.0, SecondsForEach * Ordered.size());
  json::Array Differences, Findings;
  for (auto [Index, Similar] : llvm::enumerate(Ordered)) {
    llvm::errs() << "reducing example " << Index + 1 << " of " << Ordered.size()
                 << "\n";
    double Left = Searched + Allowed - seconds();
    Expected<json::Object> Fields = saveExample(
        *Similar, cat(Folder, "/", Index + 1, "-", Similar->Example.Kind),
        Left / (Ordered.size() - Index), Response.Text);
    if (!Fields)
      return Fields.takeError();
    if (Similar->Example.FailsOnB) {
      // A bug of B's counts even if it did not show again for reducing.
      const json::Value *Found = Fields->get("finding");
      Findings.push_back(
          Found ? *Found
                : json::Object{{"oracle", *Fields->get("oracle")},
                               {"kind", "bug"},
                               {"signature", *Fields->get("signature")},
                               {"message", *Fields->get("message")},
                               {"path", *Fields->get("path")}});
    }
    Fields->erase("finding");
    Differences.push_back(std::move(*Fields));
  }

  Response.Text += cat("\ncases ", Cases, ", kinds of difference ",
                       Differences.size(), ", bugs only in B ", Findings.size(),
                       O.Operands.empty() ? cat(", seed ", Seed) : "", "\n");
  if (Skipped)
    Response.Text += cat("skipped ", Skipped, ", such as ", WhySkipped, "\n");
  Response.Status = Findings.empty() ? NoBug : FoundBug;
  Response.Json = json::Object{{"a", jsonText(Describe(*A))},
                               {"b", jsonText(Describe(*B))},
                               {"cases", Cases},
                               {"skipped", Skipped},
                               {"seconds", Searched},
                               {"seed", Seed},
                               {"differences", std::move(Differences)},
                               {"findings", std::move(Findings)}};
  for (const std::string &Name : O.Oracles)
    if (!Applied.count(Name))
      reportShortfall(
          failure("the oracle " + Name + " applied to no case on both sides"),
          Response);
  if (Groups.empty() && !HasBusyLoader && !IdleLoader.empty())
    reportShortfall(
        failure(
            "no function was annotated, so the loaders were not compared: " +
            IdleLoader),
        Response);
  reportShortfall(Undecided.error("comparing"), Response);
  return Response;
}

Expected<Outcome> runDiff(const Options &O) {
  Expected<std::unique_ptr<Differ>> Comparison = Differ::open(O);
  if (!Comparison)
    return Comparison.takeError();
  // A folder that cannot be written should not cost a search.
  if (!O.Out.empty())
    if (Error Problem = outputFolder(O.Out, "diff").takeError())
      return Problem;
  catchInterrupts();
  if (Error Problem = (*Comparison)->search())
    return Problem;
  return (*Comparison)->summarize();
}

} // namespace miscount
