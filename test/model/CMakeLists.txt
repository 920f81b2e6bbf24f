add_library(divscale_model STATIC hardware.cpp interpreter.cpp)
target_link_libraries(divscale_model PUBLIC divscale::divscale SPIRV-Headers::SPIRV-Headers)
add_executable(divscale-model-report print_report.cpp)
target_link_libraries(divscale-model-report PRIVATE divscale_model)
set(targets divscale_model divscale-model-report)

# For the lit tests. A profile counts only for the code that it was measured on, so none can be kept.
add_custom_command(OUTPUT report.json COMMAND divscale-model-report > report.json DEPENDS divscale-model-report)
add_custom_target(divscale_model_report ALL DEPENDS report.json)

if(DIVSCALE_HAVE_GTEST)
  add_executable(divscale-probe-tests broken_probe_test.cpp faults_test.cpp profile_test.cpp)
  set_target_properties(divscale-probe-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_link_libraries(divscale-probe-tests PRIVATE divscale_model GTest::gtest_main)
  target_compile_definitions(divscale-probe-tests PRIVATE "DIVSCALE_PROFILE_V1=\"${CMAKE_CURRENT_SOURCE_DIR}/profile-v1.txt\"")
  list(APPEND targets divscale-probe-tests)
  add_test(NAME probe COMMAND divscale-probe-tests --gtest_brief=1)
endif()

foreach(target IN LISTS targets)
  divscale_target_defaults(${target})
  target_compile_options(${target} PRIVATE -ffp-contract=off)
endforeach()
