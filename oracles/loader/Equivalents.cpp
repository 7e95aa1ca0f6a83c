#include "oracles/loader/Equivalents.h"
#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSyntax.h"
#include "oracles/Rule.h"
#include "oracles/loader/ProfileShape.h"
#include "oracles/loader/Twins.h"
#include "oracles/loader/stale/Anchors.h"
#include "llvm/Support/MD5.h"

namespace miscount {

// A finding gives each of these statements as its reason.
const Rule
    LoadOrderRule("same-profile", "load-order", Rule::Twins,
                  "A notice: LLVM goes by the order of names or hashes on a "
                  "cycle of calls, and among contexts whose checksums differ.");
const Rule
    UnreadRecordsRule("same-profile", "unread-records", Rule::Twins,
                      "A notice: from extensible binary LLVM reads only the "
                      "records that it finds by the module's names.");
static const Rule
    UniqueSuffixRule("same-profile", "unique-suffix", Rule::Twins,
                     "A notice: only extensible binary tells LLVM to cut "
                     ".__uniq suffixes that the profile lacks.");
static const Rule HashedRenamingRule(
    "same-profile", "hashed-renaming", Rule::Twins,
    "A notice: LLVM does not look for renamed functions among hashes.");
static const Rule LastCallRule(
    "same-profile", "last-call", Rule::Twins,
    "A notice: the last call of a local function is cheaper to inline, and "
    "hashes put its callers in another order than names.");

/// Of two contexts of one function with different checksums, LLVM's summary
/// counts whichever it meets first.
static bool hasClashingChecksums(const Profile &Counts) {
  std::map<std::string, uint64_t> Checksums;
  return llvm::any_of(Counts.Functions, [&](const Samples &S) {
    return Checksums.emplace(parseContext(S.Name).back().Function, S.Checksum)
               .first->second != S.Checksum;
  });
}

bool leaveOutUnordered(TwinPair &Pair, const ir::Module &M) {
  if (!Pair.Base.Flags.isOn("use-profiled-call-graph", true))
    return false;
  if (hasClashingChecksums(Pair.BaseCounts))
    return !Pair.hides(LoadOrderRule);
  SamplesByName Roots = nestContexts(Pair.BaseCounts);
  std::set<std::string> Unordered = orderByCalls(Roots, &M).Unordered, Profiled;
  if (Unordered.empty())
    return true;
  for (const auto &[Name, Root] : Roots) {
    Profiled.insert(Name);
    forEachInlinee(Root, [&](const Samples &S) { Profiled.insert(S.Name); });
  }
  // A function that the profile lacks may get its samples under another name:
  // one that no definition has, or one that is remapped.
  bool MayBorrowUnordered = llvm::any_of(Unordered, [&](const auto &Name) {
    const ir::Function *Owner = M.function(Name);
    return Profiled.count(Name) && (!Owner || Owner->isDeclaration() ||
                                    (!Pair.Base.Remapping.empty() &&
                                     StringRef(Name).starts_with("_Z")));
  });
  bool IsAnyLeft = false;
  for (const ir::Function &F : M.Functions)
    if (std::string Name = profileNameOf(F);
        Pair.leavesOut(Unordered.count(Name) ||
                           (MayBorrowUnordered && !Profiled.count(Name)),
                       LoadOrderRule))
      Pair.LeftOut.insert(F.Name);
    else
      IsAnyLeft |= !F.isDeclaration();
  return IsAnyLeft;
}

static bool hasMetadata(const Profile &Counts) {
  bool Found = Counts.isContextSensitive();
  Counts.forEach(
      [&](const Samples &S) { Found |= S.Checksum || S.Attributes; });
  return Found;
}

/// The names that may be a renamed function's old one, and whose samples are
/// nested in a record of the module's. Extensible binary reads no other record
/// to match such a name.
static std::set<std::string> nestedOldNames(const TwinPair &Pair,
                                            const ir::Module &M) {
  const Profile &Counts = Pair.BaseCounts;
  if (!Pair.Base.Flags.isOn("salvage-unused-profile", Counts.isProbeBased()))
    return {};
  ContextsByName Read = loadedContexts(Counts, ProfileFormat::ExtBinary, M);
  if (llvm::all_of(M.Functions, [&](const ir::Function &F) {
        return F.isDeclaration() || Read.count(profileNameOf(F));
      }))
    return {};
  std::set<std::string> InModule = profileNamesIn(M), Names;
  for (const std::string &Name : llvm::make_first_range(Read))
    if (!InModule.count(Name))
      Names.insert(Name);
  return Names;
}

/// Stale matching takes anchors from all records that were read, and extensible
/// binary reads fewer. Drops those that only one format would show it.
static void dropUnreadAnchors(TwinPair &Pair, const ir::Module &M) {
  if (Pair.BaseCounts.isContextSensitive())
    return;
  std::set<std::string> InModule = profileNamesIn(M);
  std::set<std::string> OldNames = nestedOldNames(Pair, M), Stale = OldNames;
  auto Descriptors = M.probeDescriptors();
  Pair.BaseCounts.forEach([&](const Samples &S) {
    if (S.Checksum ? isStale(Descriptors, S.Name, {S.Checksum})
                   : Pair.Base.Flags.isOn("salvage-stale-profile") &&
                         InModule.count(S.Name))
      Stale.insert(S.Name);
  });
  llvm::erase_if(Pair.BaseCounts.Functions, [&](const Samples &Root) {
    bool HasAnchors = OldNames.count(Root.Name);
    forEachInlinee(
        Root, [&](const Samples &S) { HasAnchors |= Stale.count(S.Name); });
    return HasAnchors && !InModule.count(Root.Name) &&
           Pair.hides(UnreadRecordsRule);
  });
  Pair.TwinCounts = Pair.BaseCounts;
}

static bool changeFormat(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  ProfileEncoding &Encoding = Pair.Twin.Encoding;
  bool IsPlain = !Encoding.needsExtBinary() && !hasMetadata(Pair.BaseCounts);
  if (Encoding.Format == ProfileFormat::Text && IsPlain &&
      Pair.BaseCounts.Functions.size() % 2) {
    Encoding.Format = ProfileFormat::Binary;
  } else if (Encoding.Format == ProfileFormat::ExtBinary &&
             !Encoding.needsExtBinary()) {
    Encoding.Format = ProfileFormat::Text;
  } else {
    Encoding.Format = ProfileFormat::ExtBinary;
    // LLVM 10 crashes on compressing any profile.
    Encoding.Compressed =
        !Encoding.Compressed && Subj.S.LLVM.capabilities().Profiles.Compression;
  }
  if ((Pair.Base.Encoding.Format == ProfileFormat::ExtBinary) !=
      (Encoding.Format == ProfileFormat::ExtBinary)) {
    if (M.Text.contains(".__uniq.") &&
        !StringRef(Pair.BaseCounts.text()).contains(".__uniq.") &&
        Pair.hides(UniqueSuffixRule))
      return false;
    dropUnreadAnchors(Pair, M);
  }
  // Extensible binary loads only the functions that the module has, so the
  // other records' calls no longer shape the order.
  return !Pair.BaseCounts.Functions.empty() && leaveOutUnordered(Pair, M);
}

static bool hashNames(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  Pair.Base.Encoding.Format = ProfileFormat::ExtBinary;
  Pair.Twin.Encoding = Pair.Base.Encoding;
  Pair.Twin.Encoding.MD5Names = !Pair.Base.Encoding.MD5Names;
  SamplesByName Roots = nestContexts(Pair.BaseCounts);
  std::set<std::string> Inlinees;
  for (const auto &[Name, Root] : Roots)
    forEachInlinee(Root, [&](const Samples &S) { Inlinees.insert(S.Name); });
  bool MayBeRenamed = llvm::any_of(M.Functions, [&](const ir::Function &F) {
    std::string Name = profileNameOf(F);
    return !F.isDeclaration() && !Roots.count(Name) && !Inlinees.count(Name);
  });
  // Newer releases look for renamed functions in any probe profile.
  if (Subj.S.LLVM.knowsOption("salvage-unused-profile") &&
      Pair.Base.Flags.isOn("salvage-unused-profile",
                           Pair.BaseCounts.isProbeBased()) &&
      (!MayBeRenamed || Pair.hides(HashedRenamingRule)))
    Pair.setFlag("-salvage-unused-profile=false");
  if (std::string External = withExternalLinkage(M, Inlinees);
      External != M.Text && Pair.hides(LastCallRule))
    Pair.Base.Modules = Pair.Twin.Modules = {std::move(External)};
  return Subj.S.LLVM.capabilities().ProfileFlags &&
         Pair.Base.Remapping.empty() && leaveOutUnordered(Pair, M);
}

static bool reverseRecords(TwinPair &Pair, const ir::Module &M, Subject &) {
  std::vector<Samples> &Functions = Pair.TwinCounts.Functions;
  std::reverse(Functions.begin(), Functions.end());
  Pair.ReversesRecords = true;
  return leaveOutUnordered(Pair, M);
}

/// The symbols that the profile names whole, where the policy would cut them.
/// It finds such a function only for as long as that symbol stays.
static std::set<std::string> wholeSymbolsIn(const Profile &Counts,
                                            const ir::Module &M) {
  std::set<std::string> Symbols;
  std::string Names = Counts.text();
  for (const ir::Function &F : M.Functions)
    if (profileNameOf(F) != F.Name && StringRef(Names).contains(F.Name))
      Symbols.insert(F.Name);
  return Symbols;
}

static bool addSuffixes(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  if (!Subj.S.LLVM.capabilities().ElidesCalleeSuffixes)
    return false;
  Pair.Suffix = ".llvm.1618033988";
  std::set<std::string> Profiled = wholeSymbolsIn(Pair.BaseCounts, M);
  // Where names are cut to the same one, only the whole symbol tells which
  // function a record is for. The rule own-name covers those.
  std::map<std::string, unsigned> Bearers;
  for (const ir::Function &F : M.Functions)
    ++Bearers[profileNameOf(F)];
  ir::Edit Change(M.Text);
  bool HasRenamed = false;
  for (StringRef Name : ir::globalNamesIn(M.Text)) {
    const ir::Function *F = M.function(ir::unquote(Name));
    if (!F || F->Blocks.empty() || StringRef(F->Name).contains(".llvm."))
      continue;
    ir::Function Renamed{F->Name + Pair.Suffix, "", F->Attributes};
    if (profileNameOf(Renamed) != profileNameOf(*F) || F->HasComdat ||
        Profiled.count(F->Name) || Bearers[profileNameOf(*F)] > 1)
      continue;
    Change.replace(Name, ir::quote(Renamed.Name));
    HasRenamed = true;
  }
  Pair.Twin.Modules = {Change.apply()};
  // A symbol list holds symbols, suffixes and all.
  for (StringRef Symbol : llvm::split(Pair.Base.Encoding.SymbolList, '\n'))
    if (!Symbol.empty())
      Pair.Twin.Encoding.SymbolList += cat(Symbol, Pair.Suffix, "\n");
  return HasRenamed && leaveOutUnordered(Pair, M);
}

static bool addZeroTargets(TwinPair &Pair, const ir::Module &M, Subject &) {
  // Those that the profile has would hide what the new ones do.
  Pair.BaseCounts.forEach([](Samples &S) {
    for (auto &[At, Line] : S.Body)
      if (llvm::any_of(Line.Targets, [](const auto &T) { return T.second; }))
        for (const auto &[Callee, Count] : std::exchange(Line.Targets, {}))
          if (Count)
            Line.Targets[Callee] = Count;
  });
  bool Added = false;
  Pair.TwinCounts.forEach([&](Samples &S) {
    // Where no target has samples, nothing tells the real one from the new.
    for (auto &[At, Line] : S.Body)
      if (llvm::any_of(Line.Targets, [](const auto &T) { return T.second; }))
        Added |= Line.Targets.emplace("never_called", 0).second;
  });
  return Added && leaveOutUnordered(Pair, M);
}

void fixThresholds(TwinPair &Pair) {
  Pair.setFlag("-profile-summary-hot-count=100");
  Pair.setFlag("-profile-summary-cold-count=2");
}

static bool addUnrelatedFunction(TwinPair &Pair, const ir::Module &M,
                                 Subject &) {
  fixThresholds(Pair);
  Samples Unrelated{Pair.BaseCounts.isContextSensitive() ? "[not_in_module]"
                                                         : "not_in_module",
                    90000,
                    30000,
                    {{{1}, {30000}}, {{2}, {60000}}}};
  Unrelated.Checksum = Pair.BaseCounts.isProbeBased();
  Pair.TwinCounts.Functions.push_back(std::move(Unrelated));
  return leaveOutUnordered(Pair, M);
}

static void mapCounts(Profile &Counts,
                      llvm::function_ref<uint64_t(uint64_t)> Map) {
  Counts.forEach([&](Samples &S) {
    S.Total = Map(S.Total);
    for (auto &[At, Line] : S.Body) {
      Line.Count = Map(Line.Count);
      for (auto &[Callee, Count] : Line.Targets)
        Count = Map(Count);
    }
  });
  // LLVM's entry count is one more than the head samples.
  for (Samples &S : Counts.Functions)
    S.Head = Map(std::min(S.Head, UINT64_MAX - 1) + 1) - 1;
}

static bool scaleCounts(TwinPair &Pair, const ir::Module &M, Subject &Subj) {
  // Thresholds, profi's ties and merged head samples do not scale exactly.
  if (Pair.BaseCounts.isContextSensitive() || Pair.BaseCounts.isProbeBased())
    return false;
  Pair.Base.Modules = Pair.Twin.Modules = {withoutInlining(M)};
  for (Job *J : {&Pair.Base, &Pair.Twin}) {
    J->Passes = "sample-profile";
    J->Flags.set("-sample-profile-merge-inlinee=false");
    if (Subj.S.LLVM.knowsOption("sample-profile-use-profi"))
      J->Flags.set("-sample-profile-use-profi=false");
  }
  uint64_t Largest = largestCount(Pair.BaseCounts);
  for (Samples &S : Pair.BaseCounts.Functions) {
    S.Inlinees.clear();
    S.sumTotals();
  }
  // Counts near the limit of a weight are compared with smaller ones.
  Pair.Scale = Largest >> 24 ? std::min<uint64_t>(Largest >> 20, 1 << 30) : 7;
  if (uint64_t Divisor = Largest >> 20; Largest >> 24)
    mapCounts(Pair.BaseCounts, [&](uint64_t Count) {
      return Count / Divisor + (Count % Divisor != 0);
    });
  Pair.TwinCounts = Pair.BaseCounts;
  mapCounts(Pair.TwinCounts,
            [&](uint64_t Count) { return Count * Pair.Scale; });
  return true;
}

template <typename Records> static bool addFSBits(Records &Map) {
  bool Fits = true;
  for (auto &[At, Value] : std::exchange(Map, {})) {
    Fits &= At.Discriminator <= bitsOfFSPass(0);
    Map[{At.Offset, At.Discriminator | At.Offset * 0x9E3779B9 << 8}] =
        std::move(Value);
  }
  return Fits;
}

/// The bits of later FS passes are not the IR loader's to see.
static bool addLaterBits(TwinPair &Pair, const ir::Module &, Subject &Subj) {
  bool Fits = Subj.S.LLVM.capabilities().FlowSensitiveProfiles;
  for (Job *J : {&Pair.Base, &Pair.Twin})
    if (J->Encoding.Format == ProfileFormat::Text) {
      J->Flags.set("-profile-isfs");
    } else {
      J->Encoding.Format = ProfileFormat::ExtBinary;
      J->Encoding.FlowSensitive = true;
    }
  // A call's discriminator is its probe, and has no FS bits.
  Pair.TwinCounts.forEach([&](Samples &S) {
    Fits &= addFSBits(S.Body) && (S.Checksum || addFSBits(S.Inlinees));
  });
  return Fits;
}

static const Rule FormatRule("same-profile", "format", Rule::Twins,
                             "A profile annotates alike in each file format.");
static const Rule MD5NamesRule(
    "same-profile", "md5-names", Rule::Twins,
    "A profile annotates alike with names and with their MD5 hashes.");
static const Rule
    RecordOrderRule("same-profile", "record-order", Rule::Twins,
                    "The order of the records makes no difference.");
static const Rule NameSuffixRule(
    "same-profile", "name-suffix", Rule::Twins,
    "A .llvm suffix that the policy elides makes no difference.");
static const Rule ZeroTargetRule(
    "same-profile", "zero-target", Rule::Twins,
    "A call target of count zero makes no difference beside one with samples.");
static const Rule
    UnrelatedFunctionRule("same-profile", "unrelated-function", Rule::Twins,
                          "With fixed thresholds, the samples of a function "
                          "outside the module make no difference.");
static const Rule ScaledCountsRule("same-profile", "scaled-counts", Rule::Twins,
                                   "Without inlining, merging and profi, "
                                   "scaling all samples scales all counts.");
static const Rule
    FSBitsRule("same-profile", "fs-bits", Rule::Twins,
               "The IR loader does not see the bits of later FS passes.");

ArrayRef<Equivalence> allEquivalences() {
  static const std::vector<Equivalence> OfRecords = {
      {FormatRule.Name, "the profile in another format", changeFormat, 7},
      {MD5NamesRule.Name, "MD5 names on one side only", hashNames},
      {RecordOrderRule.Name, "the records in reverse order", reverseRecords},
      {NameSuffixRule.Name, "a .llvm suffix on each function", addSuffixes},
      {ZeroTargetRule.Name, "call targets of count zero added", addZeroTargets},
      {UnrelatedFunctionRule.Name, "an unrelated function added",
       addUnrelatedFunction},
      {ScaledCountsRule.Name, "all counts scaled", scaleCounts},
      {FSBitsRule.Name, "the bits of later FS passes added", addLaterBits},
  };
  static const std::vector<Equivalence> All = [] {
    std::vector<Equivalence> Joined = OfRecords;
    llvm::append_range(Joined, staleEquivalences());
    llvm::append_range(Joined, moduleEquivalences());
    return Joined;
  }();
  return All;
}

} // namespace miscount
