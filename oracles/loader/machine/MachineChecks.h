#pragma once

#include "harness/Session.h"
#include "oracles/Finding.h"

namespace miscount {

/// Probabilities as percentages, such as "90.00% : 10.00%".
std::string percentages(ArrayRef<uint32_t> Probabilities);

/// Such as "bb.0 of f, in the MIR loader before register allocation".
std::string whereInLoader(const MachineStep &Step, unsigned Block);

/// Shows that \p Block should have \p Expected after the loader of \p Step.
Witness loaderWitness(const Run &Compiled, const MachineStep &Step,
                      unsigned Block, ArrayRef<uint32_t> Expected);

} // namespace miscount
