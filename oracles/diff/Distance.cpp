#include "oracles/diff/Distance.h"
#include "llvm/ADT/edit_distance.h"

namespace miscount {

static Distance betweenCounts(const Fact &A, const Fact &B) {
  // One register more is no rounding.
  Distance Result{0, A.Kind != "registers" && A.Kind != "occupancy"};
  double Moved = 0, Sum = 0;
  for (auto [First, Second] : llvm::zip(A.Counts, B.Counts)) {
    auto [Low, High] = std::minmax(First, Second);
    Moved += double(High - Low);
    Sum += double(High);
    Result.IsRounding &= High - Low <= std::max<uint64_t>(1, High / 1000);
  }
  Result.Share = Moved / Sum;
  return Result;
}

static Distance betweenLists(StringRef A, StringRef B) {
  StringRef Separator = A.contains(", ") || B.contains(", ") ? ", " : " ";
  llvm::SmallVector<StringRef> First, Second;
  A.split(First, Separator, -1, /*KeepEmpty=*/false);
  B.split(Second, Separator, -1, /*KeepEmpty=*/false);
  // Comparing takes the product of the lengths, so this much has to do.
  constexpr size_t MostItems = 2000;
  auto [From, To] =
      std::mismatch(First.begin(), First.end(), Second.begin(), Second.end());
  unsigned Edits = llvm::ComputeEditDistance(
      ArrayRef<StringRef>(From, First.end()).take_front(MostItems),
      ArrayRef<StringRef>(To, Second.end()).take_front(MostItems));
  return {double(Edits) / std::max({First.size(), Second.size(), size_t(1)})};
}

Distance distanceBetween(const Fact &A, const Fact &B) {
  return A.Counts.size() == B.Counts.size() && A.Counts != B.Counts &&
                 A.Counted == B.Counted
             ? betweenCounts(A, B)
             : betweenLists(A.Value, B.Value);
}

} // namespace miscount
