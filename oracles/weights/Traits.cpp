#include "oracles/weights/Traits.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/Digraph.h"

namespace miscount {

using Words = std::set<std::string>;

static const ir::Instruction *makerOf(const ir::Function &F, StringRef Value) {
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (I.Result == Value)
        return &I;
  return nullptr;
}

/// The words in a name, such as "for" and "cond" in "%for.cond12".
static void addWordsOf(StringRef Name, StringRef Prefix, Words &Found) {
  while (!(Name = Name.drop_until(llvm::isAlpha)).empty()) {
    StringRef Word = Name.take_while(llvm::isAlpha);
    Found.insert(cat(Prefix, Word));
    Name = Name.drop_front(Word.size());
  }
}

static Words namesIn(const Side &Code) {
  Words Names;
  for (const ir::Function *F : Code.Functions)
    for (const ir::Block &B : F->Blocks) {
      Names.insert(B.Label.str());
      for (const ir::Instruction &I : B.Instructions)
        Names.insert(I.Result.str());
    }
  return Names;
}

/// Whether a phi with a constant goes into \p Value.
static bool dependsOnPath(const ir::Function &F, StringRef Value,
                          unsigned Depth = 3) {
  const ir::Instruction *Maker =
      Value.starts_with("%") && Depth ? makerOf(F, Value) : nullptr;
  if (!Maker || Maker->isCall())
    return false;
  if (Maker->Opcode == "phi")
    return llvm::any_of(ir::entriesOf(*Maker), [&](const ir::PhiEntry &Entry) {
      return !Entry.Value.starts_with("%") ||
             Maker->Operation.contains(" i1 ") ||
             dependsOnPath(F, Entry.Value, Depth - 1);
    });
  bool Found = false;
  ir::forEachToken(ir::span(Maker->Opcode, Maker->Operation),
                   [&](StringRef Token) {
                     Found = Found || dependsOnPath(F, Token, Depth - 1);
                   });
  return Found;
}

/// Whether a block has only phis, and leads to another that has some.
static bool hasChainedPhis(const ir::Function &F) {
  return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
    return B.Successors.size() == 1 && B.Instructions[0].Opcode == "phi" &&
           B.Instructions.end()[-2].Opcode == "phi" &&
           F.Blocks[B.Successors[0]].Instructions[0].Opcode == "phi";
  });
}

/// Whether a block only compares for equality, and leads to one with phis.
static bool comparesIntoPhi(const ir::Function &F) {
  return llvm::any_of(F.Blocks, [&](const ir::Block &B) {
    StringRef First = B.Instructions[0].Operation;
    return B.Successors.size() == 1 && B.Instructions.size() == 2 &&
           (First.contains("icmp eq ") || First.contains("icmp ne ")) &&
           F.Blocks[B.Successors[0]].Instructions[0].Opcode == "phi";
  });
}

/// What \p Site tests: the value that it compares, or else its condition.
static StringRef subjectOf(const WeightSite &Site) {
  const ir::Instruction *Maker = makerOf(*Site.Parent, Site.Condition);
  if (!Maker || Maker->Opcode != "icmp")
    return Site.Condition;
  return Maker->Operation.rsplit(',').first.rsplit(' ').second;
}

/// The values that \p I uses, where each is the last word of an operand.
static std::vector<StringRef> operandsOf(const ir::Instruction &I) {
  std::vector<StringRef> Operands = ir::splitList(I.Operation);
  for (StringRef &Operand : Operands)
    Operand = Operand.substr(Operand.rfind(' ') + 1);
  llvm::erase_if(Operands,
                 [](StringRef Name) { return !Name.starts_with("%"); });
  return Operands;
}

