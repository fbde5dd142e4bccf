cmake_minimum_required(VERSION 3.18)
project(advice CXX)

find_package(kozyr 1 REQUIRED)
add_executable(advice advice.cpp)
target_compile_features(advice PRIVATE cxx_std_11)
target_link_libraries(advice PRIVATE kozyr::search)
