# One of the programs that bench/check-programs trains and checks. SOURCE is its unpacked
# source, and FLAGS are those of the build that is wanted.
cmake_minimum_required(VERSION 3.20)
project(programs LANGUAGES C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-w ${FLAGS})
# llvm-profgen then needs no record of where the program was loaded.
add_link_options(-no-pie)

if(PROGRAM STREQUAL "bzip2")
  set(sources blocksort bzip2 bzlib compress crctable decompress huffman randtable)
  list(TRANSFORM sources REPLACE ".+" "${SOURCE}/\\0.c")
elseif(PROGRAM STREQUAL "lua")
  file(GLOB sources "${SOURCE}/src/l*.c")
  list(FILTER sources EXCLUDE REGEX "/luac.c$")
  link_libraries(m)
elseif(PROGRAM STREQUAL "googletest")
  file(GLOB sources "${SOURCE}/src/gtest*.cc" "${SOURCE}/samples/sample6_unittest.cc")
  list(FILTER sources EXCLUDE REGEX "/gtest-all.cc$")
  include_directories("${SOURCE}" "${SOURCE}/include")
endif()
add_executable(program ${sources})
