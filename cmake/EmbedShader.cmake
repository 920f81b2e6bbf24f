# cmake -DMODULE=blur.comp.spv -P EmbedShader.cmake writes blur.comp.spv.h, with the words as blur_comp_spv[].
get_filename_component(name "${MODULE}" NAME)
string(MAKE_C_IDENTIFIER "${name}" array)

file(READ "${MODULE}" bytes HEX)
if(bytes MATCHES "^03022307")
  string(REGEX REPLACE "(..)(..)(..)(..)" " 0x\\4\\3\\2\\1," words "${bytes}")
else()
  string(REGEX REPLACE "(........)" " 0x\\1," words "${bytes}")
endif()
string(REPEAT " 0x........," 8 line)
string(REGEX REPLACE "(${line})" "\\1\n   " words "${words}")

file(WRITE "${MODULE}.h" "/* Generated from ${name} by divscale_add_shaders. */
#pragma once

#include <stdint.h> /* NOLINT(modernize-*): this header is C too */

static const uint32_t ${array}[] = { /* NOLINT(modernize-*) */
   ${words}
};
")
