cmake_minimum_required(VERSION 3.21)
project(backend LANGUAGES CXX)

find_package(divscale 2.0 REQUIRED)
find_package(Vulkan REQUIRED)
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  find_package(SPIRV-Headers REQUIRED)
endif()

add_executable(backend float_unit.cpp game.cpp gpu.cpp listing.cpp main.cpp recompiler.cpp shader.cpp)
target_compile_features(backend PRIVATE cxx_std_20)
target_link_libraries(backend PRIVATE divscale::divscale divscale::vulkan SPIRV-Headers::SPIRV-Headers Vulkan::Vulkan)
