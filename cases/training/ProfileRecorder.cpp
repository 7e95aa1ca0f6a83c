// Plays the profiler: turns exact counts into sample records.
#include "cases/training/TrainingRun.h"
#include "formats/ir/Discriminator.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/MathExtras.h"

using llvm::SaturatingAdd;

namespace miscount {

namespace {

class Recorder {
public:
  Recorder(const ir::Module &M, const ProfileRecipe &Recipe, bool FSMode)
      : M(M), Recipe(Recipe), FSMode(FSMode),
        Descriptors(M.probeDescriptors()) {}

  /// Records an activation that has a profile of its own.
  void recordOutlined(const Activation &A, std::vector<ContextFrame> Context,
                      uint32_t Attributes) {
    if (A.Function->Subprogram == ir::NoNode || !A.Entries)
      return;
    Context.push_back({nameOf(*A.Function)});
    Samples Own{isContextSensitive() ? contextName(Context)
                                     : Context.back().Function};
    Own.Head = A.Entries;
    Own.Attributes = Attributes;
    record(A, Own, Context);
    Functions[Own.Name].Name = Own.Name;
    Functions[Own.Name].add(Own);
  }

  Profile finish() {
    Profile Result;
    for (auto &[Name, S] : Functions) {
      // LLVM takes the entry count to be one more than the head samples.
      S.Head -= !Recipe.ByProbe && !isContextSensitive();
      S.sumTotals();
      S.IsFlat = !isContextSensitive() && S.Inlinees.empty() && !S.Attributes &&
                 Random(Recipe.Seed, Name).percent(Recipe.FlatPercent);
      Result.Functions.push_back(std::move(S));
    }
    return Result;
  }

private:
  bool isContextSensitive() const {
    return Recipe.Contexts == ProfileRecipe::ContextSensitive;
  }

  std::string nameOf(const ir::Function &F) const {
    return F.Subprogram == ir::NoNode ? F.Name
                                      : M.subprogram(F.Subprogram).Function;
  }

  std::optional<Site> siteOf(const ir::Instruction &I) {
    auto [Known, IsNew] = Sites.try_emplace(&I);
    if (!IsNew)
      return Known->second;
    if (Recipe.ByProbe && !I.isCall()) {
      if (std::optional<ir::BlockProbe> Probe = I.blockProbe())
        Known->second = Site{Probe->Id};
      return Known->second;
    }
    const ir::Location &At = M.location(I.Dbg);
    if (At.empty() || I.isIntrinsic() || I.Opcode == "phi" ||
        (Recipe.ByProbe ? !callProbe(At[0].Discriminator) : At[0].Line == 0))
      return std::nullopt;
    Known->second = miscount::siteOf(At[0], Recipe.ByProbe);
    if (FSMode && !Recipe.ByProbe)
      Known->second->Discriminator = At[0].Discriminator;
    return Known->second;
  }

  void record(const Activation &A, Samples &Into,
              std::vector<ContextFrame> &Context) {
    if (Recipe.ByProbe)
      Into.Checksum = Descriptors[llvm::MD5Hash(nameOf(*A.Function))].Checksum;
    llvm::DenseMap<const ir::Instruction *, uint64_t> InlinedCounts;
    for (const Activation::Call &Call : A.Calls)
      if (recordCall(Call, Into, Context))
        InlinedCounts[Call.Instruction] += Call.Count;

    for (auto [B, Count] : llvm::zip(A.Function->Blocks, A.Counts.Blocks))
      for (const ir::Instruction &I : B.Instructions) {
        std::optional<Site> At = siteOf(I);
        uint64_t Own = Count - InlinedCounts.lookup(&I);
        if (!At || (Own == 0 && (Count || Recipe.OmitZeros)))
          continue;
        // A line in several blocks is as hot as the hottest of them.
        Into.Body[*At].Count = std::max(Into.Body[*At].Count, Own);
      }
  }

  /// Returns whether the trained build had the call inlined.
  bool recordCall(const Activation::Call &Call, Samples &Caller,
                  std::vector<ContextFrame> &Context) {
    std::optional<Site> At = siteOf(*Call.Instruction);
    std::string Callee = nameOf(*Call.Callee);
    bool HasProfile = !Call.Inside.empty() && Call.Inside[0].Entries &&
                      Call.Callee->Subprogram != ir::NoNode;
    Random Rng(Recipe.Seed, cat(Caller.Name, At ? At->text() : "", Callee));
    bool IsInlined = At && HasProfile && Rng.percent(Recipe.InlinedPercent);
    if (At && Recipe.RecordsVTables && Call.Instruction->CallsPointer) {
      uint64_t &Count = Caller.VTables[*At]["_ZTV" + Callee];
      Count = SaturatingAdd(Count, Call.Count);
    }

    if (IsInlined && !isContextSensitive()) {
      Samples Nested{Callee};
      if (Recipe.Contexts == ProfileRecipe::PreInlined)
        Nested.Attributes = Rng.percent(80) ? ShouldBeInlined : WasInlined;
      record(Call.Inside[0], Nested, Context);
      if (Recipe.DuplicatesIntoBase) {
        Samples &Base = Functions[Callee];
        Base.add(Nested);
        Base.Name = Callee;
        Base.Head = SaturatingAdd(Base.Head, Call.Inside[0].Entries);
        Base.Attributes = 0;
        Nested.Attributes = ShouldBeInlined | DuplicatedIntoBase;
      }
      Caller.inlinee(*At, Callee).add(Nested);
      return true;
    }
    if (At) {
      uint64_t &Count = Caller.Body[*At].Targets[Callee];
      Count = SaturatingAdd(Count, Call.Count);
    }
    if (HasProfile) {
      // Profilers trim cold contexts down to the callee alone.
      bool KeepsContext = At && isContextSensitive() && Rng.percent(85);
      Context.back().CallSite = At.value_or(Site());
      recordOutlined(
          Call.Inside[0], KeepsContext ? Context : std::vector<ContextFrame>(),
          IsInlined && KeepsContext ? Rng.pick({WasInlined, ShouldBeInlined})
                                    : 0);
    }
    return false;
  }

  const ir::Module &M;
  const ProfileRecipe &Recipe;
  bool FSMode;
  std::map<uint64_t, ir::ProbeDescriptor> Descriptors;
  llvm::DenseMap<const ir::Instruction *, std::optional<Site>> Sites;
  std::map<std::string, Samples> Functions;
};

} // namespace

Profile recordProfile(const ir::Module &M, const TrainingRun &Run,
                      const ProfileRecipe &Recipe, bool FlowSensitiveMode) {
  Recorder Profiler(M, Recipe, FlowSensitiveMode);
  for (const Activation &Root : Run)
    Profiler.recordOutlined(Root, {}, 0);
  return Profiler.finish();
}

} // namespace miscount