/// Whether \p Site goes by several comparisons, joined by `and` or `or`.
static bool isCompareChain(const WeightSite &Site) {
  unsigned Comparisons = 0, Steps = 16;
  for (std::vector<StringRef> Left = {Site.Condition};
       !Left.empty() && Steps--;) {
    const ir::Instruction *Maker = makerOf(*Site.Parent, Left.back());
    Left.pop_back();
    Comparisons += Maker && Maker->Opcode == "icmp";
    if (Maker && llvm::is_contained({"and", "or", "select"}, Maker->Opcode))
      llvm::append_range(Left, operandsOf(*Maker));
  }
  return Comparisons > 1;
}

/// Whether \p Part is joined with others by `and` or `or` to give \p Whole.
static bool isPartOf(const ir::Function &F, StringRef Part, StringRef Whole,
                     unsigned Depth = 4) {
  const ir::Instruction *Maker = Depth ? makerOf(F, Whole) : nullptr;
  return Maker && llvm::is_contained({"and", "or", "select"}, Maker->Opcode) &&
         llvm::any_of(operandsOf(*Maker), [&](StringRef Value) {
           return Value == Part || isPartOf(F, Part, Value, Depth - 1);
         });
}

/// Whether \p Site goes by a comparison that gives -1, 0 or 1.
static bool isThreeWay(const WeightSite &Site) {
  const ir::Instruction *Maker = makerOf(*Site.Parent, Site.Condition);
  StringRef Callee = Maker ? StringRef(Maker->Callee) : "";
  return Callee.starts_with("llvm.scmp.") || Callee.starts_with("llvm.ucmp.");
}

/// Whether both successors of \p Site end in a branch on one condition.
static bool hasTwinBranches(const WeightSite &Site) {
  ArrayRef<unsigned> To = Site.Parent->Blocks[Site.Block].Successors;
  // Each block may make the same test for itself.
  auto Test = [&](unsigned Block) {
    StringRef Head =
        Site.Parent->Blocks[Block].terminator().Operation.split(',').first;
    const ir::Instruction *Maker =
        makerOf(*Site.Parent, Head.rsplit(' ').second);
    return Maker && Maker->Opcode == "icmp"
               ? Maker->Operation.split(" = ").second
               : Head;
  };
  return Site.isTerminator() && To.size() == 2 && To[0] != To[1] &&
         Site.Parent->Blocks[To[0]].Successors.size() > 1 &&
         Test(To[0]) == Test(To[1]);
}

static void addDecisionTraits(const Side &Given, Words &Found) {
  std::set<std::pair<const ir::Function *, StringRef>> Subjects;
  for (const WeightSite &Site : Given.Sites) {
    if (Site.I->Opcode == "invoke")
      Found.insert("invoke");
    if (Site.total() > (Site.isCall() ? UINT32_MAX : 1 << 30))
      Found.insert("large-weights");
    if (!Site.hasCondition())
      continue;
    if (Site.isTerminator() && !Site.hasShares())
      Found.insert("bare-branch");
    if (hasTwinBranches(Site))
      Found.insert("twin-branches");
    if (Site.hasShares() && llvm::is_contained(Site.Weights, 0))
      Found.insert("zero-weight");
    if (!Site.isTerminator())
      Found.insert("select");
    if (!Subjects.emplace(Site.Parent, subjectOf(Site)).second)
      Found.insert({"repeated-test", "correlated"});
    if (Site.Kind == WeightSite::Branch && isCompareChain(Site)) {
      Found.insert("compare-chain");
      if (llvm::any_of(Site.Weights,
                       [](uint64_t Weight) { return Weight && Weight < 100; }))
        Found.insert("light-chain");
    }
    if (!Site.isTerminator() &&
        llvm::any_of(operandsOf(*Site.I), [&](StringRef Value) {
          const ir::Instruction *Maker = makerOf(*Site.Parent, Value);
          return Maker && Maker->Opcode == "select";
        }))
      Found.insert("nested-select");
    if (dependsOnPath(*Site.Parent, Site.Condition))
      Found.insert({"tested-phi", "correlated"});
    if (Site.Kind != WeightSite::Switch)
      continue;
    Found.insert("switch");
    if (isThreeWay(Site))
      Found.insert(Site.Weights.size() == 4 ? "three-way-in-full"
                                            : "three-way");
    ArrayRef<unsigned> To = Site.Parent->Blocks[Site.Block].Successors;
    if (std::set(To.begin(), To.end()).size() < To.size())
      Found.insert("shared-successor");
    if (llvm::is_contained(To.drop_front(), To.front()))
      Found.insert("case-to-default");
    for (unsigned Case : To)
      if (Site.Parent->Blocks[Case].Instructions.size() == 1)
        Found.insert("empty-case");
  }
}

