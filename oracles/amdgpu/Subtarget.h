#pragma once

#include "harness/Job.h"
#include "llvm/ADT/StringMap.h"

namespace miscount {

/// What one function is compiled for.
struct Subtarget {
  /// Such as "gfx90a"; empty if none is given.
  std::string Processor;
  /// Those of the function, and then those of -mattr.
  std::string Features;
  /// The 9 of gfx90a.
  unsigned Generation = 0;
  /// The major version of LLVM.
  unsigned Release = 0;
  bool IsUnoptimized = false, IsOfMIR = false;

  bool has(StringRef Feature) const {
    size_t Last = StringRef(Features).rfind(Feature);
    return Last != StringRef::npos && Last && Features[Last - 1] == '+';
  }
  /// Or a later one of that line.
  bool isCDNA2() const;
  /// A wave may stand at a barrier with operations in flight.
  bool leavesBarriersWithLoadsInFlight() const {
    return Release >= (Generation >= 11 ? 22 : 16) &&
           (isCDNA2() || Generation >= 10) &&
           !StringRef(Features).contains("barrier");
  }
};

/// Reads what a job's module and flags say of each function's subtarget.
class Subtargets {
public:
  Subtargets(const Job &J, unsigned Release);
  Subtarget of(StringRef Function) const;
  /// Such as "product<true>(float*) for gfx90a". Without \p Function, it names
  /// the module's only one.
  std::string title(StringRef Function) const;

private:
  const Job &J;
  unsigned Release;
  /// The text of each function's attributes.
  llvm::StringMap<std::string> Attributes;
};

} // namespace miscount
