// The model of a program that is built as several modules under ThinLTO.
#pragma once

#include "cases/program/ProgramStyle.h"

namespace miscount {

struct LinkedProgram {
  Program Source;
  /// The module of each function; the first module has those not listed.
  std::vector<uint8_t> Homes;
  /// Indices into linkOptions().
  std::vector<uint8_t> Options;

  void map(Fields &F) {
    F.record(1, Source);
    F.numbers(2, Homes, 2, 8);
    F.numbers(3, Options, 63, 6);
  }
};

/// The options on summaries, working sets and importing.
ArrayRef<StringRef> linkOptions();

Draft lowerLinkedProgram(LinkedProgram Linked, const ProgramStyle &Style,
                         const Capabilities &Caps);

} // namespace miscount
