// Brings a module into the linked LLVM, as opt and llc do.
#include "harness/linked/Linked.h"
#include "harness/linked/Versions.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/AutoUpgrade.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;

namespace miscount::linked {

namespace {

struct Capture final : DiagnosticHandler {
  explicit Capture(Observation &Observed) : Observed(Observed) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Remark)
      return true;
    if (Info.getSeverity() == DS_Error)
      Observed.Ending = Observation::Rejected;
    raw_string_ostream Log(Observed.Log);
    DiagnosticPrinterRawOStream Printer(Log);
    Log << LLVMContext::getDiagnosticMessagePrefix(Info.getSeverity()) << ": ";
    Info.print(Printer);
    Log << "\n";
    return true;
  }

  Observation &Observed;
};

} // namespace

void captureDiagnostics(LLVMContext &Context, Observation &Observed) {
  Context.setDiagnosticHandler(std::make_unique<Capture>(Observed));
}

static Expected<std::unique_ptr<Module>>
parseText(StringRef Text, LLVMContext &Context, DataLayoutCallbackTy Layout) {
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, "input.ll"), {});
  auto M = std::make_unique<Module>("input.ll", Context);
  SMDiagnostic Problem;
  // Upgrading debug info aborts on invalid IR, so it waits for the verifier.
  if (!LLParser(Text, Sources, Problem, M.get(), nullptr, Context)
           .Run(/*UpgradeDebugInfo=*/false, Layout))
    return M;
  return failure(cat("input.ll:", Problem.getLineNo(), ":",
                     Problem.getColumnNo() + 1,
                     ": error: ", Problem.getMessage()));
}

Expected<std::unique_ptr<Module>>
parseModule(StringRef Bytes, LLVMContext &Context, const FlagList &Flags,
            bool NeedsMachine, TargetMachine *&Machine) {
  Machine = nullptr;
  std::string NoMachine;
  auto ChooseLayout = [&](StringRef OfModule,
                          StringRef Given) -> std::optional<std::string> {
    std::string Name = effectiveTriple(OfModule);
    if (Name.empty() && !NeedsMachine)
      return std::nullopt;
    if (Error Problem = targetMachine(Name, Flags).moveInto(Machine))
      NoMachine = toString(std::move(Problem));
    if (!Machine || (!NeedsMachine && !Given.empty()))
      return std::nullopt;
    return Machine->createDataLayout().getStringRepresentation();
  };
  Expected<std::unique_ptr<Module>> M =
      isBitcode(Bytes.bytes_begin(), Bytes.bytes_end())
          ? parseBitcodeFile({Bytes, "input.ll"}, Context,
                             ParserCallbacks(ChooseLayout))
          : parseText(Bytes, Context, ChooseLayout);
  if (!M)
    return M;
  if (NeedsMachine && !Machine)
    return failure(NoMachine);
  if (Machine)
    (*M)->setTargetTriple(tripleArgument(Machine->getTargetTriple()));

  std::string Complaint;
  raw_string_ostream Stream(Complaint);
  bool HasBrokenDebugInfo = false;
  if (verifyModule(**M, &Stream, &HasBrokenDebugInfo))
    return failure("error: the IR is invalid: " + Complaint);
  if (HasBrokenDebugInfo ||
      getDebugMetadataVersionFromModule(**M) != DEBUG_METADATA_VERSION)
    UpgradeDebugInfo(**M);
  applyCodeGenFlags(**M);
  return M;
}

bool reattachMachine(Module &M, const FlagList &Flags,
                     TargetMachine *&Machine) {
  std::string Name = Triple(M.getTargetTriple()).str();
  if (effectiveTriple(Name) != Name ||
      (!Name.empty() &&
       errorToBool(targetMachine(Name, Flags).moveInto(Machine))))
    return false;
  applyCodeGenFlags(M);
  return true;
}

} // namespace miscount::linked
