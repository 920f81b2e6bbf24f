#include "driver/input_format.h"

#include <algorithm>
#include <array>

#include "driver/log.h"
#include "driver/text_encoding.h"

namespace divscale::driver {
namespace {

constexpr std::string_view little_endian_magic = "\x03\x02\x23\x07";
constexpr std::string_view big_endian_magic = "\x07\x23\x02\x03";
constexpr std::string_view whitespace = " \t\r\n\f\v";
constexpr size_t header_word_count = 5;

constexpr const char* mangled =
    "this looks like a SPIR-V binary that was mangled as text, as by PowerShell's '>' or a text-mode transfer; "
    "write it again with the compiler's -o, or copy it in binary mode";

struct Lookalike {
  std::string_view sign;
  const char* message;
};

constexpr const char* directx_binary =
    "this looks like a DirectX shader (DXIL or DXBC), not SPIR-V; compile its source with 'dxc -spirv'";
constexpr const char* archive = "this looks like a compressed file or an archive, not SPIR-V; unpack it first";
constexpr const char* glsl_source =
    "this looks like GLSL source, not SPIR-V; compile it first, as with 'glslangValidator -V'";
constexpr const char* hlsl_source = "this looks like HLSL source, not SPIR-V; compile it first, as with 'dxc -spirv'";

constexpr std::array binary_lookalikes = {
    Lookalike{"DXBC", directx_binary},
    Lookalike{"DXIL", directx_binary},
    Lookalike{"BC\xc0\xde", "this looks like LLVM bitcode or DXIL, not SPIR-V; compile its source to SPIR-V"},
    Lookalike{"\177ELF", "this looks like an ELF object, not SPIR-V; translate its code to SPIR-V first"},
    Lookalike{"\x1f\x8b", archive},
    Lookalike{"PK\x03\x04", archive},
    Lookalike{"\x28\xb5\x2f\xfd", archive},
    Lookalike{"LOMS", "this looks like SMOL-V, not SPIR-V; decode it first"},
};

// The first sign found anywhere decides.
constexpr std::array text_lookalikes = {
    Lookalike{"#version", glsl_source},
    Lookalike{"0x07230203", "this looks like a module written as a C array; give the binary itself"},
    Lookalike{"// Module Version", "this looks like glslang's listing, not assembly; give the binary itself"},
    Lookalike{"target triple", "this looks like LLVM IR or DXIL as text, not SPIR-V; compile its source to SPIR-V"},
    Lookalike{"v_div_scale_f", "this looks like AMD GPU assembly, not SPIR-V; translate it to SPIR-V first"},
    Lookalike{"numthreads", hlsl_source},
    Lookalike{"SV_", hlsl_source},
    Lookalike{"cbuffer", hlsl_source},
    Lookalike{"float4", hlsl_source},
    Lookalike{"void main", glsl_source},
    Lookalike{"gl_", glsl_source},
};

bool has_magic(std::string_view bytes) {
  return bytes.starts_with(little_endian_magic) || bytes.starts_with(big_endian_magic);
}

uint32_t word_at(std::string_view module, size_t index) {
  const bool big_endian = module[0] == big_endian_magic[0];
  uint32_t word = 0;
  for (size_t i = 0; i < 4; ++i) word = word << 8 | static_cast<uint8_t>(module[4 * index + (big_endian ? i : 3 - i)]);
  return word;
}

// Whether the instructions' lengths lead exactly to the end.
bool is_whole(std::string_view module) {
  const size_t count = module.size() / 4;
  size_t index = header_word_count;
  while (index < count && word_at(module, index) >> 16 != 0) index += word_at(module, index) >> 16;
  return index == count && module.size() % 4 == 0;
}

// Text mode turns each line feed into CR LF, replaces bytes that are not UTF-8, or ends the last "line".
bool was_treated_as_text(std::string_view module) {
  std::string restored;
  for (size_t i = 0; i < module.size(); ++i) {
    if (module.substr(i, 2) != "\r\n") restored += module[i];
  }
  if (restored.ends_with('\n') && restored.size() % 4 == 1) restored.pop_back();
  return (restored.size() != module.size() && is_whole(restored)) || module.find("\xef\xbf\xbd") != std::string::npos;
}

Words decode_binary(std::string_view bytes) {
  if (!is_whole(bytes) && was_treated_as_text(bytes)) throw Error(mangled);
  if (bytes.size() % 4 != 0) {
    throw Error("the module is truncated or damaged: its size, " + counted(bytes.size(), "byte") +
                ", is not a multiple of 4");
  }
  Words words(bytes.size() / 4);
  for (size_t i = 0; i < words.size(); ++i) words[i] = word_at(bytes, i);
  return words;
}

std::string_view skip_comments(std::string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(whitespace), text.size()));
    if (!text.starts_with(';')) return text;
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
}

bool starts_with_instruction(std::string_view text) {
  text = skip_comments(text);
  if (text.starts_with('%')) {
    const size_t equals = text.find_first_not_of(whitespace, text.find_first_of(whitespace));
    if (equals == std::string_view::npos || text[equals] != '=') return false;
    text = skip_comments(text.substr(equals + 1));
  }
  return text.size() > 2 && text.starts_with("Op") && text[2] >= 'A' && text[2] <= 'Z';
}

const char* describe(std::string_view bytes, std::string_view text) {
  if (bytes.empty()) return "the file is empty";
  if (has_magic(text)) return mangled;
  if (little_endian_magic.starts_with(bytes) || big_endian_magic.starts_with(bytes)) {
    return "the module is truncated: it ends inside its header";
  }
  for (const Lookalike& lookalike : binary_lookalikes) {
    if (bytes.starts_with(lookalike.sign)) return lookalike.message;
  }
  if (text.find('\0') == std::string_view::npos) {
    if (skip_comments(text).empty()) return "the file is empty but for comments and white space";
    for (const Lookalike& lookalike : text_lookalikes) {
      if (text.find(lookalike.sign) != std::string_view::npos) return lookalike.message;
    }
  }
  return "not SPIR-V: the file starts with neither the magic number nor an assembly instruction";
}

}  // namespace

std::variant<Words, Assembly> decode_input(std::string_view bytes) {
  if (has_magic(bytes)) return decode_binary(bytes);
  std::string text = decode_text(bytes);
  // The assembler would stop at a null character without a word.
  if (text.find('\0') == std::string::npos) {
    if (starts_with_instruction(text)) return Assembly{std::move(text)};
    // Damage ahead of the first instruction is the assembler's to locate.
    if (text.find("OpMemoryModel") != std::string::npos) return Assembly{std::move(text)};
  } else if (starts_with_instruction(text)) {
    throw Error("the assembly is damaged: it holds a null character");
  }
  throw Error(describe(bytes, text));
}

bool starts_like_module(std::string_view bytes) {
  const std::string text = decode_text(bytes);
  return has_magic(bytes) || has_magic(text) || starts_with_instruction(text);
}

std::string little_endian_bytes(const Words& words) {
  std::string bytes(4 * words.size(), '\0');
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(words[i / 4] >> (8 * (i % 4)));
  return bytes;
}

}  // namespace divscale::driver
