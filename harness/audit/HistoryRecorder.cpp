#include "harness/audit/HistoryRecorder.h"
#include "harness/linked/Versions.h"
#include "support/Archive.h"
#include "llvm/Analysis/LazyCallGraph.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PassInstrumentation.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/IR/ValueHandle.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace miscount::audit {

static constexpr StringRef HistoryKind = "miscount.history";

bool isSite(const Instruction &I) {
  return I.isTerminator()
             ? I.getNumSuccessors() > 1 &&
                   (isa<SwitchInst>(I) || StringRef(I.getOpcodeName()) == "br")
             : isa<SelectInst>(I) && I.getOperand(0)->getType()->isIntegerTy();
}

static BranchHistory historyIn(const MDNode *Tag) {
  return Tag ? unpack<BranchHistory>(
                   cast<MDString>(Tag->getOperand(0))->getString())
             : BranchHistory();
}

BranchHistory historyOf(const Instruction &Site) {
  return historyIn(Site.getMetadata(HistoryKind));
}

namespace {

/// A site as it was last seen. Its pointers are only compared.
struct Look {
  const MDNode *Tag = nullptr, *Profile = nullptr;
  const Value *Test = nullptr, *Ways[2] = {};
  const BasicBlock *Block = nullptr;
  unsigned Predecessors = 0;
};

struct FunctionLook {
  DenseMap<const Instruction *, Look> Sites;
  hash_code Edges = 0;
  bool HasProfile = false;
};

/// Brings the histories of one function up to date after one pass.
class Update {
public:
  Update(Function &F, StringRef Pass, unsigned Kind, FunctionLook &Last);
  void run();

private:
  Look lookAt(const Instruction &I) const;
  void add(BranchEvent::KindType What, const Look &Now, BranchHistory &To,
           bool IsInPlace = false) const;
  BranchHistory follow(const Look &Was, const Look &Now) const;
  BranchHistory trace(const Look &Now);
  BranchHistory start(BranchEvent::KindType What, const Look &Now,
                      unsigned Position) const;

  Function &F;
  StringRef Pass;
  unsigned Kind;
  FunctionLook &Last, Next;
  /// The sites that the pass has removed.
  std::vector<Look> Gone;
};

class Recorder {
public:
  template <typename Reference> void before(const Reference &Unit);
  void after(StringRef Pass);

private:
  DenseMap<const Function *, FunctionLook> Looks;
  /// What each pass that has begun works on: functions, or else the module.
  std::vector<SmallVector<WeakVH, 1>> Units;
  Module *M = nullptr;
};

} // namespace

static SmallVector<uint32_t, 2> weightsIn(const MDNode *Profile) {
  SmallVector<uint32_t, 2> Weights;
  if (!Profile || !extractBranchWeights(Profile, Weights) ||
      all_of(Weights, [](uint32_t Weight) { return !Weight; }))
    Weights.clear();
  return Weights;
}

static float firstShareOf(const MDNode *Profile) {
  SmallVector<uint32_t, 2> Weights = weightsIn(Profile);
  return Weights.size() == 2 ? Weights[0] / (double(Weights[0]) + Weights[1])
                             : -1;
}

static bool isNear(float A, float B) { return std::abs(A - B) < 0.002; }

static void turn(BranchHistory &History) {
  History.IsTurned ^= true;
  for (BranchEvent &Event : History.Events)
    Event.Share = Event.Share < 0 ? Event.Share : 1 - Event.Share;
}

/// Where nothing else tells, weights that are reversed mean that the ways are.
static void turnToFit(BranchHistory &History, float Share) {
  float Old = History.Events.back().Share;
  if (Old >= 0 && !isNear(Old, Share) && isNear(1 - Old, Share))
    turn(History);
}

Update::Update(Function &F, StringRef Pass, unsigned Kind, FunctionLook &Last)
    : F(F), Pass(Pass), Kind(Kind), Last(Last) {
  Next.HasProfile = F.getEntryCount().has_value();
  for (const BasicBlock &B : F) {
    // A branch that is turned round keeps its edges.
    size_t Ways = 0;
    for (const BasicBlock *To : successors(&B))
      Ways += hash_value(To);
    Next.Edges = hash_combine(Next.Edges, &B, Ways);
    for (const Instruction &I : B)
      if (isSite(I))
        Next.Sites[&I] = lookAt(I);
  }
}

