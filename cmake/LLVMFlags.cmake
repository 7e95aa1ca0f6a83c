# MISCOUNT_LLVM_FLAGS: what code needs to agree with the libraries of the LLVM that was found.

separate_arguments(MISCOUNT_LLVM_FLAGS NATIVE_COMMAND "${LLVM_DEFINITIONS}")
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND MISCOUNT_LLVM_FLAGS -fno-rtti)
endif()
if(NOT LLVM_ENABLE_ASSERTIONS)
  # Some of LLVM's classes change size with NDEBUG.
  list(APPEND MISCOUNT_LLVM_FLAGS -DNDEBUG)
endif()
