#include "runner/cli/command.hpp"

#include <utility>

namespace plyscale {

Option flag(std::string names, bool& target, std::string help) {
  return {std::move(names), "", std::move(help), [&target](const std::string&) { target = true; },
          Option::Count::flag};
}

Option text(std::string names, std::string value_name, std::string& target, std::string help) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = value; }};
}

Option path(std::string names, std::string value_name, fs::path& target, std::string help) {
  return {std::move(names), std::move(value_name), std::move(help),
          [&target](const std::string& value) { target = value; }};
}

Option choice(std::string names, std::string& target, std::vector<std::string> choices,
              std::string help) {
  const Parameter parameter = Parameter::choice(names, std::move(choices), "");
  return {std::move(names), parameter.domain(), std::move(help),
          [&target, parameter](const std::string& value) { target = parameter.normalise(value); }};
}

}  // namespace plyscale
