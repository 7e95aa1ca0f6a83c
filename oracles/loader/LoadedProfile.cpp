#include "oracles/loader/LoadedProfile.h"
#include "formats/ir/Discriminator.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/stale/Anchors.h"
#include "llvm/Support/MathExtras.h"

namespace miscount {

LoaderRuns runLoaderOnAnyNames(Subject &Subj, bool Alone) {
  std::string Loading = splitPasses(Subj.C.Passes).Loading;
  if (!Subj.profile())
    return {nullptr, nullptr, Subj.whyNoProfile()};
  if (Loading.empty() || Subj.C.IsMIR)
    return {nullptr, nullptr, "the IR loader does not run"};
  if (Alone && StringRef(Loading).split(',').first != "sample-profile")
    return {nullptr, nullptr, "other passes change what the loader left"};
  const Run *Loaded = &runOptimizer(Subj.C, Subj.S);
  if (Alone && Loaded->finished() && Loading != "sample-profile") {
    Job Shorter = Loaded->Asked;
    Shorter.Passes = "sample-profile";
    Loaded = &Subj.S.run(Shorter);
  }
  if (!Loaded->finished())
    return {nullptr, nullptr, "LLVM did not finish"};
  return {&runPreparation(Subj.C, Subj.S), Loaded};
}

LoaderRuns runLoader(Subject &Subj, bool Alone) {
  LoaderRuns Runs = runLoaderOnAnyNames(Subj, Alone);
  if (Runs.Loaded &&
      hasMiscutName(Runs.Prepared->module(), Subj.profile()->Counts))
    return {nullptr, nullptr,
            "LLVM cuts a profiled function's name at a dot, and so mixes up "
            "records"};
  return Runs;
}

std::optional<bool> usesProfi(Subject &Subj) {
  if (Subj.C.Flags.value("sample-profile-use-profi"))
    return Subj.C.Flags.isOn("sample-profile-use-profi");
  const Profile &Counts = Subj.profile()->Counts;
  bool IsRich = Counts.isProbeBased() || Counts.isContextSensitive();
  Counts.forEach([&](const Samples &S) {
    IsRich |= (S.Attributes & ShouldBeInlined) != 0;
  });
  if (IsRich && !Subj.S.LLVM.capabilities().ProfiForRichProfiles)
    return std::nullopt;
  return IsRich;
}

bool inlinesByPriority(Subject &Subj) {
  return Subj.C.Flags.isOn("sample-profile-prioritized-inline",
                           Subj.S.LLVM.capabilities().ProfiForRichProfiles &&
                               Subj.profile()->Counts.isProbeBased());
}

static std::pair<std::string, uint32_t> lineOf(const ir::Module &M,
                                               const ir::Instruction &I) {
  const ir::Location &At = M.location(I.Dbg);
  return At.empty() ? std::pair(std::string(), 0u)
                    : std::pair(At[0].Function, At[0].Line);
}

bool LoadedProfile::hadWeights(const ir::Instruction &Branch) const {
  // Inlined code without a location takes the call's.
  return !WeightedLines.empty() &&
         (WeightedLines.count({"", 0}) ||
          WeightedLines.count(lineOf(Loaded, Branch)));
}

Site LoadedProfile::siteOf(const ir::Frame &At) const {
  return FSMode && !ByProbe ? Site{At.offset(), At.Discriminator}
                            : miscount::siteOf(At, ByProbe);
}

bool LoadedProfile::hasClearSite(const ir::Frame &At) const {
  if (ByProbe)
    return true;
  // The loader and the reader cut FS discriminators in different ways.
  if (FSMode || FSProfile)
    return At.Discriminator <= (FSMode ? bitsOfFSPass(0) : 0);
  // Releases differ in the base discriminator that they give a call probe.
  return !callProbe(At.Discriminator);
}

const Samples *LoadedProfile::contextOf(const Samples &Root,
                                        const ir::Location &At) const {
  const Samples *Context = &Root;
  for (size_t Depth = At.size(); Context && Depth > 1; --Depth)
    Context =
        Context->findInlinee(siteOf(At[Depth - 1]), At[Depth - 2].Function);
  return Context;
}

const Samples *LoadedProfile::samplesOf(const ir::Function &F) const {
  auto Found = Known.find(&F);
  return Found == Known.end() ? nullptr : Found->second;
}

uint64_t LoadedProfile::unmergedEntriesOf(const ir::Function &F) const {
  return UnmergedEntries.lookup(profileNameOf(F));
}

bool LoadedProfile::mayHaveUnmergedEntries(const ir::Function &F) const {
  return unmergedEntriesOf(F) ||
         (!MergesInlinees && Doubtful.count(profileNameOf(F)));
}

bool LoadedProfile::isWeighed(const ir::Instruction &I) const {
  // Branches and phis often carry the line of another block.
  return ByProbe ? I.isCall() || I.blockProbe()
                 : !I.isIntrinsic() && I.Opcode != "br" && I.Opcode != "phi";
}

void LoadedProfile::doubtInlinees(const Samples &S) {
  forEachInlinee(S,
                 [&](const Samples &Nested) { Doubtful.insert(Nested.Name); });
}

/// Whether the loader applies \p FunctionSamples to \p F as it stands.
bool LoadedProfile::isLoaded(const ir::Function &F,
                             const Samples &FunctionSamples) const {
  if (!F.hasAttribute("use-sample-profile") || !FunctionSamples.Total ||
      !Loaded.subprogram(F.Subprogram).FunctionLine)
    return false;
  // The IR's call graph leaves out local functions that nothing calls.
  if (!OrdersByProfile && F.isLocal())
    return false;
  if (!ByProbe)
    return true;
  bool IsCurrent = Descriptors.count(guidOf(FunctionSamples.Name));
  auto CheckSum = [&](const Samples &S) {
    IsCurrent &= !isStale(Descriptors, S.Name, {S.Checksum});
  };
  CheckSum(FunctionSamples);
  forEachInlinee(FunctionSamples, CheckSum);
  return IsCurrent;
}

/// Hands the nested profiles of \p F's remaining calls to their callees.
void LoadedProfile::passDown(const ir::Function &F,
                             const Samples &FunctionSamples, bool IsOrdered) {
  std::set<const Samples *> Inlined, Unclear;
  std::map<const Samples *, const ir::Function *> Called;
  // A callee that was loaded first has taken its contexts away.
  bool IsClear =
      IsOrdered || !ContextSensitive || FunctionSamples.Inlinees.empty();
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      const ir::Location &At = Loaded.location(I.Dbg);
      for (const ir::Frame &Frame : At)
        IsClear &= hasClearSite(Frame);
      // A callee that was loaded first brings its own counts along.
      IsClear &= IsOrdered || At.size() < 2;
      // A context starts at the name in the debug info, whatever the symbol.
      IsClear &=
          !ContextSensitive || At.size() < 2 ||
          withoutAddedSuffixes(At.back().Function) == FunctionSamples.Name;
      // A nested profile counts as inlined if any instruction came from it. A
      // context that was inlined before the loader ran counts only if the
      // loader weighs one of its own instructions.
      for (ir::Location Outer = At; Outer.size() > 1;
           Outer.erase(Outer.begin()))
        if (!ContextSensitive || !CameInlined ||
            (Outer.size() == At.size() && isWeighed(I)))
          Inlined.insert(contextOf(FunctionSamples, Outer));
      const Samples *Context = contextOf(FunctionSamples, At);
      if (!I.isCall() || At.empty() || !Context)
        continue;
      auto Callees = Context->Inlinees.find(siteOf(At[0]));
      if (Callees == Context->Inlinees.end())
        continue;
      for (const auto &[Name, Nested] : Callees->second)
        if (I.CallsPointer)
          Unclear.insert(&Nested);
        else if (Name == withoutAddedSuffixes(I.Callee))
          Called[&Nested] = Loaded.function(I.Callee);
    }
  if (!IsClear)
    return doubtInlinees(FunctionSamples);
  Known[&F] = &FunctionSamples;

