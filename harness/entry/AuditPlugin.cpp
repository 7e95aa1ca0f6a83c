// The plugin of miscount audit. It runs last in clang's or lld's pipeline, says
// what LLVM believes of each branch, and adds counters or other weights.
#include "harness/audit/Counting.h"
#include "harness/audit/HistoryRecorder.h"
#include "support/Archive.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Path.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;
using namespace miscount;
using namespace miscount::audit;

/// Empty if there is no such file.
static std::string contentsOf(const Twine &Path) {
  auto Buffer = MemoryBuffer::getFileAsStream(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

/// Equal in two builds that come to the same code.
static std::string nameOf(const Module &M) {
  MD5 Hash;
  Hash.update(M.getSourceFileName());
  for (const Function &F : M) {
    // ThinLTO's suffix is a hash of all that the module held, histories too.
    Hash.update(F.getName().split(".llvm.").first);
    for (const Instruction &I : instructions(F))
      Hash.update({uint8_t(I.getOpcode()), uint8_t(I.getNumOperands())});
  }
  return Hash.final().digest().str().str();
}

static bool canCount(const Function &F) {
  // A resolver runs before its thread has any variables.
  return !F.isDeclarationForLinker() && !F.hasOptNone() &&
         !F.hasFnAttribute(Attribute::Naked) &&
         none_of(F.users(), IsaPred<GlobalIFunc>);
}

/// Merged and new code has no line, so the code before it has to stand in.
static const DILocation *locationNear(const Instruction &Site) {
  constexpr unsigned MostBlocks = 8;
  auto HasLine = [](const Instruction &I) {
    return I.getDebugLoc() && I.getDebugLoc().getLine();
  };
  for (const Value *Own :
       {cast<Value>(&Site), cast<const Value>(Site.getOperand(0))})
    if (auto *I = dyn_cast<Instruction>(Own); I && HasLine(*I))
      return I->getDebugLoc();
  const BasicBlock *B = Site.getParent();
  for (unsigned Tried = 0; B && Tried < MostBlocks; ++Tried) {
    for (const Instruction &I : reverse(*B))
      if (HasLine(I))
        return I.getDebugLoc();
    B = pred_empty(B) ? nullptr : *pred_begin(B);
  }
  return Site.getDebugLoc();
}

static BranchSite describe(const Instruction &I,
                           const BranchProbabilityInfo &Probabilities) {
  BranchSite Site;
  Site.IsSelect = isa<SelectInst>(I);
  SmallVector<uint32_t> Weights;
  double Total = 0;
  if (extractBranchWeights(I, Weights))
    for (uint32_t Weight : Weights)
      Total += Weight;
  Site.HasWeights = Total > 0;
  for (unsigned Way = 0; Way < (Site.IsSelect ? 2 : I.getNumSuccessors());
       ++Way)
    Site.Believed.push_back(
        Site.HasWeights ? Weights[Way] / Total
        : Site.IsSelect ? 0.5
                        : Probabilities.getEdgeProbability(I.getParent(), Way)
                                  .getNumerator() /
                              0x1p31);
  const DILocation *At = locationNear(I);
  if (At) {
    SmallString<128> Path(At->getFilename());
    if (sys::path::is_relative(Path))
      Path = cat(At->getDirectory(), "/", At->getFilename());
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    Site.File = Path.str();
    Site.Line = At->getLine();
    Site.WrittenIn = At->getSubprogramLinkageName();
  }
  Site.History = historyOf(I);
  return Site;
}

/// Adds \p F to \p Into, and returns its sites.
static std::vector<Instruction *>
list(Function &F, FunctionAnalysisManager &Analyses, AuditedModule &Into) {
  AuditedFunction &Listed = Into.Functions.emplace_back(
      AuditedFunction{F.getName().str(), F.getEntryCount().has_value()});
  DenseMap<const BasicBlock *, uint32_t> Numbers;
  for (const BasicBlock &B : F)
    Numbers.try_emplace(&B, Numbers.size());
  std::vector<Instruction *> Sites;
  for (BasicBlock &B : F) {
    std::vector<uint32_t> &Successors = Listed.Successors.emplace_back();
    for (const BasicBlock *To : successors(&B))
      Successors.push_back(Numbers[To]);
    for (Instruction &I : B)
      if (isSite(I)) {
        Sites.push_back(&I);
        BranchSite &Site = Listed.Sites.emplace_back(
            describe(I, Analyses.getResult<BranchProbabilityAnalysis>(F)));
        Site.Block = Numbers[&B];
        Site.FirstCounter = Into.Counters;
        Into.Counters += Site.Believed.size();
      }
  }
  return Sites;
}

static void reweigh(Module &M, const SiteWeights &Given) {
  // Valgrind cannot read the debug info of recent releases.
  StripDebugInfo(M);
  ArrayRef<std::vector<uint32_t>> Left = Given;
  for (Function &F : make_filter_range(M, canCount))
    for (Instruction &I : instructions(F))
      if (isSite(I) && !Left.empty()) {
        if (!Left[0].empty())
          I.setMetadata(LLVMContext::MD_prof,
                        MDBuilder(M.getContext()).createBranchWeights(Left[0]));
        Left = Left.drop_front();
      }
}

static AuditedModule originOf(const Module &M) {
  AuditedModule Self{nameOf(M), M.getSourceFileName()};
  std::string Command = contentsOf("/proc/self/cmdline");
  for (StringRef Word : split(StringRef(Command).drop_back(), '\0'))
    Self.Command.push_back(Word.str());
  Self.Command[0] = sys::fs::getMainExecutable("", nullptr);
  SmallString<128> Folder;
  sys::fs::current_path(Folder);
  Self.Folder = Folder.str();
  // clang marks the modules that it writes for a link.
  Self.IsBeforeLink = !sys::path::filename(Self.Command[0]).contains("lld") &&
                      M.getModuleFlag("EnableSplitLTOUnit");
  return Self;
}

namespace {

struct AuditPass : PassInfoMixin<AuditPass> {
  PreservedAnalyses run(Module &M, ModuleAnalysisManager &Analyses);
  static bool isRequired() { return true; }
};

} // namespace

PreservedAnalyses AuditPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  const char *Folder = getenv(FolderVariable.data());
  if (!Folder || !Triple(M.getTargetTriple()).isOSLinux())
    return PreservedAnalyses::all();
  LLVMContext &Context = M.getContext();
  M.getOrInsertNamedMetadata("llvm.ident")
      ->addOperand(MDNode::get(Context, MDString::get(Context, Marker)));
  AuditedModule Self = originOf(M);
  if (const char *Weights = getenv(WeightsVariable.data())) {
    std::string Given = contentsOf(cat(Weights, "/", Self.Name));
    if (!Self.IsBeforeLink)
      reweigh(M, Given.empty() ? SiteWeights() : unpack<SiteWeights>(Given));
    // A file that is left was made for code that this build does not have.
    if (!Self.IsBeforeLink && !Given.empty())
      consumeError(
          writeToOutput(cat(Weights, "/", Self.Name, ".used"),
                        [](raw_ostream &) { return Error::success(); }));
    return PreservedAnalyses::none();
  }

  std::vector<std::pair<Function *, std::vector<Instruction *>>> Counted;
  if (Self.IsBeforeLink)
    Self.Name += "-before-link";
  else
    for (Function &F : make_filter_range(M, canCount))
      Counted.emplace_back(
          &F, list(F,
                   Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M)
                       .getManager(),
                   Self));
  if (Self.Counters) {
    Counting Counters(M, cat(Folder, "/counts/", Self.Name), Self.Counters);
    for (auto [Each, Listed] : zip(Counted, Self.Functions))
      Counters.addTo(*Each.first, Each.second, Listed);
  }
  if (Error Problem = writeToOutput(cat(Folder, "/modules/", Self.Name),
                                    [&](raw_ostream &Out) {
                                      Out << pack(Self);
                                      return Error::success();
                                    }))
    Context.emitError("miscount audit: " + toString(std::move(Problem)));
  return PreservedAnalyses::none();
}

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "miscount-audit", "1",
          [](PassBuilder &Builder) {
            recordHistories(*Builder.getPassInstrumentationCallbacks());
            auto Add = [](ModulePassManager &Passes, auto...) {
              Passes.addPass(AuditPass());
            };
            Builder.registerOptimizerLastEPCallback(Add);
            Builder.registerFullLinkTimeOptimizationLastEPCallback(Add);
          }};
}
