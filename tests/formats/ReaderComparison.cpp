// Walks a module as both readers see it, and compares each thing that we read.
#include "tests/formats/ReaderComparison.h"
#include "formats/ir/IRTypes.h"
#include "support/Process.h"
#include "llvm/AsmParser/LLParser.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ModuleSlotTracker.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/TargetParser/Triple.h"
#include "gtest/gtest.h"

namespace miscount::test {

using llvm::dyn_cast;
using llvm::isa;

namespace {

/// Compares one module, and keeps its first disagreement.
class ModuleComparison {
public:
  ModuleComparison(const ir::Module &Ours, const llvm::Module &Theirs,
                   ReaderComparison &Totals)
      : Ours(Ours), Theirs(Theirs), Totals(Totals), Slots(&Theirs, false) {}

  std::string firstDisagreement();

private:
  bool expect(StringRef What, StringRef Read, StringRef Parsed);
  bool expect(StringRef What, uint64_t Read, uint64_t Parsed) {
    return Read == Parsed || expect(What, cat(Read), cat(Parsed));
  }
  std::string spellingOf(const llvm::Value &V);
  std::string nameOf(const llvm::GlobalValue &G);

  void compareGlobals();
  void compareDescriptors();
  void compareFunction(const ir::Function &F, const llvm::Function &Parsed);
  void compareAttributes(const ir::Function &F, const llvm::Function &Parsed);
  void compareBlock(const ir::Function &F, const ir::Block &B,
                    const llvm::BasicBlock &Parsed);
  void compareInstruction(const ir::Instruction &I,
                          const llvm::Instruction &Parsed);
  void compareCall(const ir::Instruction &I, const llvm::Instruction &Parsed);
  void compareCounts(const ir::Instruction &I, const llvm::Instruction &Parsed);

  const ir::Module &Ours;
  const llvm::Module &Theirs;
  ReaderComparison &Totals;
  llvm::ModuleSlotTracker Slots;
  StringRef Place;
  std::string Disagreement;
};

} // namespace

static std::string listOf(ArrayRef<uint64_t> Numbers) {
  std::string Text;
  for (uint64_t Number : Numbers)
    Text += cat(Number, " ");
  return Text;
}

/// The integer operands of \p Node, if its first is the string \p Kind.
static std::vector<uint64_t> countsIn(const llvm::MDNode *Node,
                                      StringRef Kind) {
  std::vector<uint64_t> Counts;
  if (Node && Node->getOperand(0).equalsStr(Kind))
    for (const llvm::MDOperand &Operand : Node->operands())
      if (auto *Count = llvm::mdconst::dyn_extract<llvm::ConstantInt>(Operand))
        Counts.push_back(Count->getZExtValue());
  return Counts;
}

static std::string textOf(const llvm::Type &Type) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Type.print(Out, /*IsForDebug=*/false, /*NoDetails=*/true);
  return Text;
}

static std::string textOf(const ir::Frame &At) {
  return cat(At.Function, ":", At.FunctionLine, ":", At.Line, ".",
             At.Discriminator, " ");
}

static ir::Frame frameOf(const llvm::DISubprogram &Function) {
  StringRef Name = Function.getLinkageName();
  return {(Name.empty() ? Function.getName() : Name).str(), Function.getLine()};
}

static llvm::GlobalValue::LinkageTypes toLLVM(ir::Linkage Kind) {
  using G = llvm::GlobalValue;
  static const std::map<ir::Linkage, G::LinkageTypes> Kinds = {
      {ir::Linkage::External, G::ExternalLinkage},
      {ir::Linkage::AvailableExternally, G::AvailableExternallyLinkage},
      {ir::Linkage::LinkOnce, G::LinkOnceAnyLinkage},
      {ir::Linkage::LinkOnceODR, G::LinkOnceODRLinkage},
      {ir::Linkage::Weak, G::WeakAnyLinkage},
      {ir::Linkage::WeakODR, G::WeakODRLinkage},
      {ir::Linkage::Appending, G::AppendingLinkage},
      {ir::Linkage::Internal, G::InternalLinkage},
      {ir::Linkage::Private, G::PrivateLinkage},
      {ir::Linkage::ExternWeak, G::ExternalWeakLinkage},
      {ir::Linkage::Common, G::CommonLinkage}};
  return Kinds.at(Kind);
}

bool ModuleComparison::expect(StringRef What, StringRef Read,
                              StringRef Parsed) {
  if (Read != Parsed && Disagreement.empty())
    Disagreement =
        cat(What, ": we read '", Read, "' and LLVM '", Parsed, "' in\n", Place);
  return Read == Parsed;
}

