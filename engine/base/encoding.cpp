#include "engine/base/encoding.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <iconv.h>

#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace plyscale {
namespace {

std::string from_utf16(std::string bytes, const std::string& file) {
  std::string text(2 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t in_left = bytes.size();
  std::size_t out_left = text.size();
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) throw BadInput("{}: cannot read it as UTF-16; save it as UTF-8", file);
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace

void check_not_compressed(std::string_view start, const std::string& file) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> signatures{
      {{"\x1F\x8B", "compressed with gzip; unpack it first, with gunzip"},
       {"BZh", "compressed with bzip2; unpack it first, with bunzip2"},
       {"\xFD\x37zX", "compressed with xz; unpack it first, with unxz"},
       {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it first, with unzstd"},
       {"PK\x03\x04", "a zip archive or a workbook; unpack it first, or save it as text"}}};
  for (const auto& [signature, description] : signatures) {
    if (start.starts_with(signature)) throw BadInput("{} is {}", file, description);
  }
}

bool is_utf16(std::string_view start) {
  return start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
}

std::string as_text(std::string bytes, const std::string& file) {
  check_not_compressed(bytes, file);
  std::string text = is_utf16(bytes) ? from_utf16(std::move(bytes), file) : std::move(bytes);
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  boost::replace_all(text, "\r\n", "\n");
  std::ranges::replace(text, '\r', '\n');
  return text;
}

}  // namespace plyscale
