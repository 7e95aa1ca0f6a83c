// What miscount and a runner say to each other, over a socket. The runner
// speaks first, with its version and a Greeting. Then it answers each Request
// with an Observation.
#pragma once

#include "harness/Job.h"
#include "harness/Parts.h"

namespace miscount::runner {

/// Raise it when a message changes. A runner that gives another is not used.
constexpr StringRef ProtocolVersion = "miscount runner protocol 5";

struct Greeting {
  std::string LLVMVersion;
  std::vector<MissingPart> MissingParts;
  std::vector<std::string> Options;

  template <typename Archive> void fields(Archive &A) {
    A(LLVMVersion, MissingParts, Options);
  }
};

/// The packed Job follows in the same message.
struct Request {
  /// The job gets a child of the runner. Otherwise a crash or a hang ends the
  /// runner, without an answer.
  bool IsIsolated = true;
  unsigned TimeLimitSeconds = 0;

  template <typename Archive> void fields(Archive &A) {
    A(IsIsolated, TimeLimitSeconds);
  }
};

/// Whole messages over a socket. Both ways fail once the other side has gone.
class Channel {
public:
  int Socket = -1;

  bool send(StringRef Bytes);
  std::optional<std::string> receive();

private:
  bool fillTo(size_t Size);

  std::string Unread;
};

} // namespace miscount::runner
