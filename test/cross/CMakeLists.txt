find_program(DIVSCALE_SPIRV_CROSS spirv-cross)
find_library(DIVSCALE_WGPU wgpu_native HINTS "${DIVSCALE_CONDA_PREFIX}/lib")
find_path(DIVSCALE_WGPU_HEADERS wgpu.h HINTS "${DIVSCALE_CONDA_PREFIX}/include")
divscale_require(have_cross_compilers "the round trips through cross-compilers"
                 DIVSCALE_SPIRV_CROSS DIVSCALE_WGPU DIVSCALE_WGPU_HEADERS SPIRV-Tools-opt_FOUND)
if(NOT have_cross_compilers)
  return()
endif()

foreach(carrier double uint64_t)
  divscale_shader(cross_shaders ${carrier} carriers.comp -DT=${carrier})
endforeach()
divscale_shader(cross_shaders double_beside_int64 carriers.comp -DT=double -DWITH_INT64)
divscale_shader(cross_shaders folded folded.comp)

# A copy, since the prefix also has headers of other SPIRV-Tools than the build's.
file(COPY "${DIVSCALE_WGPU_HEADERS}/wgpu.h" "${DIVSCALE_WGPU_HEADERS}/webgpu.h" DESTINATION wgpu)

add_executable(divscale-cross-tests naga.cpp round_trip_test.cpp spirv_cross.cpp)
divscale_target_defaults(divscale-cross-tests)
divscale_embed_shaders(divscale-cross-tests cross_shaders)
set_target_properties(divscale-cross-tests PROPERTIES UNITY_BUILD ON)
target_include_directories(divscale-cross-tests SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/wgpu")
target_compile_definitions(divscale-cross-tests PRIVATE
  DIVSCALE_GLSLANG="${DIVSCALE_GLSLANG}" DIVSCALE_SPIRV_CROSS="${DIVSCALE_SPIRV_CROSS}")
target_link_libraries(divscale-cross-tests PRIVATE divscale_judge SPIRV-Tools-opt "${DIVSCALE_WGPU}" GTest::gtest_main)
divscale_device_test(cross $<TARGET_FILE:divscale-cross-tests> --gtest_brief=1)
