// Lets a function of ours take the calls to one of LLVM's, and still call that
// one. cmake/Parts.cmake gives the mangled names and the linker's options.
#pragma once

#include <dlfcn.h>

/// Declares \p Ours, which the file then defines, and \p Real, which is the
/// function of the type \p Type that LLVM has under \p Symbol.
#ifdef MISCOUNT_SHARED_LLVM
// A symbol of the program comes before those of its shared libraries.
#define MISCOUNT_STAND_IN(Type, Ours, Real, Symbol)                            \
  Type Ours asm(Symbol);                                                       \
  static auto *const Real =                                                    \
      reinterpret_cast<std::add_pointer_t<Type>>(dlsym(RTLD_NEXT, Symbol))
#else
#define MISCOUNT_STAND_IN(Type, Ours, Real, Symbol)                            \
  Type Ours asm("__wrap_" Symbol);                                             \
  Type Real asm("__real_" Symbol)
#endif
