// FileCheck lines and patterns that state a right value.
#pragma once

#include "formats/ir/IRText.h"

namespace miscount {

/// A pattern for the numbers from \p Least to \p Most. What follows it has to
/// end the number. It must stand in the last check, and that must match only
/// one line of the output, as one for a metadata node does.
std::string numberPattern(uint64_t Least, uint64_t Most);

/// FileCheck cannot compare a number where it captures it. So if \p Checks have
/// a range, it is given the output twice, and these lines in their place.
std::optional<std::vector<std::string>>
checksForDoubledOutput(ArrayRef<std::string> Checks);

/// Lines that match the start of \p I, a call or a block probe of \p F, and no
/// other instruction like it.
std::vector<std::string> checksLeadingTo(const ir::Function &F,
                                         const ir::Instruction &I);

/// Lines that follow those for an instruction, and match \p Pattern against the
/// scope of its location's frame at \p Depth.
std::vector<std::string> checksOfScope(StringRef Pattern, size_t Depth = 0);

/// Lines that require a factor from \p Least to \p Most percent of the block
/// probe or probed call \p I.
std::vector<std::string> checksOfFactor(const ir::Module &M,
                                        const ir::Function &F,
                                        const ir::Instruction &I, double Least,
                                        double Most);

} // namespace miscount
