#include "oracles/analyses/PrintedAnalyses.h"

namespace miscount {

bool PrintedAnalyses::fits(const ir::Function &F) const {
  size_t Ways = 0;
  for (const ir::Block &B : F.Blocks)
    Ways += B.Successors.size();
  return Probabilities.size() == Ways && Frequencies.size() == F.Blocks.size();
}

llvm::StringMap<std::vector<PrintedAnalyses>> readAnalyses(StringRef Log) {
  llvm::StringMap<std::vector<PrintedAnalyses>> All;
  PrintedAnalyses *Current = nullptr;
  for (StringRef Line : llvm::split(Log, '\n')) {
    uint64_t Numerator = 0;
    double Frequency = 0;
    if (auto [Heading, Name] = Line.split(" for function '");
        Heading.starts_with("Printing analysis") && !Heading.ends_with("BFI"))
      Current = &All[Name.drop_back(2)].emplace_back();
    else if (Current && Line.starts_with("  edge ") &&
             !Line.rsplit(" is 0x").second.take_front(8).getAsInteger(
                 16, Numerator))
      Current->Probabilities.push_back({Numerator / 0x1p31, Line.trim()});
    else if (Current && Line.starts_with(" - ") &&
             llvm::to_float(Line.rsplit(": float = ").second.split(',').first,
                            Frequency))
      Current->Frequencies.push_back(
          {Frequency, Line.rsplit(", int = ").first.trim()});
  }
  return All;
}

} // namespace miscount
