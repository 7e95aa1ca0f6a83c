// Compares the instructions of two outputs of llc, in assembly or in MIR.
#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"

namespace miscount {

struct CodeLine {
  StringRef Function, Text;
  /// The text without what may differ between equal codes.
  std::string Meaning;

  bool operator==(const CodeLine &Other) const {
    return Meaning == Other.Meaning;
  }
};

/// Leaves out debug instructions.
std::vector<CodeLine> codeOf(StringRef Output);

/// A finding, still without its rule, if \p Checked has other code than
/// \p Twin. \p HowTwinDiffers follows "as" in the message.
std::optional<Finding> compareCode(const Run &Checked, const Run &Twin,
                                   StringRef HowTwinDiffers);

} // namespace miscount
