add_executable(divscale-write-shader-headers main.cpp source_writer.cpp)
divscale_target_defaults(divscale-write-shader-headers)
target_link_libraries(divscale-write-shader-headers PRIVATE divscale_core)

set(folder "${divscale_BINARY_DIR}/include/divscale")
add_custom_command(OUTPUT "${folder}/divscale.glsl" "${folder}/divscale.hlsl"
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
  COMMAND divscale-write-shader-headers "${folder}"
  DEPENDS divscale-write-shader-headers
  VERBATIM)
add_custom_target(divscale_shader_headers ALL DEPENDS "${folder}/divscale.glsl" "${folder}/divscale.hlsl")
