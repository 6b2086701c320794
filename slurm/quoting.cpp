#include "slurm/quoting.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "slurm/site.hpp"

namespace plyscale::slurm {
namespace {

bool is_plain(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_-+=.,:/@%").find(c) != std::string_view::npos;
  });
}

}  // namespace

void check_one_line(std::string_view what, std::string_view text) {
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; })) {
    throw BadSetting(
        fmt::format("{} has a newline or another control character, which a batch "
                    "script cannot hold; remove it",
                    what));
  }
}

std::string for_shell(std::string_view text) {
  if (is_plain(text)) return std::string(text);
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + '\'';
}

std::string for_shell(std::span<const std::string> command) {
  std::string line;
  for (const std::string& word : command) line += (line.empty() ? "" : " ") + for_shell(word);
  return line;
}

std::string for_directive(std::string_view text) {
  if (is_plain(text)) return std::string(text);
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    quoted += c;
  }
  return quoted + '"';
}

}  // namespace plyscale::slurm
