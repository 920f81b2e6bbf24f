cmake_minimum_required(VERSION 3.24)
project(emulator LANGUAGES C CXX)

# An emulator has its own copy of SPIRV-Headers, and may have nothing else.
find_path(headers spirv/unified1/spirv.hpp REQUIRED)
file(COPY "${headers}/spirv/unified1" DESTINATION own-headers/spirv)
add_library(SPIRV-Headers INTERFACE)
add_library(SPIRV-Headers::SPIRV-Headers ALIAS SPIRV-Headers)
target_include_directories(SPIRV-Headers INTERFACE "${PROJECT_BINARY_DIR}/own-headers")
foreach(package SPIRV-Headers SPIRV-Tools SPIRV-Tools-opt Vulkan CLI11 nlohmann_json GTest Python3)
  set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

include(FetchContent)
FetchContent_Declare(divscale GIT_REPOSITORY "${URL}" GIT_TAG main OVERRIDE_FIND_PACKAGE)
FetchContent_MakeAvailable(divscale)

get_directory_property(folders DIRECTORY "${divscale_SOURCE_DIR}" SUBDIRECTORIES)
if(NOT folders STREQUAL "${divscale_SOURCE_DIR}/lib;${divscale_SOURCE_DIR}/lib/runner")
  message(FATAL_ERROR "As a subproject, divscale should add only its core and its runner, but added ${folders}")
endif()

set(CMAKE_DISABLE_FIND_PACKAGE_Vulkan OFF) # the example runs its shader
add_subdirectory("${divscale_SOURCE_DIR}/docs/examples/backend" backend)
divscale_add_shaders(host_shaders SOURCES tiles.comp FLAGS --exact-div --exact-round TARGET_ENV vulkan1.1)

add_executable(digest ../c-user/digest.c)
target_link_libraries(digest PRIVATE divscale::divscale)
