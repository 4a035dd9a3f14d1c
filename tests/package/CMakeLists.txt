# A user's project. `cargo xtask test` copies it, with its sources, to a folder of its own.
cmake_minimum_required(VERSION 3.19)
project(uses_meshkiln C CXX)

foreach(unserved 999 0...<${SDK_VERSION})
  find_package(meshkiln ${unserved} CONFIG QUIET)
  if(meshkiln_FOUND)
    message(FATAL_ERROR "meshkiln ${meshkiln_VERSION} passed for version ${unserved}")
  endif()
endforeach()
find_package(meshkiln 0.0.1 CONFIG REQUIRED)
find_package(meshkiln ${SDK_VERSION} EXACT CONFIG REQUIRED)

add_executable(level_static "${CMAKE_PREFIX_PATH}/examples/level.c")
target_link_libraries(level_static PRIVATE meshkiln::static)

add_executable(bricks bricks.cpp)
target_compile_features(bricks PRIVATE cxx_std_17)
target_link_libraries(bricks PRIVATE meshkiln::shared)

# Whichever library comes first, each keeps its own standard library.
add_executable(ours_first beside_rust.c)
target_link_libraries(ours_first PRIVATE meshkiln::static "${NEIGHBOUR}")
add_executable(ours_last beside_rust.c)
target_link_libraries(ours_last PRIVATE "${NEIGHBOUR}" meshkiln::static)
