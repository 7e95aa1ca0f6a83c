#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

/// While it lives, learns whether this thread reads a module that was not
/// understood. Nothing that follows from such a module may count as a verdict.
class UnsupportedReads {
public:
  UnsupportedReads();
  UnsupportedReads(const UnsupportedReads &) = delete;
  UnsupportedReads &operator=(const UnsupportedReads &) = delete;
  ~UnsupportedReads();

  /// Run::module() calls this. So must an oracle that makes a module itself.
  static const ir::Module &note(const ir::Module &M);

  /// The first such module's kind of problem; empty if there was none.
  StringRef reason() const { return Reason; }

private:
  UnsupportedReads *Outer;
  std::string Reason;
};

} // namespace miscount
