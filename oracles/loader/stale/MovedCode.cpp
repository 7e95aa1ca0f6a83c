// Stale matching aligns the calls of a function with those of its profile, and
// moves each other probe or call with the nearer one. It leaves the other lines
// of a line profile alone. Records that have moved in just that way have one
// right place. This follows SampleProfileMatcher::matchNonCallsiteLocs, which
// has no option for it.
#include "oracles/loader/stale/MovedCode.h"
#include "formats/ir/Discriminator.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/stale/Anchors.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/MD5.h"

namespace miscount {

/// Calls move past all other lines. Twice this is still an offset for LLVM.
static constexpr uint32_t LineDistance = 0x2000, ProbeDistance = 3;

namespace {

/// A site from which on records can move, and the call that they move with.
struct Move {
  Site From, Call;
};

/// One way to make a function's profile stale.
struct Staleness {
  const ir::Function *Function;
  llvm::SmallVector<Move, 2> Moves;
};

class MoveFinder {
public:
  MoveFinder(const Profile &Counts, ProfileFormat Format, const ir::Module &M,
             const Capabilities &Caps);

  std::vector<Move> movesOf(const ir::Function &F, bool WithSoleTarget);

private:
  bool mayMoveProbes(const ir::Function &F, const Anchors &InCode,
                     const Anchors &Profiled);
  bool mayMoveLines(const ir::Function &F, const Anchors &InCode,
                    const Anchors &Profiled);
  bool isAligned(const ir::Function &F, const Anchors &Calls,
                 const Anchors &Profiled) const;

  const ir::Module &M;
  const Capabilities &Caps;
  bool ByProbe;
  ContextsByName Contexts;
  std::map<uint64_t, ir::ProbeDescriptor> Descriptors;
  /// By function, the probes of its copies that are inlined already.
  std::map<std::string, std::set<Site>> InlinedProbes;
  std::set<std::string> Inliners;
  /// The names of the module's functions, and of its bodies without samples.
  std::set<std::string> InModule, Unsampled;
};

} // namespace

MoveFinder::MoveFinder(const Profile &Counts, ProfileFormat Format,
                       const ir::Module &M, const Capabilities &Caps)
    : M(M), Caps(Caps), ByProbe(Counts.isProbeBased()),
      Contexts(loadedContexts(Counts, Format, M)),
      Descriptors(M.probeDescriptors()), InModule(profileNamesIn(M)) {
  for (const ir::Function &F : M.Functions)
    if (!F.isDeclaration() && !Contexts.count(profileNameOf(F)))
      Unsampled.insert(profileNameOf(F));
  for (const ir::Function &F : M.Functions)
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions) {
        if (!ByProbe || M.inlinedAt(I.Dbg) == ir::NoNode)
          continue;
        Inliners.insert(F.Name);
        const ir::Location &At = M.location(I.Dbg);
        if (std::optional<ir::BlockProbe> Block = I.blockProbe())
          InlinedProbes[At[0].Function].insert({Block->Id});
        for (size_t Depth = !I.isCall(); Depth + 1 < At.size(); ++Depth)
          if (callProbe(At[Depth].Discriminator))
            InlinedProbes[At[Depth].Function].insert(siteOf(At[Depth], true));
      }
}

bool MoveFinder::mayMoveProbes(const ir::Function &F, const Anchors &InCode,
                               const Anchors &Profiled) {
  uint64_t Checksum = Descriptors[guidOf(F.Name)].Checksum;
  // LLVM maps only the probes that a function's own body still has.
  return llvm::all_of(InlinedProbes[F.Name],
                      [&](Site At) { return InCode.count(At); }) &&
         llvm::all_of(
             Contexts[F.Name],
             [&](const Samples *S) { return S->Checksum == Checksum; }) &&
         llvm::none_of(llvm::make_first_range(Profiled),
                       [](Site At) { return At.Discriminator; });
}

bool MoveFinder::mayMoveLines(const ir::Function &F, const Anchors &InCode,
                              const Anchors &Profiled) {
  auto IsNear = [](const auto &Records) {
    return Records.empty() || Records.rbegin()->first.Offset < LineDistance;
  };
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions)
      if (const ir::Location &At = M.location(I.Dbg);
          !At.empty() && At.back().Line && At.back().offset() >= LineDistance)
        return false;
  return Caps.MatchesStaleLines && IsNear(InCode) &&
         llvm::all_of(Contexts[F.Name],
                      [&](const Samples *S) { return IsNear(S->Body); }) &&
         llvm::all_of(llvm::make_first_range(Profiled),
                      [&](Site At) { return InCode.count(At); });
}

