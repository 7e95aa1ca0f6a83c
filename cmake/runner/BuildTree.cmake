# What a build tree needs that an install does not. The tree is in ${tree}.

# The package of a copied tree still names the original's files, and a baseline that
# linked those would share every fault of the change.
get_filename_component(original "${their_CMAKE_CACHEFILE_DIR}" REALPATH)
if(NOT original STREQUAL tree)
  file(GLOB_RECURSE headers "${LLVM_MAIN_INCLUDE_DIR}/llvm/*.h")
  foreach(header IN LISTS headers)
    if(NOT "${tree}/bin/opt" IS_NEWER_THAN "${header}")
      message(FATAL_ERROR "it is a copy of a build, and ${header} has changed since; "
        "run 'miscount doctor --llvm' on a copy before you change its source")
    endif()
  endforeach()
  foreach(library IN LISTS LLVM_AVAILABLE_LIBS)
    # The list has the libraries of other projects too, which the package does not import.
    if(NOT TARGET ${library})
      continue()
    endif()
    get_target_property(configuration ${library} IMPORTED_CONFIGURATIONS)
    get_target_property(file ${library} IMPORTED_LOCATION_${configuration})
    string(REPLACE "${their_CMAKE_CACHEFILE_DIR}/" "${tree}/" file "${file}")
    set_property(TARGET ${library} PROPERTY IMPORTED_LOCATION_${configuration} "${file}")
  endforeach()
  foreach(folders LLVM_INCLUDE_DIRS LLVM_LIBRARY_DIRS)
    string(REPLACE "${their_CMAKE_CACHEFILE_DIR}/" "${tree}/" ${folders} "${${folders}}")
  endforeach()
endif()

if(EXISTS "${tree}/lib/Target/AMDGPU/AMDGPUGenInstrInfo.inc")
  set(MISCOUNT_AMDGPU_FOLDERS "${LLVM_BUILD_MAIN_SRC_DIR}/lib/Target/AMDGPU"
    "${tree}/lib/Target/AMDGPU")
endif()

# Building opt and llc leaves the libraries of other tools as they were at an earlier commit.
function(find_stale_library result library tool)
  get_target_property(core LLVMCore LOCATION)
  get_target_property(file ${library} LOCATION)
  if(NOT "${file}" IS_NEWER_THAN "${core}" AND
     NOT (EXISTS "${tree}/bin/${tool}" AND "${tree}/bin/${tool}" IS_NEWER_THAN "${core}"))
    set(${result} "${library} is older than the rest of this LLVM; build ${tool}" PARENT_SCOPE)
  endif()
endfunction()
find_stale_library(MISCOUNT_STALE_LTO LLVMLTO llvm-lto2)
find_stale_library(MISCOUNT_STALE_JIT LLVMOrcJIT lli)
