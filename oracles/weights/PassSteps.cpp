#include "oracles/weights/PassSteps.h"
#include "formats/ir/IRSyntax.h"
#include "harness/UnsupportedReads.h"
#include "harness/tools/Plugins.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/Hashing.h"

namespace miscount {

uint64_t shapeOf(const ir::Function &F) {
  llvm::hash_code Hash = 0;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      // A call's attributes are numbered anew in each module.
      if (I.isCall())
        Hash = llvm::hash_combine(Hash, I.Callee, B.Label);
      else if (&I == &B.terminator()
                   ? I.Opcode != "ret"
                   : I.Opcode.ends_with("cmp") || I.Operation.contains(" i1 "))
        Hash = llvm::hash_combine(Hash, I.Operation, B.Label);
  return Hash;
}

/// Adds the profile to the shape.
static uint64_t digestOf(const ir::Module &M, const ir::Function &F) {
  llvm::hash_code Hash =
      llvm::hash_combine(shapeOf(F), M.node(F.Prof), F.hasAttribute("cold"));
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Prof != ir::NoNode)
        Hash = llvm::hash_combine(Hash, M.node(I.Prof), B.Label, I.Result);
  return Hash;
}

static bool agreeIn(const ir::Function &A, const ir::Function &B,
                    StringRef (*PartOf)(const ir::Instruction &)) {
  return std::equal(
      A.Blocks.begin(), A.Blocks.end(), B.Blocks.begin(), B.Blocks.end(),
      [&](const ir::Block &X, const ir::Block &Y) {
        return llvm::equal(llvm::map_range(X.Instructions, PartOf),
                           llvm::map_range(Y.Instructions, PartOf));
      });
}

bool haveSameCode(const ir::Function &A, const ir::Function &B) {
  return agreeIn(A, B, codeOf);
}

bool haveSameOpcodes(const ir::Function &A, const ir::Function &B) {
  return agreeIn(A, B, [](const ir::Instruction &I) { return I.Opcode; });
}

static const ir::Function *definitionIn(const ir::Module &M, StringRef Name) {
  const ir::Function *F = M.function(Name);
  return F && !F->Blocks.empty() ? F : nullptr;
}

/// How many calls of each function with a body \p Caller has in \p M.
static std::map<std::string, int> calleesOf(const ir::Module &M,
                                            StringRef Caller) {
  std::map<std::string, int> Calls;
  if (const ir::Function *F = definitionIn(M, Caller))
    for (const ir::Block &B : F->Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.isCall() && definitionIn(M, I.Callee))
          ++Calls[I.Callee];
  return Calls;
}

static bool callsPointer(const ir::Function &F) {
  return llvm::any_of(F.Blocks, [](const ir::Block &B) {
    return llvm::any_of(B.Instructions,
                        std::mem_fn(&ir::Instruction::CallsPointer));
  });
}

/// For each of \p Changed that has been merged into another, that other.
static std::map<std::string, std::string>
survivorsOf(const std::set<std::string> &Changed, const ir::Module &Before,
            const ir::Module &After) {
  std::set<std::string> Gainers;
  for (const std::string &Caller : Changed) {
    std::map<std::string, int> Earlier = calleesOf(Before, Caller);
    for (const auto &[Callee, Calls] : calleesOf(After, Caller))
      if (Calls > Earlier[Callee])
        Gainers.insert(Callee);
  }
  for (const ir::Global &Alias : After.Globals)
    if (Changed.count(Alias.Name))
      Gainers.insert(ir::unquote(ir::globalNamesIn(Alias.Text).back()));
  auto WhatItDoes = [](const ir::Instruction &I) {
    return I.isCall() ? StringRef(I.Callee) : I.Opcode;
  };
  std::map<std::string, std::string> Survivors;
  for (const std::string &Name : Changed) {
    const ir::Function *Old = definitionIn(Before, Name),
                       *New = definitionIn(After, Name);
    // What is left of it may be a thunk.
    if (!Old ||
        (New && (New->Blocks.size() > 1 || haveSameOpcodes(*Old, *New))))
      continue;
    for (const std::string &Gainer : Gainers)
      if (const ir::Function *Kept = definitionIn(Before, Gainer);
          Kept && Kept != Old && agreeIn(*Old, *Kept, WhatItDoes))
        // Which of several it is cannot be told by the opcodes.
        Survivors[Name] = Survivors.count(Name) ? "" : Gainer;
  }
  return Survivors;
}

