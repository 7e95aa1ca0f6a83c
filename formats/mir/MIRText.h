// Machine code as llc prints it with -stop-after. Everything points into the
// text that was read.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace miscount::mir {

struct RegisterOperand {
  /// With its sigil, such as "$vgpr0_vgpr1" or "%5.sub0".
  StringRef Name;
  bool IsDef = false, IsImplicit = false, IsUndef = false;
};

struct MemoryOperand {
  bool Loads = false, Stores = false, IsInvariant = false;
  unsigned AddressSpace = 0;
  /// The IR value; empty if it has none.
  StringRef Pointer;
  /// Keys of Function::Nodes, or empty.
  StringRef Scopes, NoAlias;
  bool HasType = false;

  bool hasAliasInfo() const {
    return HasType || !Scopes.empty() || !NoAlias.empty();
  }
};

struct Instruction {
  StringRef Opcode;
  llvm::SmallVector<RegisterOperand, 4> Registers;
  llvm::SmallVector<int64_t, 3> Immediates;
  llvm::SmallVector<MemoryOperand, 1> Memory;
  /// The line, without memory operands.
  StringRef Code;
  /// Such as "a.hip:12"; empty if it is not known.
  StringRef Source;
  bool IsInBundle = false;

  /// Without flags, classes and implicit operands.
  std::string text() const;
  /// Whether it never becomes an instruction of the machine.
  bool isMeta() const;
};

struct Block {
  /// Such as "bb.2".
  StringRef Name;
  /// Positions in the function.
  std::vector<unsigned> Successors;
  std::vector<Instruction> Instructions;
};

struct Function {
  StringRef Name;
  /// AMDGPU's isEntryFunction.
  bool IsEntry = false;
  std::vector<Block> Blocks;
  /// The operands of each metadata tuple, by names such as "!5".
  std::shared_ptr<llvm::StringMap<llvm::SmallVector<StringRef, 2>>> Nodes;
};

std::vector<Function> readFunctions(StringRef Text);

} // namespace miscount::mir