Look Update::lookAt(const Instruction &I) const {
  Look Now{I.getMetadata(Kind), I.getMetadata(LLVMContext::MD_prof),
           I.getOperand(0)};
  for (unsigned Way : {0, 1})
    Now.Ways[Way] =
        I.isTerminator() ? I.getSuccessor(Way) : I.getOperand(Way + 1);
  Now.Block = I.getParent();
  Now.Predecessors = I.isTerminator() ? pred_size(Now.Block) : 0;
  return Now;
}

void Update::add(BranchEvent::KindType What, const Look &Now, BranchHistory &To,
                 bool IsInPlace) const {
  constexpr size_t MostEvents = 12;
  if (To.Events.size() == MostEvents)
    To.Events.erase(To.Events.begin() + 1);
  To.Events.push_back({What, Pass.str(), IsInPlace, firstShareOf(Now.Profile)});
}

BranchHistory Update::start(BranchEvent::KindType What, const Look &Now,
                            unsigned Position) const {
  BranchHistory History{
      xxh3_64bits(cat(F.getGUID(), " ", Pass, " ", F.size(), " ", Position))};
  add(What, Now, History);
  return History;
}

BranchHistory Update::follow(const Look &Was, const Look &Now) const {
  BranchHistory History = historyIn(Was.Tag);
  SmallVector<uint32_t, 2> Old = weightsIn(Was.Profile),
                           New = weightsIn(Now.Profile);
  bool IsSame = Now.Ways[0] == Was.Ways[0] && Now.Ways[1] == Was.Ways[1];
  bool IsTurned =
      !IsSame && Now.Ways[0] == Was.Ways[1] && Now.Ways[1] == Was.Ways[0];
  float Share = firstShareOf(Now.Profile);
  if (IsTurned && Old.size() <= 2)
    turn(History);
  else if (!IsSame)
    turnToFit(History, Share);

  if (New.empty() && !Old.empty())
    add(BranchEvent::Lost, Now, History);
  else if (New.size() == 2
               ? !isNear(History.Events.back().Share, Share)
               : !std::is_permutation(Old.begin(), Old.end(), New.begin(),
                                      New.end()) ||
                     (IsSame && Old != New && Next.Edges == Last.Edges &&
                      Now.Test == Was.Test))
    add(BranchEvent::Reweighted, Now, History,
        Next.Edges == Last.Edges && !Old.empty() &&
            (IsTurned || (IsSame && Now.Test == Was.Test)));
  else if (Now.Block == Was.Block && Now.Predecessors < Was.Predecessors)
    add(BranchEvent::Bypassed, Now, History);
  return History;
}

/// The history of a site that is new here; empty if it has no forerunner.
BranchHistory Update::trace(const Look &Now) {
  SmallVector<uint32_t, 2> Weights = weightsIn(Now.Profile);
  auto Moved = find_if(Gone, [&](const Look &Old) {
    if (Now.Tag)
      return Old.Tag == Now.Tag;
    SmallVector<uint32_t, 2> Had = weightsIn(Old.Profile);
    return !Had.empty() && std::is_permutation(Had.begin(), Had.end(),
                                               Weights.begin(), Weights.end());
  });
  bool HasMoved = Moved != Gone.end();
  BranchHistory History = historyIn(HasMoved ? Moved->Tag : Now.Tag);
  if (HasMoved)
    Gone.erase(Moved);
  if (History.Events.empty())
    return History;
  float Share = firstShareOf(Now.Profile);
  turnToFit(History, Share);
  if (Weights.empty() && History.Events.back().Share >= 0)
    add(BranchEvent::Lost, Now, History);
  else if (!isNear(History.Events.back().Share, Share))
    add(BranchEvent::Reweighted, Now, History);
  else if (!HasMoved)
    add(BranchEvent::Copied, Now, History);
  return History;
}

