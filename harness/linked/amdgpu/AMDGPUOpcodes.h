// What the name of an AMDGPU opcode says. The names outlast the bits of
// MCInstrDesc::TSFlags, which the code under test goes by.
#pragma once

#include "support/Support.h"

namespace miscount::linked {

/// The bytes that a plain load or store moves, with both halves of a pair. Zero
/// for any other instruction.
unsigned memoryBytesOf(StringRef Opcode);

/// The bits of a sched_barrier's mask that let such an instruction cross, after
/// LLVM's documentation. Zero where that is silent, as on scalar loads.
unsigned maskBitsOf(StringRef Opcode, bool Loads, bool Stores);

} // namespace miscount::linked
