# What code needs to agree with the libraries of the LLVM that was found: MISCOUNT_LLVM_FLAGS
# and MISCOUNT_LLVM_MACROS. The macros come first in a command, so that -UNDEBUG can undo them.

separate_arguments(MISCOUNT_LLVM_FLAGS NATIVE_COMMAND "${LLVM_DEFINITIONS}")
if(NOT LLVM_ENABLE_RTTI)
  list(APPEND MISCOUNT_LLVM_FLAGS -fno-rtti)
endif()
if(NOT LLVM_ENABLE_ASSERTIONS)
  # Some of LLVM's classes change size with NDEBUG.
  set(MISCOUNT_LLVM_MACROS NDEBUG)
endif()
