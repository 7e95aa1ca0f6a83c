#include "fuzzers/seeds/TestSeeds.h"
#include "formats/ir/IRSyntax.h"
#include "fuzzers/generators/ComputationPlan.h"
#include "fuzzers/seeds/SeedEdits.h"
#include "harness/Pipelines.h"
#include "harness/lit/TestCommands.h"
#include "harness/lit/TestTraining.h"
#include "harness/weights/ModuleTraining.h"
#include "llvm/Support/Path.h"

namespace miscount {

TestSeeds::TestSeeds(ArrayRef<std::string> Paths) {
  std::map<StringRef, std::vector<std::string>> ByFolder;
  for (const std::string &Path : Paths)
    ByFolder[llvm::sys::path::parent_path(Path)].push_back(Path);
  llvm::append_range(Folders, llvm::make_second_range(ByFolder));
}

const std::vector<Case> &TestSeeds::commandsOf(const TestPick &Pick,
                                               Harness &LLVM) const {
  ArrayRef<std::string> Files = Folders[Pick.Folder % Folders.size()];
  StringRef Path = Files[Pick.File % Files.size()];
  auto [Entry, IsNew] = Read.try_emplace(Path);
  if (!IsNew)
    return Entry->second;
  Session S(LLVM);
  // A test or a command that cannot be read is one seed less.
  for (const TestCommand &Command :
       llvm::expectedToOptional(readTestCommands(Path, LLVM, false))
           .value_or(std::vector<TestCommand>()))
    if (Command.Problem.empty() && !Command.IsLlc &&
        Command.Given.Profile.empty())
      if (auto C = llvm::expectedToOptional(caseForWeights(Command.Given, S))) {
        ReadBytes += C->Modules[0].size();
        Entry->second.push_back(std::move(*C));
      }
  return Entry->second;
}

/// The module with one function that takes weights, and what that refers to.
/// Empty if it has none.
static std::string oneFunctionOf(StringRef Text, uint32_t Number) {
  ir::Module M(Text);
  std::vector<const ir::Function *> Left;
  for (const ir::Function &F : M.Functions)
    if (takesWeights(M, F))
      Left.push_back(&F);
  if (Left.empty())
    return "";
  std::set<std::string> Kept;
  for (Left = {Left[Number % Left.size()]}; !Left.empty();) {
    const ir::Function *F = Left.back();
    Left.pop_back();
    if (F && Kept.insert(F->Name).second)
      for (StringRef Name : ir::globalNamesIn(F->Text))
        Left.push_back(M.function(ir::unquote(Name)));
  }
  std::vector<std::string> Others;
  for (const ir::Function &F : M.Functions)
    if (!F.Blocks.empty() && !Kept.count(F.Name))
      Others.push_back(F.Name);
  return ir::withoutBodies(M, Others);
}

std::optional<Case> TestSeeds::caseOf(const SeedRecipe &Recipe,
                                      Session &S) const {
  constexpr size_t MostReadBytes = 64 << 20;
  if (ReadBytes > MostReadBytes)
    Read.clear(), ReadBytes = 0;
  std::optional<Case> C;
  for (const TestPick &Pick : Recipe.Tests) {
    ArrayRef<Case> Commands = commandsOf(Pick, S.LLVM);
    if (Commands.empty())
      return std::nullopt;
    const Case &Picked = Commands[Pick.Command % Commands.size()];
    if (!C) {
      C = Picked;
      C->Modules[0] = oneFunctionOf(Picked.Modules[0], Pick.Function);
      continue;
    }
    // LLVM allows these only once, and only in their own order.
    for (StringRef Once : {"default<", "lto", "coro-", "cg-profile"})
      if (StringRef(Picked.Passes).contains(Once))
        return std::nullopt;
    C->Passes += "," + Picked.Passes;
    // The code stays on its own processor.
    for (const std::string &Flag : Picked.Flags)
      if (!llvm::is_contained({"mtriple", "march", "mcpu", "mattr"},
                              FlagList::nameOf(Flag)))
        C->Flags.set(Flag);
  }
  if (C->Modules[0].empty())
    return std::nullopt;
  for (const SeedEdit &Change : Recipe.Edits)
    applyEdit(Change, *C, S.LLVM);

  Case Edited{C->Kind, C->Modules};
  Edited.Passes = "strip-dead-prototypes";
  // An invalid edit is no finding, so its run stays out of the case's history.
  Session Own(S.LLVM);
  const Run &Printed = runPreparation(Edited, Own);
  Random Rng(Recipe.Training);
  WeightRecipe Weights = chooseWeights(C->Passes, Rng);
  C->Modules[0] = Printed.finished()
                      ? withTrueWeights(Printed.Seen.Output, Weights, S.LLVM)
                      : "";
  return C->Modules[0].empty() ? std::nullopt : C;
}

} // namespace miscount
