#include "fuzzers/worker/UserSetup.h"
#include "cases/Lower.h"
#include "cases/TargetDefinition.h"
#include "fuzzers/seeds/SeedEdits.h"
#include "harness/Complete.h"
#include "harness/Pipelines.h"
#include "harness/tools/Plugins.h"
#include "support/Files.h"
#include "llvm/Support/Path.h"

namespace miscount {

Error UserSetup::loadSeeds() {
  for (StringRef Folder : SeedFolders)
    if (Error Problem = loadTrustedCase(Folder).moveInto(
            Seeds[leadingNumber(llvm::sys::path::filename(Folder))]))
      return Problem;
  std::string List;
  if (Error Problem = TestList.empty() ? Error::success()
                                       : readFile(TestList).moveInto(List))
    return Problem;
  llvm::SmallVector<StringRef> Paths;
  StringRef(List).split(Paths, '\0', -1, /*KeepEmpty=*/false);
  Tests = TestSeeds(std::vector<std::string>(Paths.begin(), Paths.end()));
  return Error::success();
}

void UserSetup::applyTo(Case &C) const {
  const TargetDefinition &Definition = definitionOf(C.Kind);
  if (Definition.takesOnlyProfile())
    return;
  for (const std::string &Flag : Flags)
    if (loadsPlugin(Flag))
      C.Flags.push_back(Flag);
    else
      C.Flags.set(Flag);
  if (Passes.empty() || C.IsMIR || Definition.linksModules())
    return;
  // They take the same place as under check.
  auto [Preparing, Loading] = splitPasses(C.Passes);
  bool Loads = !splitPasses(Passes).Loading.empty();
  std::vector<std::string> Parts = {Preparing, Passes, Loads ? "" : Loading};
  if (Definition.AddsPassesAfterLoader)
    Parts = {C.Profile.empty() || Loads ? "" : "sample-profile", Passes};
  llvm::erase(Parts, "");
  C.Passes = llvm::join(Parts, ",");
}

std::optional<Case> UserSetup::caseOf(const Model &M, Session &S) const {
  if (empty())
    return complete(lower(M, S.LLVM.capabilities()), S);
  if (!hasSeeds()) {
    Node Fitted = definitionOf(M.Kind).ForProcessor(
        M.Root, Flags.value("mcpu").value_or(""));
    Draft Lowered = lower({M.Kind, Fitted}, S.LLVM.capabilities());
    // An option may change what the training sees. Those of plugins are
    // dropped.
    UserSetup{Flags}.applyTo(Lowered.Partial);
    llvm::erase_if(Lowered.Partial.Flags, loadsPlugin);
    Case C = complete(Lowered, S);
    applyTo(C);
    return C;
  }
  std::optional<SeedRecipe> Recipe = SeedRecipe::in(M);
  if (Recipe && !Recipe->Tests.empty() && !Tests.empty()) {
    std::optional<Case> C = Tests.caseOf(*Recipe, S);
    if (C)
      applyTo(*C);
    return C;
  }
  if (!Recipe || !Seeds.count(Recipe->Seed))
    return std::nullopt;
  Case C = Seeds.at(Recipe->Seed);
  for (const SeedEdit &Change : Recipe->Edits)
    applyEdit(Change, C, S.LLVM);
  return C;
}

} // namespace miscount
