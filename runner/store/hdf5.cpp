#include "runner/store/hdf5.hpp"

#include <vector>

namespace plyscale::hdf5 {

std::string last_cause() {
  std::string cause = "unknown HDF5 error";
  const auto keep_first = [](unsigned depth, const H5E_error2_t* error, void* text) -> herr_t {
    if (depth == 0 && error->desc != nullptr) *static_cast<std::string*>(text) = error->desc;
    return 0;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, keep_first, &cause);
  return cause;
}

void check(std::int64_t status) {
  if (status < 0) throw Error(last_cause());
}

bool has_group(hid_t file, const char* name) {
  const htri_t exists = H5Lexists(file, name, H5P_DEFAULT);
  check(exists);
  return exists > 0;
}

Handle access_within_file(hid_t list_class) {
  Handle access(H5Pcreate(list_class));
  const auto refuse = [](const char*, const char*, const char*, const char*, unsigned*, hid_t,
                         void*) -> herr_t { return -1; };
  check(H5Pset_elink_cb(access, refuse, nullptr));
  return access;
}

Handle string_type() {
  Handle type(H5Tcopy(H5T_C_S1));
  check(H5Tset_size(type, H5T_VARIABLE));
  check(H5Tset_cset(type, H5T_CSET_UTF8));
  return type;
}

Handle end_type(End last) {
  Handle type(H5Tenum_create(H5T_NATIVE_UINT8));
  for (std::uint8_t value = 0; value <= static_cast<std::uint8_t>(last); ++value)
    check(H5Tenum_insert(type, end_names[value], &value));
  return type;
}

bool needs_no_conversion(hid_t stored, hid_t wanted) {
  if (H5Tequal(stored, wanted) > 0) return true;
  return H5Tequal(stored, end_type(End::crash)) > 0 && H5Tequal(wanted, end_type()) > 0;
}

void write_attribute(hid_t file, const char* name, std::int32_t value) {
  const Handle space(H5Screate(H5S_SCALAR));
  const Handle attribute(H5Acreate2(file, name, H5T_NATIVE_INT32, space, H5P_DEFAULT, H5P_DEFAULT));
  check(H5Awrite(attribute, H5T_NATIVE_INT32, &value));
}

std::int32_t read_attribute(hid_t file, const char* name) {
  std::int32_t value = 0;
  if (H5Aexists(file, name) <= 0) return value;
  const Handle attribute(H5Aopen(file, name, H5P_DEFAULT));
  const Handle space(H5Aget_space(attribute));
  if (H5Sget_simple_extent_npoints(space) == 1) check(H5Aread(attribute, H5T_NATIVE_INT32, &value));
  return value;
}

Handle create_dataset(hid_t file, const std::string& name, hid_t type, hid_t space, hid_t layout) {
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  check(H5Pset_create_intermediate_group(links, 1));
  return Handle(H5Dcreate2(file, name.c_str(), type, space, links, layout, H5P_DEFAULT));
}

void write_strings(hid_t file, const std::string& name, std::span<const std::string> strings) {
  std::vector<const char*> pointers;
  for (const std::string& text : strings) pointers.push_back(text.c_str());
  const hsize_t size = strings.size();
  const Handle space(H5Screate_simple(1, &size, nullptr));
  const Handle type = string_type();
  Handle dataset = create_dataset(file, name, type, space, H5P_DEFAULT);
  if (size > 0)
    check(H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT,
                   static_cast<const void*>(pointers.data())));
  dataset.close();
}

}  // namespace plyscale::hdf5
