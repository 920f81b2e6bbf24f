#include "driver/text_encoding.h"

#include <iconv.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <system_error>

namespace divscale::driver {
namespace {

using namespace std::string_view_literals;

struct WideEncoding {
  const char* name;
  std::string_view mark;
  size_t low_byte;
};

// Without a mark, the first character tells: in assembly and JSON it is ASCII.
const char* wide_encoding_of(std::string_view bytes) {
  for (const auto& [name, mark, low_byte] : {WideEncoding{"UTF-32LE", "\xff\xfe\0\0"sv, 0},
                                             {"UTF-32BE", "\0\0\xfe\xff"sv, 3},
                                             {"UTF-16LE", "\xff\xfe"sv, 0},
                                             {"UTF-16BE", "\xfe\xff"sv, 1}}) {
    if (bytes.size() < mark.size()) continue;
    std::string ascii(mark.size(), '\0');
    ascii[low_byte] = std::clamp(bytes[low_byte], '\t', '~');
    if (bytes.starts_with(mark) || bytes.starts_with(ascii)) return name;
  }
  return nullptr;
}

// A unit that is no character is dropped.
std::string to_utf8(std::string bytes, const char* encoding) {
  iconv_t converter = iconv_open("UTF-8//IGNORE", encoding);
  if (reinterpret_cast<intptr_t>(converter) == -1) throw std::system_error(errno, std::generic_category(), encoding);
  std::string text(2 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  size_t unread = bytes.size();
  size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  return text.substr(0, text.size() - room);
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
  if (const char* encoding = wide_encoding_of(bytes)) {
    converted = to_utf8(std::string(bytes), encoding);
    bytes = converted;
  }
  while (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  if (bytes.ends_with('\x1a')) bytes.remove_suffix(1);  // the end-of-file mark that Windows' `copy` appends
  return with_line_feeds(bytes);
}

}  // namespace divscale::driver
