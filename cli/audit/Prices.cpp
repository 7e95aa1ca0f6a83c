#include "cli/audit/Prices.h"
#include "support/Random.h"
#include "llvm/ADT/DenseSet.h"

namespace miscount {

using namespace audit;
using Choice = std::function<std::vector<double>(const CountedSite &)>;

/// The weights that \p Shares gives, for each module in which it gives any.
static std::map<std::string, SiteWeights> weightsBy(const RealRun &Run,
                                                    const Choice &Shares) {
  std::map<std::string, SiteWeights> All, Changed;
  std::set<std::string> Names;
  for (const CountedSite &Each : Run.Sites) {
    std::vector<uint32_t> &Weights = All[Each.Module->Name].emplace_back();
    for (double Share : Each.Runs ? Shares(Each) : std::vector<double>())
      Weights.push_back(Share * (1 << 30));
    if (!Weights.empty())
      Names.insert(Each.Module->Name);
  }
  for (const std::string &Name : Names)
    Changed.insert(All.extract(Name));
  return Changed;
}

static std::vector<double> trueShares(const CountedSite &Each) {
  std::vector<double> Shares;
  for (uint64_t Count : Each.Counts)
    Shares.push_back(Count / Each.Runs);
  return Shares;
}

/// Layout is chaotic, and this shows how much a change says by chance.
static Choice movedByChance(uint64_t Seed) {
  return [Rng = Random(Seed)](const CountedSite &Each) mutable {
    std::vector<double> Shares;
    for (float Believed : Each.Site->Believed)
      if (Each.Site->HasWeights)
        Shares.push_back(Believed * Rng.between(970, 1030) / 1000);
    return Shares;
  };
}

static Choice mended(const Cause &Found) {
  return
      [Sites = llvm::DenseSet<const CountedSite *>(
           Found.Sites.begin(), Found.Sites.end())](const CountedSite &Each) {
        return Sites.contains(&Each) ? trueShares(Each) : std::vector<double>();
      };
}

Expected<Prices> Prices::measure(const RealRun &Run, ArrayRef<Cause> Causes,
                                 UserBuild &Build) {
  constexpr size_t MostCauses = 5, Controls = 2;
  // A smaller cause costs less than any noise.
  constexpr double LeastShare = 0.001;
  std::vector<std::pair<std::string, Choice>> Variants = {
      {"the weights as they are", [](auto &) { return std::vector<double>(); }},
      {"true weights", trueShares}};
  for (unsigned Seed = 1; Seed <= Controls; ++Seed)
    Variants.emplace_back("weights that are moved by chance",
                          movedByChance(Seed));
  std::vector<std::string> Priced;
  for (const Cause &Found : Causes)
    if (Priced.size() < MostCauses &&
        (Found.Share >= LeastShare || Found.Kind == Cause::Bug))
      Variants.emplace_back(Priced.emplace_back(Found.signature()) + " mended",
                            mended(Found));

  std::vector<int64_t> Taken;
  for (const auto &[Name, Shares] : Variants) {
    Expected<uint64_t> Count =
        Build.measure(cat("for price ", Taken.size() + 1, " of ",
                          Variants.size(), ", with ", Name),
                      weightsBy(Run, Shares));
    if (!Count)
      return Count.takeError();
    Taken.push_back(*Count);
  }
  Prices Self{uint64_t(Taken[0]), uint64_t(Taken[1])};
  for (int64_t Moved : ArrayRef(Taken).slice(2, Controls))
    Self.Noise = std::max<uint64_t>(Self.Noise, std::abs(Moved - Taken[0]));
  for (auto [Signature, Mended] :
       llvm::zip(Priced, ArrayRef(Taken).drop_front(2 + Controls)))
    Self.Costs[Signature] = Taken[0] - Mended;
  return Self;
}

} // namespace miscount
