#pragma once

#include <map>
#include <string>
#include <string_view>

namespace plyscale {

using Variables = std::map<std::string, std::string>;

/// Replaces each `{t}`, `{2*t}` or `{t/2+1}` in `text` by its value, and `{{` and `}}` by one
/// brace. Throws BadInput for an unknown name, or arithmetic that is not exact.
std::string fill_in(std::string_view text, const Variables& variables);

}  // namespace plyscale
