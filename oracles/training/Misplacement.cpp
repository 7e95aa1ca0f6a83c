// Finds the pass that has misplaced a line or a probe, by running the program
// as it stands after some of them.
#include "oracles/training/SourceCounts.h"
#include "oracles/weights/PassKinds.h"
#include "llvm/Pass.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

namespace miscount {

/// The name that -stop-after has for a pass that -opt-bisect-limit describes.
static std::string argumentOf(StringRef Description) {
  struct Listener final : llvm::PassRegistrationListener {
    void passEnumerate(const llvm::PassInfo *Info) override {
      Arguments[Info->getPassName()] = Info->getPassArgument();
    }
    llvm::StringMap<StringRef> Arguments;
  };
  static const llvm::StringMap<StringRef> Arguments = [] {
    // This enters LLVM's passes in the registry.
    makeLinkedHarness();
    Listener All;
    All.enumeratePasses();
    return All.Arguments;
  }();
  if (StringRef Known = Arguments.lookup(Description); !Known.empty())
    return Known.str();
  if (Description.contains("Instruction Selection"))
    return "x86-isel";
  // These describe themselves otherwise than their entries do.
  if (Description == "CodeGen Prepare")
    return "codegenprepare";
  if (Description == "Shrink Wrapping analysis")
    return "shrink-wrap";
  return llvm::join(llvm::split(Description.lower(), ' '), "-");
}

namespace {

struct Search {
  const Case &C;
  Session &S;
  const SourceSite &Where;
  uint64_t Right;
  bool CountsPhis = false;

  /// Null unless the count is too high in \p M.
  const ir::Instruction *excessIn(const ir::Module &M) const;
  bool isWrongAtLimit(Job Compile, uint64_t Limit) const;
  std::string inOptimizer() const;
  std::string inCodeGenerator(StringRef Symbol) const;
};

} // namespace

const ir::Instruction *Search::excessIn(const ir::Module &M) const {
  const BlockCounts &Counts = countBlocks(M, S);
  if (!Counts.Problem.empty())
    return nullptr;
  SourceCount Own = sourceCountsOf(
      M, Counts, C.Flags.isOn("enable-fs-discriminator"), CountsPhis)[Where];
  return exceeds(Own.Count, Right) ? Own.Hottest : nullptr;
}

std::string Search::inOptimizer() const {
  Job Watched = runOptimising(C, S).Asked;
  Watched.Detail = Job::PassByPass;
  ArrayRef<Stage> Stages = S.run(Watched).Seen.Stages;
  // Passes may set a count right again, so this finds one that spoils it.
  const Stage *First = llvm::partition_point(Stages, [&](const Stage &Each) {
    return !excessIn(ir::Module(Each.Module));
  });
  return First == Stages.end() ? "optimiser" : pipelineNameOf(First->Pass);
}

bool Search::isWrongAtLimit(Job Compile, uint64_t Limit) const {
  Compile.Flags.set(cat("-opt-bisect-limit=", Limit));
  // A pipeline that is cut short may fail, and that is no bug of LLVM's.
  Run Cut(Compile, S.LLVM.run(Compile));
  if (!Cut.finished())
    return false;
  const TracedBinary &Traced = traceOf(Cut, S);
  return Traced.Problem.empty() &&
         exceeds(sourceCountsOf(Traced, CodePlaces::of(Traced, S))[Where].Count,
                 Right);
}

std::string Search::inCodeGenerator(StringRef Symbol) const {
  Job Compile = runTrainingCompile(C, S).Asked;
  const std::string &Log =
      S.once<std::string>(cat("passes ", Compile.Modules[0]), [&] {
        Job Listing = Compile;
        // The largest limit of all turns the list off.
        Listing.Flags.set(cat("-opt-bisect-limit=", INT32_MAX - 1));
        return S.LLVM.run(Listing).Log;
      });
  std::vector<std::pair<uint64_t, std::string>> Passes;
  std::string Unit = cat("function (", Symbol.split(".__part.").first, ")");
  for (StringRef Line : llvm::drop_begin(llvm::split(Log, "running pass (")))
    if (auto [Pass, On] = between(Line, ") ", "\n").rsplit(" on "); On == Unit)
      Passes.emplace_back(leadingNumber(Line), argumentOf(Pass));
  auto IsWrongAfter = [&](uint64_t Limit) {
    return S.once<bool>(cat("limit ", Limit, " ", Where.first, " ",
                            Where.second.text(), Compile.Modules[0]),
                        [&] { return isWrongAtLimit(Compile, Limit); });
  };
  // Most faults are branch folding's, and this spares them the search.
  for (const auto &[Limit, Pass] : Passes)
    if (Pass == "branch-folder" && IsWrongAfter(Limit) &&
        !IsWrongAfter(Limit - 1))
      return Pass;
  auto First = llvm::partition_point(
      Passes, [&](const auto &Each) { return !IsWrongAfter(Each.first); });
  // Some passes cannot be left out, and so are not listed.
  return First == Passes.end() || IsWrongAfter(First->first - 1)
             ? "code-generator"
             : First->second;
}

Misplacement findMisplacement(const Case &C, Session &S,
                              const SourceSite &Where, uint64_t Right,
                              StringRef Symbol) {
  Search Self{C, S, Where, Right};
  // Most phis become no instruction, so they are suspected second.
  for (bool CountsPhis : {false, true}) {
    Self.CountsPhis = CountsPhis;
    if (const ir::Instruction *I = Self.excessIn(runOptimising(C, S).module()))
      return {Self.inOptimizer(), I};
  }
  return {Self.inCodeGenerator(Symbol)};
}

} // namespace miscount
