cmake_minimum_required(VERSION 4.4)
project(example C)
find_package(doall 0.1 REQUIRED)

add_executable(app blend.c)
target_link_libraries(app PRIVATE doall::doall)

add_executable(app-lto blend.c)
target_link_libraries(app-lto PRIVATE doall::doall)
set_target_properties(app-lto PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON
  DOALL_ARGUMENTS "threshold=0;report=lto-loops.txt")

# The library alone asks for doall, and the program's link must follow.
add_library(parts STATIC blend.c)
target_link_libraries(parts PRIVATE doall::doall)
file(WRITE ${CMAKE_BINARY_DIR}/empty.c "")
add_executable(app-parts ${CMAKE_BINARY_DIR}/empty.c)
target_link_libraries(app-parts PRIVATE parts)
set_target_properties(parts app-parts PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
