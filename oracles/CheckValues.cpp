#include "oracles/CheckValues.h"
#include "formats/ir/Discriminator.h"
#include "oracles/CheckLines.h"
#include "llvm/Support/Regex.h"
#include <cmath>

namespace miscount {

std::string numberPattern(uint64_t Least, uint64_t Most) {
  return Least == Most ? cat(Least)
                       : cat("[[#min(max(N, ", Least, "), ", Most, ")]]");
}

std::optional<std::vector<std::string>>
checksForDoubledOutput(ArrayRef<std::string> Checks) {
  static const llvm::Regex Range(R"(\[\[#min\(max\(N(, [0-9]+\), [0-9]+\)]]))");
  if (Checks.empty() || !Range.match(Checks.back()))
    return std::nullopt;
  std::string Capture = Checks.back(),
              Compare = cat("CHECK:", StringRef(Capture).split(':').second);
  for (unsigned Index = 1; Range.match(Capture); ++Index) {
    Capture = Range.sub(cat("[[#N", Index, ":]]"), Capture);
    Compare = Range.sub(cat("[[#min(max(N", Index, "\\1"), Compare);
  }
  std::vector<std::string> Lines = Checks.drop_back();
  Lines.insert(Lines.end(),
               {Capture,
                "In the second copy of the output, it must be in its range.",
                Compare});
  return Lines;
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

/// A factor is a share of 2^64, and is printed with a sign. That splits a range
/// at one half, so this goes by the digits before the last 17.
static std::string blockFactorPattern(double Least, double Most) {
  if (Least >= 100)
    return "-1";
  if (Least <= 0 && Most >= 99)
    return "{{([0-9]+|-[0-9]{18,})}}";
  if (Least <= 1 && Most >= 100)
    return "{{([0-9]{18,}|-[0-9]+)}}";
  constexpr double StepsInPercent = 0x1p64 / 1e17 / 100;
  std::vector<std::string> Leads;
  std::string Shorter;
  auto Add = [&](StringRef Sign, double From, double To, bool HasEnd) {
    for (unsigned Lead = From * StepsInPercent;
         Lead <= std::min(To, 50.0) * StepsInPercent; ++Lead)
      if (Lead)
        Leads.push_back(cat(Sign, Lead));
      else
        Shorter += cat("|", Sign, "[0-9]{", HasEnd ? 1 : 2, ",17}");
  };
  if (Least <= 50)
    Add("", Least, Most, /*HasEnd=*/true);
  if (Most >= 50)
    Add("-", 100 - Most, 100 - Least, /*HasEnd=*/Most >= 100);
  return Leads.empty() ? cat("{{(", Shorter.substr(1), ")}}")
                       : cat("{{((", llvm::join(Leads, "|"), ")[0-9]{17}",
                             Shorter, ")}}");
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
  // The percentage stands above the probe's id, so it orders discriminators.
  std::string Right = numberPattern(withProbePercent(Bits, std::ceil(Least)),
                                    withProbePercent(Bits, Most));
  llvm::append_range(Lines, checksOfScope(cat("discriminator: ", Right, ")")));
  return Lines;
}

} // namespace miscount
