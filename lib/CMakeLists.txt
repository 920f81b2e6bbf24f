# The core: words in, words out, on SPIRV-Headers and the standard library alone.
add_library(divscale_core OBJECT
  api/markers.cpp
  api/opcode_builder.cpp
  api/opcodes.cpp
  api/options.cpp
  api/pipeline.cpp
  api/profile.cpp
  api/result.cpp
  api/table.cpp
  emit/bits.cpp
  emit/function_writer.cpp
  emit/graph.cpp
  emit/host_program.cpp
  emit/schedule.cpp
  emit/schedule_cache.cpp
  emit/spelling.cpp
  emit/spirv_writer.cpp
  emit/values.cpp
  facts/analysis.cpp
  facts/facts.cpp
  facts/nan_uses.cpp
  facts/places.cpp
  facts/transfer.cpp
  graph/builder.cpp
  graph/builder_calls.cpp
  graph/builder_pointers.cpp
  graph/builder_values.cpp
  graph/control_flow.cpp
  graph/function_graph.cpp
  graph/lane_view.cpp
  graph/memory.cpp
  graph/numbering.cpp
  graph/origins.cpp
  graph/purity.cpp
  graph/reaching_stores.cpp
  graph/survey.cpp
  ops/callees.cpp
  ops/decode.cpp
  ops/evaluator.cpp
  ops/guest.cpp
  ops/markers.cpp
  ops/variant.cpp
  passes/context.cpp
  passes/device/account.cpp
  passes/device/choices.cpp
  passes/device/declare_features.cpp
  passes/device/opaque_zero.cpp
  passes/device/requirements.cpp
  passes/entry_variable.cpp
  passes/exact/exact_operations.cpp
  passes/float_controls/declarations.cpp
  passes/float_controls/left_to_device.cpp
  passes/float_controls/lower_float_controls.cpp
  passes/folding.cpp
  passes/fusion/exact_steps.cpp
  passes/fusion/findings.cpp
  passes/fusion/flag.cpp
  passes/fusion/forwarding.cpp
  passes/fusion/liveness.cpp
  passes/fusion/matcher.cpp
  passes/fusion/mismatch.cpp
  passes/fusion/patterns.cpp
  passes/fusion/plan.cpp
  passes/fusion/planner.cpp
  passes/fusion/removals.cpp
  passes/fusion/unfused_steps.cpp
  passes/helpers.cpp
  passes/long_blocks.cpp
  passes/markers/call_sites.cpp
  passes/markers/exact_sites.cpp
  passes/markers/lower_markers.cpp
  passes/markers/survey_markers.cpp
  passes/modes.cpp
  passes/spent_calls.cpp
  probe/cases.cpp
  probe/hard_roots.cpp
  probe/job_queue.cpp
  probe/search.cpp
  probe/shader.cpp
  probe/trial.cpp
  profile/description.cpp
  profile/entries.cpp
  profile/profile.cpp
  recipes/amd_division.cpp
  recipes/compare.cpp
  recipes/controlled.cpp
  recipes/convert.cpp
  recipes/convert_integers.cpp
  recipes/cube.cpp
  recipes/divide.cpp
  recipes/dot_product.cpp
  recipes/flushing.cpp
  recipes/ieee.cpp
  recipes/in_integers.cpp
  recipes/kernel_arithmetic.cpp
  recipes/modifiers.cpp
  recipes/multiply_add.cpp
  recipes/native.cpp
  recipes/native_estimates.cpp
  recipes/own_nans.cpp
  recipes/powers.cpp
  recipes/preserving.cpp
  recipes/quotient_kernels.cpp
  recipes/scale_by.cpp
  recipes/setting.cpp
  recipes/square_root.cpp
  recipes/terms.cpp
  recipes/through_singles.cpp
  recipes/to_integer.cpp
  recipes/two_over_pi.cpp
  recipes/waves.cpp
  selection/device.cpp
  selection/hiding.cpp
  selection/selector.cpp
  softfloat/format.cpp
  softfloat/unpacked.cpp
  spirv/decorations.cpp
  spirv/editor.cpp
  spirv/fast_math.cpp
  spirv/instruction.cpp
  spirv/locations.cpp
  spirv/module.cpp
  spirv/parser.cpp
  spirv/types.cpp
  support/text.cpp)
divscale_target_defaults(divscale_core)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  # Most of a file's time goes into the standard headers.
  set_target_properties(divscale_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 20)
endif()
target_include_directories(divscale_core PUBLIC include PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(divscale_core PUBLIC ${divscale_spirv_headers})

foreach(folder api emit facts graph include ops passes probe profile recipes selection softfloat spirv support)
  list(APPEND patterns "${folder}/*.h" "${folder}/*.cpp")
endforeach()
file(GLOB_RECURSE hashed_files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${patterns})
# The names go through a file, since a command on Windows holds only 8,191 characters.
set(hashed_list "${CMAKE_CURRENT_BINARY_DIR}/hashed_files.txt")
set(hash_script "${divscale_SOURCE_DIR}/cmake/SourceHash.cmake")
list(JOIN hashed_files "\n" hashed_lines)
file(CONFIGURE OUTPUT "${hashed_list}" CONTENT "${hashed_lines}")
add_custom_command(OUTPUT source_hash.h
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=source_hash.h "-DVERSION=${divscale_VERSION}"
          "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" "-DLIST=${hashed_list}" -P "${hash_script}"
  DEPENDS ${hashed_files} "${hashed_list}" "${hash_script}"
  VERBATIM)
target_sources(divscale_core PRIVATE source_hash.h)

add_library(divscale anchor.cpp $<TARGET_OBJECTS:divscale_core>)
add_library(divscale::divscale ALIAS divscale)
divscale_target_defaults(divscale)
set_target_properties(divscale PROPERTIES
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
