find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/plugin/")
miscount_executable(miscount-tests ${sources})
target_link_libraries(miscount-tests PRIVATE miscount-cli GTest::gtest_main)
target_precompile_headers(miscount-tests PRIVATE ${MISCOUNT_COMMON_HEADERS} <gtest/gtest.h>)
# GoogleTest's macros are slow to optimise, and the tests' time is LLVM's.
target_compile_options(miscount-tests PRIVATE -O0)
target_compile_definitions(miscount-tests PRIVATE "MISCOUNT_ROOT=\"${PROJECT_SOURCE_DIR}\"")
# With libc++abi installed, LLVM's include folder has a cxxabi.h that clashes with libstdc++.
target_compile_definitions(miscount-tests PRIVATE GTEST_HAS_CXXABI_H_=0)
add_dependencies(miscount-tests miscount fuzzers)

# The opt that loads a plugin has LLVM's symbols.
function(test_plugin name source macro)
  add_library(${name} MODULE plugin/${source})
  target_link_libraries(${name} PRIVATE miscount-options)
  target_compile_options(${name} PRIVATE -O0 -fno-sanitize=all)
  target_link_options(${name} PRIVATE -fno-sanitize=all)
  target_compile_definitions(miscount-tests PRIVATE "${macro}=\"$<TARGET_FILE:${name}>\"")
  add_dependencies(miscount-tests ${name})
endfunction()
test_plugin(spoil-weights SpoilWeights.cpp MISCOUNT_PLUGIN)
test_plugin(transform-code TransformCode.cpp MISCOUNT_TRANSFORMS)

gtest_discover_tests(miscount-tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES TIMEOUT 900)

add_test(NAME Programs.ARealOneIsTrainedAndChecked
  COMMAND "${PROJECT_SOURCE_DIR}/bench/check-programs" --build "${PROJECT_BINARY_DIR}"
          bzip2 kernels --release ${MISCOUNT_RELEASE} --profile probe --lto thin)

add_test(NAME Programs.PluginsThatForgetTheCountsAreCaught
  COMMAND "${PROJECT_SOURCE_DIR}/bench/check-programs" --build "${PROJECT_BINARY_DIR}"
          bzip2 --release ${MISCOUNT_RELEASE} --profile line --lto none --plugins)
set_tests_properties(Programs.ARealOneIsTrainedAndChecked
  Programs.PluginsThatForgetTheCountsAreCaught PROPERTIES RESOURCE_LOCK programs)

add_test(NAME Build.TheProbeFindsNoPartMissing
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DLLVM_DIR=${LLVM_DIR}"
          "-DFOLDER=${PROJECT_BINARY_DIR}/probed" -P "${CMAKE_CURRENT_SOURCE_DIR}/Probe.cmake")

if(LLVM_SOURCE AND CMAKE_GENERATOR STREQUAL "Ninja")
  add_test(NAME Mutants.TheFoundingFiveAreCaught
    COMMAND "${PROJECT_SOURCE_DIR}/bench/mutants" --build "${PROJECT_BINARY_DIR}" --time 180
            d84997 d149597 d155252 d79831 d83626)
  add_test(NAME Mutants.AllFindTheirAnchors
    COMMAND "${PROJECT_SOURCE_DIR}/bench/mutants" --build "${PROJECT_BINARY_DIR}" --anchors)
  add_test(NAME Mutants.RulesThatNeedNoTruthFire
    COMMAND "${PROJECT_SOURCE_DIR}/bench/mutants" --build "${PROJECT_BINARY_DIR}" --time 180
            --discard costs-swapped indirect-as-direct calls-not-shown cold-contexts-dropped
            context-callee-suffix)
  add_test(NAME Mutants.SecondFaultsAreNew
    COMMAND "${PROJECT_SOURCE_DIR}/bench/second-faults" --build "${PROJECT_BINARY_DIR}"
            second-flatten-cfg second-hotcoldsplit)

  # These need what ci/build-fixed makes. Each fix alone is too slow for CI.
  set(check_fixes "${PROJECT_SOURCE_DIR}/ci/check-fixes" --build "${PROJECT_BINARY_DIR}")
  add_test(NAME Fixes.EachTestFailsWithoutThemAndPassesWithThem
    COMMAND ${check_fixes} --on "${PROJECT_BINARY_DIR}/fixed")
  add_test(NAME Fixes.LLVMsRelatedTestsPass COMMAND ${check_fixes} --related)
  add_test(NAME Fixes.ClangShowsTheExamples COMMAND ${check_fixes} --examples)
  # They run one after another. Their cost makes them start first, so that no core idles at the end.
  set_tests_properties(Mutants.TheFoundingFiveAreCaught Mutants.RulesThatNeedNoTruthFire
    Mutants.SecondFaultsAreNew
    Fixes.EachTestFailsWithoutThemAndPassesWithThem Fixes.LLVMsRelatedTestsPass
    Fixes.ClangShowsTheExamples PROPERTIES TIMEOUT 1500 RESOURCE_LOCK ninja COST 1000)
else()
  foreach(name Mutants.TheFoundingFiveAreCaught Mutants.RulesThatNeedNoTruthFire
               Mutants.SecondFaultsAreNew)
    add_test(NAME ${name} COMMAND "${CMAKE_COMMAND}" -E echo "mutants need LLVM's source and Ninja")
    set_tests_properties(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "mutants need")
  endforeach()
endif()
