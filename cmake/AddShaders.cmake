#[[
divscale_add_shaders(<target> SOURCES <file>...
                     [FLAGS <flag of spirv-divscale>...] [GLSLANG_FLAGS <flag>...] [TARGET_ENV <env>]
                     [OUTPUT_DIRECTORY <folder>] [EMBED])

Compiles GLSL or HLSL, or takes .spv and .spvasm files, and lowers each into <folder>/<name>.spv. With EMBED, whatever
links <target> can include "<name>.spv.h", which defines the words as an array. See docs/integration.md.
]]
include_guard(GLOBAL)
cmake_policy(VERSION 3.21...3.31)

# Sets `tool` to the program or its target, `headers` to the folder that holds divscale/divscale.glsl, and
# `headers_target` to what generates that file, if anything does.
macro(_divscale_find_tool)
  set(headers_target "")
  if(TARGET divscale::spirv-divscale AND NOT CMAKE_CROSSCOMPILING AND NOT DIVSCALE_EXECUTABLE)
    set(tool divscale::spirv-divscale)
    get_property(headers GLOBAL PROPERTY DIVSCALE_SHADER_INCLUDE_DIR)
    if(TARGET divscale_shader_headers)
      set(headers_target divscale_shader_headers)
    endif()
  else()
    find_program(DIVSCALE_EXECUTABLE spirv-divscale)
    if(NOT DIVSCALE_EXECUTABLE)
      message(FATAL_ERROR "divscale_add_shaders needs spirv-divscale: set DIVSCALE_BUILD_TOOLS=ON before adding "
                          "divscale as a subproject, or point DIVSCALE_EXECUTABLE at an installed one")
    endif()
    set(tool "${DIVSCALE_EXECUTABLE}")
    get_filename_component(headers "${tool}/../../include" ABSOLUTE)
  endif()
endmacro()

function(_divscale_compile_shader source module)
  find_program(DIVSCALE_GLSLANG NAMES glslangValidator glslang)
  if(NOT DIVSCALE_GLSLANG)
    message(FATAL_ERROR "divscale_add_shaders needs glslangValidator to compile ${source}")
  endif()
  set(flags -V --quiet "-I${headers}" "-I${headers}/divscale")
  if(source MATCHES "\\.hlsl$")
    list(APPEND flags -D -Od) # glslang would otherwise inline the markers
    if(NOT "-e" IN_LIST arg_GLSLANG_FLAGS)
      list(APPEND flags -e main)
    endif()
  endif()
  if(arg_TARGET_ENV)
    list(APPEND flags --target-env ${arg_TARGET_ENV})
  endif()
  add_custom_command(OUTPUT "${module}" DEPFILE "${module}.d" DEPENDS "${source}" ${headers_target}
    COMMAND "${DIVSCALE_GLSLANG}" ${flags} ${arg_GLSLANG_FLAGS} --depfile "${module}.d" "${source}" -o "${module}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMENT "Compiling ${name}" VERBATIM)
endfunction()

function(divscale_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED "TARGET_ENV;OUTPUT_DIRECTORY" "SOURCES;FLAGS;GLSLANG_FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "divscale_add_shaders(${target}): expected SOURCES <file>..., not '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}.shaders")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  set(scratch "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.compiled")
  file(MAKE_DIRECTORY "${scratch}")
  _divscale_find_tool()

  set(flag_files "")
  foreach(flag IN LISTS arg_FLAGS)
    if(flag MATCHES "^(--device|-Oconfig)=(.*)")
      get_filename_component(flag_file "${CMAKE_MATCH_2}" ABSOLUTE)
      list(APPEND flag_files "${flag_file}")
    endif()
  endforeach()
  if(arg_TARGET_ENV)
    list(APPEND arg_FLAGS "--target-env=${arg_TARGET_ENV}")
  endif()

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    string(REGEX REPLACE "\\.(spv|spvasm)$" "" name "${name}")
    set(output "${folder}/${name}.spv")
    if(output IN_LIST outputs OR output STREQUAL source)
      message(FATAL_ERROR "divscale_add_shaders(${target}): ${output} is taken; rename ${source}")
    endif()

    set(module "${source}")
    if(NOT source MATCHES "\\.(spv|spvasm)$")
      set(module "${scratch}/${name}.spv")
      _divscale_compile_shader("${source}" "${module}")
    endif()
    add_custom_command(OUTPUT "${output}" DEPENDS "${module}" "${tool}" ${flag_files}
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND "${tool}" ${arg_FLAGS} "${module}" -o "${output}"
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMENT "Lowering ${name}" VERBATIM)
    list(APPEND outputs "${output}")

    if(arg_EMBED)
      set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/EmbedShader.cmake")
      add_custom_command(OUTPUT "${output}.h" DEPENDS "${output}" "${script}"
        COMMAND "${CMAKE_COMMAND}" "-DMODULE=${output}" -P "${script}" COMMENT "Embedding ${name}" VERBATIM)
      list(APPEND outputs "${output}.h")
    endif()
  endforeach()

  add_library(${target} INTERFACE ${outputs})
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  set_target_properties(${target} PROPERTIES DIVSCALE_OUTPUT_DIRECTORY "${folder}")
endfunction()
