# LLVM has no library for llvm-profgen, so its files are compiled here, as files under test.

set(MISCOUNT_PROFGEN_SOURCE "" CACHE PATH
  "The source folder of llvm-profgen. Empty takes that in MISCOUNT_LLVM_SOURCE.")
set(PROFGEN_SOURCE "${MISCOUNT_PROFGEN_SOURCE}")
if(LLVM_SOURCE AND NOT PROFGEN_SOURCE)
  set(PROFGEN_SOURCE "${LLVM_SOURCE}/tools/llvm-profgen")
endif()
set(MISCOUNT_PROFGEN_OBJECTS "")
if(NOT PROFGEN_SOURCE OR NOT "X86" IN_LIST LLVM_TARGETS_TO_BUILD)
  return()
endif()

file(GLOB files "${PROFGEN_SOURCE}/*.cpp")
list(FILTER files EXCLUDE REGEX "/llvm-profgen\\.cpp$")
add_library(profgen-under-test OBJECT ${files})
target_link_libraries(profgen-under-test PRIVATE llvm-headers)
target_compile_options(profgen-under-test PRIVATE -w ${MISCOUNT_UNDER_TEST_FLAGS})

add_library(profgen-driver OBJECT harness/entry/ProfileGenerator.cpp)
target_link_libraries(profgen-driver PRIVATE miscount-options)
target_include_directories(profgen-driver SYSTEM PRIVATE "${PROFGEN_SOURCE}")
if(LLVM_SOURCE)
  target_compile_options(profgen-driver PRIVATE -UNDEBUG)
endif()

llvm_map_components_to_libnames(libraries Symbolize X86Disassembler)
target_link_libraries(llvm-libraries INTERFACE ${libraries})
set(MISCOUNT_PROFGEN_OBJECTS $<TARGET_OBJECTS:profgen-under-test> $<TARGET_OBJECTS:profgen-driver>)
