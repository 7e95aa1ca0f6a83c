#include "cases/training/TrainingRun.h"

namespace miscount {

namespace {

class Simulator {
public:
  Simulator(const ir::Module &M) : M(M) {
    for (const ir::Function &F : M.Functions)
      if (!F.Blocks.empty())
        Definitions.push_back(&F);
  }

  Activation run(const ir::Function &F, uint64_t Entries, Random Rng,
                 unsigned Depth) {
    Activation Result{&F, Entries,
                      simulateFlow(FlowGraph::of(F), Entries, Rng)};
    Result.Entries = Result.Counts.Blocks[0];
    for (auto [B, Count] : llvm::zip(F.Blocks, Result.Counts.Blocks))
      for (const ir::Instruction &I : B.Instructions)
        if (Count && I.isCall())
          call(Result, I, Count, Random(Rng.next()), Depth);
    return Result;
  }

  unsigned Budget = 0;

private:
  void call(Activation &Caller, const ir::Instruction &I, uint64_t Count,
            Random Rng, unsigned Depth) {
    unsigned TargetsLeft = I.CallsPointer ? Rng.between(1, 4) : 1;
    for (; Count; --TargetsLeft) {
      uint64_t Share = TargetsLeft == 1 ? Count : 1 + Rng.below(Count);
      Count -= Share;
      const ir::Function *Callee = I.CallsPointer
                                       ? pointee(*Caller.Function, Rng)
                                       : M.function(I.Callee);
      if (!Callee)
        continue;
      Activation::Call CallSite{&I, Callee, Share};
      if (!Callee->Blocks.empty() && Depth < MaxDepth && Budget > 0) {
        --Budget;
        CallSite.Inside.push_back(
            run(*Callee, Share, Random(Rng.next()), Depth + 1));
      }
      Caller.Calls.push_back(std::move(CallSite));
    }
  }

  /// Mostly a later function, so that few indirect calls recurse.
  const ir::Function *pointee(const ir::Function &Caller, Random &Rng) const {
    const ir::Function *Choice = Rng.element(Definitions);
    if (Choice > &Caller || Rng.percent(10))
      return Choice;
    return Definitions.back() != &Caller ? Definitions.back()
                                         : M.function("external0");
  }

  static constexpr unsigned MaxDepth = 4;
  const ir::Module &M;
  std::vector<const ir::Function *> Definitions;
};

} // namespace

TrainingRun simulateTraining(const ir::Module &M, ArrayRef<TrainingRoot> Roots,
                             uint32_t Seed) {
  constexpr unsigned ActivationsPerRoot = 24;
  Simulator Machine(M);
  TrainingRun Run;
  for (const TrainingRoot &Root : Roots) {
    const ir::Function *F = M.function(Root.Function);
    if (!F || F->Blocks.empty() || !Root.Entries)
      continue;
    Machine.Budget = ActivationsPerRoot;
    Run.push_back(Machine.run(*F, Root.Entries, Random(Seed), 0));
    ++Seed;
  }
  return Run;
}

void loseRecords(Profile &P, unsigned Percent, uint32_t Seed) {
  Random Rng(Seed, "loss");
  llvm::erase_if(P.Functions,
                 [&](const Samples &) { return Rng.percent(Percent / 3); });
  P.forEach([&](Samples &S) {
    for (auto Line = S.Body.begin(); Line != S.Body.end();)
      Line = Rng.percent(Percent) ? S.Body.erase(Line) : std::next(Line);
  });
}

void addNoise(Profile &P, unsigned Percent, uint32_t Seed) {
  Random Rng(Seed, "noise");
  auto Disturb = [&](uint64_t &Count) {
    if (Rng.percent(Percent))
      Count = Rng.pick<uint64_t>({0, Count / 2, Count + Count / 8, Count + 1,
                                  Rng.below(1000), Rng.boundary()});
  };
  P.forEach([&](Samples &S) {
    Disturb(S.Head);
    Disturb(S.Total);
    if (S.Checksum && Rng.percent(Percent / 4))
      S.Checksum ^= 0x10;
    for (auto Line = S.Body.begin(); Line != S.Body.end();) {
      Disturb(Line->second.Count);
      for (auto &[Callee, Count] : Line->second.Targets)
        Disturb(Count);
      Line = Rng.percent(Percent / 3) ? S.Body.erase(Line) : std::next(Line);
    }
  });
}

} // namespace miscount
