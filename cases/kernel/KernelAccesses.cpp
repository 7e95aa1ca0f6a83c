// A kernel's addresses, loads and stores in IR.
#include "cases/kernel/KernelWriter.h"

namespace miscount::kernel {

void KernelWriter::addBase(const KernelBase &Base) {
  unsigned Number = Bases.size();
  Address New{Base.Space, cat("%base", Number), Number, Base.Form};
  if ((New.Space == KernelBase::Image && !Chip.HasImages) ||
      (New.Space == KernelBase::TypedBuffer && Chip.isGfx125()))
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
  } else if (New.Space == KernelBase::LDS && Base.IsArray &&
             Caps.OpaquePointers && !K.IsCallee) {
    New.Name = cat("@array", Number);
    Globals +=
        New.Name +
        " = internal addrspace(3) global [8192 x i8] undef, align 16\n\n";
  } else if (New.Space == KernelBase::LDS && Base.Form == 1 && !K.IsCallee &&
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
               ", align ", Alignment, K.HasTypeTags ? ", !tbaa !20" : "");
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
      (At.Space == KernelBase::Scratch && !Caps.ScratchAtomics))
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
  bool Samples = Step.Samples && Step.What == KernelStep::Load;
  auto Coordinate = [&](const std::string &Name) {
    return Samples ? Arguments::value_type(
                         "float", define("bitcast i32 ", Name, " to float"))
                   : Arguments::value_type("i32", Name);
  };
  With.push_back(Coordinate(advanced(At, cat(Step.offsetOf(Index, 1)))));
  unsigned Dimensions = 1 + At.Form % 3;
  With.resize(With.size() + Dimensions - 1, Coordinate("%lane"));
  With.emplace_back("<8 x i32>", cat("%base", At.Object));
  if (Samples)
    With.insert(With.end(),
                {{"<4 x i32>", "zeroinitializer"}, {"i1", "false"}});
  With.resize(With.size() + 2, {"i32", "0"});

  std::string Suffix = cat(Dimensions, "d.", typeOf(Bytes, true, true),
                           Samples ? ".f32" : ".i32");
  if (Step.What != KernelStep::Load) {
    call("void", "image.store." + Suffix, With);
    return;
  }
  // gfx90a has only the plainest way to sample.
  StringRef Sample =
      Chip.Name == "gfx90a" ? "image.sample." : "image.sample.lz.";
  std::string Texel =
      call(Floats, cat(Samples ? Sample : "image.load.", Suffix), With);
  Values.push_back(
      {define("bitcast ", Floats, " ", Texel, " to ", typeOf(Bytes)), Bytes});
}

void KernelWriter::accessScalarBuffer(const KernelStep &Step, const Address &At,
                                      unsigned Index) {
  unsigned Bytes = llvm::bit_ceil(std::max(Step.bytes(), 4U));
  Values.push_back(
      {call(typeOf(Bytes), "s.buffer.load." + typeOf(Bytes, true),
            {{"<4 x i32>", cat("%base", At.Object)},
             {"i32", advanced(At, cat(Step.offsetOf(Index, Bytes)))},
             {"i32", "0"}}),
       Bytes});
}

void KernelWriter::loadToLDS(const KernelStep &Step) {
  const Address *Tile = nullptr;
  for (size_t Turn = Bases.size(); Turn--;)
    if (const Address &Each = Bases[(Step.Base + Turn) % Bases.size()];
        Each.Space == KernelBase::LDS)
      Tile = &Each;
  if (!Tile || !Chip.loadsToLDS() || Caps.Version < Chip.LoadsToLDSSince)
    return;
  Arguments With = {
      {pointerType(KernelBase::LDS), advanced(*Tile, cat(Step.offsetOf(0, 4)))},
      {"i32", "4"}};
  bool IsBuffer = Step.Variant % 2;
  if (IsBuffer) {
    With.insert(With.begin(), {"<4 x i32>", "zeroinitializer"});
    With.insert(With.end(), {{"i32", "%offset"}, {"i32", "0"}});
  } else {
    With.insert(With.begin(),
                {pointerType(KernelBase::Global),
                 advanced({KernelBase::Global, "%out"}, "%offset")});
  }
  With.resize(With.size() + 2, {"i32", "0"});
  call("void", IsBuffer ? "raw.buffer.load.lds" : "global.load.lds", With);
}

void KernelWriter::addAccesses(const KernelStep &Step) {
  Address At = Bases[Step.Base % Bases.size()];
  if (Step.AddressFrom)
    At.Name =
        advanced(At, define("and i32 ", scalar(Step.AddressFrom), ", 1008"));
  if (Step.Alternates && OuterValues && IsLoop) {
    // One turn reads the half that the turn before has written.
    std::string Half =
        define("and i32 ", Step.What == KernelStep::Load ? "%turn" : "%next",
               Blocks, ", 1");
    At.Name = advanced(At, define("shl nuw nsw i32 ", Half, ", 12"));
  }
  for (unsigned Index = 0; Index <= Step.Repeats; ++Index)
    if (At.isPointer())
      accessMemory(Step, At, Index);
    else if (At.Space == KernelBase::Image)
      accessImage(Step, At, Index);
    else if (At.Space == KernelBase::ScalarBuffer)
      accessScalarBuffer(Step, At, Index);
    else
      accessBuffer(Step, At, Index);
}

} // namespace miscount::kernel
