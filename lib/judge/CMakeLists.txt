include(EmbedShaders.cmake)
include(GameShader.cmake)

macro(built_in name source)
  divscale_shader(built_in_shaders ${name} shaders/${source} ${ARGN})
endmacro()

foreach(width 16 32 64)
  built_in(markers_f${width} markers.comp -DWIDTH=${width} -DFLAG=uint --keep-uncalled)
  built_in(exhaustive_f${width} exhaustive.comp -DWIDTH=${width} --keep-uncalled)
  built_in(native_f${width} native.comp -DWIDTH=${width} --keep-uncalled)
  built_in(native_vector_f${width} native.comp -DWIDTH=${width} -DVECTOR --keep-uncalled)
  foreach(to 16 32 64)
    if(NOT to EQUAL width)
      built_in(convert_f${width}_f${to} convert.comp -DWIDTH=${width} -DTO=${to} --keep-uncalled)
    endif()
  endforeach()
endforeach()
foreach(width 32 64)
  built_in(sequence_f${width} sequence.comp -DWIDTH=${width} -DDIVIDE=divide_guest)
  built_in(sequence_native_f${width} sequence.comp -DWIDTH=${width} -DDIVIDE=divide_guest -DNATIVE_STEPS)
  built_in(sequence_constant_f${width} sequence.comp -DWIDTH=${width} -DDIVIDE=divide_guest_by_constant)
  built_in(race_native_f${width} race.comp -DWIDTH=${width} -DDIVIDE=divide_native)
  built_in(race_guest_f${width} race.comp -DWIDTH=${width} -DDIVIDE=divide_guest)
  built_in(race_constant_f${width} race.comp -DWIDTH=${width} -DDIVIDE=divide_guest_by_constant)
endforeach()
foreach(peer passthrough manual)
  built_in(race_${peer}_f32 race.comp -DWIDTH=32 -DDIVIDE=divide_${peer})
endforeach()
foreach(step floor ceil trunc round round-even fract fma shading)
  string(MAKE_C_IDENTIFIER step_${step} function)
  built_in(loop_${step}_f32 loop.comp -DWIDTH=32 -DSTEP=${function})
endforeach()
built_in(ten_native_f32 race.comp -DWIDTH=32 -DDIVIDE=divide_native -DTEN)
built_in(ten_guest_f32 race.comp -DWIDTH=32 -DDIVIDE=divide_guest -DTEN)
built_in(subgroup subgroup.comp)

divscale_write_game(game_body.glsl)
set(DIVSCALE_SHADER_DEPENDS "${CMAKE_CURRENT_BINARY_DIR}/game_body.glsl")
built_in(game_f32 game.comp -DWIDTH=32 "-I${CMAKE_CURRENT_BINARY_DIR}")
built_in(game-branching_f32 game.comp -DWIDTH=32 -DBRANCHING "-I${CMAKE_CURRENT_BINARY_DIR}")

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS checks/vectors.tsv)
file(READ checks/vectors.tsv vectors)
file(CONFIGURE OUTPUT vectors.inc CONTENT "R\"tsv(@vectors@)tsv\"\n" @ONLY)

add_library(divscale_oracle STATIC oracle/operands.cpp oracle/oracle.cpp)
divscale_target_defaults(divscale_oracle)
target_compile_definitions(divscale_oracle PRIVATE MPFR_USE_NO_MACRO)
target_include_directories(divscale_oracle SYSTEM PRIVATE "${DIVSCALE_MPFR_HEADERS}")
target_link_libraries(divscale_oracle PRIVATE "${DIVSCALE_MPFR}" "${DIVSCALE_GMP}")

add_library(divscale_judge STATIC
  console.cpp program.cpp run.cpp
  bench/bench.cpp bench/compile_cost.cpp bench/races.cpp
  checks/check.cpp checks/exhaustive.cpp checks/journal.cpp checks/marker_checks.cpp checks/native.cpp
  checks/step_checks.cpp checks/sweeps.cpp checks/vectors.cpp checks/verify.cpp
  report/probes.cpp report/report.cpp)
divscale_target_defaults(divscale_judge)
divscale_embed_shaders(divscale_judge built_in_shaders)
target_link_libraries(divscale_judge
  PUBLIC divscale_device divscale_oracle divscale::divscale
  PRIVATE SPIRV-Headers::SPIRV-Headers nlohmann_json::nlohmann_json)
set_target_properties(divscale_judge PROPERTIES UNITY_BUILD ON)
