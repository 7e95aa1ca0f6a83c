// The other end of harness/tools/OtherBuild.cpp.
#include "cli/Commands.h"
#include "harness/tools/OtherBuild.h"
#include "support/Archive.h"
#include "llvm/Support/CommandLine.h"

namespace miscount {

Expected<Outcome> runObserve(const Options &O) {
  std::unique_ptr<Harness> LLVM = makeIsolatedHarness();
  Outcome Response;
  if (O.Operands.empty()) {
    Response.Text = cat(FormatMark, "\n", LLVM->Version, "\n");
    for (const auto &Option : llvm::cl::getRegisteredOptions())
      Response.Text += cat(Option.second->ArgStr, "\n");
    return Response;
  }
  Expected<std::string> Bytes = readFile(O.Operands[0]);
  if (!Bytes)
    return Bytes.takeError();
  StringRef Packed = *Bytes;
  if (!Packed.consume_front(FormatMark))
    return failure("'" + O.Operands[0] + "' is no job from this version");
  LLVM->TimeLimitSeconds = O.TimeLimitSeconds;
  Response.Text = pack(LLVM->run(unpack<Job>(Packed)));
  return Response;
}

} // namespace miscount
