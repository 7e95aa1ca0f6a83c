// An x86-64 executable of one object file. A linker's process would cost more
// than the rest of a case, and could not vary the order of sections so freely.
#pragma once

#include "support/Support.h"
#include "llvm/ADT/StringMap.h"

namespace miscount {

struct Executable {
  struct Function {
    std::string Name;
    uint64_t Start = 0, End = 0;

    /// Whether it is only a part of a function, which no call enters.
    bool isPart() const;
  };

  /// The address of the file's first byte.
  static constexpr uint64_t Base = 0x200000, Page = 0x1000;
  static constexpr uint64_t CodeStart = Base + Page;
  /// Each symbol that the object lacks has this much room below Base.
  static constexpr uint64_t ImportStart = 0x100000, ImportSize = 16;

  /// Fails on what takes more than a static link, such as thread-local data.
  static Expected<Executable> link(StringRef Object,
                                   bool ReversesSections = false);

  bool isCode(uint64_t Address) const {
    return CodeStart <= Address && Address < CodeEnd;
  }
  /// Null between functions.
  const Function *functionAt(uint64_t Address) const;

  /// In ELF. Up to FileEnd, it is also the image in memory.
  std::string File;
  uint64_t CodeEnd = 0, DataStart = 0, FileEnd = 0, DataEnd = 0;
  /// By rising address.
  std::vector<Function> Functions;
  llvm::StringMap<uint64_t> Symbols;
  std::vector<std::string> Imports;
  /// The contents of the sections that are not loaded, by name.
  llvm::StringMap<std::string> Unloaded;
};

} // namespace miscount
