// Stale matching aligns the calls of a function with those of its profile, and
// moves each other probe with the nearer call. Records that have moved in just
// that way have one right place. The twin follows
// SampleProfileMatcher::matchNonCallsiteLocs, which has no option for this.
#include "formats/ir/Discriminator.h"
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/ProfileShape.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/MapVector.h"
#include <set>

namespace miscount {

/// The callee of each probe: empty for a block, and this for several.
using Callees = std::map<uint32_t, std::string>;
static constexpr StringRef Indirect = " indirect";

/// Empty if \p F has a call that LLVM cannot place.
static Callees probesOf(const ir::Module &M, const ir::Function &F,
                        bool &HasInlinedCode) {
  Callees Probes;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block = I.blockProbe();
      ir::Location At =
          Block || I.isCall() ? M.location(I.Dbg) : ir::Location();
      if (At.empty() || (!Block && !callProbe(At[0].Discriminator)))
        continue;
      if (At.size() > 1 && !callProbe(At.back().Discriminator))
        return {};
      HasInlinedCode |= At.size() > 1;
      if (At.size() == 1 && Block)
        Probes.emplace(Block->Id, "");
      else
        Probes.emplace(siteOf(At.back(), true).Offset,
                       At.size() > 1    ? At[At.size() - 2].Function
                       : I.CallsPointer ? Indirect
                                        : withoutAddedSuffixes(I.Callee));
    }
  return Probes;
}

/// Empty if one of a function's \p Contexts is stale already.
static Callees profiledCalls(ArrayRef<const Samples *> Contexts,
                             uint64_t Checksum) {
  Callees Calls;
  bool IsCurrent = true;
  auto Add = [&](Site At, const auto &ByName) {
    for (const std::string &Callee : llvm::make_first_range(ByName))
      if (std::string &Known = Calls.emplace(At.Offset, Callee).first->second;
          Known != Callee)
        Known = Indirect;
    IsCurrent &= ByName.empty() || At.Discriminator == 0;
  };
  for (const Samples *S : Contexts) {
    IsCurrent &= S->Checksum == Checksum;
    for (const auto &[At, Line] : S->Body)
      Add(At, Line.Targets);
    for (const auto &[At, Nested] : S->Inlinees)
      Add(At, Nested);
  }
  return IsCurrent ? Calls : Callees();
}

using CallList = std::vector<std::pair<uint32_t, std::string>>;

/// The length of the longest common sequence of callees, for all prefixes.
static auto commonLengths(const CallList &A, const CallList &B) {
  std::vector Lengths(A.size() + 1, std::vector<size_t>(B.size() + 1));
  for (size_t I = 0; I < A.size(); ++I)
    for (size_t J = 0; J < B.size(); ++J)
      Lengths[I + 1][J + 1] =
          A[I].second == B[J].second
              ? Lengths[I][J] + 1
              : std::max(Lengths[I][J + 1], Lengths[I + 1][J]);
  return Lengths;
}

/// Whether every longest common sequence pairs each call with itself.
static bool alignsOneWay(const CallList &A, const CallList &B) {
  constexpr size_t MostPairs = 100000;
  if (A.size() * B.size() > MostPairs)
    return false;
  auto Before = commonLengths(A, B),
       After = commonLengths({A.rbegin(), A.rend()}, {B.rbegin(), B.rend()});
  for (size_t I = 0; I < A.size(); ++I)
    for (size_t J = 0; J < B.size(); ++J)
      if (A[I].second == B[J].second && A[I].first != B[J].first &&
          Before[I][J] + 1 + After[A.size() - I - 1][B.size() - J - 1] ==
              Before.back().back())
        return false;
  return true;
}

namespace {

/// A probe from which on records can move, and the call that they move with.
struct Move {
  uint32_t From, Call;
};

/// One way to make a function's profile stale.
struct Staleness {
  StringRef Function;
  llvm::SmallVector<Move, 2> Moves;
};

} // namespace

/// Whether a callee has another name in the profile, which the module lacks.
/// LLVM may take that for a renaming, and then has an anchor more.
static bool callsRenamed(const ir::Module &M, const CallList &Calls,
                         const Callees &Profiled) {
  return llvm::any_of(Calls, [&](const auto &Call) {
    auto Old = Profiled.find(Call.first);
    return Old != Profiled.end() && Old->second != Call.second &&
           Old->second != Indirect && Call.second != Indirect &&
           !M.function(Old->second);
  });
}

