#include "engine/learn/model.hpp"

#include <algorithm>

#include "engine/base/error.hpp"
#include "engine/base/random.hpp"
#include "engine/learn/state.hpp"

namespace plyscale::learning {

std::string Model::hash() const {
  std::uint64_t hash =
      derive(derive(derive(hash_text(game), hash_text(learner)), revision), layout);
  for (const Array& array : arrays) {
    const std::string_view bytes(reinterpret_cast<const char*>(array.values.data()),
                                 array.values.size() * sizeof array.values[0]);
    hash = derive(derive(derive(hash, hash_text(array.name)), array.columns), hash_text(bytes));
  }
  return fmt::format("{:016x}", hash);
}

std::size_t Model::bytes() const {
  std::size_t bytes = 0;
  for (const Array& array : arrays) bytes += array.values.size() * sizeof array.values[0];
  return bytes;
}

std::string Model::packed() const {
  StateWriter out;
  out.write_text(game);
  out.write_text(learner);
  out.write(revision);
  out.write(std::vector{layout});
  out.write(std::ssize(arrays));
  for (const Array& array : arrays) {
    out.write_text(array.name);
    out.write(array.columns);
    out.write(array.values);
  }
  return std::move(out).take();
}

Model Model::unpacked(std::string_view bytes) {
  StateReader in(bytes);
  Model model{in.text(), in.text(), static_cast<std::int32_t>(in.count()),
              in.values<std::uint64_t>().at(0)};
  for (std::int64_t left = in.count(); left > 0; --left) {
    model.arrays.push_back(
        {in.text(), static_cast<std::int32_t>(in.count()), in.values<std::int16_t>()});
    StateReader::require(model.arrays.back().columns > 0);
  }
  return model;
}

const Array& Model::array(std::string_view name) const {
  const auto found = std::ranges::find(arrays, name, &Array::name);
  if (found == arrays.end()) throw BadInput("the model is damaged: it has no array {}", name);
  return *found;
}

const Array& Model::array(std::string_view name, std::size_t rows, int columns) const {
  const Array& found = array(name);
  if (found.columns == columns && found.values.size() == rows * columns) return found;
  throw BadInput("the model is damaged: its array {} is not {} by {}", name, rows, columns);
}

}  // namespace plyscale::learning
