# Configures SOURCE in FOLDER as for an untried LLVM, and fails if a part is left out.

file(REMOVE_RECURSE "${FOLDER}")
execute_process(COMMAND "${CMAKE_COMMAND}" -S "${SOURCE}" -B "${FOLDER}" -G Ninja
  "-DLLVM_DIR=${LLVM_DIR}" -DMISCOUNT_PROBE=ON -DMISCOUNT_TESTS=OFF COMMAND_ERROR_IS_FATAL ANY)
file(READ "${FOLDER}/generated/MissingParts.def" missing)
if(NOT missing STREQUAL "")
  message(FATAL_ERROR "The probe left out:\n${missing}")
endif()
