// Picks the machine instruction for one access of a kernel.
#pragma once

#include "cases/kernel/Kernel.h"

namespace miscount::mir {

constexpr StringRef Exec = ", implicit $exec";

/// A register or tuple, as it is written where it is read.
struct Register {
  std::string Name;
  unsigned Dwords = 1;
  bool IsScalar = false;
  /// The number of the first physical register.
  unsigned First = 0;
};

struct Address {
  KernelBase::SpaceKind Space;
  uint8_t Form;
  bool IsUniform;
  /// Which of these an access uses depends on its space and form.
  Register Pointer, Offset, ScalarPointer, Descriptor;
  /// A scalar register or, for scratch, perhaps a stack object.
  std::string ScalarOffset;
  /// The IR value that its memory operands name.
  std::string Object;
};

/// An instruction, less its data operands.
struct Access {
  std::string Opcode;
  /// The operands before and after the data of a store.
  std::string Before, After;
  unsigned Bytes = 4, Offset = 0;
  bool IsScalar = false;
  /// For the two-offset forms of LDS, how many elements the halves lie apart.
  unsigned PairDistance = 0;
};

/// Access number \p Index of \p Step.
Access selectAccess(const Processor &Chip, const KernelStep &Step,
                    const Address &At, unsigned Index);

} // namespace miscount::mir
