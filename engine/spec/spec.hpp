#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/spec/parameter.hpp"
#include "engine/spec/syntax.hpp"

namespace plyscale {

/// What users can know of a kind of game or agent.
struct Declaration {
  std::string name;
  std::string summary;
  /// Raise it whenever play, rules, move order, openings or seeding change.
  int revision = 1;
  std::vector<Parameter> parameters;
};

/// A game or an agent: a phrase that has been checked against its declaration.
class Spec {
 public:
  struct Argument {
    std::string key;
    std::string value;
    Parameter::Type type;
  };

  /// Throws BadInput for an unknown key, a value out of range, or a missing or second budget.
  Spec(const Declaration& declaration, const Phrase& phrase);

  const std::string& name() const { return name_; }

  /// The canonical form, which is the thing's identity.
  const std::string& text() const { return text_; }

  /// Sorted by key, defaults included.
  const std::vector<Argument>& arguments() const { return arguments_; }

  bool has(std::string_view key) const;

  // These need `has(key)`.
  const std::string& word(std::string_view key) const;
  std::int64_t count(std::string_view key) const;
  int integer(std::string_view key) const { return static_cast<int>(count(key)); }
  double real(std::string_view key) const;
  bool flag(std::string_view key) const { return word(key) == "true"; }

 private:
  std::string name_;
  std::string text_;
  std::vector<Argument> arguments_;
};

}  // namespace plyscale
