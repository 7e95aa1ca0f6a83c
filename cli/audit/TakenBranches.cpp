#include "cli/audit/TakenBranches.h"
#include "cli/audit/BuildTree.h"
#include "support/Files.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Program.h"

namespace miscount {

std::vector<std::string> callgrindCommand(StringRef Folder) {
  auto Valgrind = llvm::sys::findProgramByName("valgrind");
  if (!Valgrind)
    return {};
  return {
      *Valgrind, "-q", "--tool=callgrind", "--trace-children=yes",
      "--collect-jumps=yes", "--dump-instr=yes", "--compress-strings=no",
      // A child would count again what its parent has, and exec would lose all.
      "--dump-before=fork*", "--dump-before=vfork", "--dump-before=execve",
      cat("--callgrind-out-file=", Folder, "/%p-%n")};
}

Expected<uint64_t> takenBranchesIn(StringRef Folder) {
  llvm::StringMap<bool> AreOwn;
  uint64_t Taken = 0;
  for (const std::string &Path : listFolder(Folder)) {
    Expected<std::string> Profile = readFile(Path);
    if (!Profile)
      return Profile.takeError();
    bool IsOwn = false;
    for (StringRef Line : llvm::split(*Profile, '\n'))
      if (Line.consume_front("ob=")) {
        auto [Entry, IsNew] = AreOwn.try_emplace(Line);
        IsOwn = Entry->second = IsNew ? isMarked(Line) : Entry->second;
      } else if (IsOwn &&
                 (Line.consume_front("jump=") || Line.consume_front("jcnd="))) {
        Taken += leadingNumber(Line);
      }
  }
  if (!Taken)
    return failure("Callgrind saw no jump in what the build has made");
  return Taken;
}

} // namespace miscount
