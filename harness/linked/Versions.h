// The differences between the LLVMs that can be linked. The compiler finds out
// which form a tree has, as a version number does not say that on LLVM's main
// branch or in a fork.
#pragma once

#include "llvm/ADT/Any.h"
#include "llvm/CodeGen/CommandFlags.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/PGOOptions.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Target/TargetMachine.h"
#include "llvm/TargetParser/Triple.h"

namespace miscount::linked {

/// Calls the first of two generic lambdas if its result type can be formed for
/// \p Argument, and otherwise the second.
template <typename Argument, typename First, typename Second>
auto whicheverCompiles(Argument &Value, First Preferred, Second Other) {
  if constexpr (std::is_invocable_v<First, Argument &>)
    return Preferred(Value);
  else
    return Other(Value);
}

/// A triple in the type that modules and targets take: text before LLVM 21.
template <typename ModuleType = llvm::Module>
auto tripleArgument(const llvm::Triple &Triple) {
  using Held = decltype(std::declval<ModuleType>().getTargetTriple());
  if constexpr (std::is_same_v<std::decay_t<Held>, llvm::Triple>)
    return Triple;
  else
    return Triple.str();
}

/// These options held a file system before LLVM 22.
template <typename Options = llvm::PGOOptions>
Options sampleUseOptions(const std::string &Profile,
                         const std::string &Remapping) {
  using Text = std::string;
  if constexpr (std::is_constructible_v<Options, Text, Text, Text, Text,
                                        typename Options::PGOAction>)
    return Options(Profile, "", Remapping, "", Options::SampleUse);
  else
    return Options(Profile, "", Remapping, "", llvm::vfs::getRealFileSystem(),
                   Options::SampleUse);
}

/// What a pass runs on, or null if that is no \p Kind. After LLVM 22, callbacks
/// get an IRUnitRef in place of an Any.
template <typename Kind, typename Reference>
const Kind *unitAs(const Reference &Unit) {
  if constexpr (std::is_same_v<Reference, llvm::Any>) {
    const auto *Held = llvm::any_cast<const Kind *>(&Unit);
    return Held ? *Held : nullptr;
  } else {
    return llvm::dyn_cast<Kind>(Unit);
  }
}

/// After LLVM 22, a back end may have clang and llc use the new pass manager.
inline bool prefersNewPassManager(const llvm::TargetMachine &Machine) {
  return whicheverCompiles(
      Machine,
      [](auto &Its) -> decltype(Its.shouldDefaultToNewPM()) {
        return Its.shouldDefaultToNewPM();
      },
      [](auto &) { return false; });
}

/// Applies -mcpu and its like to a module or a function, which is the first
/// argument after LLVM 22.
template <typename Unit> void applyCodeGenFlags(Unit &Code) {
  using namespace llvm::codegen;
  whicheverCompiles(
      Code,
      [](auto &To) -> decltype(setFunctionAttributes(To, "", "")) {
        setFunctionAttributes(To, getCPUStr(), getFeaturesStr());
      },
      [](auto &To) {
        setFunctionAttributes(getCPUStr(), getFeaturesStr(), To);
      });
}

} // namespace miscount::linked
