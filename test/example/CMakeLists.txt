# The example back end, with the project's warnings. test/integration builds it as a project of its own.
set(example "${PROJECT_SOURCE_DIR}/docs/examples/backend")
file(GLOB sources CONFIGURE_DEPENDS "${example}/*.cpp")
add_executable(divscale-example ${sources})
set_target_properties(divscale-example PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The probe runner's tests use the example's device.
add_executable(divscale-runner-tests runner_test.cpp "${example}/gpu.cpp")
target_include_directories(divscale-runner-tests PRIVATE "${example}")
target_link_libraries(divscale-runner-tests PRIVATE GTest::gtest_main)

foreach(target divscale-example divscale-runner-tests)
  divscale_target_defaults(${target})
  target_link_libraries(${target} PRIVATE divscale::vulkan SPIRV-Headers::SPIRV-Headers Vulkan::Vulkan)
  if(NOT MSVC) # Vulkan's structs are filled by name
    target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
  endif()
endforeach()

divscale_lavapipe_test(runner conda $<TARGET_FILE:divscale-runner-tests> --gtest_brief=1)
set_tests_properties(runner.conda-lavapipe PROPERTIES
  ENVIRONMENT VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation FAIL_REGULAR_EXPRESSION "Validation (Error|Warning)")

# Each leaves its profile in a folder named after the driver, from where the integration tests take it.
if(TARGET spirv-divscale AND Python3_FOUND)
  foreach(driver system conda)
    divscale_lavapipe_test(example ${driver} "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/test_example.py"
                           $<TARGET_FILE_DIR:divscale-example> "${CMAKE_CURRENT_BINARY_DIR}/${driver}")
  endforeach()
  set_tests_properties(example.system-lavapipe PROPERTIES FIXTURES_SETUP profile)
endif()
