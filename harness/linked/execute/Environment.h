// What the modules of an Execute job have in common: addresses, and inputs.
#pragma once

#include "harness/linked/execute/Sandbox.h"
#include "harness/traces/RunCounts.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringSet.h"
#include <map>
#include <set>

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
class Module;
class SelectInst;
class Value;
} // namespace llvm

namespace miscount::linked {

/// How much of a value the branches depend on.
struct Demand {
  uint64_t Bits = 0;
  /// The first values of the ranges that comparisons tell apart.
  std::set<uint64_t> Cuts;
  /// It is compared with another argument.
  bool IsOrdered = false;

  /// Returns whether this has grown.
  bool add(const Demand &Other);
};

/// An argument of a root, or what the calls of an opaque function do.
struct Input {
  enum KindType : uint8_t { Argument, Result, Throws };

  KindType Kind = Argument;
  /// The argument's position.
  unsigned Index = 0;
  std::string Function;
  /// Zero for what is neither an integer nor a pointer.
  unsigned Width = 0;
  bool IsPointer = false;
  /// Passes may merge such calls, so in one run they all give the same.
  bool IsPure = false;
  Demand Needed;
  std::vector<uint64_t> Values;
};

class Environment {
public:
  Environment(const ExecutionPlan &Plan, ArrayRef<llvm::Module *> Modules);

  bool hasBody(const llvm::Function &F) const;
  /// Makes the function of this name opaque.
  void dropBody(StringRef Name) { Bodies.erase(Name); }
  bool isRoot(const llvm::Function &F) const;
  bool isCounted(const llvm::SelectInst &Select) const;
  uint64_t addressOf(const llvm::GlobalValue &G);
  /// The functions that the indirect call \p Call is watched for.
  std::vector<llvm::Function *> targetsOf(llvm::CallBase &Call) const;

  // Positions in Inputs. \p Callee is null for an unknown function.
  unsigned argument(const llvm::Function &Root, unsigned Index);
  unsigned result(const llvm::CallBase &Call, const llvm::Function *Callee);
  unsigned exception(const llvm::Function *Callee);

  /// Sets the values of the inputs, once the demands of all modules are known.
  void chooseValues();

  std::vector<Input> Inputs;
  std::string WhySampled;
  /// Those of the functions that an indirect call may go to.
  std::vector<uint64_t> TargetAddresses;
  const bool ComparesResults;

private:
  unsigned intern(Input Wanted);

  llvm::StringSet<> Bodies, Roots;
  std::set<std::string> Targets;
  bool CountsAllSelects;
  AddressBook Addresses;
  std::map<std::tuple<int, unsigned, std::string, unsigned>, unsigned> Numbers;
};

/// The values that a module's counts depend on.
struct Slice {
  llvm::DenseSet<const llvm::Value *> Values;
  bool HasMemory = false;
};

/// Adds what the branches and selects of \p M demand of the inputs, and what
/// its results do if they are compared.
Slice addDemands(llvm::Module &M, Environment &Shared);

} // namespace miscount::linked
