#include "cli/build/FileResult.h"
#include "cli/FindingFolder.h"
#include "cli/build/CompileCommands.h"
#include "verdicts/SampleShares.h"
#include "verdicts/SourcePlace.h"
#include "llvm/Support/FileSystem.h"

namespace miscount {

Hit &FileResult::addHit(const Finding &Found, const Label &Given,
                        const ir::Module *M) {
  SourcePlace At = M ? sourcePlaceOf(*M, Found.Function) : SourcePlace();
  return Hits.emplace_back(Hit{
      Found.signature(), Found.Message, Given, Found.Function,
      At.File.empty() ? File : absolutePath(At.File, At.Directory), At.Line});
}

Error saveFirstOfCause(const Finding &Found, const Case &C, const Harness &LLVM,
                       StringRef Out, StringRef Claims, Hit &Into) {
  std::string Name = Into.Given.isNew() || Into.Given.Title.empty()
                         ? folderNameOf(Found)
                         : Into.Given.Name;
  if (Out.empty() || Into.Given.Kind == Finding::Notice ||
      llvm::sys::fs::create_directory(Claims + "/" + Name,
                                      /*IgnoreExisting=*/false))
    return Error::success();
  return saveFindingBesideOthers(Found, C, std::nullopt, LLVM,
                                 cat(Out, "/findings/", Name))
      .moveInto(Into.Saved);
}

void FileResult::addFunctions(const Input &Checked, const LoaderReach &Reach,
                              const Evaluation &Eval) {
  size_t First = Functions.size();
  for (const LoaderReach::Function &F : Reach.Functions)
    Functions.push_back(
        {F.ProfileName,
         F.Obstacle.empty(),
         {},
         !F.Obstacle.empty() ? F.Obstacle.str()
         : Checked.ChangedByCut.count(F.Symbol)
             ? "it gets other counts from a part of the profile; try "
               "--whole-profile"
             : "a kind of rule about counts decided nothing in it"});
  for (const auto &[Checker, Result] : Eval.Verdicts) {
    // The parts and clones of a function count as that function.
    std::map<uint64_t, FunctionChecks> ByGuid;
    FunctionChecks OfAll;
    for (const Check &Each : Result.Checks) {
      FunctionChecks &Sum = Each.At.Function.empty()
                                ? OfAll
                                : ByGuid[profileGuidOf(Each.At.Function)];
      Sum.All += Each.Count;
      Sum.Decided += Each.Outcome == Check::Undecided ? 0 : Each.Count;
    }
    for (auto [Number, F] : llvm::enumerate(Reach.Functions)) {
      FunctionChecks Own = ByGuid[profileGuidOf(F.Symbol)];
      if (!Own.All)
        Own = OfAll;
      Own.Oracle = Checker->Name;
      if (Own.All && F.Obstacle.empty() &&
          !Checked.ChangedByCut.count(F.Symbol))
        Functions[First + Number].Checks.push_back(std::move(Own));
    }
  }
}

} // namespace miscount
