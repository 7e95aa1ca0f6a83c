// A nested profile at an indirect call is of use only once its target is
// promoted. The counts of a call that stays indirect still add up, so no other
// rule misses the promotion.
#include "formats/ir/Discriminator.h"
#include "formats/ir/IRSyntax.h"
#include "formats/ir/IRTypes.h"
#include "oracles/FindingDetails.h"
#include "oracles/Rule.h"
#include "oracles/loader/LoaderPins.h"
#include "oracles/loader/flow/FlowChecks.h"
#include "oracles/loader/summary/Summary.h"

namespace miscount {

static bool hasUsualInliner(const FlagList &Flags) {
  return MaxPromotionsPin.numberIn(Flags) &&
         !Flags.isOn("disable-sample-loader-inlining") &&
         GrowthLimitPin.isDefaultIn(Flags) &&
         MinSizeLimitPin.isDefaultIn(Flags) &&
         MaxSizeLimitPin.isDefaultIn(Flags) &&
         llvm::none_of(Flags, [](StringRef Flag) {
           return Flag.contains("inline-replay") ||
                  Flag.contains("icp-relative-hotness-skip");
         });
}

/// A count above this one is hot, and not cold.
static std::optional<uint64_t> hotCount(const ir::Module &M,
                                        const FlagList &Flags) {
  std::optional<Summary> Counts = Summary::of(M);
  const Summary::Percentile *Hot =
      Counts ? Counts->reaching(HotCutoffPin.numberIn(Flags)) : nullptr;
  if (!Hot)
    return std::nullopt;
  std::optional<StringRef> Given = Flags.value("profile-summary-hot-count");
  return std::max(
      Given ? leadingNumber(*Given) : Hot->MinCount,
      leadingNumber(Flags.value("profile-summary-cold-count").value_or("")));
}

/// Null if two share the highest count.
static const Samples *mostEntered(const std::map<std::string, Samples> &Targets,
                                  bool AreContexts) {
  const Samples *Hottest = nullptr;
  uint64_t Most = 0;
  for (const Samples &Target : llvm::make_second_range(Targets))
    if (uint64_t Entries = estimateEntries(Target, AreContexts);
        Entries >= Most) {
      Hottest = Entries > Most ? &Target : nullptr;
      Most = Entries;
    }
  return Hottest;
}

static std::vector<StringRef> typesIn(StringRef List) {
  std::vector<StringRef> Types = ir::splitList(List);
  for (StringRef &Type : Types)
    Type = ir::takeItem(Type, ' ');
  return Types;
}

/// Whether every release lets \p Call be turned into a call of \p Callee.
static bool maySurelyCall(const ir::Module &M, const ir::Function &Caller,
                          const ir::Instruction &Call,
                          const ir::Function &Callee) {
  auto IsPlain = [](StringRef Text) {
    return llvm::none_of(
        ArrayRef<StringRef>{"[ \"", "byval", "inalloca", "addrspace"},
        [&](StringRef Word) { return Text.contains(Word); });
  };
  std::optional<std::string> Type = ir::resultType(M, Call);
  return &Callee != &Caller && !Callee.isDeclaration() &&
         Callee.Subprogram != ir::NoNode &&
         Callee.hasAttribute("use-sample-profile") &&
         Callee.attribute("target-features") ==
             Caller.attribute("target-features") &&
         !Call.IsMustTail && IsPlain(Call.Operation) &&
         IsPlain(Callee.Parameters) && Type &&
         Type == ir::returnType(M, Callee) &&
         typesIn(ir::argumentsOf(Call)) == typesIn(Callee.Parameters);
}

static const Rule HotTargetRule(
    "flow", "hot-target-unpromoted", Rule::Mirror,
    "An indirect call is promoted if its hottest target was inlined in "
    "training, is hot, and is a function that it may call.",
    "SampleProfileLoader::inlineHotFunctions",
    loaderPinsAnd({PriorityInlinerPin, MaxPromotionsPin, HotCutoffPin}));

void checkUnpromotedCall(const LoadedFunction &Annotated,
                         const Annotation &Call, Verdict &Result) {
  const LoadedProfile &Attribution = Annotated.Attribution;
  const ir::Module &M = Attribution.Loaded;
  const ir::Function &F = Annotated.F;
  const ir::Location &At = M.location(Call.Instruction->Dbg);
  const auto &Inlinees = Attribution.samplesOf(F)->Inlinees;
  auto Targets = Inlinees.find(Attribution.siteOf(At[0]));
  // Inlined calls and copies have further reasons to stay as they are.
  if (At.size() != 1 || Targets == Inlinees.end() ||
      (Attribution.ByProbe && callProbe(At[0].Discriminator)->Percent != 100) ||
      !hasUsualInliner(Annotated.flags()) ||
      mayHaveOutgrownLimit(Attribution.Prepared.function(F.Name), F) ||
      (Attribution.ContextSensitive &&
       !Annotated.flags().isOn(PriorityInlinerPin.Option, true)))
    return;

  const Samples *Target =
      mostEntered(Targets->second, Attribution.ContextSensitive);
  std::optional<uint64_t> Hot = hotCount(M, Annotated.flags());
  if (!Target || !Hot)
    return;
  uint64_t Entries = estimateEntries(*Target, Attribution.ContextSensitive);
  if (std::min(Entries, Target->Total) <= *Hot)
    return;
  const ir::Function *Callee = M.function(Target->Name);
  // The loader gives up on a name that several symbols start with.
  auto IsNamesake = [&](const ir::Function &Other) {
    return StringRef(Other.Name).starts_with(Target->Name + ".");
  };
  if (!Callee || llvm::any_of(M.Functions, IsNamesake) ||
      !maySurelyCall(M, F, *Call.Instruction, *Callee))
    return;
  Result.report(inFunction(
      F.Name, {Finding::Bug, HotTargetRule.name(), "",
               explain(Call.where(),
                       cat(Target->Name, " is promoted, as it has ", Entries,
                           " calls and ", *Hot, " are hot"),
                       "no target is promoted"),
               Annotated.require(Call, ", i32 0, i64 {{.*}}, i64 -1")}));
}

} // namespace miscount
