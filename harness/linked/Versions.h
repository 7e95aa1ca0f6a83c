// Every difference between the LLVM versions that can be linked.
#pragma once

#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PGOOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount::linked {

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
