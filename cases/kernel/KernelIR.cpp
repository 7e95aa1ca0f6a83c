// Lowers a kernel to IR.
#include "cases/kernel/Kernel.h"
#include <map>
#include <set>

namespace miscount {

namespace {

struct Value {
  std::string Name;
  unsigned Bytes = 4;
  bool IsUsed = false;
};

/// A pointer, or the offset into a buffer or an image.
struct Address {
  KernelBase::SpaceKind Space;
  std::string Name;
  /// The number of the base whose object or descriptor it uses.
  unsigned Object;
  uint8_t Form;

  bool isPointer() const { return Space < KernelBase::Buffer; }
};

class KernelWriter {
public:
  KernelWriter(const Kernel &K, const Processor &Chip, const Dialect &D)
      : K(K), Chip(Chip), D(D) {}
  std::string module();

private:
  template <typename... Pieces> void line(const Pieces &...Parts) {
    Body += cat("  ", Parts..., "\n");
  }
  template <typename... Pieces> std::string define(const Pieces &...Parts) {
    std::string Name = cat("%v", NextName++);
    line(Name, " = ", Parts...);
    return Name;
  }
  using Arguments = std::vector<std::pair<std::string, std::string>>;
  std::string call(StringRef Type, StringRef Intrinsic, const Arguments &With);

  std::string pointerType(KernelBase::SpaceKind Space,
                          StringRef To = "i8") const;
  std::string advanced(const Address &From, StringRef Bytes);
  std::string pointerTo(const Address &From, int Offset, StringRef Type);
  std::string scalar(unsigned Back);
  std::string data(unsigned Back, unsigned Bytes);

  void addBase(const KernelBase &Base);
  void accessMemory(const KernelStep &Step, const Address &At, unsigned Index);
  void accessBuffer(const KernelStep &Step, const Address &At, unsigned Index);
  void accessImage(const KernelStep &Step, const Address &At, unsigned Index);
  void addStep(const KernelStep &Step);
  void openBlock(const KernelStep &Step);
  void closeBlock();
  void storeResults(size_t From);

