cmake_minimum_required(VERSION 4.4)
project(heat C)
include_directories(include)
add_subdirectory(src)
