// Marks for code without opaque calls. A name only suggests what has survived
// a pass, and the runs have to confirm it.
#include "oracles/weights/Tolerance.h"
#include "oracles/weights/flow/Marks.h"

namespace miscount {

using Places = std::vector<BlockMark::Place>;

/// The blocks of \p Code that load or store, with their numbers of scalars.
static Places accessesIn(const Side &Code, StringRef Opcode) {
  Places Found;
  for (const ir::Function *F : Code.Functions)
    for (auto [Block, B] : llvm::enumerate(F->Blocks)) {
      unsigned Elements = 0;
      for (const ir::Instruction &I : B.Instructions)
        if (I.Opcode == Opcode)
          Elements += std::max<uint64_t>(
              1, leadingNumber(I.Operation.split(cat(Opcode, " <")).second));
      if (Elements)
        Found.push_back({F, unsigned(Block), Elements});
    }
  return Found;
}

/// Whether each run makes \p Mark equally often on both sides, and some do.
static bool isConfirmed(const BlockMark &Mark, const StepRuns &Runs) {
  auto EventsOf = [](const Places &All, const SiteCounts &Index) {
    std::vector<std::pair<Event, double>> Events;
    for (auto [F, Block, Times] : All)
      Events.emplace_back(Index.entered(*F, Block), Times);
    return Events;
  };
  auto Old = EventsOf(Mark.Before, *Runs.Before),
       New = EventsOf(Mark.After, *Runs.After);
  auto Sum = [](const auto &Events, ArrayRef<uint32_t> Run) {
    double Made = 0;
    for (auto [Counted, Times] : Events)
      Made += Times * Counted.in(Run);
    return Made;
  };
  bool IsMade = false;
  return Runs.always([&](const auto &OldRun, const auto &NewRun) {
    double Made = Sum(Old, OldRun);
    IsMade |= Made > 0;
    return Made == Sum(New, NewRun);
  }) && IsMade;
}

namespace {

/// What a pass has left of one function, by name.
class Survivors {
public:
  explicit Survivors(const ir::Function &F);

