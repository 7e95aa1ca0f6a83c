#include "oracles/loader/summary/Summary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"
#include <numeric>

namespace miscount {

/// In the order that LLVM's reader insists on.
static constexpr StringRef NumberNames[] = {
    "TotalCount", "MaxCount",     "MaxInternalCount", "MaxFunctionCount",
    "NumCounts",  "NumFunctions", "IsPartialProfile"};

std::string numberNode(StringRef Name, uint64_t Value) {
  return cat("!{!\"", Name, "\", i64 ", int64_t(Value), "}");
}

std::string ratioNode(double Ratio) {
  std::string Text = llvm::formatv("{0:e6}", Ratio);
  if (double Back = 0; !llvm::to_float(Text, Back) || Back != Ratio)
    Text = "0x" + llvm::utohexstr(llvm::bit_cast<uint64_t>(Ratio));
  return cat("!{!\"PartialProfileRatio\", double ", Text, "}");
}

std::string Summary::Percentile::node() const {
  return cat("!{i32 ", Cutoff, ", i64 ", int64_t(MinCount), ", i32 ", NumCounts,
             "}");
}

static bool readPercentiles(const ir::Module &M, ir::NodeId List,
                            Summary &Result) {
  for (const ir::Operand &Entry : M.operands(List)) {
    ir::Operands Parts = M.operands(Entry.Node);
    if (Parts.size() != 3 || !Parts[0].Integer || !Parts[1].Integer ||
        !Parts[2].Integer)
      return false;
    Result.Percentiles.push_back(
        {*Parts[0].Integer, *Parts[1].Integer, *Parts[2].Integer});
  }
  return true;
}

std::optional<Summary> Summary::of(const ir::Module &M) {
  std::optional<ir::Operand> Flag = M.moduleFlag("ProfileSummary");
  if (!Flag)
    return std::nullopt;
  Summary Result;
  for (const ir::Operand &Field : M.operands(Flag->Node)) {
    ir::Operands Pair = M.operands(Field.Node);
    if (Pair.size() != 2)
      return std::nullopt;
    std::string Key = Pair[0].string().value_or("");
    const ir::Operand &Value = Pair[1];
    if (llvm::is_contained(NumberNames, Key)) {
      if (!Value.Integer)
        return std::nullopt;
      Result.Numbers[Key] = *Value.Integer;
    } else if (Key == "PartialProfileRatio") {
      if (!Value.Real)
        return std::nullopt;
      Result.Ratio = *Value.Real;
    } else if ((Key == "ProfileFormat" && !Value.isString("SampleProfile")) ||
               (Key == "DetailedSummary" &&
                !readPercentiles(M, Value.Node, Result))) {
      return std::nullopt;
    }
  }
  return Result;
}

static void collectCounts(const Samples &S, std::vector<uint64_t> &Counts) {
  for (const auto &[At, Line] : S.Body)
    Counts.push_back(Line.Count);
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees)
      if (!(Nested.Attributes & DuplicatedIntoBase))
        collectCounts(Nested, Counts);
}

__uint128_t totalCount(const Profile &P) {
  std::vector<uint64_t> Counts;
  for (const Samples &Function : P.Functions)
    collectCounts(Function, Counts);
  return std::accumulate(Counts.begin(), Counts.end(), __uint128_t(0));
}

std::optional<Summary> Summary::of(const Profile &P,
                                   ArrayRef<Percentile> Cutoffs) {
  std::vector<uint64_t> Counts;
  uint64_t MaxHead = 0;
  for (const Samples &Function : P.Functions) {
    collectCounts(Function, Counts);
    MaxHead = std::max(MaxHead, Function.Head);
  }
  llvm::sort(Counts, std::greater());
  __uint128_t Total = totalCount(P);
  if (Total > UINT64_MAX)
    return std::nullopt;

  Summary Result{{{"TotalCount", Total},
                  {"MaxCount", Counts.empty() ? 0 : Counts[0]},
                  {"MaxFunctionCount", MaxHead},
                  {"NumCounts", Counts.size()},
                  {"NumFunctions", P.Functions.size()}}};
  for (const Percentile &Wanted : Cutoffs) {
    Percentile Reached{Wanted.Cutoff};
    __uint128_t Sum = 0, Share = Total * Wanted.Cutoff / 1000000;
    // A share that rounds down to zero may take no count or the largest.
    if (!Share && Total && Wanted.NumCounts)
      Share = 1;
    for (uint64_t Count : Counts) {
      // Equal counts are in or out together.
      if (Sum >= Share && (Sum == 0 || Count != Reached.MinCount))
        break;
      Sum += Reached.MinCount = Count;
      ++Reached.NumCounts;
    }
    Result.Percentiles.push_back(Reached);
  }
  return Result;
}

uint64_t Summary::number(const std::string &Name) const {
  auto Found = Numbers.find(Name);
  return Found == Numbers.end() ? 0 : Found->second;
}

const Summary::Percentile *Summary::reaching(uint64_t Cutoff) const {
  auto Found = llvm::find_if(Percentiles, [&](const Percentile &Entry) {
    return Entry.Cutoff >= Cutoff;
  });
  return Found == Percentiles.end() ? nullptr : &*Found;
}

std::string Summary::moduleFlags() const {
  std::vector<std::string> Fields = {
      "!{!\"ProfileFormat\", !\"SampleProfile\"}"};
  for (StringRef Name : NumberNames)
    Fields.push_back(numberNode(Name, number(Name.str())));
  Fields.push_back(ratioNode(Ratio));
  Fields.emplace_back("!{!\"DetailedSummary\", !2}");
  auto Entries = llvm::map_to_vector(
      Percentiles, [](const Percentile &Entry) { return Entry.node(); });
  return cat("!llvm.module.flags = !{!0}\n"
             "!0 = !{i32 1, !\"ProfileSummary\", !1}\n!1 = !{",
             llvm::join(Fields, ",\n       "), "}\n!2 = !{",
             llvm::join(Entries, ",\n       "), "}\n");
}

} // namespace miscount
