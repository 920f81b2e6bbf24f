cmake_minimum_required(VERSION 3.21)
project(backend LANGUAGES CXX)

find_package(divscale 2.0 REQUIRED)
find_package(Vulkan REQUIRED)
if(NOT TARGET SPIRV-Headers::SPIRV-Headers)
  find_package(SPIRV-Headers REQUIRED)
endif()

# The emulator's own shaders are lowered when it is built ...
divscale_add_shaders(host_shaders SOURCES shaders/tiles.comp FLAGS --exact-div --exact-round
                     TARGET_ENV vulkan1.1 EMBED)

# ... and the guest's when it runs.
add_executable(backend gpu.cpp main.cpp probing.cpp recompiler.cpp)
target_compile_features(backend PRIVATE cxx_std_20)
target_link_libraries(backend PRIVATE divscale::divscale SPIRV-Headers::SPIRV-Headers Vulkan::Vulkan host_shaders)

enable_testing()
add_test(NAME lower COMMAND backend guest.spv host.spv)
set_tests_properties(lower PROPERTIES FIXTURES_SETUP modules)

find_program(SPIRV_VAL spirv-val REQUIRED)
foreach(module guest host)
  add_test(NAME validate-${module} COMMAND "${SPIRV_VAL}" --target-env vulkan1.1 ${module}.spv)
  set_tests_properties(validate-${module} PROPERTIES FIXTURES_REQUIRED modules)
endforeach()