  Places labelled(StringRef Label) const;
  /// That block with the copies that an unroller makes of it.
  Places unrolled(StringRef Label) const;
  /// The blocks with \p I or its copies, whose names start with its own.
  Places copiesOf(const ir::Instruction &I) const;
  /// The block of this label, if it alone has the store \p I as it was.
  Places storing(const ir::Instruction &I, StringRef Label) const;

private:
  const ir::Function &F;
  std::map<StringRef, unsigned> Labels;
  /// Instructions by their results, and stores by their text.
  std::multimap<StringRef, std::pair<StringRef, unsigned>> Instructions;
};

} // namespace

Survivors::Survivors(const ir::Function &F) : F(F) {
  for (auto [Block, B] : llvm::enumerate(F.Blocks)) {
    Labels[B.Label] = Block;
    for (const ir::Instruction &I : B.Instructions)
      if (!I.Result.empty() || I.Opcode == "store")
        Instructions.insert({I.Result.empty() ? I.Operation : I.Result,
                             {I.Opcode, unsigned(Block)}});
  }
}

Places Survivors::labelled(StringRef Label) const {
  auto Found = Labels.find(Label);
  return Found == Labels.end() ? Places() : Places{{&F, Found->second, 1}};
}

Places Survivors::unrolled(StringRef Label) const {
  Places Found = labelled(Label);
  std::string Stem = cat(Label, "."), End = cat(Label, "/");
  for (auto [Name, Block] :
       llvm::make_range(Labels.lower_bound(Stem), Labels.lower_bound(End)))
    if (llvm::all_of(llvm::split(Name.drop_front(Stem.size()), '.'),
                     [](StringRef Part) {
                       return llvm::is_contained({"", "peel", "prol", "epil"},
                                                 Part.rtrim("0123456789"));
                     }))
      Found.push_back({&F, Block, 1});
  return Found;
}

Places Survivors::copiesOf(const ir::Instruction &I) const {
  Places Found;
  std::string Stem = cat(I.Result, "."), End = cat(I.Result, "/");
  for (auto Named :
       {Instructions.equal_range(I.Result),
        {Instructions.lower_bound(Stem), Instructions.lower_bound(End)}})
    for (auto [Opcode, Block] :
         llvm::make_second_range(llvm::make_range(Named)))
      if (Opcode == I.Opcode)
        Found.push_back({&F, Block, 1});
  return Found;
}

Places Survivors::storing(const ir::Instruction &I, StringRef Label) const {
  if (I.Opcode != "store" || Instructions.count(I.Operation) != 1)
    return {};
  unsigned Block = Instructions.find(I.Operation)->second.second;
  return F.Blocks[Block].Label == Label ? labelled(Label) : Places();
}

/// The places that may run as often as \p B did, the likeliest first.
static std::vector<Places> candidatesFor(const ir::Block &B,
                                         const Survivors &Left, Step &Judged) {
  constexpr size_t MostCandidates = 6;
  const StepRuns &Runs = Judged.runs();
  bool HasRuns = Runs.WhyNone.empty();
  // A sample may lack the inputs that lead into a new version of a loop.
  bool MayHaveVersions =
      Judged.Kind.DividesIterations || Judged.Kind.CopiesLoops;
  std::vector<Places> All;
  if (HasRuns && (Runs.Executed.WhySampled.empty() || !MayHaveVersions))
    All.push_back(Left.labelled(B.Label));
  if (Places Copies = Left.unrolled(B.Label);
      !All.empty() && MayHaveVersions && Copies.size() > 1)
    All.push_back(std::move(Copies));
  for (const ir::Instruction &I : B.Instructions)
    if (Places Found =
            !HasRuns ? MayHaveVersions ? Places() : Left.storing(I, B.Label)
            : I.Result.empty() || I.Opcode == "phi" ? Places()
                                                    : Left.copiesOf(I);
        !Found.empty() && All.size() < MostCandidates)
      All.push_back(std::move(Found));
  // A copy that no run reaches may have lost an instruction, and still counts.
  if (MayHaveVersions)
    llvm::stable_sort(All, [](const Places &A, const Places &B) {
      return A.size() > B.size();
    });
  return All;
}

/// Whether another mark says all that \p F's blocks would, for each block.
static std::vector<bool> impliedBlocks(const ir::Function &F,
                                       const std::set<std::string> &Callees) {
  llvm::StringMap<unsigned> Calls;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      ++Calls[I.Callee];
  std::vector<bool> IsImplied;
  for (const ir::Block &B : F.Blocks)
    IsImplied.push_back(
        IsImplied.empty() ||
        llvm::any_of(B.Instructions, [&](const ir::Instruction &I) {
          return Callees.count(I.Callee) && Calls[I.Callee] == 1;
        }));
  return IsImplied;
}

/// Whether the pass has made a way that has a weight, and that no run of a mere
/// sample takes. The runs then cannot tell what happens on it.
static bool hasUntriedWay(const Step &Judged, const StepRuns &Runs) {
  return !Runs.Executed.WhySampled.empty() &&
         llvm::any_of(Judged.After.Sites, [&](const WeightSite &Site) {
           return Site.isTerminator() && Site.hasShares() &&
                  Judged.originsOf(Site).empty() &&
                  llvm::any_of(llvm::seq(0u, Site.ways()), [&](unsigned Way) {
                    return shareOf(Site, Way) > 0.02 &&
                           Runs.areEqual(Event(), Runs.After->way(Site, Way));
                  });
         });
}

std::vector<BlockMark> blockMarksOf(Step &Judged,
                                    const std::set<std::string> &Callees) {
  const StepRuns &Runs = Judged.runs();
  bool HasRuns = Runs.WhyNone.empty();
  std::vector<BlockMark> Kept;
  if (HasRuns && hasUntriedWay(Judged, Runs))
    return Kept;
  auto Keep = [&](BlockMark Mark) {
    bool IsKept = !Mark.After.empty() && (!HasRuns || isConfirmed(Mark, Runs));
    if (IsKept)
      Kept.push_back(std::move(Mark));
    return IsKept;
  };
  for (auto [Opcode, Done] : {std::pair("store", "stored"), {"load", "loaded"}})
    if (HasRuns)
      Keep({"", cat("elements were ", Done), accessesIn(Judged.Before, Opcode),
            accessesIn(Judged.After, Opcode)});

  for (const ir::Function *F : Judged.Before.Functions) {
    const ir::Function *Changed = Judged.After.function(F->Name);
    if (!Changed || (!HasRuns && Judged.Before.Functions.size() > 1))
      continue;
    Survivors Left(*Changed);
    std::vector<bool> IsImplied = impliedBlocks(*F, Callees);
    for (auto [Block, B] : llvm::enumerate(F->Blocks))
      if (!IsImplied[Block])
        for (Places &After : candidatesFor(B, Left, Judged))
          if (Keep({cat("%", B.Label, " ran "),
                    "times",
                    {{F, unsigned(Block), 1}},
                    std::move(After)}))
            break;
  }
  return Kept;
}

} // namespace miscount
