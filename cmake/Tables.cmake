# Runs one llvm-tblgen backend on AMDGPU.td. That is slow, so the result is kept in STORE
# under the hash of its inputs. A backend may write further files beside OUTPUT.

set(amdgpu "${SOURCE}/lib/Target/AMDGPU")
file(GLOB_RECURSE inputs "${amdgpu}/*.td" "${SOURCE}/include/llvm/*.td")
set(hashes "")
foreach(input IN LISTS inputs TABLEGEN)
  file(MD5 "${input}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(MD5 key "${hashes}")

get_filename_component(name "${OUTPUT}" NAME)
get_filename_component(folder "${OUTPUT}" DIRECTORY)
set(stored "${STORE}/${key}-${BACKEND}")
if(NOT EXISTS "${stored}")
  string(RANDOM unique)
  set(partial "${stored}.${unique}")
  file(MAKE_DIRECTORY "${partial}")
  execute_process(COMMAND "${TABLEGEN}" -gen-${BACKEND} -I "${amdgpu}" -I "${SOURCE}/include"
    "${amdgpu}/AMDGPU.td" -o "${name}" WORKING_DIRECTORY "${partial}" COMMAND_ERROR_IS_FATAL ANY)
  # Another build may have stored the same tables meanwhile.
  execute_process(COMMAND ${CMAKE_COMMAND} -E rename "${partial}" "${stored}" ERROR_QUIET)
  file(REMOVE_RECURSE "${partial}")
endif()
file(COPY "${stored}/" DESTINATION "${folder}")
file(TOUCH "${OUTPUT}")
