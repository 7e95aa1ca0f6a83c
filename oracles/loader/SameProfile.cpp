#include "oracles/FindingDetails.h"
#include "oracles/loader/Equivalents.h"
#include "oracles/loader/LoadedProfile.h"
#include "oracles/loader/Twins.h"

namespace miscount {

/// Reverses each run of body records, which may come in any order.
static std::string reverseBodies(StringRef Text) {
  llvm::SmallVector<StringRef> Lines;
  Text.split(Lines, '\n');
  auto BodyDepth = [](StringRef Line) {
    StringRef Count = Line.split(": ").second.split(' ').first;
    bool IsBody = !Line.contains('!') && !Count.empty() && !Count.contains(':');
    return IsBody ? Line.find_first_not_of(' ') : 0;
  };
  for (auto *Start = Lines.begin(); Start != Lines.end();) {
    size_t Depth = BodyDepth(*Start);
    auto *End = std::find_if(Start + 1, Lines.end(), [&](StringRef Line) {
      return !Depth || BodyDepth(Line) != Depth;
    });
    std::reverse(std::exchange(Start, End), End);
  }
  return llvm::join(Lines, "\n");
}

/// What \p Base becomes when every count is multiplied by \p Scale.
static Annotation scaled(Annotation Base, uint64_t Scale) {
  for (auto [Index, Value] : llvm::enumerate(Base.Values)) {
    if (Base.Kind == Annotation::Branch)
      Value = std::min<uint64_t>((Value - 1) * Scale + 1, UINT32_MAX);
    else if (Base.Kind == Annotation::Call)
      Value = std::min<uint64_t>(Value * Scale, UINT32_MAX);
    else if (Index % 2 == 0 && Value != PromotedTarget)
      Value *= Scale;
  }
  return Base;
}

static std::vector<Annotation>
comparedIn(const ir::Module &M, const ir::Function &F, const TwinPair &Pair) {
  std::vector<Annotation> All = annotationsOf(M, F);
  if (Pair.ComparesOwnBranches)
    llvm::erase_if(All, [&](const Annotation &A) {
      return A.Kind != Annotation::Entry &&
             (A.Kind != Annotation::Branch ||
              M.location(A.Instruction->Dbg).size() != 1);
    });
  return All;
}

/// Returns whether the twins agree.
static bool compare(const Equivalence &Kind, const TwinPair &Pair,
                    const ir::Module &Prepared, const Run &Base,
                    const Run &Twin, Verdict &Result) {
  bool Agree = true;
  for (const ir::Function &F : Base.module().Functions) {
    const ir::Function *TwinFunction =
        Twin.module().function(F.Name + Pair.Suffix);
    TwinFunction = TwinFunction ? TwinFunction : Twin.module().function(F.Name);
    if (F.Blocks.empty() || !TwinFunction || TwinFunction->Blocks.empty() ||
        Pair.LeftOut.count(F.Name))
      continue;
    std::vector<Annotation> BaseAnnotations =
        comparedIn(Base.module(), F, Pair);
    if (!Pair.Shown && wasAnnotated(Prepared, Base.module(), F)) {
      Result.check({F.Name});
    }
    auto Difference = firstDisagreement(
        BaseAnnotations, comparedIn(Twin.module(), *TwinFunction, Pair),
        [&](const Annotation &A, const Annotation &B) {
          // What the module came with is the same on both sides.
          return meaningOf(A) == meaningOf(B) ||
                 (Pair.Scale > 1 && scaled(A, Pair.Scale).Values == B.Values);
        });
    if (!Difference)
      continue;

    Agree = false;
    auto &[Expected, Actual] = *Difference;
    bool SameShape = Expected.Values != Actual.Values;
    Finding Found{Kind.Severity, Kind.Name.str(),
                  Actual.Kind == Annotation::Targets &&
                          Kind.Severity == Finding::Bug
                      ? "call-targets"
                      : ""};
    std::string Where = cat(Actual.where(), ", with ", Kind.Description);
    if (Pair.Shown) {
      Found = {Finding::Notice, Pair.Shown->name()};
      Where += cat(", likely because ",
                   Pair.Shown->Statement.split(": ").second.drop_back());
    }
    Found = inFunction(TwinFunction->Name, std::move(Found), Expected.Values,
                       Actual.Values);
    if (Pair.Scale > 1) {
      // A call's count is given as it is before it is cut to its field.
      Found.RightValues = scaled(Expected, Pair.Scale).Values;
      if (Expected.Kind == Annotation::Call && Expected.Values.size() == 1)
        Found.RightValues = {Expected.Values[0] * Pair.Scale};
      Expected = scaled(Expected, Pair.Scale);
      bool Overflows = llvm::is_contained(Expected.Values, UINT32_MAX);
      Found.Place = cat(Expected.kindName(), Overflows ? "-wraps" : "");
    }
    Found.Message = explain(
        Where, SameShape ? Expected.valueText() : "the same calls and branches",
        SameShape ? Actual.valueText()
                  : "other calls were inlined or promoted");
    Expected.Function = TwinFunction;
    Found.Evidence = {Twin.Asked, Expected.checks()};
    if (Pair.Scale == 1 && Pair.Suffix.empty())
      Found.Evidence.Twin = Base.Asked;
    if (!SameShape)
      Found.Evidence = {Twin.Asked, {}, false, Base.Asked};
    Result.report(std::move(Found));
  }
  return Agree;
}

/// Whether a difference between such twins casts doubt on the build as it is.
/// The others ask what another profile or other code would give.
static bool bearsOnBuild(StringRef Twin, const ProfileView &View) {
  return llvm::is_contained({"format", "scaled-counts", "promoted-contexts"},
                            Twin) ||
         (Twin == "md5-names" && View.Encoding.MD5Names);
}

/// The loader finds no function by a name that several symbols are cut to. It
/// visits one only if it has read a record under the whole name, and some
/// formats leave that unread.
static std::set<std::string> functionsCutAlike(const ir::Module &M) {
  std::map<std::string, unsigned> Bearers;
  for (const ir::Function &F : M.Functions)
    ++Bearers[profileNameOf(F)];
  std::set<std::string> Names;
  for (const ir::Function &F : M.Functions)
    if (std::string Cut = profileNameOf(F);
        Bearers[Cut] > 1 && Cut.size() < withoutAddedSuffixes(F.Name).size())
      Names.insert(F.Name);
  return Names;
}

/// Compares each variant of \p Kind. Where these agree, but only after an edit
/// that hides what LLVM depends on, it compares them without that edit too.
static void tryTwins(const Equivalence &Kind, const Job &LoaderJob,
                     const ir::Module &Prepared, Subject &Subj, Verdict &Result,
                     const Rule *Shown = nullptr) {
  const Profile &Counts = Subj.profile()->Counts;
  llvm::SmallSetVector<const Rule *, 2> Hidden;
  bool Agree = true;
  for (unsigned Variant = 0, Variants = 1; Variant < Variants; ++Variant) {
    TwinPair Pair{LoaderJob, LoaderJob, Counts, Counts};
    Pair.Variant = Variant;
    Pair.Shown = Shown;
    bool Applies = Kind.Apply(Pair, Prepared, Subj);
    if (Applies && !Kind.IsAboutCutNames)
      for (const std::string &Name : functionsCutAlike(Prepared))
        if (Pair.Base.Encoding.Format == Pair.Twin.Encoding.Format ||
            Pair.hides(UnreadRecordsRule))
          Pair.LeftOut.insert(Name);
    Hidden.set_union(Pair.Hidden);
    if (!Applies)
      break;
    Variants = Pair.Variants;
    Pair.Base.Profile = Pair.BaseCounts.text();
    Pair.Twin.Profile = Pair.TwinCounts.text();
    if (Pair.ReversesRecords)
      Pair.Twin.Profile = reverseBodies(Pair.Twin.Profile);
    const Run &Base = Subj.S.run(Pair.Base), &Twin = Subj.S.run(Pair.Twin);
    if (Base.finished() && Twin.finished())
      Agree &= compare(Kind, Pair, Prepared, Base, Twin, Result);
  }
  // Twins that give a notice are expected to differ for a reason of their own.
  if (Agree && !Shown && Kind.Severity == Finding::Bug)
    for (const Rule *Dependence : Hidden)
      tryTwins(Kind, LoaderJob, Prepared, Subj, Result, Dependence);
}

static Verdict check(Subject &Subj) {
  LoaderRuns Runs = runLoaderOnAnyNames(Subj, /*Alone=*/false);
  if (!Runs.Loaded)
    return Verdict::notApplicable(Runs.Problem);
  const ProfileView &View = *Subj.profile();
  Job LoaderJob = Runs.Loaded->Asked;
  LoaderJob.Encoding = View.Encoding;
  // Later passes would only blur what the loader did.
  LoaderJob.Passes = "sample-profile";

  Verdict Result =
      Verdict::notApplicable("no equivalent input annotates a function");
  bool IsMiscut = hasMiscutName(Runs.Prepared->module(), View.Counts);
  for (auto [Slot, Kind] : llvm::enumerate(allEquivalences())) {
    if (IsMiscut && !Kind.IsAboutCutNames)
      continue;
    // Odd numbers keep this apart from other oracles' samples.
    if (Subj.isFrugal() ? !bearsOnBuild(Kind.Name, View)
                        : !Subj.samples(Kind.OneIn, Slot % Kind.OneIn))
      continue;
    tryTwins(Kind, LoaderJob, Runs.Prepared->module(), Subj, Result);
  }
  return Result;
}

const Oracle &sameProfileOracle() {
  static const Oracle Self{
      "same-profile",
      Topic::Twins,
      "Equivalent inputs annotate alike: format, MD5 names, record order, name "
      "suffixes, a zero-count call target, unrelated functions, scaled counts, "
      "later FS bits, inserted probes, merged contexts, and code moved or "
      "renamed under stale matching.",
      {Target::IRLoader},
      check};
  return Self;
}

} // namespace miscount