std::string ModuleComparison::spellingOf(const llvm::Value &V) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  V.printAsOperand(Out, /*PrintType=*/false, Slots);
  return Text;
}

std::string ModuleComparison::nameOf(const llvm::GlobalValue &G) {
  return G.hasName() ? G.getName().str() : spellingOf(G).substr(1);
}

void ModuleComparison::compareCall(const ir::Instruction &I,
                                   const llvm::Instruction &Parsed) {
  const auto *Call = dyn_cast<llvm::CallBase>(&Parsed);
  const llvm::Value *Called = Call ? Call->getCalledOperand() : nullptr;
  bool CallsPointer =
      Called && !isa<llvm::GlobalValue, llvm::InlineAsm>(Called);
  while (const auto *Cast =
             llvm::dyn_cast_or_null<llvm::ConstantExpr>(Called)) {
    if (Cast->getOpcode() != llvm::Instruction::BitCast &&
        Cast->getOpcode() != llvm::Instruction::AddrSpaceCast)
      break;
    Called = Cast->getOperand(0);
  }
  if (Called && isa<llvm::DSOLocalEquivalent, llvm::NoCFIValue>(Called))
    Called = llvm::cast<llvm::Constant>(Called)->getOperand(0);
  const auto *Callee = llvm::dyn_cast_or_null<llvm::GlobalValue>(Called);
  expect("callee", I.Callee, Callee ? nameOf(*Callee) : "");
  expect("calls a pointer", I.CallsPointer, CallsPointer);
  expect("musttail", I.IsMustTail, Call && Call->isMustTailCall());
  Totals.Compared["indirect calls"] += CallsPointer;

  std::vector<uint64_t> Read, Expected;
  if (std::optional<ir::BlockProbe> Probe = I.blockProbe())
    Read = {Probe->Guid, Probe->Id, Probe->Factor};
  if (const auto *Probe = dyn_cast<llvm::PseudoProbeInst>(&Parsed))
    // GVN sinking may leave a phi here, on which LLVM's accessors crash.
    for (unsigned Operand : {0, 1, 3}) {
      const auto *Value =
          dyn_cast<llvm::ConstantInt>(Probe->getArgOperand(Operand));
      Expected.push_back(Value ? Value->getZExtValue() : 0);
    }
  expect("probe", listOf(Read), listOf(Expected));
  Totals.Compared["probes"] += !Expected.empty();
}

void ModuleComparison::compareCounts(const ir::Instruction &I,
                                     const llvm::Instruction &Parsed) {
  const llvm::MDNode *Node = Parsed.getMetadata(llvm::LLVMContext::MD_prof);
  std::vector<uint64_t> Weights = countsIn(Node, "branch_weights");
  expect("weights", listOf(Ours.branchWeights(I)), listOf(Weights));
  Totals.Compared["weights"] += !Weights.empty();

  std::vector<uint64_t> Read, Values = countsIn(Node, "VP");
  if (std::optional<ir::ValueProfile> Profile = Ours.valueProfile(I)) {
    Read = {Profile->Total};
    for (auto [Guid, Count] : Profile->Targets)
      Read.insert(Read.end(), {Guid, Count});
  }
  // The first number is the kind of value.
  expect("value profile", listOf(Read),
         listOf(ArrayRef(Values).drop_front(!Values.empty())));
  Totals.Compared["value profiles"] += !Values.empty();
}

void ModuleComparison::compareInstruction(const ir::Instruction &I,
                                          const llvm::Instruction &Parsed) {
  Place = I.Text;
  ++Totals.Compared["instructions"];
  Totals.Compared["invokes"] += isa<llvm::InvokeInst>(Parsed);
  expect("opcode", I.Opcode, Parsed.getOpcodeName());
  expect("result", I.Result,
         Parsed.getType()->isVoidTy() ? "" : spellingOf(Parsed));
  std::optional<std::string> Type = ir::resultType(Ours, I);
  Totals.UnknownTypes += !Type;
  // On its own, a numbered type is printed with its address.
  if (std::string Expected = textOf(*Parsed.getType());
      Type && !StringRef(Expected).contains("%\"type 0x"))
    expect("type", *Type, Expected);

  std::string Read, Expected;
  for (const ir::Frame &At : Ours.location(I.Dbg))
    Read += textOf(At);
  for (const llvm::DILocation *At = Parsed.getDebugLoc().get(); At;
       At = At->getInlinedAt()) {
    ir::Frame Frame = frameOf(*At->getScope()->getSubprogram());
    Frame.Line = At->getLine();
    Frame.Discriminator = At->getDiscriminator();
    Expected += textOf(Frame);
    Totals.Compared["inlined frames"] += At->getInlinedAt() != nullptr;
    Totals.Compared["discriminators"] += Frame.Discriminator != 0;
  }
  expect("location", Read, Expected);
  compareCall(I, Parsed);
  compareCounts(I, Parsed);
}

