// What the AMDGPU oracles and `check --explain` share.
#pragma once

#include "oracles/Oracle.h"
#include "oracles/Pin.h"
#include "oracles/amdgpu/SchedulerWitness.h"

namespace miscount {

constexpr Pin ClusteringPin{"misched-cluster", "true"};
constexpr Pin ForceFastPin{"force-fast-cluster", "false"};
constexpr Pin FastThresholdPin{"fast-cluster-threshold", "1000"};

/// LLVM's rule for a cluster's size. It bounds the average width, in dwords.
struct ClusterLimit {
  unsigned Dwords = 8;

  /// What the rule counts for \p Count accesses of \p Bytes in all.
  static uint64_t charge(uint64_t Count, uint64_t Bytes) {
    return (Bytes / Count + 3) / 4 * Count;
  }
  bool admits(unsigned Count, unsigned Bytes) const {
    return charge(Count, Bytes) <= Dwords;
  }
  unsigned bytes() const { return Dwords * 4; }
};

/// The limits within one function.
class ClusterLimits {
public:
  /// \p Bytes, unless zero, takes the place of LLVM's own limit.
  ClusterLimits(const Case &C, const Harness &LLVM, const ScheduledFunction &F,
                unsigned Bytes);

  /// LLVM finds the function's own limit by way of a base operand.
  ClusterLimit of(const RegionAccess &Member) const {
    return Member.Bases.empty() ? WithoutBase : WithBase;
  }

private:
  ClusterLimit WithBase, WithoutBase;
};

/// By base operands, then offset, then program order.
bool comesFirstByAddress(const RegionAccess &A, const RegionAccess &B);

/// Accesses that cluster edges connect.
struct Cluster {
  /// By address.
  std::vector<const RegionAccess *> Members;
  unsigned Bytes = 0;

  /// Whether the base and width of each member are known.
  bool isMeasurable() const;
  /// Such as "3 loads of 4+4+8 = 16 bytes".
  std::string summary(const ClusterStep &Step) const;
};

std::vector<Cluster> clustersOf(const ClusterStep &Step);

/// Each region's last steps, as a scheduler may visit a region several times.
std::vector<const ClusterStep *> finalSteps(const ScheduledFunction &F);

/// Whether LLVM clusters this step without testing for dependences.
bool clustersFast(const ClusterStep &Step, const FlagList &Flags);

/// The order of the accesses after a scheduler.
class FinalOrder {
public:
  explicit FinalOrder(const ScheduledFunction &F);
  /// How many other accesses lie between the members of \p Linked.
  unsigned strangersWithin(const Cluster &Linked) const;

private:
  /// For each instruction, the accesses that end up before it.
  std::vector<unsigned> AccessesBefore;
};

/// Why \p Compiled shows no scheduler at work; empty if it does.
std::string whyNoSchedule(const Run &Compiled);

} // namespace miscount
