#include "harness/runner/Protocol.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>

namespace miscount::runner {

/// Far above any observation. What claims more does not come from a runner.
static constexpr uint64_t MaxMessageBytes = uint64_t(4) << 30;

template <typename Call, typename Byte>
static bool transferAll(Call Transfer, int Socket, Byte *Data, size_t Size) {
  while (Size) {
    ssize_t Done = llvm::sys::RetryAfterSignal(-1, Transfer, Socket, Data, Size,
                                               MSG_NOSIGNAL);
    if (Done <= 0)
      return false;
    Data += Done;
    Size -= Done;
  }
  return true;
}

bool sendMessage(int Socket, StringRef Bytes) {
  uint64_t Size = Bytes.size();
  return transferAll(&send, Socket, reinterpret_cast<char *>(&Size),
                     sizeof(Size)) &&
         transferAll(&send, Socket, Bytes.data(), Size);
}

std::optional<std::string> receiveMessage(int Socket) {
  uint64_t Size = 0;
  if (!transferAll(&recv, Socket, reinterpret_cast<char *>(&Size),
                   sizeof(Size)) ||
      Size > MaxMessageBytes)
    return std::nullopt;
  std::string Bytes(Size, '\0');
  if (!transferAll(&recv, Socket, Bytes.data(), Size))
    return std::nullopt;
  return Bytes;
}

} // namespace miscount::runner
