if(NOT CMAKE_BUILD_TYPE)
  add_compile_options(-O2)
endif()
add_compile_options(-ffunction-sections -fdata-sections)
add_link_options(-fuse-ld=lld -Wl,--gc-sections)

if(MISCOUNT_ASAN)
  add_compile_options(-fsanitize=address -gline-tables-only -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address)
endif()
if(MISCOUNT_UBSAN)
  # The stock libraries carry no type information for these two checks.
  add_compile_options(-fsanitize=undefined -fno-sanitize=vptr,function
    -fno-sanitize-recover=all -gline-tables-only)
  add_link_options(-fsanitize=undefined)
endif()

# The programs that run many cases in one process are a seventh faster with these. The
# miscount command keeps glibc's malloc, whose checks help to show memory errors.
add_library(miscount-speed INTERFACE)
if(NOT MISCOUNT_ASAN AND NOT MISCOUNT_UBSAN AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize|-stdlib")
  target_link_options(miscount-speed INTERFACE -no-pie -static-libstdc++)
  find_library(MISCOUNT_JEMALLOC libjemalloc_pic.a)
  if(MISCOUNT_JEMALLOC)
    target_link_libraries(miscount-speed INTERFACE "${MISCOUNT_JEMALLOC}")
  endif()
endif()

if(DEFINED ENV{MISCOUNT_CACHE})
  set(MISCOUNT_CACHE "$ENV{MISCOUNT_CACHE}")
elseif(DEFINED ENV{XDG_CACHE_HOME})
  set(MISCOUNT_CACHE "$ENV{XDG_CACHE_HOME}/miscount")
else()
  set(MISCOUNT_CACHE "$ENV{HOME}/.cache/miscount")
endif()
