// A linear program over variables that are not negative, for Clp to solve.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/SmallVector.h"
#include <limits>

namespace miscount {

/// Variables with their factors.
struct LinearSum {
  llvm::SmallVector<std::pair<unsigned, double>, 4> Terms;

  LinearSum &add(const LinearSum &Other, double Factor = 1);
  double at(ArrayRef<double> Values) const;
};

inline LinearSum operator+(LinearSum A, const LinearSum &B) { return A.add(B); }
inline LinearSum operator-(LinearSum A, const LinearSum &B) {
  return A.add(B, -1);
}
inline LinearSum operator*(double Factor, const LinearSum &A) {
  return LinearSum().add(A, Factor);
}

struct Range {
  static constexpr double Endless = std::numeric_limits<double>::infinity();

  double Least = 0, Most = Endless;

  double nearestTo(double Value) const {
    return std::min(std::max(Value, Least), Most);
  }
};

class LinearProgram {
public:
  struct Solution {
    /// Failed means that the solver could not tell.
    enum KindType : uint8_t { Solved, Infeasible, Unbounded, Failed };

    KindType Kind = Failed;
    std::vector<double> Values;

    explicit operator bool() const { return Kind == Solved; }
  };

  LinearSum addVariable();
  void require(const LinearSum &Sum, Range Within);
  void requireEqual(const LinearSum &A, const LinearSum &B) {
    require(A - B, {0, 0});
  }
  void requireAtMost(const LinearSum &A, const LinearSum &B) {
    require(B - A, {});
  }

  Solution minimize(const LinearSum &Cost = {}) const;
  /// Absent if there is no solution, or none was found.
  std::optional<Range> rangeOf(const LinearSum &Sum) const;

private:
  unsigned Variables = 0;
  std::vector<std::pair<LinearSum, Range>> Rows;
};

} // namespace miscount
