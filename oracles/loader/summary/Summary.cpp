#include "oracles/loader/summary/Summary.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/FormatVariadic.h"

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

static llvm::SmallVector<StringRef> operandsOf(StringRef Node) {
  return llvm::to_vector(llvm::split(between(Node, "{", "}"), ", "));
}

/// The bits of an operand such as "i64 -1" or "double 5.000000e-01".
static uint64_t bitsOf(StringRef Operand) {
  auto [Type, Digits] = Operand.split(' ');
  if (double Value = 0; Type == "double" && !Digits.starts_with("0x") &&
                        llvm::to_float(Digits, Value))
    return llvm::bit_cast<uint64_t>(Value);
  bool IsNegative = Digits.consume_front("-");
  uint64_t Value = 0;
  return !llvm::to_integer(Digits, Value) ? 0 : IsNegative ? -Value : Value;
}

std::optional<Summary> Summary::of(const ir::Module &M) {
  auto Follow = [&](StringRef Reference) {
    return operandsOf(M.node(ir::nodeId(Reference)));
  };
  for (ir::NodeId Flag : M.namedNodes("llvm.module.flags")) {
    if (!M.node(Flag).contains("!\"ProfileSummary\""))
      continue;
    Summary Result;
    for (StringRef Field : Follow(operandsOf(M.node(Flag)).back())) {
      auto Pair = Follow(Field);
      StringRef Key = between(Pair.front(), "\"", "\""), Value = Pair.back();
      if (Key == "ProfileFormat" && Value != "!\"SampleProfile\"")
        return std::nullopt;
      if (llvm::is_contained(NumberNames, Key))
        Result.Numbers[Key.str()] = bitsOf(Value);
      if (Key == "PartialProfileRatio")
        Result.Ratio = llvm::bit_cast<double>(bitsOf(Value));
      if (Key != "DetailedSummary")
        continue;
      for (StringRef Entry : Follow(Value))
        if (auto Parts = Follow(Entry); Parts.size() == 3)
          Result.Percentiles.push_back(
              {bitsOf(Parts[0]), bitsOf(Parts[1]), bitsOf(Parts[2])});
    }
    return Result;
  }
  return std::nullopt;
}

static void collectCounts(const Samples &S, std::vector<uint64_t> &Counts) {
  for (const auto &[At, Line] : S.Body)
    Counts.push_back(Line.Count);
  for (const auto &[At, Callees] : S.Inlinees)
    for (const auto &[Callee, Nested] : Callees)
      if (!(Nested.Attributes & DuplicatedIntoBase))
        collectCounts(Nested, Counts);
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
  __uint128_t Total = 0;
  for (uint64_t Count : Counts)
    Total += Count;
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
