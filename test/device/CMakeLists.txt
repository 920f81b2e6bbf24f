find_file(DIVSCALE_SYSTEM_LAVAPIPE NAMES "lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json" lvp_icd.json
          PATHS /usr/share/vulkan/icd.d NO_DEFAULT_PATH)

# divscale_lavapipe_test(<name> system|conda <command>...) adds a test that runs on one lavapipe: the system's, or the
# current one from conda-forge. divscale_device_test(<name> <command>...) adds one for each.
function(divscale_lavapipe_test name which)
  set(system "${DIVSCALE_SYSTEM_LAVAPIPE}")
  set(conda "${DIVSCALE_CONDA_PREFIX}/share/vulkan/icd.d/lvp_icd.${CMAKE_SYSTEM_PROCESSOR}.json")
  add_test(NAME ${name}.${which}-lavapipe COMMAND "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/with-driver" "${${which}}" ${ARGN})
  set_tests_properties(${name}.${which}-lavapipe PROPERTIES SKIP_RETURN_CODE 77 LABELS device)
endfunction()

function(divscale_device_test name)
  divscale_lavapipe_test(${name} system ${ARGN})
  divscale_lavapipe_test(${name} conda ${ARGN})
endfunction()

add_executable(divscale-check-division check_division.cpp)
divscale_target_defaults(divscale-check-division)
target_link_libraries(divscale-check-division PRIVATE divscale_judge)

find_package(SPIRV-Tools-link CONFIG QUIET)
divscale_require(have_device_tests "the device tests" SPIRV-Tools-link_FOUND Python3_Interpreter_FOUND)
if(NOT have_device_tests)
  return()
endif()

set(shaders "${divscale_SOURCE_DIR}/lib/judge/shaders")
foreach(width 16 32 64)
  set(markers "${shaders}/markers.comp" -DWIDTH=${width} --keep-uncalled)
  divscale_shader(test_shaders real_f${width} ${markers} -DAS_REAL)
  divscale_shader(test_shaders sized_f${width} ${markers} -DAS_SIZED -DBY_POINTER -DFLAG=int)
  divscale_shader(test_shaders flushing_f${width} ${markers} -DBY_POINTER -DSUFFIX=_flush)
  divscale_shader(test_shaders preserving_f${width} ${markers} -DAS_REAL -DBY_POINTER -DSUFFIX=_preserve)
  divscale_shader(test_shaders modes_f${width} modes.comp -DWIDTH=${width} --keep-uncalled)
endforeach()
foreach(width 32 64)
  divscale_shader(test_shaders real_sequence_f${width} "${shaders}/sequence.comp"
                  -DWIDTH=${width} -DAS_REAL -DDIVIDE=divide_guest)
endforeach()
divscale_shader(test_shaders chains chains.comp -DWIDTH=32 --keep-uncalled)
set(DIVSCALE_SHADER_DEPENDS worst_float.glsl)
divscale_shader(test_shaders worst worst.comp --keep-uncalled -e models --source-entrypoint main)

set(include "${divscale_BINARY_DIR}/include")
set(DIVSCALE_SHADER_DEPENDS headers.inl divscale_shader_headers
    "${include}/divscale/divscale.glsl" "${include}/divscale/divscale.hlsl")
set(glsl headers.comp "-I${include}")
set(hlsl headers.hlsl "-I${include}" -D -S comp -e main)
foreach(language glsl hlsl)
  set(header "${include}/divscale/divscale.${language}")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${language}")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${folder}/calls.inl"
    COMMAND Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/call_headers.py" "${header}" "${folder}/calls.inl"
    DEPENDS call_headers.py divscale_shader_headers "${header}"
    VERBATIM)
  list(APPEND DIVSCALE_SHADER_DEPENDS "${folder}/calls.inl")
  divscale_shader(test_shaders ${language} ${${language}} "-I${folder}" -Od --keep-uncalled)
  foreach(width 32 64)
    divscale_shader(test_shaders ${language}_sequence_f${width} ${${language}} -Od -DWIDTH=${width})
  endforeach()
endforeach()
divscale_shader(test_shaders hlsl_inlined ${hlsl} -DWIDTH=32)