static std::vector<Move> movableProbes(const ir::Module &M,
                                       const ir::Function &F,
                                       const Callees &Profiled,
                                       const Dialect &D) {
  bool HasInlinedCode = false;
  Callees Probes = probesOf(M, F, HasInlinedCode);
  CallList InModule, InProfile(Profiled.begin(), Profiled.end());
  llvm::copy_if(Probes, std::back_inserter(InModule),
                [](const auto &Probe) { return !Probe.second.empty(); });
  if (D.MatchesLongestSequence
          ? !alignsOneWay(InModule, InProfile) ||
                callsRenamed(M, InModule, Profiled)
          : InModule != InProfile || HasInlinedCode ||
                llvm::is_contained(llvm::make_second_range(Probes), Indirect))
    return {};

  std::vector<Move> Starts;
  std::vector<uint32_t> Between;
  for (const auto &[Id, Callee] : Probes) {
    Between.push_back(Id);
    if (auto Call = Profiled.find(Id);
        Call == Profiled.end() || Call->second != Callee)
      continue;
    Starts.push_back({Between[Between.size() / 2], Id});
    Between.clear();
  }
  return Starts;
}

template <typename Records> static void shift(Records &Map, uint32_t From) {
  for (auto &[At, Value] : std::exchange(Map, {}))
    Map[{At.Offset + (At.Offset >= From ? 3 : 0), At.Discriminator}] =
        std::move(Value);
}

/// LLVM maps only the probes that a function's own body still has.
static std::set<std::string> inlinedFunctions(const ir::Module &M) {
  std::set<std::string> Names;
  for (ir::NodeId Id : M.nodesOfKind(ir::NodeKind::Location))
    if (M.inlinedAt(Id) != ir::NoNode)
      Names.insert(M.location(Id)[0].Function);
  return Names;
}

/// Drops the records of functions outside \p M that nest one of its own.
static void dropForeignCallers(Profile &Counts, const ir::Module &M) {
  std::set<std::string> InModule = profileNamesIn(M);
  llvm::erase_if(Counts.Functions, [&](const Samples &Root) {
    bool Nests = false;
    forEachInlinee(Root,
                   [&](const Samples &S) { Nests |= InModule.count(S.Name); });
    return Nests && !InModule.count(Root.Name);
  });
}

bool moveRecords(TwinPair &Pair, const ir::Module &M, Subject &Subj,
                 unsigned Places) {
  if (!Pair.BaseCounts.isProbeBased() || Pair.BaseCounts.isContextSensitive() ||
      !Subj.S.LLVM.knowsOption("salvage-stale-profile") ||
      !Pair.Base.Remapping.empty() ||
      Pair.Base.Flags.value("salvage-stale-profile-max-callsites"))
    return false;
  for (Job *J : {&Pair.Base, &Pair.Twin})
    J->Flags.set("-salvage-stale-profile");
  // An LLVM that looks for renamed functions may read these, or may not.
  if (Pair.Base.Flags.isOn("salvage-unused-profile") &&
      Pair.Twin.Encoding.Format == ProfileFormat::ExtBinary) {
    dropForeignCallers(Pair.BaseCounts, M);
    Pair.TwinCounts = Pair.BaseCounts;
  }
  // Fuzzing takes one of the variants, and a check takes each.
  bool TakesEach = Subj.Settings.Thorough;
  unsigned Variants = shiftRecords(
      Pair.TwinCounts, Pair.Twin.Encoding.Format, M, Subj.S.LLVM.dialect(),
      Places, TakesEach ? Pair.Variant : M.Text.size(), /*LaterAtCalls=*/false);
  Pair.Variants = TakesEach ? Variants : 1;
  return Variants;
}