/// Goes through the cycles among \p Blocks, and then through those inside them.
static void addLoopTraits(const ir::Function &F, SuccessorLists Inside,
                          Words &Found) {
  for (const Component &Cycle : componentsBottomUp(Inside)) {
    if (!Cycle.HasCycle)
      continue;
    std::set<unsigned> Members(Cycle.Nodes.begin(), Cycle.Nodes.end()), Headers;
    unsigned Exits = 0;
    for (auto [From, B] : llvm::enumerate(F.Blocks))
      for (unsigned To : B.Successors)
        if (Members.count(From))
          Exits += !Members.count(To);
        else if (Members.count(To))
          Headers.insert(To);
    for (unsigned From : Members)
      if (ArrayRef<unsigned> To = F.Blocks[From].Successors;
          To.size() == 2 && Headers.count(To[0]) != Headers.count(To[1]))
        Found.insert("latch-exit");
    Found.insert("loop");
    if (Exits > 1)
      Found.insert("second-exit");
    if (Headers.size() > 1)
      Found.insert("irreducible");
    SuccessorLists Nested(Inside.size());
    for (unsigned From : Members)
      llvm::copy_if(
          Inside[From], std::back_inserter(Nested[From]),
          [&](unsigned To) { return Members.count(To) && !Headers.count(To); });
    if (!Headers.empty())
      addLoopTraits(F, std::move(Nested), Found);
  }
}

/// How many instructions of \p Code are such.
template <typename Predicate>
static size_t countIn(const Side &Code, Predicate IsSuch) {
  size_t Count = 0;
  for (const ir::Function *F : Code.Functions)
    for (const ir::Block &B : F->Blocks)
      Count += llvm::count_if(B.Instructions, IsSuch);
  return Count;
}

/// How many decisions all runs make together.
static double decisionsMade(const Side &Code, const SiteCounts &Index,
                            ArrayRef<CountedRun> Runs, size_t Module) {
  double Sum = 0;
  for (const WeightSite &Site : Code.Sites)
    if (Site.isTerminator() && Site.hasCondition()) {
      Event Reached = Index.reached(Site);
      for (const CountedRun &Run : Runs)
        Sum += Reached.in(Run.Counts[Module]);
    }
  return Sum;
}

/// Whether \p Site may go back to a block that dominates it.
static bool isLatch(const WeightSite *Site) {
  ArrayRef<ir::Block> Blocks = Site->Parent->Blocks;
  return llvm::any_of(Blocks[Site->Block].Successors, [&](unsigned Header) {
    std::set<unsigned> Seen = {Header};
    for (std::vector<unsigned> Left = {0}; !Left.empty();) {
      unsigned Next = Left.back();
      Left.pop_back();
      if (!Seen.insert(Next).second)
        continue;
      if (Next == Site->Block)
        return false;
      llvm::append_range(Left, Blocks[Next].Successors);
    }
    return true;
  });
}

