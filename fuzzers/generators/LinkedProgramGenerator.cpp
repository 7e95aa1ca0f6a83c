#include "cases/link/LinkedProgram.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

Node generateLinkedProgram(Random &Dice) {
  LinkedProgram Linked{generateProgram(Target::ThinLTO, Dice)};
  Linked.Source.PartialProfile = Dice.percent(75);
  Linked.Source.Pipeline = Dice.percent(60) ? Program::PreLink : Program::Usual;
  unsigned Modules = Dice.pick({1, 2, 2, 2, 3});
  for (size_t Left = Linked.Source.Functions.size(); Left--;)
    Linked.Homes.push_back(Dice.below(Modules));
  // At LLVM's own scale factor a program this small has an empty working set.
  constexpr unsigned ScaleFactors = 4;
  if (Dice.percent(70))
    Linked.Options.push_back(Dice.below(ScaleFactors));
  while (Dice.percent(40))
    Linked.Options.push_back(Dice.below(linkOptions().size()));
  return Fields::write(std::move(Linked));
}

} // namespace miscount
