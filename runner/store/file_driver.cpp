#include "runner/store/file_driver.hpp"

#include <limits>
#include <new>

namespace plyscale::hdf5 {
namespace {

/// The library knows only the base.
struct DriverFile : H5FD_t {
  Medium* medium;
};

Medium& medium_of(const H5FD_t* file) { return *static_cast<const DriverFile*>(file)->medium; }

herr_t keeping_failure(const H5FD_t* file, const auto& action) {
  Medium& medium = medium_of(file);
  try {
    if (!medium.failure) action(medium);
  } catch (...) {
    medium.failure = std::current_exception();
  }
  return medium.failure ? -1 : 0;
}

H5FD_class_t driver_class() {
  H5FD_class_t driver{};
#ifdef H5FD_CLASS_VERSION
  driver.version = H5FD_CLASS_VERSION;
  driver.value = H5_VFD_RESERVED;  // The first number that is free for private use.
#endif
  driver.name = "plyscale";
  driver.maxaddr = std::numeric_limits<std::int64_t>::max();
  driver.fc_degree = H5F_CLOSE_WEAK;
  driver.fapl_size = sizeof(DriverFile);
  driver.open = [](const char*, unsigned, hid_t access, haddr_t) -> H5FD_t* {
    return new (std::nothrow)
        DriverFile(*static_cast<const DriverFile*>(H5Pget_driver_info(access)));
  };
  driver.close = [](H5FD_t* file) {
    delete static_cast<DriverFile*>(file);
    return 0;
  };
  driver.query = [](const H5FD_t*, unsigned long* features) {
    *features = H5FD_FEAT_AGGREGATE_METADATA | H5FD_FEAT_AGGREGATE_SMALLDATA;
    return 0;
  };
  driver.get_eof = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t { return medium_of(file).size; };
  driver.get_eoa = [](const H5FD_t* file, H5FD_mem_t) -> haddr_t {
    return medium_of(file).end_of_data;
  };
  driver.set_eoa = [](H5FD_t* file, H5FD_mem_t, haddr_t end) {
    medium_of(file).end_of_data = end;
    return 0;
  };
  driver.read = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t at, std::size_t size, void* bytes) {
    return keeping_failure(
        file, [&](Medium& medium) { medium.read(at, {static_cast<std::byte*>(bytes), size}); });
  };
  driver.write = [](H5FD_t* file, H5FD_mem_t, hid_t, haddr_t at, std::size_t size,
                    const void* bytes) {
    return keeping_failure(file, [&](Medium& medium) {
      medium.write(at, {static_cast<const std::byte*>(bytes), size});
    });
  };
  return driver;
}

hid_t start_library() {
  // The library's own clean-up crashes at exit after a failed write. This must be the first call.
  H5dont_atexit();
  H5PLset_loading_state(0);
  const H5FD_class_t driver = driver_class();
  return H5FDregister(&driver);
}

Handle open_on(Medium& medium) {
  static const hid_t driver = start_library();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  const DriverFile pattern{{}, &medium};
  check(H5Pset_driver(access, driver, &pattern));
  // Readers take whole chunks, once.
  check(H5Pset_cache(access, 0, 0, 0, 0));
  constexpr const char* unused_name = "/plyscale";
  if (medium.write) {
    // The format of HDF5 1.8 has checksums on most metadata, and every reader in use knows it.
    check(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
    return Handle(H5Fcreate(unused_name, H5F_ACC_TRUNC, H5P_DEFAULT, access));
  }
  const hid_t file = H5Fopen(unused_name, H5F_ACC_RDONLY, access);
  if (file < 0) throw Error("it is truncated, or its header is broken");
  return Handle(file);
}

}  // namespace

void with_file(Medium& medium, const std::function<void(hid_t)>& action) {
  try {
    Handle file = open_on(medium);
    action(file);
    file.close();
  } catch (const std::exception&) {
    if (!medium.failure) throw;
  }
  if (medium.failure) std::rethrow_exception(medium.failure);
}

}  // namespace plyscale::hdf5