/// Whether some copies of a branch have kept its weights, while another has
/// become a constant or has gone.
static bool hasFoldedTest(Step &Judged) {
  const StepRuns &Runs = Judged.runs();
  return llvm::any_of(Judged.Before.Sites, [&](const WeightSite &Old) {
    if (!Old.isTerminator() || !Old.hasShares() || !Runs.WhyNone.empty())
      return false;
    // The copies of branches with equal weights cannot be told apart.
    auto AlikeIn = [&](const Side &Code) {
      std::vector<const WeightSite *> Alike;
      for (const WeightSite &Site : Code.Sites)
        if (Site.isTerminator() && Site.Weights == Old.Weights)
          Alike.push_back(&Site);
      return Alike;
    };
    std::vector<const WeightSite *> Originals = AlikeIn(Judged.Before),
                                    Copies = AlikeIn(Judged.After);
    if (!llvm::all_of(Copies, std::mem_fn(&WeightSite::hasCondition)))
      return Old.hasCondition();
    if (Copies.empty())
      return false;
    // No run may reach the copy that has gone, though the weights lead there.
    if (isLatch(&Old) && llvm::none_of(Copies, isLatch))
      return true;
    return !Runs.always([&](const auto &OldRun, const auto &NewRun) {
      double Left = 0;
      for (const WeightSite *Original : Originals)
        Left += Runs.Before->reached(*Original).in(OldRun);
      for (const WeightSite *Copy : Copies)
        Left -= Runs.After->reached(*Copy).in(NewRun);
      return Left <= 0;
    });
  });
}

/// Goes through the branches on a constant whose weights lead the other way.
static void addGuardTraits(const Step &Judged, Words &Found) {
  for (const WeightSite &Site : Judged.After.Sites) {
    if (Site.Kind != WeightSite::Branch || Site.Weights.size() != 2 ||
        (Site.Condition != "true" && Site.Condition != "false") ||
        !Site.Weights[Site.Condition == "true"])
      continue;
    std::vector<const WeightSite *> Origins = Judged.originsOf(Site);
    if (Origins.empty())
      Found.insert("folded-guard");
    // A later pass may be the one to fold the unroller's guard.
    else if (llvm::all_of(Origins, std::mem_fn(&WeightSite::hasCondition)) &&
             (Site.I->Operation.contains(".epil.preheader") ||
              Site.I->Operation.contains(".prol.preheader")))
      Found.insert("guard-folded-later");
  }
}

static uint64_t entriesIn(const Side &Code) {
  uint64_t Sum = 0;
  for (const ir::Function *F : Code.Functions)
    Sum = llvm::SaturatingAdd(Sum, Code.M->entryCount(*F).value_or(0));
  return Sum;
}

static void addChangeTraits(Step &Judged, Words &Found) {
  const Side &Before = Judged.Before, &After = Judged.After;
  auto Growth = [&](StringRef Opcode) {
    auto Has = [&](const ir::Instruction &I) { return I.Opcode == Opcode; };
    return ptrdiff_t(countIn(After, Has)) - ptrdiff_t(countIn(Before, Has));
  };
  if (Growth("invoke") < 0)
    Found.insert("fewer-invokes");
  if (Growth("store") < 0)
    Found.insert("fewer-stores");
  if (entriesIn(After) > entriesIn(Before))
    Found.insert("more-entries");
  std::map<StringRef, int> Calls;
  for (const Side *Code : {&Before, &After})
    for (const WeightSite &Site : Code->Sites)
      Calls[Site.I->Callee] += !Site.isCall() ? 0 : Code == &After ? 1 : -1;
  if (llvm::any_of(Calls, [](const auto &Each) { return Each.second > 0; }))
    Found.insert("more-calls");
  for (const ir::Function *F : After.Functions)
    if (!Before.function(F->Name))
      Found.insert("new-functions");
    else if (Calls[F->Name] < 0)
      Found.insert("fewer-inner-calls");
  if (const StepRuns &Runs = Judged.runs();
      Runs.WhyNone.empty() &&
      decisionsMade(After, *Runs.After, Runs.Executed.Runs, 1) <
          decisionsMade(Before, *Runs.Before, Runs.Executed.Runs, 0))
    Found.insert("fewer-tests");
  if (hasFoldedTest(Judged))
    Found.insert("folded-test");
  addGuardTraits(Judged, Found);

  // LLVM's transformations sign their work in the names that they give.
  Words Old = namesIn(Before);
  for (const std::string &Name : namesIn(After))
    if (!Old.count(Name))
      addWordsOf(Name, "made:", Found);
}

