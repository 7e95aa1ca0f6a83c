# One binary for each engine serves every target, and tells them apart by the
# name that it is run under.

set(MISCOUNT_FUZZING_ENGINE "-fsanitize=fuzzer" CACHE STRING
  "What links the fuzz-TARGET programs with an engine: a flag or a library")
add_custom_target(fuzzers)

set(target_list "${PROJECT_SOURCE_DIR}/cases/Targets.def")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${target_list}")
file(STRINGS "${target_list}" MISCOUNT_TARGETS REGEX "^MISCOUNT_TARGET")
list(TRANSFORM MISCOUNT_TARGETS REPLACE ".*\"(.*)\".*" "\\1")

function(miscount_fuzzer name prefix entry)
  miscount_executable(${name} ${entry})
  target_link_libraries(${name} PRIVATE miscount-fuzzers miscount-speed ${ARGN})
  add_dependencies(fuzzers ${name})
  install(TARGETS ${name} DESTINATION ${MISCOUNT_HOME})
  foreach(target IN LISTS MISCOUNT_TARGETS)
    set(alias "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/${prefix}-${target}")
    add_custom_command(TARGET ${name} POST_BUILD
      COMMAND ${CMAKE_COMMAND} -E create_symlink ${name} "${alias}" VERBATIM)
    install(FILES "${alias}" DESTINATION ${MISCOUNT_HOME})
  endforeach()
endfunction()

miscount_fuzzer(miscount-libfuzzer fuzz fuzzers/entry/LibFuzzer.cpp ${MISCOUNT_FUZZING_ENGINE})
target_compile_definitions(miscount-libfuzzer PRIVATE
  "MISCOUNT_ENGINE_IS_LIBFUZZER=$<IN_LIST:-fsanitize=fuzzer,${MISCOUNT_FUZZING_ENGINE}>")

find_file(MISCOUNT_AFL_RUNTIME afl-compiler-rt.o PATHS /usr/local/lib/afl /usr/lib/afl
  DOC "AFL++'s runtime, for --engine afl")
# afl-fuzz cannot load a mutator that needs a sanitizer's runtime.
if(NOT MISCOUNT_AFL_RUNTIME OR MISCOUNT_ASAN OR MISCOUNT_UBSAN)
  return()
endif()
miscount_fuzzer(miscount-afl afl-fuzz fuzzers/entry/AFLTarget.cpp "${MISCOUNT_AFL_RUNTIME}")

add_library(miscount-afl-mutator MODULE fuzzers/entry/AFLMutator.cpp)
set_target_properties(miscount-afl-mutator PROPERTIES PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(miscount-afl-mutator PRIVATE miscount-fuzzers)
target_link_options(miscount-afl-mutator PRIVATE LINKER:--exclude-libs,ALL LINKER:-Bsymbolic)
add_dependencies(fuzzers miscount-afl-mutator)
install(TARGETS miscount-afl-mutator DESTINATION ${MISCOUNT_HOME})
