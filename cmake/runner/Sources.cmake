# The files of a runner, from the project's root. Each has to compile on every LLVM from 19 on.

file(GLOB_RECURSE MISCOUNT_RUNNER_SOURCES CONFIGURE_DEPENDS RELATIVE "${MISCOUNT_ROOT}"
  "${MISCOUNT_ROOT}/harness/linked/*.cpp")
list(APPEND MISCOUNT_RUNNER_SOURCES
  cases/Case.cpp
  formats/amdgpu/Opcodes.cpp
  formats/profile/ProfileEncoding.cpp
  harness/Death.cpp
  harness/ProfileFlags.cpp
  harness/entry/Runner.cpp
  harness/runner/Protocol.cpp
  support/Assert.cpp
  support/ChildProcess.cpp
  support/MemoryFile.cpp
  support/Process.cpp)
