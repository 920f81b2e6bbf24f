find_package(benchmark CONFIG QUIET)
divscale_require(have_benchmark "the benchmark of the pass" benchmark_FOUND SPIRV-Tools-opt_FOUND)
if(NOT have_benchmark)
  return()
endif()

add_executable(divscale-benchmark pass_benchmark.cpp)
divscale_target_defaults(divscale-benchmark)
target_link_libraries(divscale-benchmark PRIVATE divscale::divscale SPIRV-Tools-opt benchmark::benchmark)

add_executable(divscale-evaluate-benchmark evaluate_benchmark.cpp)
divscale_target_defaults(divscale-evaluate-benchmark)
target_link_libraries(divscale-evaluate-benchmark PRIVATE divscale::divscale benchmark::benchmark)
