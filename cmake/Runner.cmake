# Packs the source of the runner beside the programs, which build it for a user's LLVM.

include(cmake/runner/Sources.cmake)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  support/*.h formats/*.h cases/*.h cases/*.def harness/*.h harness/audit/*.cpp)
set(packed ${MISCOUNT_RUNNER_SOURCES} ${headers} cmake/runner/CMakeLists.txt
  harness/entry/StagePlugin.cpp harness/entry/AuditPlugin.cpp
  cmake/runner/BuildTree.cmake cmake/runner/Sources.cmake
  cmake/Compiler.cmake cmake/LLVMFlags.cmake cmake/Parts.cmake
  cmake/LinkedRelease.txt)

# Only this gives the entry points our warnings and linters.
add_library(miscount-runner-main OBJECT harness/entry/Runner.cpp harness/entry/StagePlugin.cpp
  harness/entry/AuditPlugin.cpp)
target_compile_options(miscount-runner-main PRIVATE -O0)
target_link_libraries(miscount-runner-main PRIVATE miscount-options)

# A runner is known by the hash of this file, so it must not hold the time.
set(archive "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/miscount-runner.tar")
add_custom_command(OUTPUT "${archive}"
  COMMAND ${CMAKE_COMMAND} -E tar cf "${archive}" --format=gnutar "--mtime=2020-01-01 UTC" ${packed}
  DEPENDS ${packed} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Packing the runner's source" VERBATIM)
add_custom_target(runner-source DEPENDS "${archive}")
add_dependencies(miscount-harness runner-source)
install(FILES "${archive}" DESTINATION ${MISCOUNT_HOME})

# A user's clang loads this, so it is built without our flags and sanitizers.
add_library(miscount-audit MODULE harness/entry/AuditLoader.cpp)
set_target_properties(miscount-audit PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_compile_options(miscount-audit PRIVATE -Wall -Wextra -fno-sanitize=all
  -Wno-return-type-c-linkage $<$<BOOL:${MISCOUNT_WERROR}>:-Werror>)
target_link_options(miscount-audit PRIVATE -fno-sanitize=all)
target_link_libraries(miscount-audit PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(miscount miscount-audit)
install(TARGETS miscount-audit DESTINATION ${MISCOUNT_HOME})
