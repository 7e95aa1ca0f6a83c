// A kernel's values, blocks and module in IR.
#include "cases/kernel/KernelWriter.h"
#include <map>

namespace miscount {
namespace kernel {

unsigned elementBytes(unsigned Bytes) {
  return Bytes % 4 == 0 ? 4 : 2 - Bytes % 2;
}

std::string typeOf(unsigned Bytes, bool Mangled, bool IsFloat) {
  unsigned Count = Bytes / elementBytes(Bytes);
  std::string Element = !IsFloat  ? cat("i", elementBytes(Bytes) * 8)
                        : Mangled ? "f32"
                                  : "float";
  return Count == 1 ? Element
         : Mangled  ? cat("v", Count, Element)
                    : cat("<", Count, " x ", Element, ">");
}

std::string KernelWriter::call(StringRef Type, StringRef Intrinsic,
                               const Arguments &With) {
  std::vector<std::string> Operands;
  for (const auto &[OfType, Operand] : With)
    Operands.push_back(cat(OfType, " ", Operand));
  std::string Head = cat(Type, " @llvm.amdgcn.", Intrinsic, "(");
  Declarations.insert(cat(
      "declare ", Head, llvm::join(llvm::make_first_range(With), ", "), ")\n"));
  std::string Text = cat("call ", Head, llvm::join(Operands, ", "), ")");
  if (Type != "void")
    return define(Text);
  line(Text);
  return "";
}

std::string KernelWriter::pointerType(KernelBase::SpaceKind Space,
                                      StringRef To) const {
  static constexpr StringRef Spaces[] = {" addrspace(1)", "", " addrspace(4)",
                                         " addrspace(3)", " addrspace(5)"};
  return Caps.OpaquePointers ? cat("ptr", Spaces[Space])
                             : cat(To, Spaces[Space], "*");
}

std::string KernelWriter::advanced(const Address &From, StringRef Bytes) {
  if (Bytes == "0")
    return From.Name;
  return From.isPointer()
             ? define("getelementptr inbounds i8, ", pointerType(From.Space),
                      " ", From.Name, ", i32 ", Bytes)
             : define("add nuw nsw i32 ", From.Name, ", ", Bytes);
}

std::string KernelWriter::pointerTo(const Address &From, int Offset,
                                    StringRef Type) {
  std::string Name = advanced(From, cat(Offset));
  if (!Caps.OpaquePointers)
    Name = define("bitcast ", pointerType(From.Space), " ", Name, " to ",
                  pointerType(From.Space, Type));
  return cat(pointerType(From.Space, Type), " ", Name);
}

/// An i32 that depends on the value \p Back places back.
std::string KernelWriter::scalar(unsigned Back) {
  if (Back == 0 || Values.empty())
    return "%lane";
  const Value &Source = Values[Values.size() - 1 - (Back - 1) % Values.size()];
  std::string Name = Source.Name;
  unsigned Element = elementBytes(Source.Bytes);
  if (Element != Source.Bytes)
    Name =
        define("extractelement ", typeOf(Source.Bytes), " ", Name, ", i32 0");
  return Element == 4 ? Name
                      : define("zext ", typeOf(Element), " ", Name, " to i32");
}

std::string KernelWriter::data(unsigned Back, unsigned Bytes) {
  for (Value &Source : llvm::reverse(Values))
    if (Back && Source.Bytes == Bytes && !Source.IsUsed) {
      Source.IsUsed = true;
      return Source.Name;
    }
  std::string Name = scalar(Back);
  unsigned Element = elementBytes(Bytes);
  if (Element != 4)
    Name = define("trunc i32 ", Name, " to ", typeOf(Element));
  return Element == Bytes
             ? Name
             : define("insertelement ", typeOf(Bytes), " zeroinitializer, ",
                      typeOf(Element), " ", Name, ", i32 0");
}

/// Uses each value from \p From on in full, so that its load stays as it is.
void KernelWriter::storeResults(size_t From) {
  auto Store = [&](StringRef Name, unsigned Bytes) {
    Address Output{KernelBase::Global, "%out"};
    line("store ", typeOf(Bytes), " ", Name, ", ",
         pointerTo(Output, OutputBytes, typeOf(Bytes)), ", align 16");
    OutputBytes += llvm::alignTo(Bytes, 16) + 16;
  };
  std::map<unsigned, std::string> Sums;
  for (const Value &Result : llvm::drop_begin(Values, From)) {
    if (Result.IsUsed)
      continue;
    if (K.KeepsResults)
      Store(Result.Name, Result.Bytes);
    else if (auto [Sum, IsNew] = Sums.emplace(Result.Bytes, Result.Name);
             !IsNew)
      Sum->second = define("add ", typeOf(Result.Bytes), " ", Sum->second, ", ",
                           Result.Name);
  }
  for (const auto &[Bytes, Name] : Sums)
    Store(Name, Bytes);
  Values.resize(From);
}

void KernelWriter::openBlock(const KernelStep &Step) {
  std::string Taken = define(
      "icmp ugt i32 ", Step.Variant % 2 ? "%lane" : "%count", ", ", ++Blocks);
  line("br i1 ", Taken, ", label %body", Blocks, ", label %join", Blocks);
  Body += cat("body", Blocks, ":\n");
  IsLoop = Step.Variant >= 4;
  OuterAccumulator = Accumulator;
  if (IsLoop && !Accumulator.empty())
    Accumulator =
        define("phi ", accumulatorType(), " [ ", Accumulator, ", %join",
               Blocks - 1, " ], [ %sum", Blocks, ", %body", Blocks, " ]");
  if (IsLoop) {
    line("%turn", Blocks, " = phi i32 [ 0, %join", Blocks - 1, " ], [ %next",
         Blocks, ", %body", Blocks, " ]");
    line("%next", Blocks, " = add i32 %turn", Blocks, ", 1");
  }
  OuterValues = Values.size();
}

void KernelWriter::closeBlock() {
  storeResults(*OuterValues);
  OuterValues.reset();
  if (!Accumulator.empty())
    line("%sum", Blocks, " = bitcast ", accumulatorType(), " ", Accumulator,
         " to ", accumulatorType());
  if (IsLoop)
    line("br i1 ", define("icmp ult i32 %next", Blocks, ", %count"),
         ", label %body", Blocks, ", label %join", Blocks);
  else
    line("br label %join", Blocks);
  Body += cat("join", Blocks, ":\n");
  if (!Accumulator.empty())
    Accumulator =
        define("phi ", accumulatorType(), " [ ", OuterAccumulator, ", %join",
               Blocks - 1, " ], [ %sum", Blocks, ", %body", Blocks, " ]");
}

void KernelWriter::addStep(const KernelStep &Step) {
  if (Step.isAccess()) {
    addAccesses(Step);
  } else if (Step.mayRepeat()) {
    for (unsigned Index = 0; Index <= Step.Repeats; ++Index)
      compute(Step, Index);
  } else if (Step.What == KernelStep::Barrier) {
    call("void", "s.barrier", {});
  } else if (Step.What == KernelStep::Fence) {
    static constexpr StringRef Scopes[] = {"syncscope(\"workgroup\") ",
                                           "syncscope(\"agent\") ", ""};
    line("fence ", Scopes[Step.Scope], "acq_rel");
  } else if (Step.What == KernelStep::LoadToLDS) {
    loadToLDS(Step);
  } else if (Step.What == KernelStep::Call) {
    Declarations.insert("declare i32 @callee(i32)\n");
    Values.push_back(
        {define("call i32 @callee(i32 ", scalar(Step.DataFrom), ")")});
  } else if (Step.What == KernelStep::Branch) {
    OuterValues ? closeBlock() : openBlock(Step);
  } else if (Step.What == KernelStep::InlineAssembly) {
    addAssembly(Step);
  } else if (Step.What == KernelStep::Bundle) {
    // LLVM bundles this with a wait. Later generations lack it.
    if (Chip.Generation < 12)
      call("void", "ds.gws.sema.v", {{"i32", "0"}});
  } else if (Step.What == KernelStep::DebugValue) {
    Declarations.insert(
        "declare void @llvm.dbg.value(metadata, metadata, metadata)\n");
    line("call void @llvm.dbg.value(metadata i32 ", scalar(Step.DataFrom),
         ", metadata !6, metadata !DIExpression())");
  } else {
    addHint(Step);
  }
}

std::string KernelWriter::module() {
  line("%lane = call i32 @llvm.amdgcn.workitem.id.x()");
  line("%offset = shl nuw nsw i32 %lane, 4");
  line("%count = and i32 %size, 1008");
  for (const KernelBase &Base : K.Bases)
    addBase(Base);
  if (K.has(KernelStep::MatrixMultiply))
    Accumulator = "zeroinitializer";
  bool HasDebugInfo = K.has(KernelStep::DebugValue);
  for (auto [Index, Step] : llvm::enumerate(K.Steps)) {
    if (HasDebugInfo)
      Location = cat(", !dbg !DILocation(line: ", Index + 2, ", scope: !5)");
    addStep(Step);
  }
  if (OuterValues)
    closeBlock();
  if (!Accumulator.empty()) {
    unsigned Bytes = 4 * leadingNumber(accumulatorType().substr(1));
    Values.push_back({define("bitcast ", accumulatorType(), " ", Accumulator,
                             " to ", typeOf(Bytes)),
                      Bytes});
  }
  storeResults(0);
  return cat("target triple = \"amdgcn-amd-amdhsa\"\n",
             // Only for the parser to allow the allocas; llc sets its own.
             "target datalayout = \"A5\"\n\n", Globals,
             K.IsCallee ? "define" : "define amdgpu_kernel", " void @kernel(",
             pointerType(KernelBase::Global), " noalias %out, i32 %size",
             Parameters, ") #0", HasDebugInfo ? " !dbg !5" : "", " {\njoin0:\n",
             Body, "  ret void\n}\n\n",
             "declare i32 @llvm.amdgcn.workitem.id.x()\n",
             llvm::join(Declarations, ""), "\nattributes #0 = { ",
             kernelAttributes(K), " }\n", HasDebugInfo ? kernelDebugInfo() : "",
             K.HasTypeTags ? "!20 = !{!21, !21, i64 0}\n!21 = !{!\"int\", !22, "
                             "i64 0}\n!22 = !{!\"types\"}\n"
                           : "");
}

} // namespace kernel

std::string lowerToIR(const Kernel &K, const Processor &Chip,
                      const Capabilities &Caps) {
  return kernel::KernelWriter(K, Chip, Caps).module();
}

} // namespace miscount
