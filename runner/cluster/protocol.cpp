#include "runner/cluster/protocol.hpp"

#include <cstring>
#include <tuple>
#include <type_traits>
#include <utility>

#include "engine/base/error.hpp"

namespace plyscale {
namespace {

[[noreturn]] void refuse_message() {
  throw Failure("a message between ranks is garbled; do they all run the same build?");
}

/// Makes the variant hold that alternative, unless it does.
template <std::size_t Kind = 0, class Variant>
void become(Variant& value, std::size_t kind) {
  if constexpr (Kind == std::variant_size_v<Variant>) {
    refuse_message();
  } else if (kind != Kind) {
    become<Kind + 1>(value, kind);
  } else if (value.index() != Kind) {
    value.template emplace<Kind>();
  }
}

/// Walks a value for either direction. `Wire` has `bytes(address, count)` and `size(container)`.
/// A struct lists its members in `sent`, or in `fields` if a file has them by name.
template <class Wire, class Value>
void transfer(Wire& wire, Value& value) {
  if constexpr (std::is_empty_v<Value>) {
    return;
  } else if constexpr (std::is_trivially_copyable_v<Value>) {
    wire.bytes(&value, sizeof value);
  } else if constexpr (requires { value.data(); }) {
    wire.size(value);
    if constexpr (std::is_trivially_copyable_v<typename Value::value_type>) {
      if (!value.empty()) wire.bytes(value.data(), value.size() * sizeof value[0]);
    } else {
      for (auto& element : value) transfer(wire, element);
    }
  } else if constexpr (requires { value.has_value(); }) {
    std::uint8_t is_there = value.has_value() ? 1 : 0;
    transfer(wire, is_there);
    if constexpr (!std::is_const_v<Value>) {
      if (is_there != 0) value.emplace();
    }
    if (value) transfer(wire, *value);
  } else if constexpr (requires { value.valueless_by_exception(); }) {
    auto kind = static_cast<std::uint8_t>(value.index());
    transfer(wire, kind);
    if constexpr (!std::is_const_v<Value>) become(value, kind);
    std::visit([&](auto& content) { transfer(wire, content); }, value);
  } else if constexpr (requires { Value::sent; }) {
    std::apply([&](auto... member) { (transfer(wire, value.*member), ...); }, Value::sent);
  } else {
    Value::fields([&](const char*, auto field) { transfer(wire, value.*field); });
  }
}

struct Packer {
  std::string out;

  void bytes(const void* from, std::size_t count) {
    out.append(static_cast<const char*>(from), count);
  }

  void size(const auto& container) {
    const std::uint64_t count = container.size();
    bytes(&count, sizeof count);
  }
};

struct Unpacker {
  std::string_view in;

  void bytes(void* to, std::size_t count) {
    if (count > in.size()) refuse_message();
    std::memcpy(to, in.data(), count);
    in.remove_prefix(count);
  }

  void size(auto& container) {
    std::uint64_t count = 0;
    bytes(&count, sizeof count);
    if (count > in.size()) refuse_message();
    container.resize(count);
  }
};

}  // namespace

std::string pack(const Message& message) {
  Packer packer;
  transfer(packer, message);
  return std::move(packer.out);
}

Message unpack(std::string_view bytes) {
  Unpacker unpacker{bytes};
  Message message;
  transfer(unpacker, message);
  if (!unpacker.in.empty()) refuse_message();
  return message;
}

}  // namespace plyscale
