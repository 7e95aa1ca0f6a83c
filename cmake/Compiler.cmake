# The major version of the LLVM that is linked by default.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/LinkedRelease.txt" MISCOUNT_RELEASE)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
  "${CMAKE_CURRENT_LIST_DIR}/LinkedRelease.txt")

# Picks a clang unless the user named a compiler: libFuzzer needs one.
if(NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER NAMES clang++-${MISCOUNT_RELEASE} clang++)
  find_program(CMAKE_C_COMPILER NAMES clang-${MISCOUNT_RELEASE} clang)
  if(NOT CMAKE_CXX_COMPILER)
    message(FATAL_ERROR "miscount needs clang; ci/quickstart installs it.")
  endif()
endif()

find_program(MISCOUNT_CCACHE ccache)
if(MISCOUNT_CCACHE AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base folder, checkouts in different places share their objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    env "CCACHE_BASEDIR=${MISCOUNT_ROOT}" CCACHE_SLOPPINESS=pch_defines,time_macros
    "${MISCOUNT_CCACHE}")
endif()
