// Every difference between the LLVM versions that can be linked.
#pragma once

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PGOOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

// Generated from AMDGPU's tables, and declared in no installed header.
namespace llvm::AMDGPU {
#if LLVM_VERSION_MAJOR >= 21
enum class OpName : uint8_t;
using OperandName = OpName;
#else
using OperandName = uint16_t;
#endif
int16_t getNamedOperandIdx(uint16_t Opcode, OperandName Name);
} // namespace llvm::AMDGPU

namespace miscount::linked {

/// Where an AMDGPU opcode has the operand numbered \p Name; -1 if it has none.
inline int namedOperandIndex(unsigned Opcode, unsigned Name) {
  return llvm::AMDGPU::getNamedOperandIdx(
      Opcode, static_cast<llvm::AMDGPU::OperandName>(Name));
}

#if LLVM_VERSION_MAJOR >= 20
using CodeGenMachine = llvm::TargetMachine;
#else
using CodeGenMachine = llvm::LLVMTargetMachine;
#endif

/// A triple in the type that modules and targets take.
inline auto tripleArgument(const llvm::Triple &Triple) {
#if LLVM_VERSION_MAJOR >= 21
  return Triple;
#else
  return Triple.str();
#endif
}

inline llvm::PGOOptions sampleUseOptions(std::string Profile,
                                         std::string Remapping) {
  return {std::move(Profile),
          "",
          std::move(Remapping),
          "",
#if LLVM_VERSION_MAJOR < 22
          llvm::vfs::getRealFileSystem(),
#endif
          llvm::PGOOptions::SampleUse};
}

} // namespace miscount::linked
