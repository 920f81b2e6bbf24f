# ./run configures this folder as a project of its own, since the core must be built again with sanitizers.
cmake_minimum_required(VERSION 3.21)
if(NOT TARGET divscale::divscale)
  project(divscale-fuzz LANGUAGES CXX)
  # Tracing comparisons is slow, and the mutator draws opcodes and ids from the module anyway.
  add_compile_options(-O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                      -fno-sanitize-recover=all -fno-sanitize-coverage=trace-cmp)
  add_link_options(-fsanitize=fuzzer,address,undefined)
  add_subdirectory(../.. divscale)
  find_package(SPIRV-Headers CONFIG REQUIRED)
  find_package(SPIRV-Tools-opt CONFIG REQUIRED)
  add_executable(divscale-fuzz)
else()
  add_library(divscale-fuzz OBJECT EXCLUDE_FROM_ALL) # for clang-tidy
  add_test(NAME fuzz COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/run" "${CMAKE_CURRENT_BINARY_DIR}/work" quick)
  set_tests_properties(fuzz PROPERTIES COST 1000)
endif()

target_sources(divscale-fuzz PRIVATE fuzzer.cpp mutator.cpp)
divscale_target_defaults(divscale-fuzz)
target_link_libraries(divscale-fuzz PRIVATE divscale::divscale SPIRV-Headers::SPIRV-Headers SPIRV-Tools-opt)
