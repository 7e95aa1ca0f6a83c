#include "oracles/CheckValues.h"
#include "formats/ir/Discriminator.h"
#include "oracles/CheckLines.h"
#include <cmath>

namespace miscount {

/// Regular expressions that together match the numbers of the range.
static std::vector<std::string> alternativesFor(uint64_t Least, uint64_t Most) {
  std::vector<std::string> Alternatives;
  while (Least <= Most) {
    // Each step takes as many whole tens, hundreds and so on as fit.
    uint64_t Unit = 1, Left = Most - Least + 1;
    unsigned FreeDigits = 0;
    for (; Least && Least / Unit % 10 == 0 && Unit <= Left / 10; Unit *= 10)
      ++FreeDigits;
    uint64_t Prefix = Least / Unit / 10, First = Least / Unit % 10;
    uint64_t Last = std::min<uint64_t>(9, First + Left / Unit - 1);
    Alternatives.push_back(
        cat(Prefix ? cat(Prefix) : "",
            First == Last ? cat(First) : cat("[", First, "-", Last, "]"),
            FreeDigits ? cat("[0-9]{", FreeDigits, "}") : ""));
    Least += (Last - First + 1) * Unit;
  }
  return Alternatives;
}

static std::string anyOf(ArrayRef<std::string> Alternatives) {
  return cat("{{(", llvm::join(Alternatives, "|"), ")}}");
}

std::string numberPattern(uint64_t Least, uint64_t Most) {
  return Least == Most ? cat(Least) : anyOf(alternativesFor(Least, Most));
}

static std::string startOf(const ir::Instruction &I) {
  if (std::optional<ir::BlockProbe> Probe = I.blockProbe())
    return cat("@llvm.pseudoprobe(i64 ", int64_t(Probe->Guid), ", i64 ",
               Probe->Id, ",");
  if (!I.isCall())
    return "";
  return I.CallsPointer ? cat(I.Opcode, " {{[^@]*%[^ (]*[(]}}")
                        : cat(I.Opcode, " {{.*}}@",
                              literalPattern(ir::quote(I.Callee)), "(");
}

std::vector<std::string> checksLeadingTo(const ir::Function &F,
                                         const ir::Instruction &I) {
  std::vector<std::string> Lines = {checkForDefinition(F)};
  const ir::Block &B = *llvm::find_if(F.Blocks, [&](const ir::Block &Each) {
    return llvm::is_contained(llvm::make_pointer_range(Each.Instructions), &I);
  });
  if (&B != F.Blocks.data())
    Lines.push_back(cat("CHECK: {{^}}", literalPattern(B.Label), ":"));
  for (const ir::Instruction *Each = B.Instructions.data(); Each <= &I; ++Each)
    if (startOf(*Each) == startOf(I))
      Lines.push_back("CHECK: " + startOf(I));
  return Lines;
}

std::vector<std::string> checksOfScope(StringRef Pattern, size_t Depth) {
  // An invoke has its attachments on a second line, and nodes have no order.
  std::vector<std::string> Lines = {"CHECK: !dbg ![[AT0:[0-9]+]]"};
  for (size_t Frame = 0; Frame < Depth; ++Frame)
    Lines.push_back(cat("CHECK-DAG: ![[AT", Frame,
                        "]] = {{.*}}inlinedAt: ![[AT", Frame + 1, ":[0-9]+]]"));
  Lines.push_back(
      cat("CHECK-DAG: ![[AT", Depth, "]] = {{.*}}scope: ![[SCOPE:[0-9]+]]"));
  Lines.push_back(cat("CHECK-DAG: ![[SCOPE]] = {{.*}}", Pattern));
  return Lines;
}

/// A factor is a share of 2^64, and is printed with a sign.
static std::string blockFactorPattern(double Least, double Most) {
  if (Least >= 100)
    return "-1";
  // Steps of about half a percent keep the pattern short.
  constexpr uint64_t Step = 100'000'000'000'000'000;
  constexpr double StepsInPercent = double(UINT64_MAX) / Step / 100;
  std::vector<std::string> Alternatives;
  auto Add = [&](StringRef Sign, double From, double To, bool HasEnd) {
    uint64_t First = uint64_t(From * StepsInPercent) * Step;
    uint64_t Last = uint64_t(std::min(To, 50.0) * StepsInPercent + 1) * Step;
    if (!First)
      Alternatives.push_back(cat(Sign, "[0-9]{", HasEnd ? 1 : 2, ",17}"));
    for (StringRef Digits : alternativesFor(std::max(First, Step), Last - 1))
      Alternatives.push_back(cat(Sign, Digits));
  };
  if (Least < 50)
    Add("", Least, Most, /*HasEnd=*/true);
  if (Most >= 50)
    Add("-", 100 - Most, 100 - Least, /*HasEnd=*/Most >= 100);
  return anyOf(Alternatives);
}

std::vector<std::string> checksOfFactor(const ir::Module &M,
                                        const ir::Function &F,
                                        const ir::Instruction &I, double Least,
                                        double Most) {
  Least = std::clamp(Least, 0.0, 100.0);
  Most = std::clamp(Most, Least, 100.0);
  std::vector<std::string> Lines = checksLeadingTo(F, I);
  if (I.blockProbe()) {
    Lines.push_back(cat("CHECK-SAME: i32 {{[0-9]+}}, i64 ",
                        blockFactorPattern(Least, Most), ")"));
    return Lines;
  }
  uint32_t Bits = M.location(I.Dbg)[0].Discriminator;
  std::vector<std::string> Right;
  for (uint32_t Percent = std::ceil(Least); Percent <= Most; ++Percent)
    Right.push_back(cat(withProbePercent(Bits, Percent)));
  llvm::append_range(
      Lines,
      checksOfScope(cat("discriminator: ",
                        Right.size() == 1 ? Right[0] : anyOf(Right), ")")));
  return Lines;
}

} // namespace miscount