void Update::run() {
  for (const auto &[I, Was] : Last.Sites)
    if (Was.Tag && !Next.Sites.contains(I))
      Gone.push_back(Was);
  // The order of a map of pointers must not show in the metadata.
  if (Gone.size() > 1)
    stable_sort(Gone, [](const Look &A, const Look &B) {
      return cast<MDString>(A.Tag->getOperand(0))->getString() <
             cast<MDString>(B.Tag->getOperand(0))->getString();
    });
  bool IsLoader = Pass == "SampleProfileLoaderPass" ||
                  Pass == "PGOInstrumentationUse" || Pass == "clang";
  // A module comes from a link with its histories, and so does a body that goes
  // to a function with other parameters.
  bool OnlyMoves = Pass == "clang" || Pass == "DeadArgumentEliminationPass" ||
                   Pass == "ArgumentPromotionPass";
  unsigned Position = 0;
  for (Instruction &I : instructions(F)) {
    auto Found = isa<SelectInst>(I) || I.isTerminator() ? Next.Sites.find(&I)
                                                        : Next.Sites.end();
    if (Found == Next.Sites.end())
      continue;
    Look &Now = Found->second;
    Look Was = Last.Sites.lookup(&I);
    ++Position;
    // An address may have been used again, for a copy of another site.
    bool IsKnown = Was.Tag && (!Now.Tag || Now.Tag == Was.Tag) &&
                   (Now.Tag || Now.Block == Was.Block);
    bool IsAsItWas = IsKnown && Now.Tag && Now.Profile == Was.Profile &&
                     Now.Ways[0] == Was.Ways[0] && Now.Ways[1] == Was.Ways[1] &&
                     Now.Predecessors >= Was.Predecessors;
    if (IsAsItWas || (OnlyMoves && Now.Tag) || (!Now.Tag && !Next.HasProfile))
      continue;
    BranchHistory History;
    if (!IsLoader || (Now.Tag && (!IsKnown || Now.Profile == Was.Profile)))
      History = IsKnown ? follow(Was, Now) : trace(Now);
    if (History.Events.empty())
      History = start(IsLoader ? BranchEvent::Loaded : BranchEvent::Made, Now,
                      Position);
    LLVMContext &Context = F.getContext();
    MDNode *Tag = MDNode::get(Context, MDString::get(Context, pack(History)));
    I.setMetadata(Kind, Tag);
    Now.Tag = Tag;
  }
  Last = std::move(Next);
}

template <typename Reference> void Recorder::before(const Reference &Unit) {
  using linked::unitAs;
  SmallVector<WeakVH, 1> &Functions = Units.emplace_back();
  if (const auto *F = unitAs<Function>(Unit))
    Functions.emplace_back(const_cast<Function *>(F));
  if (const auto *L = unitAs<Loop>(Unit))
    Functions.emplace_back(L->getHeader()->getParent());
  if (const auto *Cycle = unitAs<LazyCallGraph::SCC>(Unit))
    for (const LazyCallGraph::Node &Member : *Cycle)
      Functions.emplace_back(&Member.getFunction());
  if (const auto *Whole = unitAs<Module>(Unit); Whole && Whole != M) {
    M = const_cast<Module *>(Whole);
    Looks.clear();
    Units.emplace_back();
    after("clang");
  }
}

void Recorder::after(StringRef Pass) {
  SmallVector<WeakVH, 1> Functions = std::move(Units.back());
  Units.pop_back();
  if (!M || isSpecialPass(Pass, {"PassManager", "PassAdaptor", "RepeatedPass",
                                 "WrapperPass"}))
    return;
  unsigned Kind = M->getContext().getMDKindID(HistoryKind);
  auto Visit = [&](Function &F) {
    if (!F.isDeclaration())
      Update(F, Pass, Kind, Looks[&F]).run();
  };
  if (Functions.empty())
    for_each(*M, Visit);
  for (Value *F : Functions)
    if (F)
      Visit(*cast<Function>(F));
}

void recordHistories(PassInstrumentationCallbacks &Callbacks) {
  auto Own = std::make_shared<Recorder>();
  Callbacks.registerBeforeNonSkippedPassCallback(
      [=](StringRef, const auto &Unit) { Own->before(Unit); });
  Callbacks.registerAfterPassCallback(
      [=](StringRef Pass, const auto &, const PreservedAnalyses &) {
        Own->after(Pass);
      });
  Callbacks.registerAfterPassInvalidatedCallback(
      [=](StringRef Pass, const PreservedAnalyses &) { Own->after(Pass); });
}

} // namespace miscount::audit
