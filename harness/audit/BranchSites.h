// What the audit's plugin tells of each module that a user's build optimises,
// as plain data, and where it leaves that.
#pragma once

#include "support/Support.h"

namespace miscount::audit {

/// The folder that the plugin works in.
constexpr StringRef FolderVariable = "MISCOUNT_AUDIT";
/// A folder of weights to give the sites, each file named as its module is. If
/// this is set, the code gets no counters.
constexpr StringRef WeightsVariable = "MISCOUNT_AUDIT_WEIGHTS";
/// Stands in each file that the plugin has had a part in.
constexpr StringRef Marker = "built for miscount audit";

/// Something that a pass did to a branch, a switch or a select.
struct BranchEvent {
  enum KindType : uint8_t {
    /// The function got its profile.
    Loaded,
    Made,
    Reweighted,
    Lost,
    Copied,
    /// Its block lost a predecessor.
    Bypassed,
  };

  KindType Kind = Loaded;
  /// The class of the pass.
  std::string Pass;
  /// The function has the blocks and edges that it had, and the site its test.
  bool IsInPlace = false;
  /// What the weights then gave to the way that is now the first. Negative
  /// without weights, or with more than two ways.
  float Share = -1;

  template <typename Archive> void fields(Archive &A) {
    A(Kind, Pass, IsInPlace, Share);
  }
};

struct BranchHistory {
  /// Equal for the copies of one site, in all modules.
  uint64_t Origin = 0;
  /// Its two ways are the other way round than at first.
  bool IsTurned = false;
  /// Empty if its function never had a profile.
  std::vector<BranchEvent> Events;

  template <typename Archive> void fields(Archive &A) {
    A(Origin, IsTurned, Events);
  }
};

struct BranchSite {
  bool IsSelect = false, HasWeights = false;
  uint32_t Block = 0;
  /// For each way: by the weights, or else by LLVM's guess.
  std::vector<float> Believed;
  /// The counters of its ways follow each other.
  uint32_t FirstCounter = 0;
  /// Where it was written, which may be in a function that was inlined.
  std::string File, WrittenIn;
  uint32_t Line = 0;
  BranchHistory History;

  template <typename Archive> void fields(Archive &A) {
    A(IsSelect, HasWeights, Block, Believed, FirstCounter, File, WrittenIn,
      Line, History);
  }
};

struct AuditedFunction {
  std::string Symbol;
  bool HasProfile = false;
  std::vector<std::vector<uint32_t>> Successors;
  std::vector<BranchSite> Sites;

  template <typename Archive> void fields(Archive &A) {
    A(Symbol, HasProfile, Successors, Sites);
  }
};

/// The plugin writes one to modules/NAME. Each thread that runs its code keeps
/// 64-bit counters in a file counts/NAME.*.
struct AuditedModule {
  /// A hash of its code.
  std::string Name;
  std::string Source;
  /// The linker goes on with it, and it has no functions here.
  bool IsBeforeLink = false;
  /// The compiler or the linker, as it was run, and its folder.
  std::vector<std::string> Command;
  std::string Folder;
  uint32_t Counters = 0;
  std::vector<AuditedFunction> Functions;

  template <typename Archive> void fields(Archive &A) {
    A(Name, Source, IsBeforeLink, Command, Folder, Counters, Functions);
  }
};

/// For each site of a module, in order; empty for one that keeps its own.
using SiteWeights = std::vector<std::vector<uint32_t>>;

} // namespace miscount::audit
