set(sources
  facts_test.cpp
  c_api_test.cpp
  cpp_api_test.cpp
  evaluate_test.cpp
  marker_table_test.cpp
  reciprocal_proof_test.cpp
  fusion_limits_test.cpp
)

add_executable(divscale-unit-tests ${sources})
divscale_target_defaults(divscale-unit-tests)
# One translation unit, so that GoogleTest's headers are compiled once.
set_target_properties(divscale-unit-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(divscale-unit-tests PRIVATE divscale_core divscale_oracle GTest::gtest_main Threads::Threads)
target_compile_definitions(divscale-unit-tests PRIVATE DIVSCALE_DOCS="${divscale_SOURCE_DIR}/docs")
add_test(NAME unit COMMAND divscale-unit-tests --gtest_brief=1)
