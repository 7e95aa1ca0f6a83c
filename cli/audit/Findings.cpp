#include "cli/audit/Findings.h"
#include "cases/TargetDefinition.h"
#include "cli/Commands.h"
#include "cli/build/CompileCommands.h"
#include "cli/build/Summary.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include <cmath>

namespace miscount {

using namespace audit;

static AuditResult::Place placeOf(const CountedSite &Wrong,
                                  const RealRun &Run) {
  const BranchSite &Site = *Wrong.Site;
  unsigned Worst = 0;
  for (unsigned Way = 1; Site.Believed.size() > 2 && Way < Site.Believed.size();
       ++Way)
    if (std::abs(Wrong.share(Way) - Site.Believed[Way]) >
        std::abs(Wrong.share(Worst) - Site.Believed[Worst]))
      Worst = Way;
  return {readableName(Wrong.Function->Symbol),
          Wrong.Function->Symbol,
          shortPath(Site.File.empty() ? Wrong.Module->Source : Site.File),
          Site.Line,
          uint64_t(Wrong.Runs),
          Wrong.Runs / Run.Executed,
          Site.Believed[Worst],
          Wrong.share(Worst)};
}

static std::vector<AuditResult::Graph> hottestGraphs(const RealRun &Run) {
  constexpr size_t MostGraphs = 8;
  llvm::MapVector<const AuditedFunction *, AuditResult::Graph> ByFunction;
  for (const CountedSite &Each : Run.Sites)
    if (!Each.Site->IsSelect && Each.isWrong())
      ByFunction[Each.Function].Share += Each.Runs / Run.Executed;
  for (const CountedSite &Each : Run.Sites) {
    auto *Own = ByFunction.find(Each.Function);
    if (Own == ByFunction.end() || Each.Site->IsSelect || !Each.Runs)
      continue;
    AuditResult::Graph &Graph = Own->second;
    if (Graph.Blocks.empty()) {
      Graph.Name = readableName(Each.Function->Symbol);
      for (ArrayRef<uint32_t> To : Each.Function->Successors)
        Graph.Blocks.push_back({{To.begin(), To.end()}});
    }
    AuditResult::Block &B = Graph.Blocks[Each.Site->Block];
    for (auto [Way, Believed] : llvm::enumerate(Each.Site->Believed)) {
      B.Believed.push_back(Believed);
      B.True.push_back(Each.share(Way));
    }
    std::tie(B.Line, B.Runs, B.IsWrong) =
        std::tuple(Each.Site->Line, Each.Runs, Each.isWrong());
  }
  auto All = llvm::make_second_range(ByFunction);
  std::vector<AuditResult::Graph> Graphs(All.begin(), All.end());
  llvm::stable_sort(
      Graphs, [](const auto &A, const auto &B) { return A.Share > B.Share; });
  Graphs.resize(std::min(Graphs.size(), MostGraphs));
  return Graphs;
}

AuditResult resultOf(const RealRun &Run, ArrayRef<Cause> Causes) {
  constexpr size_t MostPlaces = 50;
  AuditResult Result;
  Result.Score = Run.score();
  Result.Executed = Run.Executed;
  Result.Graphs = hottestGraphs(Run);
  for (const Cause &Found : Causes) {
    AuditResult::Cause &Added = Result.Causes.emplace_back(AuditResult::Cause{
        Found.signature(), Found.Pass, Found.Explanation.str(),
        Cause::KindNames[Found.Kind].str()});
    Added.Given.Kind =
        Found.Kind == Cause::Bug ? Finding::Bug : Finding::Notice;
    Added.Share = Found.Share;
    Added.Branches = Found.Sites.size();
    for (const CountedSite *Each : ArrayRef(Found.Sites).take_front(MostPlaces))
      Added.Places.push_back(placeOf(*Each, Run));
  }
  return Result;
}

/// The compile command that \p Wrong went through; null if none is known.
static const AuditedModule *compileOf(const CountedSite &Wrong,
                                      const RealRun &Run) {
  const AuditedModule *Found = nullptr;
  for (const AuditedModule &M : Run.Modules)
    if (M.IsBeforeLink
            ? M.Source == Wrong.Module->Source ||
                  absolutePath(M.Source, M.Folder) == Wrong.Site->File
            : &M == Wrong.Module && !Found &&
                  !StringRef(M.Command[0]).ends_with("lld"))
      Found = &M;
  return Found;
}

/// An entry of compile_commands.json, without what the audit has added.
static json::Value entryFor(const AuditedModule &M) {
  json::Array Words;
  for (StringRef Word : M.Command)
    if (!Word.ends_with("/loader.so"))
      Words.push_back(jsonText(Word));
  return json::Object{{"directory", jsonText(M.Folder)},
                      {"file", jsonText(M.Source)},
                      {"arguments", std::move(Words)}};
}

/// Whether \p Proven is about the pass of \p Found, in its hottest function.
static bool explains(const CheckSummary::Cause &Proven, const Cause &Found) {
  const CountedSite &Hottest = *Found.Sites[0];
  StringRef Pass = StringRef(Proven.Signature)
                       .split('/')
                       .second.split('/')
                       .second.split('/')
                       .first;
  return Proven.Given.Kind != Finding::Notice && Pass == Found.Pass &&
         llvm::any_of(Proven.Functions, [&](const CheckSummary::Function &F) {
           return F.Symbol == Hottest.Function->Symbol ||
                  F.Symbol == Hottest.Site->WrittenIn;
         });
}

void checkSuspects(const RealRun &Run, ArrayRef<Cause> Causes, const Options &O,
                   AuditResult &Result) {
  constexpr size_t MostFiles = 4;
  constexpr double LeastShare = 0.005;
  llvm::SetVector<const AuditedModule *> Files;
  for (const Cause &Found : Causes)
    // Like a price, a second look at an estimate costs more than the score.
    if (Found.Kind == Cause::Bug ||
        (!O.NoPrices && Found.isComputed() && Found.Share >= LeastShare))
      if (const AuditedModule *M = compileOf(*Found.Sites[0], Run);
          M && Files.size() < MostFiles)
        Files.insert(M);
  if (Files.empty())
    return;

  llvm::errs() << "miscount: checking the passes of " << Files.size()
               << " files\n";
  ScratchFolder Scratch;
  Options ForCheck;
  ForCheck.BuildFolder = Scratch.path();
  ForCheck.TargetName = nameOf(targetFor(Topic::PassWeights));
  ForCheck.KnownFolders = O.KnownFolders;
  ForCheck.Out = O.Out.empty() ? Scratch / "out" : O.Out + "/check";
  Error Problem = writeFile(Scratch / "compile_commands.json",
                            prettyJson(json::Array(llvm::map_range(
                                llvm::make_pointee_range(Files), entryFor))));
  Expected<CheckSummary> Checked =
      Problem ? Expected<CheckSummary>(std::move(Problem))
              : checkBuild(ForCheck);
  if (!Checked) {
    Result.Notes.push_back("No oracle has judged the passes: " +
                           toString(Checked.takeError()));
    return;
  }
  for (auto [Found, Into] : llvm::zip(Causes, Result.Causes))
    for (const CheckSummary::Cause &Proven : Checked->Causes)
      if ((Found.Kind == Cause::Bug || Found.isComputed()) &&
          Into.Saved.empty() && explains(Proven, Found) &&
          (Proven.isBug() || !Into.isBug())) {
        Into.Given = Proven.Given;
        Into.Class =
            Cause::KindNames[Proven.isBug() ? Cause::Bug : Cause::Estimate];
        Into.Explanation =
            Proven.Given.isNew() ? Into.Explanation : Proven.Given.Title;
        Into.Saved = O.Out.empty() ? "" : Proven.Saved;
      }
}

} // namespace miscount
