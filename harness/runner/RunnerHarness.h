#pragma once

#include "harness/Harness.h"

namespace miscount {

enum class Isolation : uint8_t {
  /// Each job runs in a fresh child of the runner.
  EachJob,
  /// Jobs share the runner, and only one that ends it is repeated in a child.
  AfterDeath,
};

/// The LLVM of \p Tools through its runner, which is built if need be. If there
/// can be none, this is \p Tools, with the cause in Harness::WhyNoRunner.
std::unique_ptr<Harness> withRunner(std::unique_ptr<Harness> Tools,
                                    Isolation Mode);

/// The same with the runner at \p Program.
std::unique_ptr<Harness>
withRunnerAt(StringRef Program, std::unique_ptr<Harness> Tools, Isolation Mode);

} // namespace miscount
