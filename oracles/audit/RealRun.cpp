#include "oracles/audit/RealRun.h"
#include "support/Archive.h"
#include "support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"
#include <cmath>
#include <map>

namespace miscount::audit {

double CountedSite::error() const {
  // The ways of a switch to one block are one edge to LLVM.
  std::map<uint32_t, double> Gaps;
  for (auto [Way, Believed] : llvm::enumerate(Site->Believed))
    Gaps[Site->IsSelect ? Way : Function->Successors[Site->Block][Way]] +=
        share(Way) - Believed;
  double Sum = 0;
  for (double Gap : llvm::make_second_range(Gaps))
    Sum += std::abs(Gap);
  return Sum / 2;
}

Expected<RealRun> RealRun::load(StringRef Folder) {
  RealRun Self;
  llvm::StringMap<size_t> Positions;
  for (const std::string &Path : listFolder(Folder + "/modules")) {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    // A compiler that was stopped may have left a part of one.
    if (llvm::sys::path::has_extension(Path))
      continue;
    const AuditedModule &M =
        Self.Modules.emplace_back(unpack<AuditedModule>(*Bytes));
    Positions[M.Name] = Self.Counters.size();
    Self.Counters.emplace_back(M.Counters);
  }
  for (const std::string &Path : listFolder(Folder + "/counts")) {
    Expected<std::string> Bytes = readFile(Path);
    if (!Bytes)
      return Bytes.takeError();
    auto Own = Positions.find(llvm::sys::path::stem(Path));
    if (Own == Positions.end())
      continue;
    Archive<true> Counts{{}, *Bytes};
    for (uint64_t &Sum : Self.Counters[Own->second]) {
      uint64_t Count = 0;
      if (!Counts.Unread.empty())
        Counts(Count);
      Sum += Count;
    }
  }
  for (auto [M, Counts] : llvm::zip(Self.Modules, Self.Counters))
    for (const AuditedFunction &F : M.Functions)
      for (const BranchSite &Site : F.Sites) {
        CountedSite &Added = Self.Sites.emplace_back(CountedSite{
            &M, &F, &Site,
            ArrayRef(Counts).slice(Site.FirstCounter, Site.Believed.size())});
        for (uint64_t Count : Added.Counts)
          Added.Runs += Count;
        Self.Executed += Site.IsSelect ? 0 : Added.Runs;
        Self.Wrong += !Site.IsSelect && Added.isWrong() ? Added.Runs : 0;
      }
  return Self;
}

} // namespace miscount::audit
