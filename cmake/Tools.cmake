# LLVM's own tools, built from its source with the recompiled files. They run a
# reproducer that needs assertions or a mutant: cmake --build build --target tools

if(NOT LLVM_SOURCE)
  return()
endif()

set(sources "${LLVM_SOURCE}/tools")
set(generated "${PROJECT_BINARY_DIR}/llvm/tools")
# Debian's LLVM registers Polly's passes, and its libraries are not linked.
file(CONFIGURE OUTPUT "${generated}/NoPolly.cpp" CONTENT [[
#include "llvm/Plugins/PassPlugin.h"
llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}
]])
# Its debuginfod client would bring in libcurl, and only instrumented profiles use it.
file(CONFIGURE OUTPUT "${generated}/NoDebuginfod.cpp" CONTENT [[
#include "llvm/Debuginfod/BuildIDFetcher.h"
#include "llvm/Debuginfod/HTTPClient.h"
using namespace llvm;
void HTTPClient::initialize() {}
std::optional<std::string> DebuginfodFetcher::fetch(ArrayRef<uint8_t> ID) const {
  return BuildIDFetcher::fetch(ID);
}
]])

# Debug.cpp declares -debug-only, and only when it has assertions.
add_library(tool-support OBJECT EXCLUDE_FROM_ALL
  "${LLVM_SOURCE}/lib/Support/Debug.cpp" "${generated}/NoPolly.cpp")
target_link_libraries(tool-support PRIVATE llvm-headers)
target_compile_options(tool-support PRIVATE -w -UNDEBUG)

llvm_map_components_to_libnames(tool_libraries ${LLVM_TARGETS_TO_BUILD}
  Passes IRReader MIRParser LTO ProfileData Symbolize)
add_custom_target(tools)

# LLVM's package has taken the tools' own names as targets.
function(llvm_tool name)
  add_executable(tool-${name} ${MISCOUNT_UNDER_TEST_OBJECTS} $<TARGET_OBJECTS:tool-support> ${ARGN})
  set_target_properties(tool-${name} PROPERTIES OUTPUT_NAME ${name} EXCLUDE_FROM_ALL ON)
  # Their time is spent in the libraries.
  target_compile_options(tool-${name} PRIVATE -w -O0)
  target_link_libraries(tool-${name} PRIVATE llvm-headers ${tool_libraries})
  add_dependencies(tools tool-${name})
endfunction()

llvm_tool(opt "${sources}/opt/opt.cpp" "${sources}/opt/optdriver.cpp"
  "${sources}/opt/NewPMDriver.cpp")
llvm_tool(llc "${sources}/llc/llc.cpp" "${sources}/llc/NewPMDriver.cpp")
llvm_tool(llvm-dis "${sources}/llvm-dis/llvm-dis.cpp")
llvm_tool(llvm-lto2 "${sources}/llvm-lto2/llvm-lto2.cpp")
llvm_tool(llvm-profdata "${sources}/llvm-profdata/llvm-profdata.cpp"
  "${generated}/NoDebuginfod.cpp")
if(MISCOUNT_PROFGEN_OBJECTS)
  llvm_tool(llvm-profgen "${PROFGEN_SOURCE}/llvm-profgen.cpp" $<TARGET_OBJECTS:profgen-under-test>)
  set_property(SOURCE "${PROFGEN_SOURCE}/llvm-profgen.cpp" PROPERTY COMPILE_OPTIONS -UNDEBUG)
endif()
