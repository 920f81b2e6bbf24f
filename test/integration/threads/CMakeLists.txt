cmake_minimum_required(VERSION 3.21)
project(threads LANGUAGES CXX)
find_package(Threads REQUIRED)
add_subdirectory("${DIVSCALE_SOURCE}" divscale)

add_executable(threads threads.cpp)
target_compile_features(threads PRIVATE cxx_std_20)
target_link_libraries(threads PRIVATE divscale::divscale Threads::Threads)