bool MoveFinder::isAligned(const ir::Function &F, const Anchors &Calls,
                           const Anchors &Profiled) const {
  if (!Caps.MatchesLongestSequence)
    return Calls == Profiled && !Inliners.count(F.Name) &&
           !llvm::is_contained(llvm::make_second_range(Calls), IndirectCallee);
  // LLVM may take a callee that the module lacks for the old name of one that
  // has no samples, wherever the two are called, and then has an anchor more.
  auto IsNew = [&](const auto &Call) { return Unsampled.count(Call.second); };
  auto IsOld = [&](const auto &Call) {
    return Call.second != IndirectCallee && !InModule.count(Call.second);
  };
  return alignsOneWay(Calls, Profiled) &&
         !(llvm::any_of(Calls, IsNew) && llvm::any_of(Profiled, IsOld));
}

/// LLVM estimates how often \p S was entered by its first record.
static bool startsBefore(const Samples &S, Site At) {
  return (!S.Body.empty() && S.Body.begin()->first < At) ||
         (!S.Inlinees.empty() && S.Inlinees.begin()->first < At);
}

/// Whether an indirect call has several targets, but samples for only one. It
/// is an anchor only for an LLVM that heeds targets without samples.
static bool hasDoubtfulAnchor(ArrayRef<const Samples *> Contexts,
                              const Anchors &InCode, const Anchors &Profiled) {
  std::map<Site, std::set<StringRef>> Sampled;
  for (const Samples *S : Contexts) {
    for (const auto &[At, Line] : S->Body)
      for (const auto &[Callee, Count] : Line.Targets)
        if (Count)
          Sampled[At].insert(Callee);
    for (const auto &[At, Nested] : S->Inlinees)
      for (const std::string &Callee : llvm::make_first_range(Nested))
        Sampled[At].insert(Callee);
  }
  return llvm::any_of(Sampled, [&](const auto &Call) {
    auto Code = InCode.find(Call.first);
    return Call.second.size() == 1 && Code != InCode.end() &&
           Code->second == IndirectCallee &&
           Profiled.at(Call.first) == IndirectCallee;
  });
}

std::vector<Move> MoveFinder::movesOf(const ir::Function &F,
                                      bool WithSoleTarget) {
  if (profileNameOf(F) != F.Name || !isSurelyVisited(F))
    return {};
  std::optional<Anchors> InCode = anchorsInCode(M, F, ByProbe);
  Anchors Profiled = anchorsInProfile(Contexts[F.Name]);
  if (!InCode || Profiled.empty() ||
      hasDoubtfulAnchor(Contexts[F.Name], *InCode, Profiled) ||
      !(ByProbe ? mayMoveProbes(F, *InCode, Profiled)
                : mayMoveLines(F, *InCode, Profiled)) ||
      !isAligned(F, callsAmong(*InCode), Profiled))
    return {};

  std::vector<Move> Starts;
  std::vector<Site> Between;
  for (const auto &[At, Callee] : *InCode) {
    Between.push_back(At);
    auto Call = Profiled.find(At);
    if (Call == Profiled.end())
      continue;
    Site From = Between[Between.size() / 2];
    bool IsAnchor = Call->second == Callee;
    if ((WithSoleTarget ? !IsAnchor && Callee == IndirectCallee : IsAnchor) &&
        (ByProbe || llvm::all_of(Contexts[F.Name], [&](const Samples *S) {
           return startsBefore(*S, From);
         })))
      Starts.push_back({From, At});
    if (IsAnchor)
      Between.clear();
  }
  return Starts;
}