/// Whether a latch, or a copy of one, still has weights after the pass.
static bool keepsLatch(const Step &Judged) {
  auto IsLatch = [](const WeightSite *Site) {
    return Site->isTerminator() && isLatch(Site);
  };
  return llvm::any_of(Judged.After.Sites, [&](const WeightSite &Site) {
    return Site.hasShares() && Site.hasCondition() &&
           (IsLatch(&Site) || llvm::any_of(Judged.originsOf(Site), IsLatch));
  });
}

/// Adds how \p Wrong relates to the decisions that the pass was given.
static void addOriginTraits(const Step &Judged, const WeightSite &Wrong,
                            Words &Found) {
  constexpr uint64_t Wrap = uint64_t(1) << 32;
  size_t MostWays = 0;
  for (const WeightSite &Old : Judged.Before.Sites) {
    if (!Old.hasCondition())
      continue;
    MostWays = std::max(MostWays, Old.Weights.size());
    if (Old.Weights == Wrong.Weights &&
        isPartOf(*Old.Parent, Wrong.Condition, Old.Condition))
      Found.insert("part-of-test");
    if (Old.total() > Wrong.total() &&
        uint64_t(Old.total() - Wrong.total()) % Wrap == 0)
      Found.insert("cut-sum");
  }
  if (Wrong.Weights.size() > MostWays)
    Found.insert("more-ways");
  if (Found.count("loop") && !Judged.originsOf(Wrong).empty() &&
      !keepsLatch(Judged))
    Found.insert("no-latch-left");
}

std::vector<std::string> traitsOf(Step &Judged, const WeightSite *Wrong) {
  Words Found = {"in:" + Judged.Pass};
  addDecisionTraits(Judged.Before, Found);
  for (const ir::Function *F : Judged.Before.Functions) {
    SuccessorLists Successors;
    for (const ir::Block &B : F->Blocks)
      Successors.push_back(B.Successors);
    addLoopTraits(*F, std::move(Successors), Found);
    if (comparesIntoPhi(*F))
      Found.insert("compare-into-phi");
    if (hasChainedPhis(*F))
      Found.insert("chained-phis");
    if (Judged.Before.M->entryCount(*F) > UINT32_MAX)
      Found.insert("large-counts");
  }
  for (const WeightSite &Site : Judged.Before.Sites)
    if (Site.isCall() && Site.I->Callee == Site.Parent->Name)
      Found.insert("recursive");

  addChangeTraits(Judged, Found);
  if (!Wrong)
    return {Found.begin(), Found.end()};
  addWordsOf(Wrong->I->Result, "at:", Found);
  addWordsOf(Wrong->Condition, "at:", Found);
  addWordsOf(Wrong->Parent->Blocks[Wrong->Block].Label, "at:", Found);
  Found.insert(cat("at:", Wrong->I->Opcode));
  std::multiset<uint64_t> Weights(Wrong->Weights.begin(), Wrong->Weights.end());
  if (llvm::any_of(Weights, [&](uint64_t Weight) {
        return Weight && Weights.count(Weight) > 1;
      }))
    Found.insert("even-split");
  if (Wrong->hasCondition())
    addOriginTraits(Judged, *Wrong, Found);
  // What overflowed may be a product of smaller weights, made on the way.
  if (Wrong->total() > 1 << 27)
    Found.insert("large-weights");
  if (const ir::Instruction *Maker =
          Wrong->hasCondition() ? makerOf(*Wrong->Parent, Wrong->Condition)
                                : nullptr)
    Found.insert(cat("by:", Maker->Opcode));
  return {Found.begin(), Found.end()};
}

} // namespace miscount
