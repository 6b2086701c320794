// From the bytes of a user's file to its text.
#pragma once

#include <string>
#include <string_view>

namespace plyscale {

/// Throws BadInput, which names the packer, if `start` is how a compressed file begins.
void check_not_compressed(std::string_view start, const std::string& file);

bool is_utf16(std::string_view start);

/// UTF-8 with plain newlines, whichever line ends and byte-order mark the bytes have. Throws
/// BadInput, with `file`, if they are compressed or broken UTF-16.
std::string as_text(std::string bytes, const std::string& file);

}  // namespace plyscale
