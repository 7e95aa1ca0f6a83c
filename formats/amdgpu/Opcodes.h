// What the name of an AMDGPU opcode says. The names outlast the bits of
// MCInstrDesc::TSFlags, which the code under test goes by.
#pragma once

#include "support/Support.h"

namespace miscount::amdgpu {

/// The bits in the mask of a sched_barrier or a sched_group_barrier.
constexpr unsigned ALU = 0x1, VALU = 0x2, SALU = 0x4, Matrix = 0x8, VMEM = 0x10,
                   VMEMRead = 0x20, VMEMWrite = 0x40, DS = 0x80,
                   Transcendental = 0x400;

// Each list has spaces between its items. Underscores part an opcode's words.
bool hasWord(StringRef Opcode, StringRef List);
bool startsWithAny(StringRef Name, StringRef List);

bool isVectorMemory(StringRef Opcode);
bool isScalarMemory(StringRef Opcode);
bool isLoadToLDS(StringRef Opcode);

/// The bytes that a plain load or store moves, with both halves of a pair. Zero
/// for any other instruction.
unsigned memoryBytesOf(StringRef Opcode);

/// The bits of a sched_barrier's mask that let such an instruction cross, after
/// LLVM's documentation. Zero where that is silent, as on scalar loads.
unsigned maskBitsOf(StringRef Opcode, bool Loads, bool Stores);

} // namespace miscount::amdgpu
