// Models and the states of trainings in an HDF5 file. docs/results.md describes their layout.
#pragma once

#include <string>
#include <vector>

#include "runner/store/checksums.hpp"
#include "runner/store/hdf5.hpp"
#include "runner/store/learned.hpp"

namespace plyscale {

class LearnedWriter {
 public:
  explicit LearnedWriter(hid_t file) : file_(file) {}

  void write(const std::string& hash, const learning::Model& model) const;
  void write(const SavedTraining& training);
  void close() const;

 private:
  hid_t file_;
  std::vector<TrainingRow> trainings_;
};

// These throw hdf5::Error. `bytes` are those of `file`.

std::vector<std::string> read_model_hashes(hid_t file);
learning::Model read_model(hid_t file, const CheckedFile& bytes, const std::string& hash);
std::string read_state(hid_t file, const TrainingRow& training);

}  // namespace plyscale
