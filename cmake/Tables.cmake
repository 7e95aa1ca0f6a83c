# Runs one llvm-tblgen backend on AMDGPU.td. That takes half a minute, so the
# result is kept in STORE under the hash of its inputs.

set(amdgpu "${SOURCE}/lib/Target/AMDGPU")
file(GLOB_RECURSE inputs "${amdgpu}/*.td" "${SOURCE}/include/llvm/*.td")
set(hashes "")
foreach(input IN LISTS inputs TABLEGEN)
  file(MD5 "${input}" hash)
  string(APPEND hashes ${hash})
endforeach()
string(MD5 key "${hashes}")

set(stored "${STORE}/${key}-${BACKEND}.inc")
if(NOT EXISTS "${stored}")
  file(MAKE_DIRECTORY "${STORE}")
  string(RANDOM unique)
  execute_process(COMMAND "${TABLEGEN}" -gen-${BACKEND} -I "${amdgpu}" -I "${SOURCE}/include"
    "${amdgpu}/AMDGPU.td" -o "${stored}.${unique}" COMMAND_ERROR_IS_FATAL ANY)
  file(RENAME "${stored}.${unique}" "${stored}")
endif()
configure_file("${stored}" "${OUTPUT}" COPYONLY)
file(TOUCH "${OUTPUT}")
