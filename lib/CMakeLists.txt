# The core: words in, words out, on SPIRV-Headers and the standard library alone.
add_library(divscale_core OBJECT
  api/options.cpp
  api/pipeline.cpp
  api/result.cpp
  api/table.cpp
  emit/bits.cpp
  emit/function_writer.cpp
  emit/graph.cpp
  emit/schedule.cpp
  emit/spelling.cpp
  emit/spirv_writer.cpp
  emit/values.cpp
  passes/callees.cpp
  passes/context.cpp
  passes/exact_operations.cpp
  passes/helpers.cpp
  passes/lower_markers.cpp
  passes/modes.cpp
  passes/native_operation.cpp
  passes/survey_markers.cpp
  recipes/amd_division.cpp
  recipes/bound.cpp
  recipes/by_entry.cpp
  recipes/catalogue.cpp
  recipes/compare.cpp
  recipes/controlled.cpp
  recipes/divide.cpp
  recipes/format.cpp
  recipes/multiply_add.cpp
  recipes/operation.cpp
  recipes/quotient_kernels.cpp
  recipes/round.cpp
  recipes/subnormal.cpp
  recipes/unpacked.cpp
  spirv/decorations.cpp
  spirv/editor.cpp
  spirv/fast_math.cpp
  spirv/function_uses.cpp
  spirv/instruction.cpp
  spirv/locations.cpp
  spirv/module.cpp
  spirv/parser.cpp
  spirv/types.cpp
  support/text.cpp)
add_subdirectory(passes/float_controls)
add_subdirectory(passes/fusion)
divscale_target_defaults(divscale_core)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  # Most of a file's time goes into the standard headers.
  set_target_properties(divscale_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
endif()
target_include_directories(divscale_core PUBLIC include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(divscale_core PUBLIC SPIRV-Headers::SPIRV-Headers)

file(GLOB_RECURSE hashed_files CONFIGURE_DEPENDS api/* emit/* include/* passes/* recipes/* spirv/* support/*)
add_custom_command(OUTPUT source_hash.h
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=source_hash.h "-DVERSION=${divscale_VERSION}" "-DFILES=${hashed_files}"
          -P "${divscale_SOURCE_DIR}/cmake/SourceHash.cmake"
  DEPENDS ${hashed_files}
  VERBATIM)
target_sources(divscale_core PRIVATE source_hash.h)

add_library(divscale $<TARGET_OBJECTS:divscale_core>)
add_library(divscale::divscale ALIAS divscale)
set_target_properties(divscale PROPERTIES
  LINKER_LANGUAGE CXX
  VERSION ${divscale_VERSION}
  SOVERSION ${divscale_VERSION_MAJOR})
target_include_directories(divscale INTERFACE
  "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
if(BUILD_SHARED_LIBS)
  target_compile_definitions(divscale_core PUBLIC DIVSCALE_SHARED DIVSCALE_BUILDING)
  target_compile_definitions(divscale INTERFACE DIVSCALE_SHARED)
  divscale_export_only(divscale "divscale_*")
endif()
