#include "cases/computation/TrainedProgram.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

/// Passes merge what both arms do, and then have two lines to choose from.
static void startArmsAlike(std::vector<Statement> &Body, Random &Rng) {
  for (Statement &Each : Body) {
    startArmsAlike(Each.Body, Rng);
    if (Each.What != Statement::If || !Rng.percent(15))
      continue;
    Statement Shared{Statement::IndirectCall, /*Variant=*/1};
    Shared.Values = {Quantity{}};
    for (std::vector<Statement> *Arm : {&Each.Body, &Each.Else})
      Arm->insert(Arm->begin(), {Shared, Statement{Statement::Mark}});
  }
}

Node generateTrainedProgram(Random &Rng) {
  using P = TrainedProgram;
  TrainedProgram Program{Fields::read<Computation>(generateComputation(Rng))};
  // Calls that stay are what contexts and head samples are made of.
  for (Routine &F : Program.Source.Functions)
    if (Rng.percent(&F == Program.Source.Functions.data() ? 70 : 40))
      F.Inlining = Routine::NoInline;
  for (Routine &F : Program.Source.Functions)
    startArmsAlike(F.Body, Rng);
  Program.CoinsLoop = Rng.percent(25);
  Program.Pipeline = Rng.percent(40)
                         ? P::OwnPasses
                         : Rng.pick({P::O1, P::O2, P::O2, P::O2, P::O2, P::O3,
                                     P::ThinLTO, P::FullLTO});
  Program.HasProbes = Rng.percent(45);
  Program.IsFlowSensitive = Rng.percent(20);
  Program.IsForSize = Rng.percent(10);
  Program.SharedLinePercent = Rng.pick({0, 0, 20, 60});
  Program.Rounds = Rng.between(7, 31);
  Program.Seed = Rng.next();
  if (Rng.percent(30))
    Program.Options.push_back(0);
  while (Rng.percent(30))
    Program.Options.push_back(Rng.below(trainingOptions().size()));
  return Fields::write(std::move(Program));
}

} // namespace miscount
