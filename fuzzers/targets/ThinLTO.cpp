// thinlto: profile summaries, through pre-link, thin link and back ends.
#include "cases/link/LinkedProgram.h"
#include "fuzzers/targets/Definitions.h"
#include "fuzzers/targets/UserFiles.h"
#include "harness/ThinLinkSteps.h"

namespace miscount {

static constexpr ProgramStyle Style = [] {
  ProgramStyle Own;
  Own.SuitCsmith = [](Program &Settings, Random &Rng) {
    Settings.Pipeline = Program::PreLink;
    Settings.PartialProfile = Rng.percent(75);
  };
  return Own;
}();

TargetDefinition thinLTOTarget() {
  TargetDefinition Self;
  Self.LastStage = TargetDefinition::ThinLink;
  Self.Judges = Topic::Summaries;
  Self.SeedOptions = programOptions;
  Self.IsSimplest = true;
  Self.Generate = [](Random &Rng) { return generateLinkedProgram(Style, Rng); };
  Self.Normalize = normalize<LinkedProgram>;
  Self.Lower = [](const Node &Root, const Capabilities &Caps) {
    return lowerLinkedProgram(Fields::read<LinkedProgram>(Root), Style, Caps);
  };
  Self.Programs = &Style;
  Self.RunCase = runBackEnds;
  Self.Obstacle = [](const Capabilities &Caps) -> StringRef {
    if (!Caps.ThinLinker)
      return "has not built llvm-lto2 and llvm-dis";
    return Caps.ProfileFlags ? Caps.whyNoProcessor()
                             : "has no partial profiles";
  };
  Self.Suits = [](const UserFiles &Files) {
    return Files.Encoding.Partial && !Files.Given.IsMIR;
  };
  Self.Refusal = refuseMIROrNoProfile;
  Self.Adopt = fittedToProfile;
  return Self;
}

} // namespace miscount
