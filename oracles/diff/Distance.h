// How far apart two values of one fact are.
#pragma once

#include "oracles/diff/Facts.h"

namespace miscount {

struct Distance {
  /// From 0 to 1: the share of the counts, or of a list's items, that differs.
  double Share = 0;
  /// No count differs by more than one, or by more than a thousandth.
  bool IsRounding = false;

  template <typename Archive> void fields(Archive &A) { A(Share, IsRounding); }
};

Distance distanceBetween(const Fact &A, const Fact &B);

} // namespace miscount
