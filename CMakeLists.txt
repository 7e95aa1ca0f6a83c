cmake_minimum_required(VERSION 3.20)
set(MISCOUNT_ROOT "${CMAKE_CURRENT_SOURCE_DIR}")
include(cmake/Compiler.cmake)
project(miscount VERSION 0.1.0 LANGUAGES C CXX)

option(MISCOUNT_ASAN "Build with AddressSanitizer" OFF)
option(MISCOUNT_UBSAN "Build with UndefinedBehaviorSanitizer" OFF)
option(MISCOUNT_WERROR "Treat warnings as errors" ON)
option(MISCOUNT_TESTS "Build the tests" ON)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/Flags.cmake)
include(cmake/LLVM.cmake)
include(cmake/UnderTest.cmake)
include(cmake/ProfileGenerator.cmake)

set(MISCOUNT_STOCK_ASSERTIONS ${LLVM_ENABLE_ASSERTIONS})
configure_file(cmake/BuildConfig.h.in generated/BuildConfig.h)

add_library(miscount-options INTERFACE)
target_include_directories(miscount-options INTERFACE
  "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/generated")
target_compile_options(miscount-options INTERFACE
  -Wall -Wextra $<$<BOOL:${MISCOUNT_WERROR}>:-Werror> -Wno-missing-field-initializers
  # The std::stable_sort of libstdc++ 12 calls what libstdc++ itself marks as deprecated.
  # LLVM's marks do not depend on this macro.
  -U__DEPRECATED
  # ccache can reuse a precompiled header only if it has no date.
  "SHELL:-Xclang -fno-pch-timestamp")
target_link_libraries(miscount-options INTERFACE llvm-headers)

# Nearly every file includes these.
set(MISCOUNT_COMMON_HEADERS <chrono> <deque> <map> <set> <llvm/ADT/DenseMap.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringSet.h> <llvm/Support/FileSystem.h>
  <llvm/Support/JSON.h> <llvm/Support/Path.h>)

# One library a layer, each on top of the one before.
set(below miscount-options llvm-libraries)
foreach(layer support formats cases harness oracles verdicts reducers fuzzers cli)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/${layer}/entry/[^/]*$")
  list(REMOVE_ITEM sources ${MISCOUNT_LEFT_OUT})
  add_library(miscount-${layer} STATIC ${sources})
  target_link_libraries(miscount-${layer} PUBLIC ${below})
  target_precompile_headers(miscount-${layer} PRIVATE ${MISCOUNT_COMMON_HEADERS})
  set(below miscount-${layer})
endforeach()
target_link_options(miscount-harness INTERFACE ${MISCOUNT_WRAPS})
find_library(MISCOUNT_CLP Clp REQUIRED DOC "COIN-OR's solver of linear programs")
find_path(MISCOUNT_CLP_HEADERS Clp_C_Interface.h PATH_SUFFIXES coin coin-or REQUIRED)
target_include_directories(miscount-oracles SYSTEM PRIVATE "${MISCOUNT_CLP_HEADERS}")
target_link_libraries(miscount-oracles PUBLIC "${MISCOUNT_CLP}")
find_library(MISCOUNT_UNICORN unicorn REQUIRED DOC "The emulator that runs programs for training")
find_path(MISCOUNT_UNICORN_HEADERS unicorn/unicorn.h REQUIRED)
target_include_directories(miscount-harness SYSTEM PRIVATE "${MISCOUNT_UNICORN_HEADERS}")
target_link_libraries(miscount-harness PUBLIC "${MISCOUNT_UNICORN}")
# The targets are declared in cases/, and defined in fuzzers/targets/.
target_link_libraries(miscount-cases INTERFACE miscount-fuzzers)

# The recompiled files come first: the linker keeps the first copy of a symbol.
function(miscount_executable name)
  add_executable(${name} ${MISCOUNT_UNDER_TEST_OBJECTS} ${MISCOUNT_PROFGEN_OBJECTS} ${ARGN})
  if(MISCOUNT_PROFGEN_OBJECTS)
    target_link_options(${name} PRIVATE LINKER:--wrap=exit)
  endif()
endfunction()

miscount_executable(miscount cli/entry/Main.cpp)
target_link_libraries(miscount PRIVATE miscount-cli)

miscount_executable(miscount-bench fuzzers/entry/Bench.cpp)
target_link_libraries(miscount-bench PRIVATE miscount-fuzzers miscount-speed)
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/corpus"
  "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/miscount-corpus" SYMBOLIC)

set(MISCOUNT_HOME lib/miscount)
include(cmake/Fuzzers.cmake)
include(cmake/Runner.cmake)
include(cmake/Tools.cmake)
include(cmake/Package.cmake)

if(MISCOUNT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
