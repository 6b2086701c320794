#include "engine/learn/net/shape.hpp"

#include "engine/base/error.hpp"
#include "engine/learn/model.hpp"

namespace plyscale::learning::net {

Shape::Shape(const Layout& layout, int layer_width, int depth)
    : width(layer_width), movers(layout.movers()) {
  for (const Layout::Cell& cell : layout.cells) {
    first_inputs.push_back(inputs);
    inputs += cell.contents - 1;
  }
  const auto next_block = [&](std::string name, int rows, int columns, int unit) {
    Block block{std::move(name), rows, columns, unit, weights};
    weights += block.size();
    return block;
  };
  first = next_block("layer_0", movers * (inputs + 1), width, sum_unit);
  for (int layer = 1; layer <= depth; ++layer) {
    const int columns = layer < depth ? width : layout.outputs() + layout.move_slots;
    dense.push_back({next_block(fmt::format("layer_{}", layer), width, columns, dense_unit),
                     next_block(fmt::format("bias_{}", layer), 1, columns, sum_unit)});
  }
  if (weights > Model::most_values) {
    throw BadInput(
        "in this game the net would have {} weights, and the limit is {}; lower its width", weights,
        Model::most_values);
  }
}

std::vector<Block> Shape::blocks() const {
  std::vector<Block> all{first};
  for (const Dense& layer : dense) all.insert(all.end(), {layer.weights, layer.biases});
  return all;
}

}  // namespace plyscale::learning::net
