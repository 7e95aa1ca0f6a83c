// Tells what a user's file is by its contents, as names mislead and pipes have
// none.
#pragma once

#include "support/Support.h"

namespace miscount {

/// A file that was given in the place of a module.
struct Operand {
  enum KindType : uint8_t {
    IR,
    Bitcode,
    MIR,
    Model,
    /// Any bytes decode to a model, and some engines keep no header.
    ModelWithoutHeader,
  };

  KindType Kind = IR;
  std::string Bytes;
};

// Each of these says what the file is instead, if it cannot be what is asked.
Expected<Operand> readOperand(StringRef Path);
/// An instrumented profile comes in the indexed format.
Expected<std::string> readProfile(StringRef Path);
Expected<std::string> readRemapping(StringRef Path);

/// \p Bytes if they are bitcode, or what an object file holds of that, as under
/// -ffat-lto-objects or -fembed-bitcode. Otherwise empty.
StringRef bitcodeIn(StringRef Bytes);

/// The release of LLVM that wrote \p Bitcode; zero if that is unknown.
unsigned producerOf(StringRef Bitcode);

} // namespace miscount
