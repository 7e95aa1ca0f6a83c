# A runner: the part of miscount that touches LLVM, built on the LLVM in LLVM_DIR.
# harness/runner/RunnerBuild.cpp unpacks and builds this.
cmake_minimum_required(VERSION 3.20)
get_filename_component(MISCOUNT_ROOT ../.. ABSOLUTE)
get_filename_component(tree "${LLVM_DIR}/../../.." ABSOLUTE)

if(EXISTS "${tree}/CMakeCache.txt")
  # A build tree says how it was compiled, and we have to agree with that.
  load_cache("${tree}" READ_WITH_PREFIX their_
    CMAKE_CACHEFILE_DIR CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS LLVM_ENABLE_LIBCXX LLVM_USE_SANITIZER)
  if(EXISTS "${their_CMAKE_CXX_COMPILER}" AND NOT DEFINED ENV{CXX})
    set(CMAKE_CXX_COMPILER "${their_CMAKE_CXX_COMPILER}" CACHE FILEPATH "")
  endif()
  set(CMAKE_CXX_FLAGS_INIT "${their_CMAKE_CXX_FLAGS}")
  if(their_LLVM_ENABLE_LIBCXX)
    string(APPEND CMAKE_CXX_FLAGS_INIT " -stdlib=libc++")
  endif()
  foreach(sanitizer IN LISTS their_LLVM_USE_SANITIZER)
    string(TOLOWER " -fsanitize=${sanitizer}" flag)
    string(APPEND CMAKE_CXX_FLAGS_INIT "${flag}")
  endforeach()
endif()

include("${MISCOUNT_ROOT}/cmake/Compiler.cmake")
project(miscount-runner LANGUAGES C CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

# conda-forge keeps zlib and the C++ library beside LLVM's own.
list(PREPEND CMAKE_PREFIX_PATH "${tree}")
find_package(LLVM CONFIG REQUIRED PATHS "${LLVM_DIR}" NO_DEFAULT_PATH)
if(their_CMAKE_CACHEFILE_DIR)
  include(BuildTree.cmake)
endif()
# The linked harness names its tools, which miscount knows better than a runner.
file(CONFIGURE OUTPUT generated/BuildConfig.h CONTENT "#define MISCOUNT_LLVM_TOOLS \"\"\n")
include("${MISCOUNT_ROOT}/cmake/LLVMFlags.cmake")
include("${MISCOUNT_ROOT}/cmake/Parts.cmake")
include(Sources.cmake)

list(TRANSFORM MISCOUNT_RUNNER_SOURCES PREPEND "${MISCOUNT_ROOT}/" OUTPUT_VARIABLE sources)
list(REMOVE_ITEM sources ${MISCOUNT_LEFT_OUT})
add_executable(miscount-runner ${sources})
# Built only once a user's plugin needs it. The opt that loads it has LLVM's symbols.
add_library(miscount-stages MODULE EXCLUDE_FROM_ALL
  "${MISCOUNT_ROOT}/harness/entry/StagePlugin.cpp" "${MISCOUNT_ROOT}/harness/linked/Stages.cpp")
file(GLOB audit "${MISCOUNT_ROOT}/harness/audit/*.cpp")
add_library(miscount-audit MODULE EXCLUDE_FROM_ALL
  "${MISCOUNT_ROOT}/harness/entry/AuditPlugin.cpp" ${audit})
foreach(target miscount-runner miscount-stages miscount-audit)
  target_include_directories(${target} PRIVATE "${MISCOUNT_ROOT}" "${PROJECT_BINARY_DIR}/generated")
  target_include_directories(${target} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE ${MISCOUNT_LLVM_MACROS})
  target_compile_options(${target} PRIVATE ${MISCOUNT_LLVM_FLAGS} -w -O2)
endforeach()
target_link_directories(miscount-runner PRIVATE ${LLVM_LIBRARY_DIRS})
target_link_libraries(miscount-runner PRIVATE llvm-libraries)
target_link_options(miscount-runner PRIVATE ${MISCOUNT_WRAPS} LINKER:--gc-sections)
# Without relocations it starts several times as fast. But with assertions, an address
# seeds LLVM's hashes, and has to vary as it does in the tools.
if(NOT (LLVM_ENABLE_ASSERTIONS AND LLVM_ENABLE_PIC))
  target_link_options(miscount-runner PRIVATE -no-pie)
endif()

include(CheckLinkerFlag)
check_linker_flag(CXX -fuse-ld=lld has_lld)
if(has_lld)
  target_link_options(miscount-runner PRIVATE -fuse-ld=lld)
endif()
