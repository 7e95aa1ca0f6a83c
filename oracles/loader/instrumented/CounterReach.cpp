#include "oracles/loader/instrumented/CounterReach.h"
#include "formats/profile/InstrumentedProfile.h"
#include "harness/Pipelines.h"
#include "oracles/weights/PassAlone.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace miscount {

/// The passes of \p C up to its loader, which clang has run for a profile of
/// the front end.
static std::string passesUpToLoader(const Case &C, const Harness &LLVM) {
  if (!ProfileRounds(C.Counters).IsOfIR)
    return "";
  auto [Preparing, Loading] = splitPasses(C.Passes);
  std::string Rest = hasWholePipeline(Loading)
                         ? printedPipeline(Loading,
                                           {"-pgo-kind=pgo-instr-use-pipeline",
                                            "-profile-file=/dev/null"},
                                           LLVM)
                         : Loading;
  StringRef Early = StringRef(Rest).split("pgo-instr-use").first;
  // After a link, the module has had its first round.
  if (Early.size() == Rest.size())
    return Preparing;
  return cat(Preparing, Preparing.empty() ? "" : ",", Early, "pgo-instr-use");
}

LoaderReach measureCounterReach(const Case &C, Session &S) {
  Case Loading = C;
  Loading.Passes = passesUpToLoader(C, S.LLVM);
  // These passes only stand for the case's own, so their death is no finding.
  Session Own(S.LLVM);
  const Run &Loaded = runOptimizer(Loading, Own);
  LoaderReach Reach{/*HasLoader=*/true};
  std::optional<Profile> Totals =
      llvm::expectedToOptional(totalsOfFunctions(C.Counters));
  if (!Loaded.finished() || !Totals)
    return {};

  const ir::Module &M = Loaded.module();
  StringRef Source =
      llvm::sys::path::filename(between(M.Text, "source_filename = \"", "\""));
  llvm::StringSet<> Ran;
  for (const Samples &Record : Totals->Functions)
    if (auto [File, Name] = splitLocalName(Record.Name);
        File.empty() ||
        llvm::sys::path::filename(File) == ir::unquote(cat("\"", Source, "\"")))
      Ran.insert(Name);
  for (const ir::Function &F : M.Functions) {
    Reach.Defined += !F.Blocks.empty();
    if (F.Blocks.empty() || !Ran.contains(F.Name) ||
        F.linkage() == ir::Linkage::AvailableExternally)
      continue;
    bool IsAnnotated = M.entryCount(F).has_value();
    Reach.Functions.push_back(
        {F.Name, F.Name, IsAnnotated ? "" : DiscardedProfile});
    ++Reach.Matched;
    Reach.Annotated += IsAnnotated;
  }
  if (!Reach.Annotated)
    Reach.Cause = Reach.Matched
                      ? "the profile of each function was discarded, as it "
                        "fits other code"
                      : "no function of the module ran in the profile";
  return Reach;
}

} // namespace miscount
