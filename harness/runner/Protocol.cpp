#include "harness/runner/Protocol.h"
#include "support/Archive.h"
#include "llvm/Support/Errno.h"
#include <sys/socket.h>

namespace miscount::runner {

/// Far above any observation. What claims more does not come from a runner.
static constexpr uint64_t MaxMessageBytes = uint64_t(4) << 30;

bool Channel::send(StringRef Bytes) {
  std::string Framed = pack(uint64_t(Bytes.size()));
  Framed += Bytes;
  for (StringRef Left = Framed; !Left.empty();) {
    ssize_t Sent = llvm::sys::RetryAfterSignal(-1, ::send, Socket, Left.data(),
                                               Left.size(), MSG_NOSIGNAL);
    if (Sent <= 0)
      return false;
    Left = Left.drop_front(Sent);
  }
  return true;
}

bool Channel::fillTo(size_t Size) {
  // A small job takes as long as a few system calls, so each reads all there
  // is.
  while (Unread.size() < Size) {
    char Buffer[1 << 16];
    ssize_t Read = llvm::sys::RetryAfterSignal(-1, recv, Socket, +Buffer,
                                               sizeof(Buffer), 0);
    if (Read <= 0)
      return false;
    Unread.append(Buffer, Read);
  }
  return true;
}

std::optional<std::string> Channel::receive() {
  constexpr size_t Header = sizeof(uint64_t);
  if (!fillTo(Header))
    return std::nullopt;
  uint64_t Size = 0;
  Archive<true>{{}, Unread}(Size);
  if (Size > MaxMessageBytes || !fillTo(Header + Size))
    return std::nullopt;
  std::string Bytes = std::exchange(Unread, Unread.substr(Header + Size));
  Bytes.resize(Header + Size);
  return std::move(Bytes.erase(0, Header));
}

} // namespace miscount::runner
