#pragma once

#include "cases/TargetDefinition.h"
#include "fuzzers/generators/Generator.h"

namespace miscount {

#define MISCOUNT_TARGET(Key, Number, Name, Define) TargetDefinition Define();
#include "cases/Targets.def"

/// The start of the definition of a target whose model is a Program.
template <const ProgramStyle &Style> TargetDefinition programTarget() {
  TargetDefinition Self;
  Self.Generate = [](Random &Rng) {
    return Fields::write(generateProgram(Style, Rng));
  };
  Self.Normalize = normalize<Program>;
  Self.Lower = [](const Node &Root, const Capabilities &Caps) {
    return lowerProgram(Fields::read<Program>(Root), Style, Caps);
  };
  Self.Programs = &Style;
  Self.SeedOptions = programOptions;
  return Self;
}

} // namespace miscount
