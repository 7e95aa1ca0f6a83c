# Decides which parts of harness/linked/ can be built on the LLVM that was found.
# Defines llvm-libraries, MissingParts.def, MISCOUNT_LEFT_OUT (source files) and
# MISCOUNT_WRAPS (linker options). Both miscount and a runner use this.

set(linked "${MISCOUNT_ROOT}/harness/linked")
set(components Passes IRReader BitReader CodeGen ProfileData)
set(missing "")
set(MISCOUNT_LEFT_OUT "")
set(MISCOUNT_WRAPS "")
get_target_property(library_type LLVMCodeGen TYPE)
string(COMPARE EQUAL "${library_type}" SHARED_LIBRARY is_shared)

# A build tree names all of its libraries, built or not.
function(find_unbuilt_library result)
  llvm_map_components_to_libnames(libraries ${ARGN})
  foreach(library IN LISTS libraries)
    set(file "")
    if(TARGET ${library})
      get_target_property(file ${library} LOCATION)
    endif()
    if(NOT EXISTS "${file}")
      set(${result} "this LLVM has not built ${library}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# The further arguments define macros as NAME="text".
function(find_compile_error result source)
  # Quotes do not survive the command line of try_compile, so a header holds them.
  set(headers "${PROJECT_BINARY_DIR}/probe-headers")
  list(TRANSFORM ARGN REPLACE "(.*)=(.*)" "#define \\1 \\2\n" OUTPUT_VARIABLE lines)
  file(WRITE "${headers}/ProbeMacros.h" "" ${lines})
  # A part may ask which others are missing, and that is not known yet.
  file(WRITE "${headers}/MissingParts.def" "")
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(folders "${MISCOUNT_ROOT}" "${headers}" ${LLVM_INCLUDE_DIRS})
  list(TRANSFORM MISCOUNT_LLVM_MACROS PREPEND -D OUTPUT_VARIABLE macros)
  try_compile(compiles "${PROJECT_BINARY_DIR}/probe" SOURCES "${source}" CXX_STANDARD 17
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${folders}"
    COMPILE_DEFINITIONS ${MISCOUNT_LLVM_FLAGS} ${macros} ${part_FLAGS} -includeProbeMacros.h -w -O0
    OUTPUT_VARIABLE log)
  if(NOT compiles)
    get_filename_component(name "${source}" NAME)
    string(REGEX MATCH "error: [^\n]*" error "${log}")
    set(${result} "${name} does not compile: ${error}" PARENT_SCOPE)
  endif()
endfunction()

# WRAPS pairs a macro with the mangled name of a function that the part stands in for.
macro(miscount_part name)
  cmake_parse_arguments(part "" "UNLESS" "SOURCES;COMPONENTS;NEEDS;FLAGS;WRAPS" ${ARGN})
  set(why "${part_UNLESS}")
  list(TRANSFORM part_SOURCES PREPEND "${linked}/")
  list(TRANSFORM part_WRAPS REPLACE "(.*)=(.*)" "\\1=\"\\2\"" OUTPUT_VARIABLE macros)
  find_unbuilt_library(why ${part_COMPONENTS})
  foreach(needed IN LISTS part_NEEDS)
    if(why_${needed})
      set(why "${why_${needed}}")
    endif()
  endforeach()
  foreach(source IN LISTS part_SOURCES)
    if(MISCOUNT_PROBE AND NOT why)
      find_compile_error(why "${source}" ${macros})
    endif()
  endforeach()

  set(why_${name} "${why}")
  if(why)
    message(WARNING "Building without ${name}: ${why}")
    string(APPEND missing "MISCOUNT_MISSING_PART(${name}, R\"why(${why})why\")\n")
    list(APPEND MISCOUNT_LEFT_OUT ${part_SOURCES})
  else()
    list(APPEND components ${part_COMPONENTS})
    if(is_shared)
      list(APPEND macros MISCOUNT_SHARED_LLVM)
      list(TRANSFORM part_WRAPS REPLACE ".*=(.*)" "LINKER:--export-dynamic-symbol=\\1")
    else()
      list(TRANSFORM part_WRAPS REPLACE ".*=(.*)" "LINKER:--wrap=\\1")
    endif()
    set_property(SOURCE ${part_SOURCES} PROPERTY COMPILE_DEFINITIONS ${macros})
    set_property(SOURCE ${part_SOURCES} PROPERTY COMPILE_OPTIONS ${part_FLAGS})
    list(APPEND MISCOUNT_WRAPS ${part_WRAPS})
  endif()
endmacro()

foreach(back_end X86 AArch64 AMDGPU)
  if(back_end IN_LIST LLVM_TARGETS_TO_BUILD)
    miscount_part(${back_end} COMPONENTS ${back_end}CodeGen ${back_end}AsmParser)
  else()
    miscount_part(${back_end} UNLESS "it is not among LLVM_TARGETS_TO_BUILD")
  endif()
endforeach()
miscount_part(CodeGenerator SOURCES Compile.cpp COMPONENTS MIRParser)
miscount_part(NewPassManager SOURCES NewPassManager.cpp NEEDS CodeGenerator)
miscount_part(ProfileTools SOURCES ConvertProfile.cpp CutProfile.cpp)
miscount_part(ThinLinker SOURCES ThinLink.cpp COMPONENTS LTO UNLESS "${MISCOUNT_STALE_LTO}")
miscount_part(FlowSensitiveWatcher SOURCES FlowSensitiveWatcher.cpp NEEDS CodeGenerator)
miscount_part(FlowTracer SOURCES FlowTracer.cpp NEEDS CodeGenerator)
miscount_part(ProbeMerger SOURCES MergeProbeLocations.cpp)
miscount_part(Executor SOURCES execute/Confinable.cpp execute/Confine.cpp execute/Demands.cpp
  execute/Environment.cpp execute/Execute.cpp execute/InputSearch.cpp execute/Poison.cpp
  execute/Program.cpp execute/Sandbox.cpp COMPONENTS OrcJIT UNLESS "${MISCOUNT_STALE_JIT}")

# No tool shows cluster edges, so the watcher stands in for what creates the mutations.
set(parameters "ClusterDAGMutationEPKNS_15TargetInstrInfoEPKNS_18TargetRegisterInfoEb")
miscount_part(SchedulerWatcher SOURCES amdgpu/SchedulerWatcher.cpp amdgpu/AMDGPUInstructions.cpp
  amdgpu/AMDGPUAddresses.cpp amdgpu/AMDGPUOperands.cpp amdgpu/GroupRecorder.cpp
  amdgpu/PrintedCode.cpp
  NEEDS CodeGenerator AMDGPU
  WRAPS MISCOUNT_LOAD_MUTATION=_ZN4llvm28createLoad${parameters}
        MISCOUNT_STORE_MUTATION=_ZN4llvm29createStore${parameters}
        MISCOUNT_GROUP_MUTATION=_ZN4llvm25createIGroupLPDAGMutationENS_6AMDGPU15SchedulingPhaseE)

# What the scheduler's stages believe is private to the back end, so this needs its headers.
# MISCOUNT_AMDGPU_FOLDERS has them and their tables, if the source is at hand.
set(no_headers "")
if(NOT MISCOUNT_AMDGPU_FOLDERS)
  set(no_headers "this LLVM has no source")
elseif(is_shared)
  set(no_headers "a shared LLVM hides its back ends")
endif()
list(TRANSFORM MISCOUNT_AMDGPU_FOLDERS PREPEND -isystem OUTPUT_VARIABLE private_flags)
miscount_part(StageWatcher SOURCES amdgpu/StageWatcher.cpp NEEDS SchedulerWatcher
  UNLESS "${no_headers}" FLAGS -fno-access-control ${private_flags}
  WRAPS MISCOUNT_EXIT_REGION=_ZN4llvm17ScheduleDAGInstrs10exitRegionEv
        MISCOUNT_FINISH_BLOCK=_ZN4llvm13ScheduleDAGMI11finishBlockEv)

set(state "ERNS_25PerFunctionMIParsingStateE")
set(text "NS_9StringRefERNS_12SMDiagnosticE")
miscount_part(MIRNames SOURCES MIRNames.cpp NEEDS CodeGenerator
  WRAPS MISCOUNT_BODY_PARSER=_ZN4llvm24parseMachineInstructions${state}${text}
        MISCOUNT_REGISTER_PARSER=_ZN4llvm27parseNamedRegisterReference${state}RNS_8RegisterE${text})
miscount_part(ColumnWidth SOURCES ColumnWidth.cpp
  WRAPS MISCOUNT_COLUMN_WIDTH=_ZN4llvm3sys7unicode15columnWidthUTF8ENS_9StringRefE)

file(WRITE "${PROJECT_BINARY_DIR}/MissingParts.new" "${missing}")
configure_file("${PROJECT_BINARY_DIR}/MissingParts.new" generated/MissingParts.def COPYONLY)

# Debian's libraries call into Polly, whose own libraries it ships apart.
if(TARGET LLVMExtensions)
  get_property(extensions TARGET LLVMExtensions PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER extensions EXCLUDE REGEX Polly)
  set_target_properties(LLVMExtensions PROPERTIES INTERFACE_LINK_LIBRARIES "${extensions}")
endif()
llvm_map_components_to_libnames(llvm_libraries ${components})
# A shared library keeps what it needs to itself, but our code calls into that too.
set(unvisited ${llvm_libraries})
while(is_shared AND unvisited)
  list(POP_FRONT unvisited library)
  get_target_property(configuration ${library} IMPORTED_CONFIGURATIONS)
  get_property(needed TARGET ${library} PROPERTY IMPORTED_LINK_DEPENDENT_LIBRARIES_${configuration})
  list(FILTER needed INCLUDE REGEX "^LLVM")
  list(REMOVE_ITEM needed ${llvm_libraries})
  list(APPEND llvm_libraries ${needed})
  list(APPEND unvisited ${needed})
endwhile()
add_library(llvm-libraries INTERFACE)
target_link_libraries(llvm-libraries INTERFACE ${llvm_libraries} ${CMAKE_DL_LIBS})
