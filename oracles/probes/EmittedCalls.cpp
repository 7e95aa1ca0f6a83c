// llvm-profgen finds a call's probe by the call's address. Without one it
// cannot tell from where the callee was entered, and that context's samples are
// lost.
#include "formats/ir/Discriminator.h"
#include "oracles/CheckLines.h"
#include "oracles/FindingDetails.h"
#include "oracles/probes/ProbeCatalog.h"

namespace miscount {

namespace {

/// The calls in one function that an emitted call may have come from.
struct Sources {
  unsigned Count = 0;
  /// One has no probe, or the code generator may add such a call.
  bool MayLackProbe = false;
  std::set<std::pair<uint64_t, uint32_t>> Probes;
};

struct FunctionSources {
  llvm::StringMap<Sources> ByCallee;
  /// A direct call may be emitted as an indirect one, and the reverse.
  Sources All, Indirect;
};

} // namespace

static bool mayBeLibraryCall(const ir::Function &F, StringRef Callee) {
  return Callee.starts_with("__") || Callee.starts_with("_Unwind") ||
         (Callee.starts_with("mem") && F.Text.contains("byval")) ||
         (Callee.starts_with("fmod") && F.Text.contains(" frem ")) ||
         F.Text.contains(cat("@llvm.", Callee.take_front(3)));
}

static FunctionSources sourcesIn(const ir::Module &M, const ir::Function &F,
                                 const ProbeCatalog &Catalog) {
  FunctionSources Found;
  // Thread-local variables are found by calls of their own.
  Found.All.MayLackProbe = llvm::any_of(M.Globals, [](const ir::Global &G) {
    return G.Text.contains("thread_local");
  });
  for (const ir::Block &B : F.Blocks)
    for (const ir::Instruction &I : B.Instructions) {
      if (!I.isCall())
        continue;
      const ir::Location &At = M.location(I.Dbg);
      std::optional<CallProbe> Probe =
          At.empty() ? std::nullopt : callProbe(At[0].Discriminator);
      for (Sources *Kind :
           {&Found.All,
            I.Callee.empty() ? &Found.Indirect : &Found.ByCallee[I.Callee]}) {
        ++Kind->Count;
        Kind->MayLackProbe |= !Probe;
        if (!Probe)
          continue;
        Kind->Probes.emplace(Catalog.ownerOf(At[0].Function), Probe->Id);
        // A wrong GUID has a rule of its own.
        Kind->Probes.emplace(guidOf(At[0].Function), Probe->Id);
        Kind->Probes.emplace(guidOf(F.Name), Probe->Id);
      }
    }
  for (auto &Direct : Found.ByCallee)
    Direct.second.MayLackProbe |= mayBeLibraryCall(F, Direct.first());
  return Found;
}

static const Run &runWithout(ArrayRef<StringRef> Options, Job J, Session &S) {
  for (StringRef Option : Options)
    if (S.LLVM.knowsOption(Option))
      J.Flags.set(cat("-", Option, "=false"));
  return S.run(J);
}

static constexpr StringRef LateSimplifyCFG = "aarch64-enable-atomic-cfg-tidy";

const Run &runWithoutLateSimplifyCFG(const Run &Compiled, Session &S) {
  return runWithout({LateSimplifyCFG}, Compiled.Asked, S);
}

const Run &runWithoutMerging(const Run &Compiled, Session &S) {
  return runWithout({"enable-tail-merge", LateSimplifyCFG}, Compiled.Asked, S);
}

static const Rule EmittedCallProbeRule(
    "probe-identity", "emitted-call-probe", Rule::Invariant,
    "A call is emitted with its probe, tail calls and conditional ones too, "
    "unless it was merged with another.");

static Finding describe(const Run &Compiled, const EmittedCall &Call,
                        const Sources &From, StringRef Actual) {
  auto [Mnemonic, Operand] = Call.Text.split('\t');
  std::set<std::string> Ids;
  for (uint32_t Id : llvm::make_second_range(From.Probes))
    Ids.insert(cat(Id));
  // Only directives and labels may stand between a direct call and its probe.
  std::string Between = Call.IsIndirect
                            ? "([^[:cntrl:]]*[[:space:]]){0,12}"
                            : "([[:space:]]+[.][^[:cntrl:]]*)*[[:space:]]+";
  StringRef Target = Operand.split(" #").first.trim();
  std::string Shown = cat(Mnemonic, " ", Target);
  // A fix may keep the probe by leaving the tail call unconditional.
  std::string Jump = Call.IsConditional
                         ? cat("{{j[a-z]+}} ", literalPattern(Target))
                         : literalPattern(Shown);
  return inFunction(
      Call.Function,
      {Finding::Bug,
       EmittedCallProbeRule.name(),
       Call.IsConditional ? "conditional-tail-call"
       : Call.IsTail      ? "tail-call"
                          : "",
       explain(cat("'", Shown, "' in ", Call.Function),
               "the call probe that it has in the IR", Actual),
       {Compiled.Asked,
        {cat("CHECK: Begin function ", literalPattern(Call.Function)),
         cat("CHECK: .pseudoprobe {{[0-9]+ (", llvm::join(Ids, "|"),
             ") [12] [^[:cntrl:]]*", Between, "}}", Jump)}}});
}

/// Returns whether a call that lacks its probe may have been merged. Such a
/// call is reported only if \p Compiled \p MergesNone.
static bool checkCalls(const Run &Compiled, bool MergesNone,
                       const ir::Module &M, const ProbeCatalog &Catalog,
                       Verdict &Result) {
  bool HasDoubt = false;
  const ir::Function *Current = nullptr;
  FunctionSources InFunction;
  for (const EmittedCall &Call : emittedCalls(Compiled.Seen.Output)) {
    const ir::Function *F = M.function(Call.Function);
    if (!F)
      continue;
    if (std::exchange(Current, F) != F)
      InFunction = sourcesIn(M, *F, Catalog);
    auto Direct = InFunction.ByCallee.find(Call.Target);
    bool IsDirect = Direct != InFunction.ByCallee.end();
    const Sources &From = IsDirect ? Direct->second : InFunction.All;
    if (From.MayLackProbe ||
        (!IsDirect && !(Call.IsIndirect && InFunction.Indirect.Count)) ||
        Call.Text.contains("@GOT") != (IsDirect && Call.IsIndirect))
      continue;
    Result.check({F->Name});
    std::pair<uint64_t, uint32_t> Carried;
    if (Call.Probe)
      Carried = {Call.Probe->Guid, Call.Probe->Id};
    // A checked or signed call is several instructions.
    StringRef Fault = !Call.Probe ? "no call probe"
                      : !From.Probes.count(Carried) &&
                              !InFunction.Indirect.Probes.count(Carried)
                          ? "another call's probe"
                      : Call.IsProbeApart && !Call.IsIndirect
                          ? "its probe at an earlier instruction"
                          : "";
    if (Fault.empty())
      continue;
    if (MergesNone || From.Count == 1)
      Result.report(describe(Compiled, Call, From, Fault));
    else
      HasDoubt = true;
  }
  return HasDoubt;
}

void checkEmittedCalls(Subject &Subj, const ProbeCatalog &Catalog,
                       Verdict &Result) {
  const Run &Compiled = runCodeGen(Subj.C, Subj.S);
  const ir::Module &M = runOptimizer(Subj.C, Subj.S).module();
  if (checkCalls(Compiled, /*MergesNone=*/false, M, Catalog, Result))
    checkCalls(runWithoutMerging(Compiled, Subj.S), /*MergesNone=*/true, M,
               Catalog, Result);
}

} // namespace miscount