/// The functions that differ, in groups. Code may have moved between those of
/// one group, and a callee that has lost a call is in it even if unchanged.
/// Sets \p Merged as survivorsOf() gives it.
static std::vector<std::vector<std::string>>
changedGroups(const PassKind &Pass, const ir::Module &Before,
              const ir::Module &After,
              std::map<std::string, std::string> &Merged) {
  std::set<std::string> Changed;
  bool HasMovedCode = false, HasCopy = Pass.CopiesFunctions;
  for (const ir::Module *M : {&Before, &After})
    for (const ir::Function &F : M->Functions) {
      const ir::Function *Old = definitionIn(Before, F.Name),
                         *New = definitionIn(After, F.Name);
      if (F.Blocks.empty() || (M == &After && Old))
        continue;
      HasMovedCode |= !Old || !New;
      HasCopy |= !Old;
      if (!Old || !New || digestOf(Before, *Old) != digestOf(After, *New))
        Changed.insert(F.Name);
      // A clone that only other clones call leaves its original as it was.
      if (StringRef Original = StringRef(F.Name).split(".specialized").first;
          !Old && definitionIn(Before, Original))
        Changed.insert(Original.str());
    }
  for (const std::string &Caller : std::set(Changed)) {
    std::map<std::string, int> Left = calleesOf(After, Caller);
    for (const auto &[Callee, Calls] : calleesOf(Before, Caller))
      // A pass on one function may delete a call that has no effect, and may
      // not touch the callee, whose entry count is then out of its reach.
      if (Left[Callee] < Calls && Callee != Caller &&
          (HasCopy || !Before.function(Callee)->hasAttribute("willreturn"))) {
        Changed.insert(Callee);
        HasMovedCode = true;
      }
  }
  if (Pass.MergesFunctions)
    Merged = survivorsOf(Changed, Before, After);
  for (const auto &[Gone, Survivor] : Merged)
    if (!Survivor.empty()) {
      Changed.insert(Survivor);
      HasMovedCode = true;
    }

  // To execute a callee as opaque would allow results that the pass rules out.
  if (Pass.KnowsResults)
    for (std::vector<std::string> Left(Changed.begin(), Changed.end());
         !Left.empty();) {
      std::map<std::string, int> Callees = calleesOf(Before, Left.back());
      Left.pop_back();
      HasMovedCode |= !Callees.empty();
      for (const auto &[Callee, Calls] : Callees)
        if (Changed.insert(Callee).second)
          Left.push_back(Callee);
    }

  // The pass empties a local function that is never called.
  if (Pass.KnowsResults)
    for (const ir::Function &F : After.Functions)
      if (F.isLocal() && !F.Blocks.empty() &&
          F.Blocks[0].Instructions[0].Opcode == "unreachable")
        Changed.erase(F.Name);

  llvm::EquivalenceClasses<StringRef> Linked;
  auto Link = [&](StringRef Caller, const std::string &Callee) {
    if (auto Kept = Changed.find(Callee); Kept != Changed.end())
      Linked.unionSets(Caller, *Kept);
  };
  std::set<std::string> Taken;
  if (Changed.size() > 1)
    Taken = addressesTakenIn(Before);
  for (const std::string &Caller : Changed) {
    Linked.insert(Caller);
    if (auto Survivor = Merged.find(Caller); Survivor != Merged.end())
      Link(Caller, Survivor->second);
    for (const ir::Module *M : {&Before, &After})
      for (const auto &[Callee, Calls] : calleesOf(*M, Caller))
        if (HasMovedCode)
          Link(Caller, Callee);
    // An indirect call may have become a direct one, and been inlined.
    if (const ir::Function *F = definitionIn(Before, Caller);
        F && callsPointer(*F))
      for (const std::string &Callee : Taken)
        Link(Caller, Callee);
  }
  std::map<StringRef, std::vector<std::string>> ByLeader;
  for (const std::string &Name : Changed)
    ByLeader[Linked.getLeaderValue(Name)].push_back(Name);
  auto Groups = llvm::make_second_range(ByLeader);
  return {Groups.begin(), Groups.end()};
}

static bool hasProfile(const ir::Function &F) {
  return F.Prof != ir::NoNode || F.Text.contains("!prof ");
}

void PassSteps::addSteps(StringRef Class, size_t Stage,
                         const ir::Module &Before, const ir::Module &After) {
  std::map<std::string, std::string> Merged;
  for (const std::vector<std::string> &Group :
       changedGroups(PassKind(Class), Before, After, Merged)) {
    Step &Added = Steps.emplace_back(Class, Stage, LLVM, MostRuns);
    Added.Before.M = &Before;
    Added.After.M = &After;
    Added.IsSampled = IsSampled;
    for (const std::string &Name : Group)
      if (auto Survivor = Merged.find(Name); Survivor != Merged.end())
        Added.MergedInto.insert(*Survivor);
    if (PutsOffExecution)
      Added.putOffExecution();
    Added.LacksSummary =
        !HasSummary || (Class == "InlinerPass" && !AsksForSummary);
    Added.IsPluginPass =
        hasPlugin(Optimised.Asked.Flags) && !isClassOfLLVM(Class);
    for (Side *Code : {&Added.Before, &Added.After})
      for (const std::string &Name : Group)
        if (const ir::Function *F = definitionIn(*Code->M, Name))
          Code->add(*F);
    ArrayRef<miscount::Stage> Stages = Optimised.Seen.Stages;
    Added.KeepsAnalyses = Stages.empty() || Stages[Stage].KeepsAnalyses;
    Added.BranchChange = Added.changesBranches() ? Steps.size() : 0;
    if (Added.After.Functions.empty() ||
        llvm::none_of(llvm::make_pointee_range(Added.Before.Functions),
                      hasProfile))
      Steps.pop_back();
  }
}

