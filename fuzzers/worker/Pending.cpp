#include "fuzzers/worker/Pending.h"
#include "support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/SHA1.h"

namespace miscount {

/// A file's name has room for 255 bytes.
static constexpr size_t MaxClaim = 110;

std::string inputName(StringRef Bytes) {
  return llvm::toHex(llvm::SHA1::hash(llvm::arrayRefFromStringRef(Bytes)),
                     /*LowerCase=*/true);
}

Error addPending(StringRef Folder, StringRef Claim, StringRef Bytes,
                 bool IsNotice) {
  return writeFile(cat(Folder, "/", llvm::toHex(Claim.take_front(MaxClaim)),
                       ".", inputName(Bytes).substr(0, 8), IsNotice ? "n" : ""),
                   Bytes);
}

bool isPendingName(StringRef Path) {
  return llvm::Regex("^([0-9A-F]{2})+\\.[0-9a-f]{8}n?$")
      .match(llvm::sys::path::filename(Path));
}

bool isPendingNotice(StringRef Path) {
  return Path.ends_with("n") && isPendingName(Path);
}

std::string folderOfKnownInputs(StringRef Folder, StringRef Bug) {
  return cat(Folder, "/", llvm::join(llvm::split(Bug, '/'), "."));
}

std::string pathForKnownInput(StringRef Folder, StringRef Bug,
                              StringRef Bytes) {
  std::string Own = folderOfKnownInputs(Folder, Bug);
  return listFolder(Own).size() < InputsForKnownBug
             ? cat(Own, "/", inputName(Bytes))
             : "";
}

std::string claimOf(StringRef PendingPath) {
  std::string Claim;
  return llvm::sys::path::has_extension(PendingPath) &&
                 llvm::tryGetFromHex(llvm::sys::path::stem(PendingPath), Claim)
             ? Claim
             : cat("the input ", llvm::sys::path::filename(PendingPath));
}

bool claims(StringRef Claim, StringRef Signature) {
  return Claim.take_front(MaxClaim) == Signature.take_front(MaxClaim);
}

Expected<std::string> addLastInput(StringRef Folder, StringRef WorkerFolder,
                                   StringRef Claim) {
  std::string Path = cat(WorkerFolder, "/current"), Bytes;
  if (llvm::sys::fs::exists(Path))
    if (Error Problem = readFile(Path).moveInto(Bytes))
      return Problem;
  if (Bytes.empty())
    return "";
  if (Error Problem = addPending(Folder, Claim, Bytes))
    return Problem;
  return inputName(Bytes);
}

} // namespace miscount