void ModuleComparison::compareBlock(const ir::Function &F, const ir::Block &B,
                                    const llvm::BasicBlock &Parsed) {
  auto LabelOf = [&](const ir::Block &Any) {
    return cat("%", &Any == F.Blocks.data() ? F.entryLabel() : Any.Label.str());
  };
  Place = B.terminator().Text;
  expect("label", LabelOf(B), spellingOf(Parsed));
  std::string Read, Expected;
  for (unsigned To : B.Successors)
    Read += LabelOf(F.Blocks[To]) + " ";
  for (const llvm::BasicBlock *To : llvm::successors(&Parsed))
    Expected += spellingOf(*To) + " ";
  expect("successors", Read, Expected);
  if (expect("instructions", B.Instructions.size(), Parsed.size()))
    for (auto [I, ParsedI] : llvm::zip(B.Instructions, Parsed))
      compareInstruction(I, ParsedI);
}

void ModuleComparison::compareAttributes(const ir::Function &F,
                                         const llvm::Function &Parsed) {
  expect("noinline", F.hasAttribute("noinline"),
         Parsed.hasFnAttribute(llvm::Attribute::NoInline) ||
             Parsed.hasFnAttribute("noinline"));
  for (StringRef Key : {"use-sample-profile", "target-features",
                        "sample-profile-suffix-elision-policy"})
    expect(Key, F.attribute(Key).value_or("absent"),
           Parsed.hasFnAttribute(Key)
               ? Parsed.getFnAttribute(Key).getValueAsString()
               : "absent");
}

void ModuleComparison::compareFunction(const ir::Function &F,
                                       const llvm::Function &Parsed) {
  Place = F.Header;
  Slots.incorporateFunction(Parsed);
  expect("linkage", toLLVM(F.linkage()), Parsed.getLinkage());
  expect("declaration", F.isDeclaration(), Parsed.isDeclaration());
  expect("comdat", F.HasComdat, Parsed.hasComdat());
  if (std::string Type = textOf(*Parsed.getReturnType());
      !StringRef(Type).contains("%\"type 0x"))
    expect("return type", ir::returnType(Ours, F).value_or("unknown"), Type);
  const llvm::DISubprogram *Subprogram = Parsed.getSubprogram();
  expect("subprogram", textOf(Ours.subprogram(F.Subprogram)),
         textOf(Subprogram ? frameOf(*Subprogram) : ir::Frame()));
  compareAttributes(F, Parsed);

  std::optional<uint64_t> Count = Ours.entryCount(F);
  auto Expected = Parsed.getEntryCount();
  expect("entry count", Count ? cat(*Count) : "",
         Expected ? cat(Expected->getCount()) : "");
  Totals.Compared["entry counts"] += Expected.has_value();
  std::vector<uint64_t> Guids = Ours.importedGuids(F);
  expect("imports",
         llvm::DenseSet<uint64_t>(Guids.begin(), Guids.end()) ==
             Parsed.getImportGUIDs(),
         true);

  if (expect("blocks", F.Blocks.size(), Parsed.size()))
    for (auto [B, ParsedBlock] : llvm::zip(F.Blocks, Parsed))
      compareBlock(F, B, ParsedBlock);
}

void ModuleComparison::compareGlobals() {
  std::map<std::string, const llvm::GlobalValue *> Parsed;
  for (const llvm::GlobalValue &G : Theirs.global_values())
    if (!isa<llvm::Function>(G))
      Parsed[nameOf(G)] = &G;
  expect("globals", Ours.Globals.size(), Parsed.size());
  for (const ir::Global &G : Ours.Globals) {
    Place = G.Text;
    const llvm::GlobalValue *Expected = Parsed[G.Name];
    if (!expect("global", G.Name, Expected ? nameOf(*Expected) : "none"))
      return;
    expect("linkage", toLLVM(G.linkage()), Expected->getLinkage());
    expect("declaration", G.isDeclaration(), Expected->isDeclaration());
    if (isa<llvm::GlobalVariable>(Expected))
      expect("section", G.section(), Expected->getSection());
  }
}

