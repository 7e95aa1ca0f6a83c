// Ranks the findings of many files, and adds up what was checked.
#include "cli/build/Summary.h"
#include "cli/account/Account.h"
#include "cli/bugs/BugDescription.h"
#include "cli/build/CompileCommands.h"
#include "oracles/loader/instrumented/CounterReach.h"

namespace miscount {

std::string shortPath(StringRef Path) {
  static const std::string Here = absolutePath(".") + "/";
  Path.consume_front(Here);
  return Path.str();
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
  CheckSummary::Cause Found{Hits[0]->Signature, Hits[0]->Message,
                            Hits[0]->Given};
  Found.Share = Shares.shareOf(Shares.within(All));
  // An inline function is in many files.
  std::set<std::pair<StringRef, StringRef>> Listed;
  for (const Hit *Each : Hits) {
    Found.Effect = std::max(Found.Effect, Each->Effect);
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
  std::map<std::tuple<Finding::KindType, bool, bool, StringRef>,
           std::vector<const Hit *>>
      Groups;
  for (const FileResult &Result : Results)
    for (const Hit &Each : Result.Hits)
      Groups[{Each.Given.Kind, Each.Given.isNew(), Each.Given.isKnown(),
              Each.Given.isNew() ? Each.Signature : Each.Given.Name}]
          .push_back(&Each);
  // They were read once before, for the labels.
  std::vector<KnownBug> Bugs =
      llvm::expectedToOptional(allKnownBugs(O.KnownFolders))
          .value_or(std::vector<KnownBug>());
  std::vector<CheckSummary::Cause> Causes;
  for (const std::vector<const Hit *> &Hits : llvm::make_second_range(Groups)) {
    CheckSummary::Cause &Found = Causes.emplace_back(causeOf(Hits, Shares));
    auto Bug = llvm::find_if(Bugs, [&](const KnownBug &Each) {
      return Each.Name == Found.Given.Name;
    });
    // An entry that cannot be read has no fix to offer.
    if (Bug != Bugs.end() && !Found.Given.isNew())
      if (auto Entry = llvm::expectedToOptional(describeBug(*Bug)))
        Found.Cure = cureOf(*Entry);
  }
  auto Rank = [](const CheckSummary::Cause &Found) {
    return std::tuple(Found.isBug(), Found.isBug() && Found.Given.isNew(),
                      Found.isBug() && Found.Given.isKnown(),
                      // What is not known may be the greatest effect.
                      Found.Effect == FixEffect::Unknown
                          ? int(FixEffect::Code) * 2 - 1
                          : int(Found.Effect) * 2,
                      Found.Share, Found.Functions.size());
  };
  llvm::stable_sort(
      Causes, [&](const auto &A, const auto &B) { return Rank(A) > Rank(B); });
  return Causes;
}

/// Each function, with its checks in all files.
static std::map<uint64_t, FunctionResult>
functionsOf(ArrayRef<FileResult> Results) {
  std::map<uint64_t, FunctionResult> All;
  for (const FileResult &Result : Results)
    for (const FunctionResult &F : Result.Functions) {
      FunctionResult &Known = All[profileGuidOf(F.Name)];
      if (!Known.IsAnnotated)
        Known.WhyUnchecked = F.WhyUnchecked;
      Known.IsAnnotated |= F.IsAnnotated;
      llvm::append_range(Known.Checks, F.Checks);
    }
  return All;
}

/// Adds \p Share to each oracle and each topic, times the part of its checks of
/// \p F that were decided. Returns whether its counts were checked: some kind
/// of rule about them has decided something, and none has been left with
/// nothing.
static bool addDecided(const FunctionResult &F, double Share,
                       std::map<StringRef, double> &Shares) {
  std::map<StringRef, std::pair<double, double>> Parts;
  for (const FunctionChecks &Each : F.Checks) {
    const Oracle &Checker = *cantFail(findOracle(Each.Oracle));
    for (StringRef Name : {Checker.Name, nameOf(Checker.About)}) {
      Parts[Name].first += Each.Decided;
      Parts[Name].second += Each.All;
    }
  }
  for (auto [Name, Part] : Parts)
    Shares[Name] += Share * Part.first / Part.second;
  bool IsChecked = false;
  for (Topic Kind : {Topic::LoadedCounts, Topic::PassWeights})
    if (auto Part = Parts.find(nameOf(Kind));
        Part != Parts.end() && !(IsChecked = Part->second.first > 0))
      break;
  return IsChecked;
}

/// Returns the share of each oracle and each topic.
static std::map<StringRef, double>
accountForSamples(ArrayRef<FileResult> Results, const SampleShares &Shares,
                  CheckSummary &Into) {
  std::map<uint64_t, FunctionResult> All = functionsOf(Results);
  SampleShares::Functions Annotated;
  for (const auto &[Guid, F] : All)
    if (F.IsAnnotated)
      Annotated.insert(Guid);

  std::map<StringRef, double> Decided;
  std::map<std::string, std::pair<CheckSummary::Remainder, uint64_t>> Rest;
  Shares.forEachHolder(
      Annotated, [&](uint64_t Guid, StringRef Name, uint64_t Count) {
        double Share = Shares.shareOf(Count);
        std::string Reason =
            cat("none of the files that were checked defines it",
                Name.contains(".__uniq.")
                    ? "; a .__uniq suffix changes with the source's path"
                    : "");
        if (auto Found = All.find(Guid); Found != All.end()) {
          const FunctionResult &F = Found->second;
          Into.Matched += Share;
          Into.Annotated += F.IsAnnotated ? Share : 0;
          Reason = addDecided(F, Share, Decided) ? "" : F.WhyUnchecked;
          Into.Checked += Reason.empty() ? Share : 0;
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
  return Decided;
}

static std::vector<CheckSummary::Function>
discardedIn(ArrayRef<FileResult> Results, const SampleShares &Shares) {
  std::vector<CheckSummary::Function> Found;
  for (const FileResult &Result : Results)
    for (const FunctionResult &F : Result.Functions)
      if (F.WhyUnchecked == DiscardedProfile)
        Found.push_back(
            {readableName(F.Name), F.Name, shortPath(Result.File), 0,
             Shares.shareOf(Shares.within({profileGuidOf(F.Name)}))});
  llvm::stable_sort(
      Found, [](const auto &A, const auto &B) { return A.Share > B.Share; });
  return Found;
}

std::optional<double> CheckSummary::shareOf(Topic Kind) const {
  auto Found = llvm::find_if(Topics, [&](const TopicShare &Each) {
    return Each.Name == nameOf(Kind);
  });
  double Share = Found == Topics.end() ? 0 : Found->Share;
  std::optional<Ledger::Totals> Sum = Checks.totalsOf(Kind);
  if (!Samples || (!Share && Sum && Sum->decided() && !Sum->undecided()))
    return std::nullopt;
  return Share;
}

static std::vector<std::string> gapsIn(CheckSummary &Summary,
                                       const Options &O) {
  std::vector<std::string> Gaps;
  if (!Summary.Failed.empty())
    Gaps.push_back(cat(Summary.Failed.size(), " of ", Summary.Files,
                       " files could not be checked, such as ",
                       Summary.Failed[0].Path, ": ", Summary.Failed[0].Reason));
  std::string WhyIdle =
      Summary.Idle.empty() ? "" : ": " + Summary.Idle[0].Reason;
  for (const std::string &Name : O.Oracles)
    Summary.Checks.demand(
        Name, false,
        cat("the oracle ", Name, " never applied: no input is of its targets"));
  llvm::append_range(Gaps, Summary.Checks.gaps());
  if (Gaps.empty() && Summary.Checks.Demands.empty())
    Gaps.push_back("no file has anything to check" + WhyIdle);
  return Gaps;
}

CheckSummary summarize(ArrayRef<FileResult> Results, const SampleShares &Shares,
                       const Options &O) {
  CheckSummary Summary;
  Summary.FailsOnKnown = O.FailOn == "any";
  Summary.Files = Results.size();
  for (const FileResult &Result : Results) {
    Summary.Checks.add(Result.Checks);
    if (!Result.Problem.empty())
      Summary.Failed.push_back({shortPath(Result.File), Result.Problem});
    else if (!Result.WhyIdle.empty())
      Summary.Idle.push_back({shortPath(Result.File), Result.WhyIdle});
  }
  Summary.Causes = rankCauses(Results, Shares, O);
  Summary.Samples = Shares.total();
  Summary.Discarded = discardedIn(Results, Shares);
  std::map<StringRef, double> Decided =
      accountForSamples(Results, Shares, Summary);
  for (const Oracle *Checker : allOracles())
    if (auto Sum = Summary.Checks.totalsOf(Checker->Name))
      Summary.Oracles.push_back({Checker->Name.str(), Sum->decided(),
                                 Decided[Checker->Name], Sum->Limit});
  for (Topic Kind : allTopics())
    if (auto Share = Decided.find(nameOf(Kind)); Share != Decided.end())
      Summary.Topics.push_back({Share->first.str(), Share->second});
  Summary.Unchecked = gapsIn(Summary, O);
  return Summary;
}

void conclude(const CheckSummary &Summary, const Options &O,
              Outcome &Response) {
  Response.Status = Summary.hasFailed() ? FoundBug : NoBug;
  for (auto &[Key, Value] : Summary.json())
    Response.Json.try_emplace(Key, std::move(Value));
  Response.Json.erase("ledger");
  // What a bug has cut short needs no error of its own.
  if (!Summary.hasFailed() || !Summary.Failed.empty())
    for (const std::string &Gap : Summary.Unchecked)
      reportShortfall(failure(Gap), Response);
  if (!O.Out.empty())
    reportShortfall(Summary.save(O.Out), Response);
}

} // namespace miscount
