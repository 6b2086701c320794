// A trainer's state as bytes. Values lie in it as they do in memory.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/base/error.hpp"

namespace plyscale::learning {

class StateWriter {
 public:
  void write(std::int64_t number) { append(&number, sizeof number); }

  template <class Value>
  void write(const std::vector<Value>& values) {
    static_assert(std::is_trivially_copyable_v<Value>);
    write(std::ssize(values));
    if (!values.empty()) append(values.data(), values.size() * sizeof(Value));
  }

  void write_text(std::string_view text) { write(std::vector(text.begin(), text.end())); }

  std::string take() && { return std::move(bytes_); }

 private:
  void append(const void* from, std::size_t count) {
    bytes_.append(static_cast<const char*>(from), count);
  }

  std::string bytes_;
};

/// Throws BadInput where the bytes do not fit.
class StateReader {
 public:
  explicit StateReader(std::string_view bytes) : bytes_(bytes) {}

  static void require(bool holds) {
    if (!holds) throw BadInput("the stored state of the training is damaged");
  }

  std::int64_t count() {
    std::int64_t number = 0;
    take(&number, 1, sizeof number);
    require(number >= 0);
    return number;
  }

  template <class Value>
  std::vector<Value> values() {
    const auto size = static_cast<std::size_t>(count());
    require(size <= bytes_.size());
    std::vector<Value> values(size);
    if (size > 0) take(values.data(), size, sizeof(Value));
    return values;
  }

  std::string text() {
    const std::vector<char> letters = values<char>();
    return {letters.begin(), letters.end()};
  }

  /// There must be as many as it has already.
  template <class Value>
  void replace(std::vector<Value>& old) {
    std::vector<Value> stored = values<Value>();
    require(stored.size() == old.size());
    old = std::move(stored);
  }

 private:
  void take(void* to, std::size_t count, std::size_t each) {
    require(count <= bytes_.size() / each);
    std::memcpy(to, bytes_.data(), count * each);
    bytes_.remove_prefix(count * each);
  }

  std::string_view bytes_;
};

}  // namespace plyscale::learning
