// Makes a module count the ways that its sites take, in files.
#pragma once

#include "harness/audit/BranchSites.h"

namespace llvm {
class Function;
class GlobalVariable;
class Instruction;
class Module;
} // namespace llvm

namespace miscount::audit {

/// Each thread and each child of a fork maps a file of its own. So no count
/// needs a lock, and none is lost however the process ends.
class Counting {
public:
  /// The files' paths start with \p Stem.
  Counting(llvm::Module &M, StringRef Stem, uint32_t Counters);

  /// \p Sites are the instructions of those of \p Listed.
  void addTo(llvm::Function &F, ArrayRef<llvm::Instruction *> Sites,
             const AuditedFunction &Listed);

private:
  void defineAttach(StringRef Stem, uint32_t Counters);

  llvm::Module &M;
  /// The thread's counters; null until it first needs them.
  llvm::GlobalVariable *Own;
  llvm::Function *Attach;
};

} // namespace miscount::audit
