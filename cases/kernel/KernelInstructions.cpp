#include "cases/kernel/KernelInstructions.h"

namespace miscount::mir {

/// The most that one vector instruction can do of \p Step.
static unsigned vectorBytes(const KernelStep &Step) {
  if (Step.What == KernelStep::ReadModifyWrite)
    return 4;
  return Step.bytes() < 3 ? Step.bytes()
                          : llvm::alignTo(std::min(Step.bytes(), 16U), 4);
}

/// Such as "LOAD_DWORDX2".
static std::string operationOf(const KernelStep &Step, unsigned Bytes) {
  if (Step.What == KernelStep::ReadModifyWrite)
    return "ATOMIC_ADD";
  bool Loads = Step.What == KernelStep::Load;
  if (Bytes < 4)
    return cat(Loads ? "LOAD_U" : "STORE_", Bytes == 1 ? "BYTE" : "SHORT");
  return cat(Loads ? "LOAD" : "STORE", "_DWORD",
             Bytes > 4 ? cat("X", Bytes / 4) : "");
}

static Access flatAccess(const Processor &Chip, const KernelStep &Step,
                         const Address &At, unsigned Index) {
  bool IsGlobal =
      At.Space == KernelBase::Global || At.Space == KernelBase::Constant;
  if (IsGlobal && At.IsUniform && Step.What == KernelStep::Load &&
      (At.Space == KernelBase::Constant || At.Form == 3)) {
    unsigned Bytes = llvm::bit_ceil(std::max(Step.bytes(), 4U));
    unsigned Offset = Step.offsetOf(Index, Bytes);
    return {cat("S_", operationOf(Step, Bytes), "_IMM"),
            At.ScalarPointer.Name,
            cat(Offset, ", 0"),
            Bytes,
            Offset,
            true};
  }

  bool Updates = Step.What == KernelStep::ReadModifyWrite;
  Access A{"FLAT_", At.Pointer.Name, "", vectorBytes(Step)};
  // gfx8 has no offset field, and gfx10's is the shortest.
  A.Offset = Chip.Generation == 8 ? 0 : Step.offsetOf(Index, A.Bytes) % 2048;
  std::string Suffix;
  if (At.Space == KernelBase::Scratch) {
    A.Opcode = "SCRATCH_";
    A.Before = At.Offset.Name;
    if (At.IsUniform && At.Form == 3 && Chip.Generation > 10) {
      Suffix = "_ST";
      A.Before = "";
    } else if (At.IsUniform) {
      Suffix = "_SADDR";
      A.Before = At.ScalarOffset;
    }
  } else if (IsGlobal && Chip.Generation > 8) {
    A.Opcode = "GLOBAL_";
    A.Offset -= Step.bias();
    if (At.Form % 2 || At.IsUniform) {
      Suffix = "_SADDR";
      bool Loads = Step.What == KernelStep::Load;
      A.Before = cat(Loads ? At.ScalarPointer.Name + ", " : "", At.Offset.Name);
      A.After = Loads ? "" : At.ScalarPointer.Name + ", ";
    }
  }
  A.After += cat(int(A.Offset), ", ", int(Updates), Exec,
                 A.Opcode == "GLOBAL_" ? "" : ", implicit $flat_scr");
  // Only scratch stores have their data first.
  if (At.Space == KernelBase::Scratch && !A.Before.empty())
    A.After = cat(std::exchange(A.Before, ""), ", ", A.After);
  A.Opcode += cat(operationOf(Step, A.Bytes), Suffix, Updates ? "_RTN" : "");
  return A;
}

static Access ldsAccess(const Processor &Chip, const KernelStep &Step,
                        const Address &At, unsigned Index) {
  bool Loads = Step.What == KernelStep::Load;
  Access A{Loads ? "DS_READ" : "DS_WRITE", At.Offset.Name, "",
           vectorBytes(Step)};
  A.Offset = Step.offsetOf(Index, A.Bytes);
  A.After = cat(A.Offset % 65536);
  if (Step.What == KernelStep::ReadModifyWrite) {
    A.Opcode = "DS_ADD_RTN_U32";
  } else if (A.Bytes % 8 == 0 && (Step.Variant % 2 || At.Form >= 2)) {
    unsigned Half = A.Bytes / 2, First = A.Offset / Half % 254;
    bool IsStrided = Step.Variant == 7, IsApart = Step.Variant == 5;
    A.Opcode += cat(IsStrided ? "2ST64_B" : "2_B", Half * 8);
    A.After = cat(First, ", ", First + 1 + IsApart);
    A.PairDistance = IsStrided ? 64 : 1 + IsApart;
    A.Offset = First * Half * (IsStrided ? 64 : 1);
  } else {
    A.Opcode += cat(Loads && A.Bytes < 4 ? "_U" : "_B", A.Bytes * 8);
  }
  A.Opcode += Chip.Generation > 8 ? "_gfx9" : "";
  A.After += cat(", 0", Chip.Generation > 8 ? "" : ", implicit $m0", Exec);
  return A;
}

static Access bufferAccess(const Processor &Chip, const KernelStep &Step,
                           const Address &At, unsigned Index) {
  bool Updates = Step.What == KernelStep::ReadModifyWrite;
  Access A{"", "", "", vectorBytes(Step)};
  A.Offset = Step.offsetOf(Index, A.Bytes) % 4096;
  A.Opcode = cat("BUFFER_", operationOf(Step, A.Bytes),
                 Chip.Generation >= 12 ? "_VBUFFER" : "",
                 At.IsUniform   ? "_OFFSET"
                 : At.Form == 3 ? "_IDXEN"
                                : "_OFFEN");
  // Some of the offset can stand in place of the scalar register.
  bool HasRegister = At.Form == 1 || Chip.Generation >= 12;
  unsigned Moved = !HasRegister && Step.Variant % 2 ? A.Offset % 64 : 0;
  A.After = cat(At.IsUniform ? "" : At.Offset.Name + ", ", At.Descriptor.Name,
                ", ", HasRegister ? At.ScalarOffset : cat(Moved), ", ",
                A.Offset - Moved, Updates ? ", 0" : ", 0, 0", Exec);
  return A;
}

Access selectAccess(const Processor &Chip, const KernelStep &Step,
                    const Address &At, unsigned Index) {
  if (At.Space == KernelBase::Buffer ||
      (At.Space == KernelBase::Scratch && Chip.Generation == 8))
    return bufferAccess(Chip, Step, At, Index);
  return At.Space == KernelBase::LDS ? ldsAccess(Chip, Step, At, Index)
                                     : flatAccess(Chip, Step, At, Index);
}

} // namespace miscount::mir
