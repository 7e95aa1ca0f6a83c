// Stale matching aligns the calls of a function with those of its profile, and
// moves each other probe with the nearer call. Records that have moved in just
// that way have one right place. The twin follows
// SampleProfileMatcher::matchNonCallsiteLocs, which has no option for this.
#include "formats/ir/Discriminator.h"
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/ProfileShape.h"
#include "support/Random.h"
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

/// Empty if some context of \p Name is stale already.
static Callees profiledCalls(const Profile &Counts, StringRef Name,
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
  Counts.forEach([&](const Samples &S) {
    if (S.Name != Name)
      return;
    IsCurrent &= S.Checksum == Checksum;
    for (const auto &[At, Line] : S.Body)
      Add(At, Line.Targets);
    for (const auto &[At, Nested] : S.Inlinees)
      Add(At, Nested);
  });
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

} // namespace

static std::vector<Move> movableProbes(const ir::Module &M,
                                       const ir::Function &F,
                                       const Profile &Counts, uint64_t Checksum,
                                       const Dialect &D) {
  bool HasInlinedCode = false;
  Callees Probes = probesOf(M, F, HasInlinedCode),
          Profiled = profiledCalls(Counts, F.Name, Checksum);
  CallList InModule, InProfile(Profiled.begin(), Profiled.end());
  llvm::copy_if(Probes, std::back_inserter(InModule),
                [](const auto &Probe) { return !Probe.second.empty(); });
  if (D.MatchesLongestSequence
          ? !alignsOneWay(InModule, InProfile)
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

bool moveRecords(TwinPair &Pair, const ir::Module &M, Subject &Subj,
                 unsigned Places) {
  if (!Pair.BaseCounts.isProbeBased() || Pair.BaseCounts.isContextSensitive() ||
      !Subj.S.LLVM.knowsOption("salvage-stale-profile") ||
      !Pair.Base.Remapping.empty() ||
      Pair.Base.Flags.value("salvage-stale-profile-max-callsites"))
    return false;
  for (Job *J : {&Pair.Base, &Pair.Twin})
    J->Flags.set("-salvage-stale-profile");
  return shiftRecords(Pair.TwinCounts, M, Subj.S.LLVM.dialect(), Places,
                      /*LaterAtCalls=*/false);
}

bool shiftRecords(Profile &Counts, const ir::Module &M, const Dialect &D,
                  unsigned Places, bool LaterAtCalls) {
  std::set<std::string> Inlined = inlinedFunctions(M);
  auto Descriptors = M.probeDescriptors();
  Random Rng(M.Text.size());
  std::vector<const ir::Function *> Functions;
  llvm::append_range(Functions, llvm::make_pointer_range(M.Functions));
  std::rotate(Functions.begin(),
              Functions.begin() + Rng.below(Functions.size()), Functions.end());
  for (const ir::Function *F : Functions) {
    if (profileNameOf(*F) != F->Name || !isSurelyVisited(*F) ||
        Inlined.count(F->Name))
      continue;
    std::vector<Move> Starts =
        movableProbes(M, *F, Counts, Descriptors[guidOf(F->Name)].Checksum, D);
    if (Starts.size() < Places)
      continue;
    while (Starts.size() > Places)
      Starts.erase(Starts.begin() + Rng.below(Starts.size()));
    for (Move &Later : llvm::drop_begin(Starts))
      Later.From = LaterAtCalls ? Later.Call : Later.From;
    Counts.forEach([&](Samples &S) {
      if (S.Name != F->Name)
        return;
      for (auto [From, Call] : llvm::reverse(Starts)) {
        shift(S.Body, From);
        shift(S.Inlinees, From);
      }
      ++S.Checksum;
    });
    return true;
  }
  return false;
}

} // namespace miscount