  const Kernel &K;
  const Processor &Chip;
  const Dialect &D;
  std::string Parameters, Globals, Body;
  std::set<std::string> Declarations;
  std::vector<Address> Bases;
  std::vector<Value> Values;
  unsigned NextName = 0, OutputBytes = 0, Blocks = 0;
  /// Within a conditional block or loop: how many values came before it.
  std::optional<size_t> OuterValues;
  bool IsLoop = false;
};

} // namespace

static unsigned elementBytes(unsigned Bytes) {
  return Bytes % 4 == 0 ? 4 : 2 - Bytes % 2;
}

/// Such as "<2 x i32>", or "v2i32" within the name of an intrinsic.
static std::string typeOf(unsigned Bytes, bool Mangled = false,
                          bool IsFloat = false) {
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
  return D.OpaquePointers ? cat("ptr", Spaces[Space])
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
  if (!D.OpaquePointers)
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

void KernelWriter::addBase(const KernelBase &Base) {
  unsigned Number = Bases.size();
  Address New{Base.Space, cat("%base", Number), Number, Base.Form};
  if (New.Space == KernelBase::Image && !Chip.HasImages)
    New.Space = KernelBase::Buffer;
  const Address *Older = Base.Aliases && Base.Aliases <= Number
                             ? &Bases[Number - Base.Aliases]
                             : nullptr;
  auto AllocatedArray = [&](StringRef Name) {
    return define("bitcast ", pointerType(New.Space, "[16384 x i8]"), " ", Name,
                  " to ", pointerType(New.Space));
  };

  if (Older && Older->Space == New.Space) {
    New.Object = Older->Object;
    New.Name = advanced(*Older, Base.Form % 2 ? "%count" : "0");
  } else if (Older && New.Space == KernelBase::Flat &&
             KernelBase::isWithinFlat(Older->Space)) {
    New.Name = define("addrspacecast ", pointerType(Older->Space), " ",
                      Older->Name, " to ", pointerType(New.Space));
  } else if (!New.isPointer()) {
    Parameters += cat(", ", typeOf(New.Space == KernelBase::Image ? 32 : 16),
                      " ", New.Name);
    New.Name = "0";
  } else if (New.Space == KernelBase::Scratch && Base.Form % 2 == 0) {
    // An index that is not constant keeps the array out of registers.
    New.Name =
        AllocatedArray(define("alloca [16384 x i8], align 16, addrspace(5)"));
    if (!Base.IsDivergent && Base.Form == 0)
      New.Name = advanced(New, "%count");
  } else if (New.Space == KernelBase::LDS && Base.Form == 1 &&
             Globals.empty()) {
    Globals = "@shared = internal addrspace(3) global [16384 x i8] undef, "
              "align 16\n\n";
    New.Name = AllocatedArray("@shared");
  } else {
    Parameters += cat(", ", pointerType(New.Space),
                      Base.IsNoAlias ? " noalias " : " ", New.Name);
  }
  if (Base.IsDivergent)
    New.Name = advanced(New, "%offset");
  Bases.push_back(New);
}

void KernelWriter::accessMemory(const KernelStep &Step, const Address &At,
                                unsigned Index) {
  bool Loads =
      Step.What == KernelStep::Load || At.Space == KernelBase::Constant;
  bool IsAtomic = Step.Order >= KernelStep::Monotonic &&
                  At.Space != KernelBase::Constant &&
                  At.Space != KernelBase::Scratch;
  unsigned Bytes = IsAtomic ? elementBytes(Step.bytes()) : Step.bytes();
  if (!Loads && Step.What == KernelStep::ReadModifyWrite)
    Bytes = 4;
  unsigned Offset = Step.offsetOf(Index, Bytes);
  if (At.Space == KernelBase::Global || At.Space == KernelBase::Constant)
    Offset -= Step.bias();
  std::string Type = typeOf(Bytes), Pointer = pointerTo(At, int(Offset), Type);
  // A wide access of LDS with little alignment takes two offsets.
  unsigned Alignment = llvm::MinAlign(Offset, Step.Variant % 2 ? 4 : 16);
  auto Ending = [&](StringRef Stronger) {
    return cat(!IsAtomic                             ? ""
               : Step.Order == KernelStep::Monotonic ? " monotonic"
                                                     : Stronger,
               ", align ", Alignment);
  };
  StringRef Marks = IsAtomic                             ? "atomic "
                    : Step.Order == KernelStep::Volatile ? "volatile "
                                                         : "";
  if (Loads) {
    Values.push_back(
        {define("load ", Marks, Type, ", ", Pointer, Ending(" acquire")),
         Bytes});
    return;
  }
  std::string Data = data(Step.DataFrom, Bytes);
  // Older releases cannot select an atomic on scratch memory.
  if (Step.What == KernelStep::Store ||
      (At.Space == KernelBase::Scratch && !D.ScratchAtomics))
    return line("store ", Marks, Type, " ", Data, ", ", Pointer,
                Ending(" release"));
  Values.push_back(
      {define("atomicrmw ", Step.Variant % 2 ? "xchg " : "add ", Pointer,
              ", i32 ", Data,
              Step.Order == KernelStep::AcquireRelease ? " acq_rel"
                                                       : " monotonic"),
       4, /*IsUsed=*/Step.Variant >= 4});
}

void KernelWriter::accessBuffer(const KernelStep &Step, const Address &At,
                                unsigned Index) {
  bool Updates = Step.What == KernelStep::ReadModifyWrite;
  bool IsTyped = At.Space == KernelBase::TypedBuffer && !Updates;
  unsigned Bytes = std::min(Step.bytes(), 16U);
  if (Updates || Bytes > 2 || IsTyped)
    Bytes = Updates ? 4 : llvm::alignTo(Bytes, 4);

  Arguments With;
  if (Step.What != KernelStep::Load)
    With.emplace_back(typeOf(Bytes), data(Step.DataFrom, Bytes));
  With.emplace_back("<4 x i32>", cat("%base", At.Object));
  bool IsIndexed = At.Form == 3;
  if (IsIndexed)
    With.emplace_back("i32", "%lane");
  With.emplace_back("i32", advanced(At, cat(Step.offsetOf(Index, Bytes))));
  With.emplace_back("i32", At.Form == 1 ? "%count" : At.Form == 2 ? "16" : "0");
  // A format that every generation has.
  if (IsTyped)
    With.emplace_back("i32", "22");
  With.emplace_back("i32", "0");

  bool Stores = Step.What == KernelStep::Store;
  std::string Result =
      call(Stores ? "void" : typeOf(Bytes),
           cat(IsIndexed ? "struct." : "raw.", IsTyped ? "t" : "", "buffer.",
               Updates  ? "atomic.add."
               : Stores ? "store."
                        : "load.",
               typeOf(Bytes, true)),
           With);
  if (!Stores)
    Values.push_back({Result, Bytes});
}

void KernelWriter::accessImage(const KernelStep &Step, const Address &At,
                               unsigned Index) {
  unsigned Bytes = llvm::alignTo(std::min(Step.bytes(), 16U), 4);
  std::string Floats = typeOf(Bytes, false, true);
  Arguments With;
  if (Step.What != KernelStep::Load)
    With.emplace_back(Floats,
                      define("bitcast ", typeOf(Bytes), " ",
                             data(Step.DataFrom, Bytes), " to ", Floats));
  With.emplace_back("i32", cat((1 << Bytes / 4) - 1));
  With.emplace_back("i32", advanced(At, cat(Step.offsetOf(Index, 1))));
  unsigned Dimensions = 1 + At.Form % 3;
  With.resize(With.size() + Dimensions - 1, {"i32", "%lane"});
  With.emplace_back("<8 x i32>", cat("%base", At.Object));
  With.resize(With.size() + 2, {"i32", "0"});

  std::string Suffix = cat(Dimensions, "d.", typeOf(Bytes, true, true), ".i32");
  if (Step.What != KernelStep::Load) {
    call("void", "image.store." + Suffix, With);
    return;
  }
  std::string Texel = call(Floats, "image.load." + Suffix, With);
  Values.push_back(
      {define("bitcast ", Floats, " ", Texel, " to ", typeOf(Bytes)), Bytes});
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
  if (IsLoop)
    line("br i1 ", define("icmp ult i32 %next", Blocks, ", %count"),
         ", label %body", Blocks, ", label %join", Blocks);
  else
    line("br label %join", Blocks);
  Body += cat("join", Blocks, ":\n");
}

void KernelWriter::addStep(const KernelStep &Step) {
  if (Step.isAccess()) {
    Address At = Bases[Step.Base % Bases.size()];
    if (Step.AddressFrom)
      At.Name =
          advanced(At, define("and i32 ", scalar(Step.AddressFrom), ", 1008"));
    for (unsigned Index = 0; Index <= Step.Repeats; ++Index)
      At.isPointer()                  ? accessMemory(Step, At, Index)
      : At.Space == KernelBase::Image ? accessImage(Step, At, Index)
                                      : accessBuffer(Step, At, Index);
  } else if (Step.What == KernelStep::Arithmetic) {
    for (unsigned Index = 0; Index <= Step.Repeats; ++Index) {
      std::string Left = scalar(1), Right = scalar(Step.DataFrom);
      Values.push_back({define(Step.Variant % 2 ? "mul" : "add", " i32 ", Left,
                               ", ", Right)});
    }
  } else if (Step.What == KernelStep::Barrier) {
    call("void", "s.barrier", {});
  } else if (Step.What == KernelStep::Fence) {
    line("fence syncscope(\"workgroup\") acq_rel");
  } else if (Step.What == KernelStep::Branch) {
    OuterValues ? closeBlock() : openBlock(Step);
  } else if (D.SchedulingBarriers) {
    call("void", "sched.barrier", {{"i32", cat(schedulingMask(Step))}});
  }
}

std::string KernelWriter::module() {
  line("%lane = call i32 @llvm.amdgcn.workitem.id.x()");
  line("%offset = shl nuw nsw i32 %lane, 4");
  line("%count = and i32 %size, 1008");
  for (const KernelBase &Base : K.Bases)
    addBase(Base);
  for (const KernelStep &Step : K.Steps)
    addStep(Step);
  if (OuterValues)
    closeBlock();
  storeResults(0);
  return cat("target triple = \"amdgcn-amd-amdhsa\"\n",
             // Only for the parser to allow the allocas; llc sets its own.
             "target datalayout = \"A5\"\n\n", Globals,
             "define amdgpu_kernel void @kernel(",
             pointerType(KernelBase::Global), " noalias %out, i32 %size",
             Parameters, ") #0 {\njoin0:\n", Body, "  ret void\n}\n\n",
             "declare i32 @llvm.amdgcn.workitem.id.x()\n",
             llvm::join(Declarations, ""), "\nattributes #0 = { ",
             kernelAttributes(K), " }\n");
}

std::string lowerToIR(const Kernel &K, const Processor &Chip,
                      const Dialect &D) {
  return KernelWriter(K, Chip, D).module();
}

} // namespace miscount
