#pragma once

#include <set>
#include <string>

#include "emit/schedule.h"

namespace divscale::shader_headers {

enum class Language : uint8_t { Glsl, Hlsl };

// Emits graph functions as shader source, each once, and callees first.
class SourceWriter {
 public:
  explicit SourceWriter(Language language) : language_(language) {}

  // Returns the name to call it by.
  std::string function(const emit::Function& function);

  std::string type(emit::Type type) const;
  std::string parameter(emit::Type type, const std::string& name) const;
  std::string to_bits(emit::Type float_type, const std::string& value) const;
  std::string to_float(emit::Type float_type, const std::string& bits) const;

  std::string& text() { return text_; }

 private:
  std::string body(const emit::Schedule& schedule);
  std::string expression(const emit::Node& node, const std::vector<std::string>& operands);
  std::string literal(const emit::Node& node) const;
  std::string spell(emit::Primitive primitive, const std::vector<std::string>& operands) const;

  Language language_;
  std::string text_;
  std::set<std::string> written_;
};

std::string comma_separated(const std::vector<std::string>& items);

}  // namespace divscale::shader_headers