void ModuleComparison::compareDescriptors() {
  const llvm::NamedMDNode *List =
      Theirs.getNamedMetadata("llvm.pseudo_probe_desc");
  expect("probed", Ours.isProbed(), List != nullptr);
  if (!List)
    return;
  std::map<uint64_t, ir::ProbeDescriptor> Expected;
  for (const llvm::MDNode *Node : List->operands()) {
    auto Number = [&](unsigned Index) {
      return llvm::mdconst::extract<llvm::ConstantInt>(Node->getOperand(Index))
          ->getZExtValue();
    };
    Expected[Number(0)] = {
        Number(1),
        llvm::cast<llvm::MDString>(Node->getOperand(2))->getString().str()};
  }
  auto TextOf = [](const std::map<uint64_t, ir::ProbeDescriptor> &All) {
    std::string Text;
    for (const auto &[Guid, Descriptor] : All)
      Text += cat(Guid, " ", Descriptor.Checksum, " ", Descriptor.Name, ", ");
    return Text;
  };
  expect("descriptors", TextOf(Ours.probeDescriptors()), TextOf(Expected));
  Totals.Compared["descriptors"] += Expected.size();
}

std::string ModuleComparison::firstDisagreement() {
  expect("triple", Ours.Triple, llvm::Triple(Theirs.getTargetTriple()).str());
  compareDescriptors();
  compareGlobals();
  expect("functions", Ours.Functions.size(), Theirs.size());
  for (const llvm::Function &Parsed : Theirs) {
    const ir::Function *F = Ours.function(nameOf(Parsed));
    if (expect("function", F ? F->Name : "none", nameOf(Parsed)))
      compareFunction(*F, Parsed);
  }
  return Disagreement;
}

/// Null for invalid IR, which the usual entry point may end the process on.
static std::unique_ptr<llvm::Module> parseValid(StringRef Text,
                                                llvm::LLVMContext &Context) {
  auto Parsed = std::make_unique<llvm::Module>("input.ll", Context);
  llvm::SourceMgr Sources;
  Sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  StringRef Copy = Sources
                       .getMemoryBuffer(Sources.AddNewSourceBuffer(
                           llvm::MemoryBuffer::getMemBufferCopy(Text), {}))
                       ->getBuffer();
  llvm::SMDiagnostic Diagnostic;
  if (llvm::LLParser(Copy, Sources, Diagnostic, Parsed.get(), nullptr, Context)
          .Run(/*UpgradeDebugInfo=*/false) ||
      llvm::verifyModule(*Parsed))
    return nullptr;
  return Parsed;
}

static void compareWith(const llvm::Module &Parsed, StringRef Name,
                        StringRef Text, ReaderComparison &Totals) {
  Expected<ir::Module> Read = ir::Module::parse(Text);
  if (!Read)
    return Totals.Unsupported.push_back(
        cat(Name, ": ", toString(Read.takeError())));
  std::string Disagreement =
      ModuleComparison(*Read, Parsed, Totals).firstDisagreement();
  EXPECT_TRUE(Disagreement.empty()) << Name.str() << ": " << Disagreement;
  Totals.Agreed += Disagreement.empty();
}

void ReaderComparison::compare(StringRef Name, StringRef Text) {
  llvm::LLVMContext Context;
  if (std::unique_ptr<llvm::Module> Parsed = parseValid(Text, Context))
    compareWith(*Parsed, Name, Text, *this);
  else
    ++Invalid;
}

void ReaderComparison::comparePrinted(StringRef Name, StringRef Source) {
  llvm::LLVMContext Context;
  // LLVM's parser casts the operands of a debug intrinsic before anything has
  // verified them, so invalid IR may crash it. A child tries first.
  if (runChild([&] { return int(!parseValid(Source, Context)); },
               /*Seconds=*/60)
          .Status) {
    ++Invalid;
    return;
  }
  std::unique_ptr<llvm::Module> Parsed = parseValid(Source, Context);
  std::string Text;
  llvm::raw_string_ostream(Text) << *Parsed;
  compareWith(*Parsed, Name, Text, *this);
}

std::string ReaderComparison::summary() const {
  std::string Text =
      cat("agreed on ", Agreed, ", unsupported ", Unsupported.size(),
          ", invalid ", Invalid, ", unknown types ", UnknownTypes);
  for (const auto &[Kind, Count] : Compared)
    Text += cat(", ", Kind, " ", Count);
  for (const std::string &Problem : Unsupported)
    Text += cat("\n  ", Problem);
  return Text;
}

} // namespace miscount::test
