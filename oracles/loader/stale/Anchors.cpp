#include "oracles/loader/stale/Anchors.h"
#include "formats/ir/Discriminator.h"
#include "oracles/loader/ProfileShape.h"

namespace miscount {

std::optional<Anchors> anchorsInCode(const ir::Module &M, const ir::Function &F,
                                     bool ByProbe) {
  Anchors All;
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      std::optional<ir::BlockProbe> Block =
          ByProbe ? I.blockProbe() : std::nullopt;
      // LLVM takes inline assembly for an indirect call.
      bool IsCall =
          I.isCall() || (I.Opcode.starts_with("call") && I.Callee.empty());
      if (!Block && !IsCall)
        continue;
      const ir::Location &At = M.location(I.Dbg);
      if (At.empty() || (ByProbe && IsCall && !callProbe(At[0].Discriminator)))
        continue;
      if (ByProbe && At.size() > 1 && !callProbe(At.back().Discriminator))
        return std::nullopt;
      if (At.size() == 1 && Block)
        All.emplace(Site{Block->Id}, "");
      else
        All.emplace(siteOf(At.back(), ByProbe),
                    At.size() > 1 ? At[At.size() - 2].Function
                    : I.CallsPointer || I.Callee.empty()
                        ? IndirectCallee
                        : withoutAddedSuffixes(I.Callee));
    }
  return All;
}

Anchors anchorsInProfile(ArrayRef<const Samples *> Contexts) {
  Anchors Calls;
  auto Add = [&](Site At, const auto &ByName) {
    for (const std::string &Callee : llvm::make_first_range(ByName))
      if (std::string &Known = Calls.emplace(At, Callee).first->second;
          Known != Callee)
        Known = IndirectCallee;
  };
  for (const Samples *S : Contexts) {
    for (const auto &[At, Line] : S->Body)
      Add(At, Line.Targets);
    for (const auto &[At, Nested] : S->Inlinees)
      Add(At, Nested);
  }
  return Calls;
}

Anchors callsAmong(const Anchors &All) {
  Anchors Calls;
  llvm::copy_if(All, std::inserter(Calls, Calls.end()),
                [](const auto &Anchor) { return !Anchor.second.empty(); });
  return Calls;
}

using CallList = std::vector<std::pair<Site, std::string>>;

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

bool alignsOneWay(const Anchors &Calls, const Anchors &Profiled) {
  CallList A(Calls.begin(), Calls.end()), B(Profiled.begin(), Profiled.end());
  constexpr size_t MostPairs = 100000;
  if (A.size() * B.size() > MostPairs)
    return false;
  auto Before = commonLengths(A, B),
       After = commonLengths({A.rbegin(), A.rend()}, {B.rbegin(), B.rend()});
  for (size_t I = 0; I < A.size(); ++I)
    for (size_t J = 0; J < B.size(); ++J)
      if (A[I].second == B[J].second && !(A[I].first == B[J].first) &&
          Before[I][J] + 1 + After[A.size() - I - 1][B.size() - J - 1] ==
              Before.back().back())
        return false;
  return true;
}

ContextsByName loadedContexts(const Profile &Counts, ProfileFormat Format,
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

bool goesByPlainLines(const ir::Module &M, const Profile &Counts,
                      const FlagList &Flags, const ProfileEncoding &Encoding) {
  return !Counts.isProbeBased() && !M.isProbed() && !Encoding.FlowSensitive &&
         !Flags.isOn("enable-fs-discriminator");
}

} // namespace miscount
