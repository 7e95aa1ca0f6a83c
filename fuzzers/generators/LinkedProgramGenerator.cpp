#include "cases/link/LinkedProgram.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

Node generateLinkedProgram(const ProgramStyle &Style, Random &Rng) {
  LinkedProgram Linked{generateProgram(Style, Rng)};
  Linked.Source.PartialProfile = Rng.percent(75);
  Linked.Source.Pipeline = Rng.percent(60) ? Program::PreLink : Program::Usual;
  unsigned Modules = Rng.pick({1, 2, 2, 2, 3});
  for (size_t Left = Linked.Source.Functions.size(); Left--;)
    Linked.Homes.push_back(Rng.below(Modules));
  // At LLVM's own scale factor a program this small has an empty working set.
  constexpr unsigned ScaleFactors = 4;
  if (Rng.percent(70))
    Linked.Options.push_back(Rng.below(ScaleFactors));
  while (Rng.percent(40))
    Linked.Options.push_back(Rng.below(linkOptions().size()));
  return Fields::write(std::move(Linked));
}

} // namespace miscount
