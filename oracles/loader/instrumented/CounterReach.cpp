#include "oracles/loader/instrumented/CounterReach.h"
#include "formats/profile/InstrumentedProfile.h"
#include "harness/Pipelines.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace miscount {

/// The functions whose counters the loader of \p C says that it has not used.
/// It has to be the whole pipeline's, as no other inlines alike before it.
static std::optional<llvm::StringSet<>> refusedByLoader(Case C, Harness &LLVM) {
  C.Flags.set("-no-pgo-warn-mismatch=false");
  C.Flags.set("-no-pgo-warn-mismatch-comdat-weak=false");
  // This run only stands for the case's own, so its death is no finding.
  Session Own(LLVM);
  const Run &Loaded = runOptimizer(C, Own);
  if (!Loaded.finished())
    return std::nullopt;
  llvm::StringSet<> Names;
  for (StringRef Line : llvm::split(Loaded.Seen.Log, '\n')) {
    Names.insert(between(Line, " mismatch) ", " Hash = "));
    Names.insert(between(Line, "number of counts in ", ": the profile"));
  }
  return Names;
}

LoaderReach measureCounterReach(const Case &C, Session &S) {
  Case Unchanged = C;
  Unchanged.Passes.clear();
  const Run &Given = runPreparation(Unchanged, S);
  // clang itself has loaded a profile of the front end.
  bool IsOfIR = ProfileRounds(C.Counters).IsOfIR;
  std::optional<llvm::StringSet<>> Refused =
      IsOfIR ? refusedByLoader(C, S.LLVM) : llvm::StringSet<>();
  LoaderReach Reach{/*HasLoader=*/true};
  std::optional<Profile> Totals =
      llvm::expectedToOptional(totalsOfFunctions(C.Counters));
  if (!Given.finished() || !Refused || !Totals)
    return {};

  const ir::Module &M = Given.module();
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
    bool IsAnnotated =
        IsOfIR ? !Refused->contains(F.Name) : M.entryCount(F).has_value();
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
