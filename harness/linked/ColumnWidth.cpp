// LLVM's printers keep their column by looking up each character in Unicode's
// tables, which is a third of the time that printing takes.
#include "harness/linked/StandIn.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Unicode.h"

namespace miscount::linked {

using WidthFunction = int(llvm::StringRef);
static_assert(std::is_same_v<WidthFunction,
                             decltype(llvm::sys::unicode::columnWidthUTF8)>);
MISCOUNT_STAND_IN(WidthFunction, quickWidth, realWidth, MISCOUNT_COLUMN_WIDTH);

int quickWidth(llvm::StringRef Text) {
  return Text.size() == 1 && llvm::isPrint(Text[0]) ? 1 : realWidth(Text);
}

} // namespace miscount::linked