/// Joins the functions that the loader may inline into each other, by the hash
/// of their names.
static llvm::EquivalenceClasses<uint64_t> relatives(const Profile &Counts,
                                                    const ir::Module &M) {
  llvm::EquivalenceClasses<uint64_t> Families;
  auto Unite = [&](StringRef A, StringRef B) {
    Families.unionSets(llvm::MD5Hash(A), llvm::MD5Hash(B));
  };
  auto Join = [&](const std::string &Caller, const std::string &Callee) {
    if (const ir::Function *F = M.function(Callee); F && !F->isDeclaration())
      Unite(Caller, Callee);
  };
  for (const ir::Function &F : M.Functions) {
    Unite(F.Name, profileNameOf(F));
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        if (I.isCall())
          Join(F.Name, std::string(I.Callee));
  }
  Counts.forEach([&](const Samples &S) {
    for (const auto &[At, Line] : S.Body)
      for (const std::string &Callee : llvm::make_first_range(Line.Targets))
        Join(S.Name, Callee);
    for (const auto &[At, Nested] : S.Inlinees)
      for (const std::string &Callee : llvm::make_first_range(Nested))
        Unite(S.Name, Callee);
  });
  return Families;
}

/// The ways for each family of functions. They depend on that family alone, so
/// that an unrelated function does not change what is tried.
static llvm::MapVector<uint64_t, std::vector<Staleness>>
waysByFamily(const llvm::EquivalenceClasses<uint64_t> &Families,
             MoveFinder Finder, const ir::Module &M, const Shift &How) {
  llvm::MapVector<uint64_t, std::vector<Staleness>> Ways;
  for (const ir::Function &F : M.Functions) {
    if (!How.Only.empty() && F.Name != How.Only)
      continue;
    std::vector<Move> Starts = Finder.movesOf(F, How.WithSoleTarget);
    // The pairs of them would be too many.
    Starts.resize(std::min<size_t>(Starts.size(), 100));
    auto Add = [&](std::initializer_list<Move> Moves) {
      Ways[Families.getLeaderValue(llvm::MD5Hash(F.Name))].push_back(
          {&F, Moves});
    };
    for (auto [First, Start] : llvm::enumerate(Starts))
      if (How.Places == 1)
        Add({Start});
      else
        for (Move Second : llvm::drop_begin(Starts, First + 1))
          Add({Start, Second});
  }
  return Ways;
}

/// \p Calls is null for a probe profile, of which all records move.
static void shift(Samples &S, ArrayRef<Move> Moves, const Anchors *Calls,
                  bool LaterAtCalls) {
  auto Moved = [&](Site At) {
    Site To = At;
    for (const Move &Next : Moves)
      if (Site From =
              LaterAtCalls && &Next != Moves.begin() ? Next.Call : Next.From;
          !(At < From) && (!Calls || Calls->count(At)))
        To.Offset += Calls ? LineDistance : ProbeDistance;
    return To;
  };
  auto MoveAll = [&](auto &Records) {
    for (auto &[At, Value] : std::exchange(Records, {}))
      Records[Moved(At)] = std::move(Value);
  };
  MoveAll(S.Body);
  MoveAll(S.Inlinees);
  MoveAll(S.VTables);
  S.Checksum += !Calls;
}

unsigned shiftRecords(Profile &Counts, ProfileFormat Format,
                      const ir::Module &M, const Capabilities &Caps,
                      const Shift &How) {
  // Each variant costs a run. LLVM may refuse a profile with 40 stale
  // functions.
  constexpr size_t MostVariants = 8, MostFamilies = 32;
  auto Families = relatives(Counts, M);
  auto Ways =
      waysByFamily(Families, {Counts, Format, M, Caps}, M, How).takeVector();
  Ways.resize(std::min(Ways.size(), MostFamilies));
  size_t Variants = 0;
  for (const auto &[Family, Own] : Ways)
    Variants = std::max(Variants, std::min(Own.size(), MostVariants));
  if (!Variants)
    return 0;

  std::map<StringRef, const Staleness *> Chosen;
  for (const auto &[Family, Own] : Ways) {
    size_t Spread = std::min(Own.size(), MostVariants);
    const Staleness &Way =
        Own[How.Variant % Variants % Spread * Own.size() / Spread];
    Chosen[Way.Function->Name] = &Way;
  }
  bool ByProbe = Counts.isProbeBased();
  Counts.forEach([&](Samples &S) {
    auto Way = Chosen.find(S.Name);
    if (Way == Chosen.end())
      return;
    std::optional<Anchors> Calls =
        ByProbe ? std::nullopt
                : anchorsInCode(M, *Way->second->Function, false);
    shift(S, Way->second->Moves, Calls ? &*Calls : nullptr, How.LaterAtCalls);
  });
  return Variants;
}

} // namespace miscount
