#pragma once

#include <span>
#include <string_view>

namespace plyscale::web {

struct Asset {
  std::string_view name;
  std::string_view text;
};

/// The files of runner/web/page, which cmake/embed.cmake compiles in.
std::span<const Asset> assets();

}  // namespace plyscale::web