  std::vector<const Samples *> Work = {&FunctionSamples};
  while (!Work.empty()) {
    const Samples *Context = Work.back();
    Work.pop_back();
    for (const auto &[At, Callees] : Context->Inlinees)
      for (const auto &[Name, Nested] : Callees) {
        bool IsInlined = Inlined.count(&Nested);
        auto Call = Called.find(&Nested);
        // A context without a record is not promoted, so the callee does not
        // get the contexts below it.
        bool IsEntered = estimateEntries(Nested, ContextSensitive) != 0;
        if (IsInlined && Call == Called.end()) {
          Work.push_back(&Nested);
        } else if (!IsInlined && !ContextSensitive &&
                   (Nested.Attributes & DuplicatedIntoBase)) {
          // The callee's own profile already holds these samples.
          continue;
        } else if (IsOrdered && !IsInlined && Call != Called.end() &&
                   Call->second && profileNameOf(*Call->second) == Name &&
                   !Unclear.count(&Nested) && IsEntered &&
                   !(Nested.Attributes & DuplicatedIntoBase)) {
          if (!MergesInlinees) {
            UnmergedEntries[Name] = llvm::SaturatingAdd(
                UnmergedEntries[Name], estimateEntries(Nested));
            continue;
          }
          Samples &Callee = Merged[Name];
          Callee.Name = Name;
          Callee.add(Nested);
          Callee.Head += ContextSensitive ? 0 : estimateEntries(Nested);
        } else {
          Doubtful.insert(Name);
          doubtInlinees(Nested);
        }
      }
  }
}

