// Ranks the findings of many files, and adds up what was checked.
#include "cli/build/Summary.h"
#include "cli/bugs/BugDescription.h"
#include "cli/build/CompileCommands.h"
#include "llvm/Demangle/Demangle.h"

namespace miscount {

static std::string readableName(StringRef Symbol) {
  return llvm::demangle(Symbol.split(".__uniq.").first);
}

/// Relative, if it lies below the current folder.
static std::string shortPath(StringRef Path) {
  static const std::string Here = absolutePath(".") + "/";
  Path.consume_front(Here);
  return Path.str();
}

static void describeKnown(const KnownBug &Bug, CheckSummary::Cause &Into) {
  Into.Title = Bug.Title;
  // An entry that cannot be read has no fix to offer.
  BugDescription Entry =
      llvm::expectedToOptional(describeBug(Bug)).value_or(BugDescription());
  std::vector<std::string> Cures;
  if (Entry.Last)
    Cures.push_back(cat("LLVM ", Entry.Last + 1));
  if (!Entry.UpstreamFix.empty())
    Cures.push_back(Entry.UpstreamFix);
  else if (Entry.HasFix)
    Cures.push_back(
        cat("the patch of 'miscount bugs ", Bug.Name, " --patch SOURCE'"));
  Into.Cure = llvm::join(Cures, ", or ");
}

static CheckSummary::Cause causeOf(std::vector<const Hit *> Hits,
                                   const SampleShares &Shares) {
  std::map<std::string, uint64_t> Heat;
  SampleShares::Functions All;
  for (const Hit *Each : Hits) {
    uint64_t Guid = profileGuidOf(Each->Symbol);
    All.insert(Guid);
    if (!Heat.count(Each->Symbol))
      Heat[Each->Symbol] = Shares.within({Guid});
  }
  llvm::stable_sort(Hits, [&](const Hit *A, const Hit *B) {
    return Heat[A->Symbol] > Heat[B->Symbol];
  });
  CheckSummary::Cause Found{Hits[0]->Signature, Hits[0]->Message, Hits[0]->Kind,
                            Hits[0]->Known};
  Found.Share = Shares.shareOf(Shares.within(All));
  // An inline function is in many files.
  std::set<std::pair<StringRef, StringRef>> Listed;
  for (const Hit *Each : Hits) {
    if (Found.Saved.empty())
      Found.Saved = Each->Saved;
    if (Listed.emplace(Each->Symbol, Each->File).second)
      Found.Functions.push_back({readableName(Each->Symbol), Each->Symbol,
                                 shortPath(Each->File), Each->Line,
                                 Shares.shareOf(Heat[Each->Symbol])});
  }
  return Found;
}

static std::vector<CheckSummary::Cause> rankCauses(ArrayRef<FileResult> Results,
                                                   const SampleShares &Shares,
                                                   const Options &O) {
  std::map<std::tuple<Finding::KindType, StringRef, StringRef>,
           std::vector<const Hit *>>
      Groups;
  for (const FileResult &Result : Results)
    for (const Hit &Each : Result.Hits)
      Groups[{Each.Kind, Each.Known,
              Each.Known.empty() ? StringRef(Each.Signature) : ""}]
          .push_back(&Each);
  // They were read once before, for the labels.
  std::vector<KnownBug> Bugs =
      llvm::expectedToOptional(allKnownBugs(O.KnownFolders))
          .value_or(std::vector<KnownBug>());
  std::vector<CheckSummary::Cause> Causes;
  for (const std::vector<const Hit *> &Hits : llvm::make_second_range(Groups)) {
    CheckSummary::Cause &Found = Causes.emplace_back(causeOf(Hits, Shares));
    auto Bug = llvm::find_if(
        Bugs, [&](const KnownBug &Each) { return Each.Name == Found.Known; });
    if (Bug != Bugs.end())
      describeKnown(*Bug, Found);
  }
  auto Rank = [](const CheckSummary::Cause &Found) {
    return std::tuple(Found.isBug(), Found.isBug() && Found.Known.empty(),
                      Found.Share, Found.Functions.size());
  };
  llvm::stable_sort(
      Causes, [&](const auto &A, const auto &B) { return Rank(A) > Rank(B); });
  return Causes;
}

/// The best that any file did with each function.
static std::map<uint64_t, FunctionResult>
bestResults(ArrayRef<FileResult> Results) {
  std::map<uint64_t, FunctionResult> Best;
  for (const FileResult &Result : Results)
    for (const FunctionResult &F : Result.Functions) {
      FunctionResult &Known = Best[profileGuidOf(F.Name)];
      if (!Known.IsAnnotated)
        Known.WhyUnchecked = F.WhyUnchecked;
      Known.IsAnnotated |= F.IsAnnotated;
      for (const std::string &Oracle : F.CheckedBy)
        if (!llvm::is_contained(Known.CheckedBy, Oracle))
          Known.CheckedBy.push_back(Oracle);
    }
  return Best;
}

/// Returns each oracle's share.
static std::map<std::string, double>
accountForSamples(ArrayRef<FileResult> Results, const SampleShares &Shares,
                  CheckSummary &Into) {
  std::map<uint64_t, FunctionResult> Best = bestResults(Results);
  SampleShares::Functions Annotated;
  for (const auto &[Guid, F] : Best)
    if (F.IsAnnotated)
      Annotated.insert(Guid);

  std::map<std::string, double> ByOracle;
  std::map<std::string, std::pair<CheckSummary::Remainder, uint64_t>> Rest;
  Shares.forEachHolder(
      Annotated, [&](uint64_t Guid, StringRef Name, uint64_t Count) {
        double Share = Shares.shareOf(Count);
        std::string Reason =
            cat("none of the files that were checked defines it",
                Name.contains(".__uniq.")
                    ? "; a .__uniq suffix changes with the source's path"
                    : "");
        if (auto Found = Best.find(Guid); Found != Best.end()) {
          const FunctionResult &F = Found->second;
          Into.Matched += Share;
          Into.Annotated += F.IsAnnotated ? Share : 0;
          Into.Checked += F.CheckedBy.empty() ? 0 : Share;
          for (const std::string &Oracle : F.CheckedBy)
            ByOracle[Oracle] += Share;
          Reason = F.CheckedBy.empty() ? F.WhyUnchecked : "";
        }
        if (Reason.empty() || !Count)
          return;
        auto &[Left, Most] = Rest[Reason];
        Left.Reason = Reason;
        Left.Share += Share;
        if (Count > std::exchange(Most, std::max(Most, Count)))
          Left.Hottest = readableName(Name);
      });
  for (const auto &[Left, Most] : llvm::make_second_range(Rest))
    Into.Remainders.push_back(Left);
  llvm::stable_sort(Into.Remainders, [](const auto &A, const auto &B) {
    return A.Share > B.Share;
  });
  return ByOracle;
}

static CheckSummary::OracleWork workOf(StringRef Oracle,
                                       ArrayRef<FileResult> Results) {
  CheckSummary::OracleWork Work{Oracle.str()};
  std::map<StringRef, size_t> ForFiles, ForFunctions;
  for (const FileResult &Result : Results)
    for (const OracleResult &Done : Result.Oracles) {
      if (Done.Oracle != Oracle)
        continue;
      Work.Checks += Done.Checks;
      if (!Done.Checks)
        ++ForFiles[Done.Reason];
      for (StringRef Reason : Done.Skipped)
        ++ForFunctions[Reason];
    }
  if (!ForFunctions.empty()) {
    auto [Reason, Count] =
        *llvm::max_element(ForFunctions, llvm::less_second());
    Work.Limit = cat("in ", Count, " functions, ", Reason);
  } else if (!Work.Checks && !ForFiles.empty()) {
    Work.Limit = llvm::max_element(ForFiles, llvm::less_second())->first;
  }
  return Work;
}

CheckSummary summarize(ArrayRef<FileResult> Results, const SampleShares &Shares,
                       const Options &O) {
  CheckSummary Summary;
  Summary.FailsOnKnown = O.FailOn == "any";
  Summary.Files = Results.size();
  for (const FileResult &Result : Results)
    if (!Result.Problem.empty())
      Summary.Failed.push_back({shortPath(Result.File), Result.Problem});
    else if (!Result.WhyIdle.empty())
      Summary.Idle.push_back({shortPath(Result.File), Result.WhyIdle});
  Summary.Causes = rankCauses(Results, Shares, O);
  Summary.Samples = Shares.total();
  std::map<std::string, double> ByOracle =
      accountForSamples(Results, Shares, Summary);
  for (const Oracle *Checker : allOracles())
    if (auto Work = workOf(Checker->Name, Results);
        Work.Checks || !Work.Limit.empty()) {
      Work.Share = ByOracle[Work.Oracle];
      Summary.Oracles.push_back(std::move(Work));
    }
  return Summary;
}

} // namespace miscount
