#include "reducers/lit/FileChecks.h"
#include "oracles/CheckValues.h"
#include "llvm/FileCheck/FileCheck.h"
#include "llvm/Support/SourceMgr.h"

namespace miscount {

std::optional<bool> matchesChecks(ArrayRef<std::string> Checks,
                                  StringRef Output) {
  if (auto Doubled = checksForDoubledOutput(Checks))
    return matchesChecks(*Doubled, cat(Output, Output));
  llvm::SourceMgr Sources;
  Sources.setDiagHandler([](const llvm::SMDiagnostic &, void *) {});
  llvm::FileCheck Checker({});
  auto Load = [&](StringRef Text) {
    llvm::SmallString<0> Canonical;
    auto Buffer = llvm::MemoryBuffer::getMemBufferCopy(Checker.CanonicalizeFile(
        *llvm::MemoryBuffer::getMemBufferCopy(Text), Canonical));
    StringRef Kept = Buffer->getBuffer();
    Sources.AddNewSourceBuffer(std::move(Buffer), {});
    return Kept;
  };
  if (Checker.readCheckFile(Sources, Load(llvm::join(Checks, "\n"))))
    return std::nullopt;
  return Checker.checkInput(Sources, Load(Output));
}

} // namespace miscount
