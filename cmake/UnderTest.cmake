# Recompiles the files under test with coverage and assertions. Linked ahead of
# the stock libraries, they take the place of the stock objects.

set(MISCOUNT_UNDER_TEST_OBJECTS "")
set(MISCOUNT_RECOMPILED_FILES 0)
if(NOT LLVM_SOURCE)
  return()
endif()

set(list_file "${PROJECT_SOURCE_DIR}/cmake/FilesUnderTest.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${list_file}")
file(STRINGS "${list_file}" files REGEX "^[^#]")
file(STRINGS "${list_file}" unasserted REGEX " coverage$")
list(TRANSFORM files REPLACE " coverage$" "")
list(TRANSFORM unasserted REPLACE "(.*) coverage$" "${LLVM_SOURCE}/lib/\\1")
list(LENGTH files MISCOUNT_RECOMPILED_FILES)
list(TRANSFORM files PREPEND "${LLVM_SOURCE}/lib/")

# A member that exists only with assertions gives its class another layout than the stock
# libraries have. This writes a copy of the header in which the member is static.
function(make_member_static header member static_member)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${LLVM_SOURCE}/${header}")
  file(READ "${LLVM_SOURCE}/${header}" text)
  if(NOT LLVM_ENABLE_ASSERTIONS)
    string(REPLACE "${member};" "${static_member};" text "${text}")
  endif()
  file(WRITE "${PROJECT_BINARY_DIR}/llvm/header.new" "${text}")
  configure_file("${PROJECT_BINARY_DIR}/llvm/header.new" "${PROJECT_BINARY_DIR}/llvm/${header}"
    COPYONLY)
endfunction()

make_member_static(include/llvm/CodeGen/ScheduleDAG.h
  "bool StressSched" "static const bool StressSched = false")
set(printer lib/CodeGen/AsmPrinter/PseudoProbePrinter)
make_member_static(${printer}.h
  "DenseSet<uint64_t> DescGuidSet" "static inline DenseSet<uint64_t> DescGuidSet")
# The header beside the file would be found before any other.
set_property(SOURCE "${LLVM_SOURCE}/${printer}.cpp" PROPERTY COMPILE_OPTIONS
  "-include${PROJECT_BINARY_DIR}/llvm/${printer}.h")

add_library(llvm-under-test OBJECT ${files} ${MISCOUNT_AMDGPU_TABLES})
target_link_libraries(llvm-under-test PRIVATE llvm-headers)
target_include_directories(llvm-under-test PRIVATE ${MISCOUNT_AMDGPU_FOLDERS})
set(MISCOUNT_UNDER_TEST_FLAGS -UNDEBUG -fno-exceptions
  -fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize-link-runtime
  "-fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/cmake/CoverageIgnore.txt")
target_compile_options(llvm-under-test PRIVATE -w ${MISCOUNT_UNDER_TEST_FLAGS})
set_property(SOURCE ${unasserted} PROPERTY COMPILE_OPTIONS -DNDEBUG)

add_library(assertion-support OBJECT harness/entry/AssertionSupport.cpp)
target_link_libraries(assertion-support PRIVATE miscount-options)
set(MISCOUNT_UNDER_TEST_OBJECTS
  $<TARGET_OBJECTS:llvm-under-test> $<TARGET_OBJECTS:assertion-support>)
