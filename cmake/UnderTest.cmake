# Recompiles the files under test with coverage and assertions. Linked ahead of
# the stock libraries, they take the place of the stock objects.

set(MISCOUNT_UNDER_TEST_OBJECTS "")
set(MISCOUNT_RECOMPILED_FILES 0)
if(NOT LLVM_SOURCE)
  return()
endif()

set(list_file "${PROJECT_SOURCE_DIR}/cmake/FilesUnderTest.txt")
set(dag_header "${LLVM_SOURCE}/include/llvm/CodeGen/ScheduleDAG.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}" "${dag_header}")
file(STRINGS "${list_file}" files REGEX "^[^#]")
file(STRINGS "${list_file}" unasserted REGEX " coverage$")
list(TRANSFORM files REPLACE " coverage$" "")
list(TRANSFORM unasserted REPLACE "(.*) coverage$" "${LLVM_SOURCE}/lib/\\1")
list(LENGTH files MISCOUNT_RECOMPILED_FILES)
list(TRANSFORM files PREPEND "${LLVM_SOURCE}/lib/")

# StressSched is a member only when assertions are on, which would move every
# later field away from where the stock libraries have it.
file(READ "${dag_header}" dag)
if(NOT LLVM_ENABLE_ASSERTIONS)
  string(REPLACE "bool StressSched;" "static const bool StressSched = false;" dag "${dag}")
endif()
file(WRITE "${PROJECT_BINARY_DIR}/llvm/ScheduleDAG.h.new" "${dag}")
configure_file("${PROJECT_BINARY_DIR}/llvm/ScheduleDAG.h.new"
  "${PROJECT_BINARY_DIR}/llvm/include/llvm/CodeGen/ScheduleDAG.h" COPYONLY)

set(amdgpu "${LLVM_SOURCE}/lib/Target/AMDGPU")
set(tables_folder "${PROJECT_BINARY_DIR}/llvm/amdgpu")
file(GLOB_RECURSE descriptions "${amdgpu}/*.td" "${LLVM_SOURCE}/include/llvm/*.td")
set(tables "")
foreach(table RegisterInfo:register-info InstrInfo:instr-info SubtargetInfo:subtarget
    SearchableTables:searchable-tables RegisterBank:register-bank SDNodeInfo:sd-node-info)
  string(REPLACE ":" ";" table ${table})
  list(GET table 0 name)
  list(GET table 1 backend)
  set(output "${tables_folder}/AMDGPUGen${name}.inc")
  add_custom_command(OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DTABLEGEN=${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen"
            "-DSOURCE=${LLVM_SOURCE}" "-DBACKEND=${backend}" "-DOUTPUT=${output}"
            "-DSTORE=${MISCOUNT_CACHE}/tables" -P "${PROJECT_SOURCE_DIR}/cmake/Tables.cmake"
    DEPENDS ${descriptions} COMMENT "Generating AMDGPUGen${name}.inc" VERBATIM)
  list(APPEND tables "${output}")
endforeach()

add_library(llvm-under-test OBJECT ${files} ${tables})
target_link_libraries(llvm-under-test PRIVATE llvm-headers)
target_include_directories(llvm-under-test PRIVATE "${amdgpu}" "${tables_folder}")
target_compile_options(llvm-under-test PRIVATE -w -UNDEBUG -fno-exceptions
  -fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize-link-runtime
  "-fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/cmake/CoverageIgnore.txt")
set_property(SOURCE ${unasserted} PROPERTY COMPILE_OPTIONS -DNDEBUG)

add_library(assertion-support OBJECT harness/entry/AssertionSupport.cpp)
target_link_libraries(assertion-support PRIVATE miscount-options)
set(MISCOUNT_UNDER_TEST_OBJECTS
  $<TARGET_OBJECTS:llvm-under-test> $<TARGET_OBJECTS:assertion-support>)
