#pragma once

#include "support/Support.h"

namespace miscount {

/// A file that lives in memory, for LLVM's readers and for children's output.
class MemoryFile {
public:
  explicit MemoryFile(StringRef Contents = "");
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return Descriptor; }
  std::string path() const { return cat("/proc/self/fd/", Descriptor); }
  void append(StringRef Contents);
  std::string read() const;

private:
  int Descriptor;
};

} // namespace miscount