bool mayHaveOutgrownLimit(const ir::Function *Before,
                          const ir::Function &After) {
  auto Size = [](const ir::Function &F, bool WithIntrinsics) {
    size_t Count = 0;
    for (const ir::Block &B : F.Blocks)
      for (const ir::Instruction &I : B.Instructions)
        Count += WithIntrinsics || !I.isIntrinsic();
    return Count;
  };
  return Before &&
         Size(After, true) >= std::clamp<size_t>(GrowthLimitPin.numberIn({}) *
                                                     Size(*Before, false),
                                                 MinSizeLimitPin.numberIn({}),
                                                 MaxSizeLimitPin.numberIn({}));
}

const LoadedProfile &LoadedProfile::of(Subject &Subj, const Run &Loaded) {
  std::shared_ptr<LoadedProfile> &Known = Subj.LoadedProfiles[&Loaded];
  if (!Known)
    Known.reset(new LoadedProfile(Subj, runPreparation(Subj.C, Subj.S).module(),
                                  Loaded.module()));
  return *Known;
}

LoadedProfile::LoadedProfile(Subject &Subj, const ir::Module &Prepared,
                             const ir::Module &Loaded)
    : Prepared(Prepared), Loaded(Loaded),
      Descriptors(Prepared.probeDescriptors()) {
  const ProfileView &View = *Subj.profile();
  const FlagList &Flags = Subj.C.Flags;
  ByProbe = View.Counts.isProbeBased();
  ContextSensitive = View.Counts.isContextSensitive();
  FSMode = Flags.isOn("enable-fs-discriminator");
  FSProfile = View.Encoding.FlowSensitive;
  for (const ir::Function &F : Prepared.Functions)
    for (const ir::Block &B : F.Blocks)
      if (B.terminator().Prof != ir::NoNode)
        WeightedLines.insert(lineOf(Prepared, B.terminator()));

  if (ByProbe != Prepared.isProbed())
    Problem = "only one of the module and the profile has probes";
  else if (!Subj.C.Remapping.empty())
    Problem = "names are remapped";
  else if (Flags.isOn("salvage-unused-profile") ||
           (!ByProbe && Flags.isOn("salvage-stale-profile")))
    Problem = "stale matching may move the records";
  else if (Flags.isOn("sample-profile-remove-probe") && ByProbe)
    Problem = "the loader removes the probes";
  if (!Problem.empty())
    return;

  Merged = nestContexts(View.Counts, FSProfile ? bitsOfFSPass(0) : ~0u);
  OrdersByProfile = Subj.S.LLVM.capabilities().OrdersByProfile &&
                    ProfiledCallGraphPin.isOnIn(Flags);
  CallOrder Order = orderByCalls(Merged, OrdersByProfile ? nullptr : &Prepared);
  MergesInlinees = MergeInlineesPin.isOnIn(Flags);
  CameInlined = Prepared.hasInlinedCode();
  // Under these options callers may come late, or leave calls unvisited.
  bool GoesTopDown =
      TopDownPin.isOnIn(Flags) && ProfiledCallGraphPin.isOnIn(Flags) &&
      (MergesInlinees || !ContextSensitive) &&
      GrowthLimitPin.isDefaultIn(Flags) && MinSizeLimitPin.isDefaultIn(Flags) &&
      MaxSizeLimitPin.isDefaultIn(Flags) &&
      llvm::none_of(
          Flags, [](StringRef Flag) { return Flag.contains("inline-replay"); });
  for (const auto &[Name, Root] : Merged)
    forEachInlinee(Root, [&](const Samples &Nested) {
      if (!GoesTopDown || Order.Unordered.count(Nested.Name))
        Doubtful.insert(Nested.Name);
    });

  std::multimap<std::string, const ir::Function *> Definitions;
  for (const ir::Function &F : Loaded.Functions)
    if (!F.Blocks.empty())
      Definitions.emplace(profileNameOf(F), &F);
  std::vector<std::string> Names = Order.TopDown;
  llvm::append_range(Names, Order.Unordered);
  for (const std::string &Name : Names) {
    const Samples &FunctionSamples = Merged[Name];
    const ir::Function *F =
        Definitions.count(Name) == 1 ? Definitions.find(Name)->second : nullptr;
    if (F && !Doubtful.count(Name) && isLoaded(*F, FunctionSamples))
      passDown(*F, FunctionSamples,
               GoesTopDown && !Order.Unordered.count(Name) &&
                   !mayHaveOutgrownLimit(Prepared.function(F->Name), *F));
    else
      doubtInlinees(FunctionSamples);
  }
}

} // namespace miscount
