# One of the programs that bench/check-programs trains and checks, from its SOURCES and FLAGS.
cmake_minimum_required(VERSION 3.20)
project(programs LANGUAGES C CXX)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_executable(program ${SOURCES})
target_compile_options(program PRIVATE ${FLAGS})
target_link_options(program PRIVATE ${FLAGS} ${LINK_FLAGS})
target_link_libraries(program PRIVATE m)
