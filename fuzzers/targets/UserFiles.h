// What the targets have in common in taking a user's files.
#pragma once

#include "cases/TargetDefinition.h"

namespace miscount {

bool isForAMDGPU(const Case &C);

/// For a target that takes no MIR.
std::string refuseMIR(const UserFiles &Files);
/// For one that also has nothing to do without a profile or passes.
std::string refuseMIROrNoProfile(const UserFiles &Files);
std::string refuseNothing(const UserFiles &Files);

/// Adds \p Pass at the end of \p C's pipeline.
void appendPass(Case &C, StringRef Pass);
/// Starts the pipeline by inserting probes, unless \p C gets them anyway.
void insertProbes(Case &C);
/// Turns on FS discriminators, unless the user has chosen or LLVM has none.
void enableFSMode(Case &C, const Capabilities &Caps);

/// The user's case, with the probes and the FS mode that its profile needs.
Case fittedToProfile(const UserFiles &Files);

} // namespace miscount
