#pragma once

#include <cstdint>
#include <memory>

#include "runner/store/rows.hpp"
#include "runner/system/files.hpp"

namespace plyscale {

/// Writes one HDF5 file of results, streaming. Every call throws Failure if the disk refuses.
class FileWriter {
 public:
  /// `matches` is about the number that will come. `tables` must outlive the writer.
  FileWriter(const fs::path& path, const Tables& tables, std::uint64_t matches);
  FileWriter(const FileWriter&) = delete;
  FileWriter& operator=(const FileWriter&) = delete;
  ~FileWriter();

  /// Leaves the moves uncompressed, which saves half the time and about doubles the size.
  void hurry();

  /// Stretches must come in the order of `Tables::sorts_before`, and then of their indexes.
  void append(const Stretch& stretch);

  void close();

 private:
  class Datasets;

  fs::path path_;
  std::unique_ptr<Datasets> datasets_;
};

}  // namespace plyscale
