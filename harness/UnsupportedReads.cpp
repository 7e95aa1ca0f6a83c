#include "harness/UnsupportedReads.h"

namespace miscount {

static thread_local UnsupportedReads *Innermost = nullptr;

UnsupportedReads::UnsupportedReads() : Outer(Innermost) { Innermost = this; }

UnsupportedReads::~UnsupportedReads() { Innermost = Outer; }

const ir::Module &UnsupportedReads::note(const ir::Module &M) {
  if (Innermost && Innermost->Reason.empty())
    Innermost->Reason = M.problemKind().str();
  return M;
}

} // namespace miscount
