// Writes divscale.glsl and divscale.hlsl into a folder, from the recipes that the pass uses.
#include <fstream>
#include <iostream>

#include "ops/markers.h"
#include "source_writer.h"

namespace divscale::shader_headers {
namespace {

using emit::Type;
using ops::Denorm;

constexpr std::string_view preamble = R"(// divscale's markers, and an exact floor and ceil. Generated; MIT licence.
//
// They are right as they stand. spirv-divscale makes them fast, by fusing division sequences.
// Each takes bits (a uint for 16 and 32 bits, two of them for 64, low word first) or floats.
// An integer is a uint. A marker that takes no float, such as amd_cvt_f32_i32, gives bits.
// Only bits are sure to keep a NaN's payload, the sign of a zero, or a subnormal double.
// A name may end in _preserve or _flush, the subnormal mode. Without the pass, the default is _preserve.
// All follow MODE 3f0. Other modes need the pass.
#ifndef DIVSCALE_SHADER_HEADER
#define DIVSCALE_SHADER_HEADER
)";

constexpr std::string_view glsl_multiply = R"(
uvec2 divscale_multiply_full(const uint a, const uint b) {
  uvec2 product;
  umulExtended(a, b, product.y, product.x);
  return product;
}
)";

constexpr std::string_view hlsl_multiply = R"(
uint2 divscale_multiply_full(uint a, uint b) {
  uint first = (a >> 16) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16);
  uint second = (a & 0xffffu) * (b >> 16) + (first & 0xffffu);
  return uint2(a * b, (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16));
}
)";

bool has_floats(Language language, unsigned width) {
  return width == 32 || (width == 64 && language == Language::Glsl);
}

// On bits; or with `as_floats`, on floats wherever the language has them.
void write_overload(SourceWriter& out, Language language, const std::string& name, const ops::Variant& variant,
                    bool as_floats) {
  const emit::Function function = function_for(variant);
  const auto type_of = [&](ops::Carrier carrier, Type bits) {
    const unsigned width = width_of(carrier, variant);
    return as_floats && is_float(carrier) && has_floats(language, width) ? softfloat::Format(width).float_type() : bits;
  };
  // Overloads cannot differ in their result alone.
  if (as_floats && !is_float(type_of(variant.operation->operands[0].carrier, Type::Word))) return;

  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  for (size_t i = 0; i < function.parameters.size(); ++i) {
    const Type type = type_of(variant.operation->operands[i].carrier, function.parameters[i]);
    const std::string parameter(1, static_cast<char>('a' + i));
    parameters.push_back(out.parameter(type, parameter));
    arguments.push_back(is_float(type) ? out.to_bits(type, parameter) : parameter);
  }
  const Type result = type_of(variant.operation->result, function.result);
  const std::string call = out.function(function) + '(' + comma_separated(arguments) + ')';
  out.text() += out.type(result) + ' ' + name + '(' + comma_separated(parameters) + ") { return " +
                (is_float(result) ? out.to_float(result, call) : call) + "; }\n";
}

// The name's three forms, on bits and on floats. `uses_floats` says whether the code may.
void write_forms(SourceWriter& out, Language language, const std::string& name, const ops::Named& what,
                 bool uses_floats) {
  for (const Denorm suffix : {Denorm::Undeclared, Denorm::Preserve, Denorm::Flush}) {
    ops::Variant variant = what.variant({.denorms = suffix, .wider_denorms = suffix});
    variant.has_floats = uses_floats;
    for (const bool as_floats : {false, true})
      write_overload(out, language, name + std::string(suffix_of(suffix)), normalized(variant), as_floats);
  }
}

void write_rounding(SourceWriter& out, Language language) {
  for (const unsigned width : softfloat::float_widths) {
    for (const std::string name : {"floor", "ceil"}) {
      if (!has_floats(language, width)) continue;
      write_forms(out, language, "divscale_" + name + softfloat::Format(width).suffix(),
                  {*ops::operation_named(name), width}, true);
    }
  }
}

bool write_header(Language language, const std::string& path) {
  SourceWriter out(language);
  out.text().append(preamble).append(language == Language::Glsl ? glsl_multiply : hlsl_multiply);
  for (const ops::Named& marker : ops::all_markers())
    write_forms(out, language, marker_name(marker), marker, marker.width == 32);
  write_rounding(out, language);
  std::ofstream file(path, std::ios::binary);
  if (file << out.text() << "\n#endif\n" << std::flush) return true;
  std::cerr << "cannot write " << path << '\n';
  return false;
}

}  // namespace
}  // namespace divscale::shader_headers

int main(int argc, char** argv) {
  using divscale::shader_headers::Language;
  using divscale::shader_headers::write_header;
  if (argc != 2) {
    std::cerr << "usage: divscale-write-shader-headers FOLDER\n";
    return 2;
  }
  const std::string stem = std::string(argv[1]) + "/divscale";
  return write_header(Language::Glsl, stem + ".glsl") && write_header(Language::Hlsl, stem + ".hlsl") ? 0 : 1;
}