PassSteps::PassSteps(const Run &Optimised, Subject &Subj)
    : Optimised(Optimised), LLVM(Subj.S.LLVM),
      MostRuns(Subj.isThorough() ? 1 << 16 : 1 << 12),
      PutsOffExecution(Subj.isFrugal()) {
  if (!Optimised.finished())
    return;
  auto Read = [&](StringRef Text) {
    HasProfile |= Text.contains("!prof ");
    return &UnsupportedReads::note(Modules.emplace_back(Text));
  };
  const ir::Module *Previous = Read(Optimised.Asked.Modules[0]);
  const Job &Asked = Optimised.Asked;
  bool Loads = !Asked.Profile.empty() || !Asked.Counters.empty();
  HasSummary = Loads || input().moduleFlag("ProfileSummary");
  IsSampled = !Asked.Profile.empty() ||
              input().Text.contains(R"(!"ProfileFormat", !"SampleProfile")");
  AsksForSummary = Loads || hasWholePipeline(Asked.Passes) ||
                   StringRef(Asked.Passes).contains("profile-summary");
  ArrayRef<Stage> Stages = Optimised.Seen.Stages;
  for (size_t Index = 0; Index < Stages.size(); ++Index) {
    size_t First = Index, Earlier = Steps.size();
    // A pass on loops is judged once it is through with them.
    while (Index + 1 < Stages.size() &&
           Stages[Index + 1].Pass == Stages[Index].Pass &&
           (Stages[Index + 1].Before.empty()
                ? Stages[Index].Before.empty()
                : Stages[Index + 1].Before == Stages[Index].Module))
      ++Index;
    bool IsCut = !Stages[First].Before.empty();
    if (IsCut)
      Previous = Read(Stages[First].Before);
    const ir::Module *Next = Read(Stages[Index].Module);
    if (Stages[Index].Pass == Stage::Unfollowed)
      ++Unfollowed;
    else if (!PassKind(Stages[Index].Pass).LoadsProfile)
      addSteps(Stages[Index].Pass, Index, *Previous, *Next);
    Previous = Next;
    for (int Unused = IsCut && Steps.size() == Earlier ? 2 : 0; Unused;
         --Unused)
      Modules.pop_back();
  }
  // A pass that claims to have changed nothing leaves no stage.
  if (Stages.empty() && !Asked.Passes.empty() && !Loads)
    addSteps("pipeline", 0, *Previous, *Read(Optimised.Seen.Output));
}

PassSteps &PassSteps::of(Subject &Subj) {
  if (!Subj.Steps)
    Subj.Steps =
        std::make_shared<PassSteps>(runPassByPass(Subj.C, Subj.S), Subj);
  return *Subj.Steps;
}

/// Equal for two steps that made the same code of the same code.
static std::string keyOf(const Step &Judged) {
  std::string Key = Judged.Pass;
  for (const Side *Code : {&Judged.Before, &Judged.After}) {
    Key += cat(" ", Code->Sites.size());
    for (const ir::Function *F : Code->Functions)
      Key += cat(" ", F->Name, " ", shapeOf(*F));
  }
  return Key;
}

Step *PassSteps::stepLike(const Step &Other) {
  if (ByKey.empty())
    for (Step &Each : Steps)
      ByKey.try_emplace(keyOf(Each), &Each);
  return ByKey.lookup(keyOf(Other));
}

FunctionDigests digestsOf(const Side &Code) {
  FunctionDigests Digests;
  for (const ir::Function *F : Code.Functions)
    Digests.emplace_back(F->Name, digestOf(*Code.M, *F));
  return Digests;
}

bool hasFunctions(const ir::Module &M, const FunctionDigests &Wanted) {
  return llvm::all_of(Wanted, [&](const auto &Each) {
    const ir::Function *Own = definitionIn(M, Each.first);
    return Own && digestOf(M, *Own) == Each.second;
  });
}

bool PassSteps::hasHad(const FunctionDigests &Wanted) const {
  return llvm::all_of(Wanted, [&](const auto &Each) {
    return llvm::any_of(
        Modules, [&](const ir::Module &M) { return hasFunctions(M, {Each}); });
  });
}

StringRef PassSteps::whyNone() const {
  return !Optimised.finished() ? "LLVM did not finish"
         : !HasProfile         ? "the module has no weights"
                               : "no pass changed a function that has weights";
}

} // namespace miscount
