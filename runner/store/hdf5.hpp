// The HDF5 C API behind a few small types. Only one thread at a time may use them.
#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include <hdf5.h>

#include "engine/core/match.hpp"

namespace plyscale::hdf5 {

/// The message is the cause alone; the caller knows the file.
class Error : public std::runtime_error {
  using runtime_error::runtime_error;
};

/// Throws Error, from the library's error stack, if `status` is negative.
void check(std::int64_t status);

/// The innermost entry of the library's error stack.
std::string last_cause();

/// Owns any identifier.
class Handle {
 public:
  Handle() = default;
  explicit Handle(hid_t id) : id_(id) { check(id); }
  Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, H5I_INVALID_HID)) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(id_, other.id_);
    return *this;
  }
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  operator hid_t() const { return id_; }

  /// Unlike the destructor, reports a failure to write what was buffered.
  void close() { check(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }

 private:
  hid_t id_ = H5I_INVALID_HID;
};

bool has_group(hid_t file, const char* name);

/// An access list of that class, under which no link leads into another file.
Handle access_within_file(hid_t list_class);

Handle string_type();
Handle end_type(End last = End::max_plies);

/// True of equal types, and of the `end` of format 1, which lacks only the later names.
bool needs_no_conversion(hid_t stored, hid_t wanted);

template <class Value>
Handle type_of() {
  if constexpr (std::is_same_v<Value, End>) return end_type();
  if constexpr (std::is_same_v<Value, char>) return Handle(H5Tcopy(H5T_NATIVE_UINT8));
  if constexpr (std::is_same_v<Value, std::int16_t>) return Handle(H5Tcopy(H5T_NATIVE_INT16));
  if constexpr (std::is_same_v<Value, std::int32_t>) return Handle(H5Tcopy(H5T_NATIVE_INT32));
  if constexpr (std::is_same_v<Value, std::int64_t>) return Handle(H5Tcopy(H5T_NATIVE_INT64));
  if constexpr (std::is_same_v<Value, std::uint64_t>) return Handle(H5Tcopy(H5T_NATIVE_UINT64));
  if constexpr (std::is_same_v<Value, float>) return Handle(H5Tcopy(H5T_NATIVE_FLOAT));
  if constexpr (std::is_same_v<Value, double>) return Handle(H5Tcopy(H5T_NATIVE_DOUBLE));
  throw std::logic_error("no HDF5 type");
}

void write_attribute(hid_t file, const char* name, std::int32_t value);

/// 0 if there is none.
std::int32_t read_attribute(hid_t file, const char* name);

/// The values in a row of a dataset. A `list` has one dimension, and any other width gives two.
struct Width {
  int columns = 0;

  int values() const { return columns == 0 ? 1 : columns; }
  int rank() const { return columns == 0 ? 1 : 2; }
};
inline constexpr Width list{};

/// Creates the groups on the way, too.
Handle create_dataset(hid_t file, const std::string& name, hid_t type, hid_t space, hid_t layout);

void write_strings(hid_t file, const std::string& name, std::span<const std::string> strings);

}  // namespace plyscale::hdf5
