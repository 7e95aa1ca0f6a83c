#include "support/MemoryFile.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;

namespace miscount {

[[noreturn]] static void systemFailure(const char *What) {
  report_fatal_error(Twine("miscount cannot ") + What + ": " + sys::StrError(),
                     false);
}

MemoryFile::MemoryFile(StringRef Contents)
    : Descriptor(memfd_create("miscount", MFD_CLOEXEC)) {
  if (Descriptor < 0)
    systemFailure("create a file in memory");
  append(Contents);
}

MemoryFile::~MemoryFile() { close(Descriptor); }

void MemoryFile::append(StringRef Contents) {
  if (!Contents.empty())
    raw_fd_ostream(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true)
        << Contents;
}

std::string MemoryFile::read() const {
  auto Buffer = MemoryBuffer::getOpenFile(Descriptor, "", /*FileSize=*/-1);
  if (!Buffer)
    systemFailure("read a file in memory");
  return (*Buffer)->getBuffer().str();
}

} // namespace miscount
