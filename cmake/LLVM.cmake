# Finds the LLVM to link and its source. Defines llvm-headers and llvm-libraries.

find_package(LLVM CONFIG HINTS /usr/lib/llvm-19/lib/cmake/llvm)
if(NOT LLVM_FOUND)
  message(FATAL_ERROR "No LLVM found. Run ci/quickstart, or set LLVM_DIR.")
endif()
if(LLVM_VERSION_MAJOR LESS 19)
  message(FATAL_ERROR "miscount links LLVM 19 or later, but ${LLVM_DIR} is "
    "${LLVM_PACKAGE_VERSION}. Older releases run through --llvm.")
endif()

set(MISCOUNT_LLVM_SOURCE "" CACHE STRING
  "The llvm folder of the linked LLVM's source, or 'none'. Empty fetches Debian's for LLVM 19.")
set(LLVM_SOURCE "")
if(MISCOUNT_LLVM_SOURCE STREQUAL "")
  if(LLVM_TOOLS_BINARY_DIR STREQUAL "/usr/lib/llvm-19/bin")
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
    "assertions are off, its code gives the fuzzers no coverage, and ci/mutants "
    "cannot run. Set MISCOUNT_LLVM_SOURCE to get these.")
endif()
target_include_directories(llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
separate_arguments(llvm_definitions NATIVE_COMMAND "${LLVM_DEFINITIONS}")
target_compile_options(llvm-headers INTERFACE ${llvm_definitions})
if(NOT LLVM_ENABLE_RTTI)
  target_compile_options(llvm-headers INTERFACE -fno-rtti)
endif()
if(NOT LLVM_ENABLE_ASSERTIONS)
  # Some of LLVM's classes change size with NDEBUG.
  target_compile_definitions(llvm-headers INTERFACE NDEBUG)
endif()

llvm_map_components_to_libnames(llvm_libraries
  X86 AArch64 AMDGPU Passes IRReader MIRParser LTO ProfileData FileCheck)
# Debian's libraries call into Polly, whose own libraries it ships apart.
if(TARGET LLVMExtensions)
  get_target_property(extensions LLVMExtensions INTERFACE_LINK_LIBRARIES)
  list(FILTER extensions EXCLUDE REGEX Polly)
  set_target_properties(LLVMExtensions PROPERTIES INTERFACE_LINK_LIBRARIES "${extensions}")
endif()
add_library(llvm-libraries INTERFACE)
target_link_libraries(llvm-libraries INTERFACE ${llvm_libraries})

# No tool shows cluster edges, so harness/linked/SchedulerWatcher.cpp stands in
# for the two functions that create the mutations. Only what links the harness
# is wrapped, and that library is defined later.
set(parameters "ClusterDAGMutationEPKNS_15TargetInstrInfoEPKNS_18TargetRegisterInfoEb")
set(load_mutation "_ZN4llvm28createLoad${parameters}")
set(store_mutation "_ZN4llvm29createStore${parameters}")
set_property(SOURCE harness/linked/SchedulerWatcher.cpp PROPERTY COMPILE_DEFINITIONS
  MISCOUNT_LOAD_MUTATION="${load_mutation}" MISCOUNT_STORE_MUTATION="${store_mutation}")
# harness/linked/MIRNames.cpp keeps the MIR parser's tables in the same way.
set(state "ERNS_25PerFunctionMIParsingStateE")
set(text "NS_9StringRefERNS_12SMDiagnosticE")
set(body_parser "_ZN4llvm24parseMachineInstructions${state}${text}")
set(register_parser "_ZN4llvm27parseNamedRegisterReference${state}RNS_8RegisterE${text}")
set_property(SOURCE harness/linked/MIRNames.cpp PROPERTY COMPILE_DEFINITIONS
  MISCOUNT_BODY_PARSER="${body_parser}" MISCOUNT_REGISTER_PARSER="${register_parser}")
cmake_language(DEFER CALL target_link_options miscount-harness INTERFACE
  "LINKER:--wrap=${load_mutation},--wrap=${store_mutation}"
  "LINKER:--wrap=${body_parser},--wrap=${register_parser}")
