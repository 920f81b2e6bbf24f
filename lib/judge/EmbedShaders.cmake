# divscale_shader(<list> <name> <source> <glslang option>...) compiles a shader at build time, and appends its name to
# <list>. divscale_embed_shaders(<target> <list>) then gives the target "<list>.inc", which defines a table of them.

function(divscale_shader list name source)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/shaders")
  cmake_path(ABSOLUTE_PATH source)
  file(GLOB includes "${folder}/*.glsl")
  add_custom_command(OUTPUT "${list}/${name}.inc"
    COMMAND "${DIVSCALE_GLSLANG}" --quiet --target-env vulkan1.1 "-I${folder}" ${ARGN} -x -o "${list}/${name}.inc" "${source}"
    DEPENDS "${source}" ${includes} ${DIVSCALE_SHADER_DEPENDS}
    COMMENT "Compiling shader ${name}" VERBATIM)
  set(${list} ${${list}} ${name} PARENT_SCOPE)
endfunction()

function(divscale_embed_shaders target list)
  set(arrays "")
  set(rows "")
  foreach(name IN LISTS ${list})
    string(MAKE_C_IDENTIFIER "${name}_words" array)
    string(APPEND arrays "constexpr uint32_t ${array}[] = {\n#include \"${list}/${name}.inc\"\n};\n")
    string(APPEND rows "    {\"${name}\", ${array}},\n")
    target_sources(${target} PRIVATE "${list}/${name}.inc")
  endforeach()
  file(MAKE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${list}")
  file(CONFIGURE OUTPUT "${list}.inc" CONTENT "${arrays}constexpr divscale::judge::EmbeddedShader ${list}[] = {\n${rows}};\n")
  # As a system folder, so that linters leave the generated code alone.
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
endfunction()