add_executable(divscale-device-tests
  chains_test.cpp device_test.cpp fast_test.cpp fixture.cpp flush_rule_test.cpp headers_test.cpp host_test.cpp
  inlined_size_test.cpp marker_programs_test.cpp markers_test.cpp modes_test.cpp opcodes_test.cpp oracle_test.cpp
  poison.cpp behaviour_test.cpp worst_device.cpp worst_device_test.cpp)
divscale_target_defaults(divscale-device-tests)
target_compile_definitions(divscale-device-tests PRIVATE DIVSCALE_OPCODES="${CMAKE_CURRENT_SOURCE_DIR}/opcodes.tsv")
divscale_embed_shaders(divscale-device-tests test_shaders)
set_target_properties(divscale-device-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(divscale-device-tests PRIVATE
  divscale_judge SPIRV-Tools-link SPIRV-Tools-opt SPIRV-Headers::SPIRV-Headers GTest::gtest_main)

set(run_suites $<TARGET_FILE:divscale-device-tests> --gtest_brief=1)
add_test(NAME oracle COMMAND ${run_suites} --gtest_filter=Oracle.*:Operands.*:Probes.*)
add_test(NAME inlined-size COMMAND ${run_suites} --gtest_filter=InlinedSize.*)
add_test(NAME host COMMAND ${run_suites} --gtest_filter=Host.*:Opcodes.*)
divscale_device_test(markers ${run_suites} --gtest_filter=Markers.*)
divscale_device_test(fast ${run_suites} --gtest_filter=Fast.*)
divscale_device_test(device ${run_suites}
                     --gtest_filter=-Oracle.*:Operands.*:Probes.*:InlinedSize.*:Host.*:Opcodes.*:Markers.*:Fast.*:Sweeps.*:WorstDevice.*)
divscale_lavapipe_test(sweeps conda ${run_suites} --gtest_filter=Sweeps.*)
divscale_lavapipe_test(worst-device conda ${run_suites} --gtest_filter=WorstDevice.*)

if(DIVSCALE_FULL_TESTS)
  set(with_driver "${CMAKE_CURRENT_SOURCE_DIR}/with-driver")
  add_test(NAME swiftshader COMMAND "${with_driver}" /usr/lib/chromium/vk_swiftshader_icd.json
                                    "${CMAKE_CURRENT_SOURCE_DIR}/verify-with-own-report" $<TARGET_FILE:spirv-divscale-device>)
  add_test(NAME radv COMMAND "${with_driver}" "/usr/share/vulkan/icd.d/radeon_icd.${CMAKE_SYSTEM_PROCESSOR}.json"
                             $<TARGET_FILE:spirv-divscale-device> bench --compile-only)
  set_tests_properties(swiftshader radv PROPERTIES SKIP_RETURN_CODE 77 LABELS device ENVIRONMENT RADV_FORCE_FAMILY=navi21)
  if(TARGET spirv-divscale)
    add_test(NAME swiftshader-long-shader COMMAND "${with_driver}" /usr/lib/chromium/vk_swiftshader_icd.json
             "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/long_shader.py"
             $<TARGET_FILE_DIR:spirv-divscale-device> "${DIVSCALE_GLSLANG}")
    set_tests_properties(swiftshader-long-shader PROPERTIES SKIP_RETURN_CODE 77 LABELS device)
  endif()
endif()

add_library(divscale-faulty-loader MODULE faulty_loader.cpp)
divscale_target_defaults(divscale-faulty-loader)
target_compile_definitions(divscale-faulty-loader PRIVATE VK_NO_PROTOTYPES)
target_link_libraries(divscale-faulty-loader PRIVATE Vulkan::Headers ${CMAKE_DL_LIBS})
set_target_properties(divscale-faulty-loader PROPERTIES
  OUTPUT_NAME vulkan LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/faulty-loader")
if(TARGET spirv-divscale)
  divscale_device_test(device-program "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_program.py"
                       $<TARGET_FILE_DIR:spirv-divscale-device> "${DIVSCALE_GLSLANG}"
                       $<TARGET_FILE_DIR:divscale-faulty-loader>)
  set_tests_properties(device-program.system-lavapipe device-program.conda-lavapipe PROPERTIES COST 100)
endif()
