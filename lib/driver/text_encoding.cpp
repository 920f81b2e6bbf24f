#include "driver/text_encoding.h"

#include <array>
#include <cstdint>
#include <optional>

namespace divscale::driver {
namespace {

constexpr char32_t byte_order_mark = 0xfeff;
constexpr char32_t replacement_character = 0xfffd;

struct WideEncoding {
  size_t unit_size;
  bool big_endian;

  char32_t unit(std::string_view bytes, size_t index) const {
    char32_t value = 0;
    for (size_t i = 0; i < unit_size; ++i) {
      value = value << 8 | static_cast<uint8_t>(bytes[index * unit_size + (big_endian ? i : unit_size - 1 - i)]);
    }
    return value;
  }
};

// Without a mark, the first character tells: in assembly and JSON it is ASCII.
std::optional<WideEncoding> wide_encoding_of(std::string_view bytes) {
  constexpr std::array<WideEncoding, 4> candidates = {{{4, false}, {4, true}, {2, false}, {2, true}}};
  for (const WideEncoding& encoding : candidates) {
    if (bytes.size() < encoding.unit_size) continue;
    const char32_t first = encoding.unit(bytes, 0);
    if (first == byte_order_mark || (first >= '\t' && first <= '~')) return encoding;
  }
  return {};
}

void append_utf8(std::string& text, char32_t code) {
  if (code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff)) code = replacement_character;
  const int continuations = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  constexpr std::array<char32_t, 4> lead = {0x00, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(lead.at(continuations) | code >> (6 * continuations));
  for (int i = continuations - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

std::string to_utf8(std::string_view bytes, const WideEncoding& encoding) {
  std::string text;
  const size_t count = bytes.size() / encoding.unit_size;
  for (size_t i = 0; i < count; ++i) {
    char32_t code = encoding.unit(bytes, i);
    if (code >> 10 == 0xd800 >> 10 && i + 1 < count && encoding.unit(bytes, i + 1) >> 10 == 0xdc00 >> 10) {
      code = 0x10000 + ((code & 0x3ff) << 10 | (encoding.unit(bytes, ++i) & 0x3ff));
    }
    append_utf8(text, code);
  }
  return text;
}

// Only where the first line ends with a carriage return: elsewhere one belongs to a string, such as embedded source.
std::string with_line_feeds(std::string_view text) {
  const size_t first_end = text.find_first_of("\r\n");
  if (first_end == std::string_view::npos || text[first_end] == '\n') return std::string(text);
  std::string result;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.substr(i, 2) != "\r\n") result += text[i] == '\r' ? '\n' : text[i];
  }
  return result;
}

}  // namespace

std::string decode_text(std::string_view bytes) {
  std::string converted;
  if (const std::optional<WideEncoding> encoding = wide_encoding_of(bytes)) {
    converted = to_utf8(bytes, *encoding);
    bytes = converted;
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // the end-of-file mark that Windows' `copy` appends
  return with_line_feeds(bytes);
}

}  // namespace divscale::driver
