# Finds the LLVM to link and its source. Defines llvm-headers and llvm-libraries.

set(debian "/usr/lib/llvm-${MISCOUNT_RELEASE}")
find_package(LLVM CONFIG HINTS "${debian}/lib/cmake/llvm")
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "No LLVM found. Run ci/quickstart, or set LLVM_DIR.")
endif()
if(LLVM_VERSION_MAJOR LESS MISCOUNT_RELEASE)
  message(FATAL_ERROR "miscount links LLVM ${MISCOUNT_RELEASE} or later, but ${LLVM_DIR} is "
    "${LLVM_PACKAGE_VERSION}. Older releases run through --llvm.")
endif()

set(MISCOUNT_LLVM_SOURCE "" CACHE STRING
  "The llvm folder of the linked LLVM's source, or 'none'. Empty fetches Debian's.")
set(LLVM_SOURCE "")
if(MISCOUNT_LLVM_SOURCE STREQUAL "")
  if(LLVM_TOOLS_BINARY_DIR STREQUAL "${debian}/bin")
    execute_process(COMMAND "${PROJECT_SOURCE_DIR}/ci/fetch-source" ${LLVM_PACKAGE_VERSION}
      OUTPUT_VARIABLE LLVM_SOURCE OUTPUT_STRIP_TRAILING_WHITESPACE)
  endif()
elseif(NOT MISCOUNT_LLVM_SOURCE STREQUAL "none")
  get_filename_component(LLVM_SOURCE "${MISCOUNT_LLVM_SOURCE}" ABSOLUTE)
  if(NOT EXISTS "${LLVM_SOURCE}/lib/Transforms/IPO/SampleProfile.cpp")
    message(FATAL_ERROR "MISCOUNT_LLVM_SOURCE must be the llvm folder of an LLVM "
      "source tree, and ${LLVM_SOURCE} is not.")
  endif()
  # The one file inside llvm/ that holds the version in every release.
  set(version_file "${LLVM_SOURCE}/utils/lit/lit/__init__.py")
  if(EXISTS "${version_file}")
    file(STRINGS "${version_file}" version REGEX "^__versioninfo__")
    if(NOT version MATCHES "\\(${LLVM_VERSION_MAJOR}, ")
      message(FATAL_ERROR "${LLVM_SOURCE} is not the source of LLVM "
        "${LLVM_VERSION_MAJOR}, which is being linked. Set LLVM_DIR to match.")
    endif()
  endif()
endif()

add_library(llvm-headers INTERFACE)
if(LLVM_SOURCE)
  target_include_directories(llvm-headers SYSTEM INTERFACE
    "${PROJECT_BINARY_DIR}/llvm/include" "${LLVM_SOURCE}/include")
else()
  message(WARNING "Building without LLVM's source. Every oracle works, but LLVM's "
    "assertions are off, its code gives the fuzzers no coverage, and bench/mutants "
    "cannot run. Set MISCOUNT_LLVM_SOURCE to get these.")
endif()
target_include_directories(llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
include(cmake/LLVMFlags.cmake)
target_compile_options(llvm-headers INTERFACE ${MISCOUNT_LLVM_FLAGS})
target_compile_definitions(llvm-headers INTERFACE ${MISCOUNT_LLVM_MACROS})

string(COMPARE NOTEQUAL "${LLVM_TOOLS_BINARY_DIR}" "${debian}/bin" is_untried)
option(MISCOUNT_PROBE "Leave out the parts that do not compile on this LLVM" ${is_untried})
if(LLVM_SOURCE)
  include(cmake/AMDGPUTables.cmake)
endif()
include(cmake/Parts.cmake)
target_link_libraries(llvm-libraries INTERFACE LLVMFileCheck)
