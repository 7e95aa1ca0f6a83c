#include "reducers/Point.h"
#include "formats/ir/IRText.h"

namespace miscount {

uint64_t contrastOf(const Finding &Found) {
  std::vector<uint64_t> Right = Found.RightValues, Wrong = Found.WrongValues;
  // A count that is missing acts as zero.
  if (Right.empty() || Wrong.empty()) {
    Right.resize(std::max(Right.size(), Wrong.size()));
    Wrong.resize(Right.size());
  }
  uint64_t Largest = 0;
  for (auto [A, B] : llvm::zip(Right, Wrong)) {
    auto [Low, High] = std::minmax(A, B);
    // Two GUIDs of call targets are no counts.
    constexpr uint64_t LeastHash = uint64_t(1) << 48;
    if (High - Low >= High / 10 && Low < LeastHash)
      Largest = std::max(Largest, High - Low);
  }
  return Largest;
}

/// The GUIDs of the block probes whose location is not in their own function.
/// No inliner leaves one so.
static std::set<uint64_t> strayProbesOf(const Job &J) {
  std::set<uint64_t> Stray;
  for (StringRef Text : J.Modules) {
    if (J.IsMIR || !Text.contains("@llvm.pseudoprobe"))
      continue;
    ir::Module M(Text);
    for (const ir::Function &F : M.Functions)
      for (const ir::Block &B : F.Blocks)
        for (const ir::Instruction &I : B.Instructions)
          if (std::optional<ir::BlockProbe> Probe = I.blockProbe()) {
            const ir::Location &At = M.location(I.Dbg);
            if (Probe->Guid != guidOf(At.empty() ? F.Name : At[0].Function) &&
                (At.size() > 1 || Probe->Guid != guidOf(F.Name)))
              Stray.insert(Probe->Guid);
          }
  }
  return Stray;
}

Point::Point(const Finding &Start)
    : HasValues(!Start.RightValues.empty() || !Start.WrongValues.empty()),
      LeastContrast(contrastOf(Start) >= PlainContrast ? PlainContrast
                                                       : contrastOf(Start) / 2),
      StrayProbes(strayProbesOf(Start.Evidence.Run)) {}

bool Point::isKeptBy(const Finding &Found) const {
  return contrastOf(Found) >= LeastContrast &&
         llvm::all_of(strayProbesOf(Found.Evidence.Run),
                      [&](uint64_t Guid) { return StrayProbes.count(Guid); });
}

/// \p C with each count \p Factor times as large, if 32 bits still hold it.
static Case scaled(Case C, uint64_t Factor, bool CountsEntry) {
  changeProfile(C, [&](Profile &P) {
    Profile Larger = P;
    bool Fits = true;
    auto Scale = [&](uint64_t &Count) {
      Fits &= Count < INT32_MAX / Factor;
      Count *= Factor;
    };
    Larger.forEach([&](Samples &S) {
      Scale(S.Total);
      Scale(S.Head);
      for (auto &[At, Line] : S.Body) {
        Scale(Line.Count);
        for (auto &[Callee, Count] : Line.Targets)
          Scale(Count);
      }
    });
    // LLVM's entry count is one more than the head samples.
    for (Samples &S : Larger.Functions)
      S.Head += CountsEntry ? Factor - 1 : 0;
    if (Fits)
      P = std::move(Larger);
  });
  return C;
}

/// \p C with a far hotter function elsewhere, as a real program has. The
/// thresholds of a tiny profile make any count hot.
static Case withHotFunction(Case C) {
  changeProfile(C, [&](Profile &P) {
    uint64_t Sum = 1;
    for (const Samples &S : P.Functions)
      Sum = llvm::SaturatingAdd(Sum, S.Total);
    uint64_t Count = 1000;
    for (; Sum && Count <= INT32_MAX; Sum /= 10)
      Count *= 10;
    Samples Hot{P.isContextSensitive() ? "[hot_elsewhere]" : "hot_elsewhere",
                Count};
    Hot.Body[{1}].Count = Count;
    Hot.Checksum = P.isProbeBased();
    if (!Sum && !llvm::is_contained(
                    llvm::map_range(P.Functions, std::mem_fn(&Samples::Name)),
                    Hot.Name))
      P.Functions.push_back(std::move(Hot));
  });
  return C;
}

static bool offerLargerCounts(Search &S, const Case &C) {
  for (uint64_t Factor : {100, 1000})
    for (bool CountsEntry : {false, true})
      if (Case Larger = scaled(C, Factor, CountsEntry);
          Larger.Profile != C.Profile && S.offer(std::move(Larger)))
        return true;
  return false;
}

bool Point::sharpen(Search &S) {
  if (!HasValues || LeastContrast == PlainContrast)
    return false;
  S.Step = "larger counts";
  uint64_t Before = std::exchange(LeastContrast, PlainContrast);
  if (offerLargerCounts(S, Case(S.best())))
    return true;
  LeastContrast = Before;
  return false;
}

bool tradeOptionsForCounts(Search &S) {
  S.Step = "default options";
  bool Dropped = false;
  for (const std::string &Flag : FlagList(S.best().Flags)) {
    StringRef Name = FlagList::nameOf(Flag);
    if (Name == "mtriple" || Name == "march")
      continue;
    Case Without = S.best();
    Without.Flags.remove(Name);
    Case Colder = withHotFunction(Without);
    Dropped |= offerLargerCounts(S, Without) ||
               (Colder.Profile != Without.Profile && S.offer(Colder));
  }
  return Dropped;
}

} // namespace miscount
