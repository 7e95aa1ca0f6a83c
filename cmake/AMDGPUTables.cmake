# Generates the tables that the headers of the AMDGPU back end include. Defines
# MISCOUNT_AMDGPU_FOLDERS and MISCOUNT_AMDGPU_TABLES.

set(amdgpu "${LLVM_SOURCE}/lib/Target/AMDGPU")
set(tables_folder "${PROJECT_BINARY_DIR}/llvm/amdgpu")
set(MISCOUNT_AMDGPU_FOLDERS "${amdgpu}" "${tables_folder}")
file(GLOB_RECURSE descriptions "${amdgpu}/*.td" "${LLVM_SOURCE}/include/llvm/*.td")
set(MISCOUNT_AMDGPU_TABLES "")
foreach(table RegisterInfo:register-info InstrInfo:instr-info SubtargetInfo:subtarget
    SearchableTables:searchable-tables RegisterBank:register-bank SDNodeInfo:sd-node-info)
  string(REPLACE ":" ";" table ${table})
  list(GET table 0 name)
  list(GET table 1 backend)
  set(output "${tables_folder}/AMDGPUGen${name}.inc")
  set(command ${CMAKE_COMMAND} "-DTABLEGEN=${LLVM_TOOLS_BINARY_DIR}/llvm-tblgen"
    "-DSOURCE=${LLVM_SOURCE}" "-DBACKEND=${backend}" "-DOUTPUT=${output}"
    "-DSTORE=${MISCOUNT_CACHE}/tables" -P "${PROJECT_SOURCE_DIR}/cmake/Tables.cmake")
  add_custom_command(OUTPUT "${output}" COMMAND ${command}
    DEPENDS ${descriptions} COMMENT "Generating AMDGPUGen${name}.inc" VERBATIM)
  # The probe compiles a part that includes them.
  if(MISCOUNT_PROBE AND NOT EXISTS "${output}")
    execute_process(COMMAND ${command})
  endif()
  list(APPEND MISCOUNT_AMDGPU_TABLES "${output}")
endforeach()
set_property(SOURCE harness/linked/amdgpu/StageWatcher.cpp PROPERTY
  OBJECT_DEPENDS ${MISCOUNT_AMDGPU_TABLES})