/// Joins the functions that the loader may inline into each other.
static llvm::EquivalenceClasses<std::string> relatives(const Profile &Counts,
                                                       const ir::Module &M) {
  llvm::EquivalenceClasses<std::string> Families;
  auto Join = [&](const std::string &Caller, const std::string &Callee) {
    if (const ir::Function *F = M.function(Callee); F && !F->isDeclaration())
      Families.unionSets(Caller, Callee);
  };
  for (const ir::Function &F : M.Functions) {
    Families.unionSets(F.Name, profileNameOf(F));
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
        Families.unionSets(S.Name, Callee);
  });
  return Families;
}

using ContextsByName = std::map<std::string, std::vector<const Samples *>>;

/// The records whose calls the matcher sees. From extensible binary LLVM reads
/// only those of the module's functions, with what is nested in them.
static ContextsByName loadedContexts(const Profile &Counts,
                                     ProfileFormat Format,
                                     const ir::Module &M) {
  std::set<std::string> InModule = profileNamesIn(M);
  ContextsByName Contexts;
  auto Add = [&](const Samples &S) { Contexts[S.Name].push_back(&S); };
  for (const Samples &Root : Counts.Functions)
    if (Format != ProfileFormat::ExtBinary || InModule.count(Root.Name)) {
      Add(Root);
      forEachInlinee(Root, Add);
    }
  return Contexts;
}

/// The ways for each family of functions. They depend on that family alone, so
/// that an unrelated function does not change what is tried.
static llvm::MapVector<const std::string *, std::vector<Staleness>>
waysByFamily(const llvm::EquivalenceClasses<std::string> &Families,
             ContextsByName Contexts, const ir::Module &M, const Dialect &D,
             unsigned Places) {
  std::set<std::string> Inlined = inlinedFunctions(M);
  auto Descriptors = M.probeDescriptors();
  llvm::MapVector<const std::string *, std::vector<Staleness>> Ways;
  for (const ir::Function &F : M.Functions) {
    if (profileNameOf(F) != F.Name || !isSurelyVisited(F) ||
        Inlined.count(F.Name))
      continue;
    std::vector<Move> Starts = movableProbes(
        M, F,
        profiledCalls(Contexts[F.Name], Descriptors[guidOf(F.Name)].Checksum),
        D);
    // The pairs of them would be too many.
    Starts.resize(std::min<size_t>(Starts.size(), 100));
    auto Add = [&](std::initializer_list<Move> Moves) {
      Ways[&Families.getLeaderValue(F.Name)].push_back({F.Name, Moves});
    };
    for (auto [First, Start] : llvm::enumerate(Starts))
      if (Places == 1)
        Add({Start});
      else
        for (Move Second : llvm::drop_begin(Starts, First + 1))
          Add({Start, Second});
  }
  return Ways;
}

unsigned shiftRecords(Profile &Counts, ProfileFormat Format,
                      const ir::Module &M, const Dialect &D, unsigned Places,
                      size_t Variant, bool LaterAtCalls) {
  // Each variant costs a run. LLVM may refuse a profile with 40 stale
  // functions.
  constexpr size_t MostVariants = 8, MostFamilies = 32;
  auto Families = relatives(Counts, M);
  auto Ways =
      waysByFamily(Families, loadedContexts(Counts, Format, M), M, D, Places)
          .takeVector();
  Ways.resize(std::min(Ways.size(), MostFamilies));
  size_t Variants = 0;
  for (const auto &[Family, Own] : Ways)
    Variants = std::max(Variants, std::min(Own.size(), MostVariants));

  if (!Variants)
    return 0;
  Variant %= Variants;

  std::map<StringRef, ArrayRef<Move>> Chosen;
  for (const auto &[Family, Own] : Ways) {
    size_t Spread = std::min(Own.size(), MostVariants);
    const Staleness &Way = Own[Variant % Spread * Own.size() / Spread];
    Chosen[Way.Function] = Way.Moves;
  }
  Counts.forEach([&](Samples &S) {
    auto Moves = Chosen.find(S.Name);
    if (Moves == Chosen.end())
      return;
    for (const Move &Next : llvm::reverse(Moves->second)) {
      bool IsLater = &Next != Moves->second.begin();
      uint32_t From = IsLater && LaterAtCalls ? Next.Call : Next.From;
      shift(S.Body, From);
      shift(S.Inlinees, From);
    }
    ++S.Checksum;
  });
  return Variants;
}

} // namespace miscount
