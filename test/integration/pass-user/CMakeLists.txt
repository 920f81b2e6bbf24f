cmake_minimum_required(VERSION 3.21)
project(pass-user LANGUAGES CXX)
find_package(divscale REQUIRED COMPONENTS spirv-opt-pass)

add_executable(pass-user pass_user.cpp)
target_link_libraries(pass-user PRIVATE divscale::spirv-opt-pass)
