// Which jobs each target makes of a case. A function that returns a Run gives
// the first one that did not finish, if an earlier step failed.
#pragma once

#include "harness/Session.h"

namespace miscount {

/// Case::Passes, cut before the first pass that reads the profile.
struct SplitPasses {
  std::string Preparing, Loading;
};
SplitPasses splitPasses(StringRef Passes);

/// Runs the passes before the loader. With none, this still prints the module
/// in the form that ir::Module reads.
const Run &runPreparation(const Case &C, Session &S);

/// Runs the loading passes on \p Prepared, the output of the step above.
Job loaderJob(const Case &C, StringRef Prepared);

/// Runs all of Case::Passes.
const Run &runOptimizer(const Case &C, Session &S);

/// Runs all of Case::Passes in one job, and keeps what each of them left. The
/// job's module is as LLVM prints it.
const Run &runPassByPass(const Case &C, Session &S);
/// Runs the optimiser if the case has passes, then the code generator.
const Run &runCodeGen(const Case &C, Session &S);
/// The second of those jobs; absent if the optimiser did not finish.
std::optional<Job> codeGenJob(const Case &C, Session &S);

/// Runs the case's target from end to end, and returns its last run.
const Run &runTarget(const Case &C, Session &S);

/// Checks that LLVM accepts each of the case's files by itself.
Error validate(const Case &C, Session &S);

/// A case's profile as text that can be changed, and how to encode it again.
struct ProfileView {
  Profile Counts;
  ProfileEncoding Encoding;
};
Expected<ProfileView> viewProfile(const Case &C, Session &S);

/// The case's encoding, or the one that its binary profile already has.
ProfileEncoding effectiveEncoding(const Case &C);

} // namespace miscount
