// The learners' sums, each against a plainer way of working it out.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <set>

#include <hwy/targets.h>

#include "engine/learn/draws.hpp"
#include "engine/learn/net/backpropagation.hpp"
#include "engine/learn/net/self_play.hpp"
#include "engine/learn/ntuple/network.hpp"
#include "engine/learn/portable_math.hpp"
#include "tests/learn/support.hpp"

namespace plyscale::learning {
namespace {

TEST(PortableMath, AgreesWithLibm) {
  for (int step = -390; step <= 390; ++step) {
    const float x = static_cast<float>(step) / 10;
    EXPECT_NEAR(portable_exp(x) / std::exp(x), 1, 1e-5) << x;
    EXPECT_NEAR(portable_ln(std::exp(x)), x, 1e-5) << x;
  }
}

TEST(LambdaReturns, CarryTheResultBackToEverySeatUntilARandomMove) {
  const plyscale::Board won("tictactoe", "a1 b1 a2 b2 a3");
  Returns returns(2);
  returns.add(std::array{0.5F, 0.5F}, true);
  returns.add(std::array{0.4F, 0.6F}, false);
  returns.add(std::array{0.6F, 0.4F}, true);
  returns.finish(*won.position, 0.5F);
  EXPECT_FLOAT_EQ(returns.at(2, 0), 0.8F);
  EXPECT_FLOAT_EQ(returns.at(2, 1), 0.2F);
  EXPECT_FLOAT_EQ(returns.at(1, 0), 0.4F);
  EXPECT_FLOAT_EQ(returns.at(0, 0), 0.45F);
}

TEST(Backpropagation, AgreesWithFiniteDifferences) {
  for (const char* game : {"connect4(rows=4,cols=4)", "breakthrough(cols=3,rows=5)", "seven.kif"}) {
    const School school(game);
    const char* const learner = "net(games=1,width=6,depth=3,simulations=8)";
    net::SelfPlay self_play(*school.rules, learner_spec(learner), *school.model(learner));
    std::vector<Sample> batch;
    for (int nth = 0; batch.size() < 8; ++nth)
      std::ranges::copy(self_play.play(nth, {}), std::back_inserter(batch));
    const Layout layout = school.rules->input_layout();
    const net::Shape shape(layout, 6, 3);
    net::Backpropagation backpropagation(layout, shape);
    Random random(2);
    std::vector<float> weights(shape.weights), gradient(shape.weights), unused(shape.weights);
    for (float& weight : weights) weight = uniform(random) - 0.4F;
    const double loss = backpropagation.run(weights, batch, gradient);
    for (const net::Block& block : shape.blocks()) {
      int sloped = 0;
      for (std::size_t at = block.first; at < block.first + block.size(); ++at) {
        constexpr float step = 1.0F / 512;
        const auto slope_towards = [&](float change) {
          std::vector<float> moved = weights;
          moved[at] += change;
          return (backpropagation.run(moved, batch, unused) - loss) / change;
        };
        // Where a unit turns on within the step, the slope lies between those of the two sides.
        const double left = slope_towards(-step), right = slope_towards(step);
        EXPECT_NEAR(gradient[at], (left + right) / 2, 3e-4 + std::abs(left - right) / 2)
            << game << ' ' << block.name << ' ' << at;
        sloped += std::abs(gradient[at]) > 10 * (3e-4 + std::abs(left - right)) ? 1 : 0;
      }
      EXPECT_GT(sloped, 0) << game << ' ' << block.name;
    }
  }
}

/// The mover's score by docs/results.md's account of the arrays, in doubles and from scratch.
double plain_net_score(const Model& model, const Layout& layout, const Observation& seen) {
  const Array& first = model.arrays.front();
  const std::size_t rows = first.rows() / layout.movers();
  std::vector<double> sums(first.columns);
  const auto add_row = [&](std::size_t row) {
    for (std::size_t unit = 0; unit < sums.size(); ++unit)
      sums[unit] +=
          first.values[(seen.mover() % layout.movers() * rows + row) * sums.size() + unit] / 512.0;
  };
  add_row(rows - 1);
  for (std::size_t cell = 0, row = 0; cell < layout.cells.size(); ++cell) {
    if (seen.cells()[cell] != 0) add_row(row + seen.cells()[cell] - 1);
    row += layout.cells[cell].contents - 1;
  }
  for (std::size_t nth = 1; nth < model.arrays.size(); nth += 2) {
    const Array &weights = model.arrays[nth], &biases = model.arrays[nth + 1];
    std::vector<double> next(weights.columns);
    for (std::size_t to = 0; to < next.size(); ++to) {
      next[to] = biases.values[to] / 512.0;
      for (std::size_t from = 0; from < sums.size(); ++from)
        next[to] +=
            std::clamp(sums[from], 0.0, 8.0) * weights.values[from * next.size() + to] / 4096;
    }
    sums = next;
  }
  return 1 / (1 + std::exp(-sums[0]));
}

double plain_ntuple_score(const Model& model, const Layout& layout, const Observation& seen) {
  const std::vector<std::int16_t>& weights = model.array("weights").values;
  std::size_t table = seen.mover() % layout.movers() * weights.size() / layout.movers();
  double sum = 0;
  for (const ntuple::Tuple& tuple : ntuple::tuples_in(model, layout)) {
    std::set<ntuple::Cells> covered;
    for (const ntuple::Cells& place : ntuple::places_of(tuple, layout)) {
      std::size_t entry = 0;
      for (const int cell : std::views::reverse(place))
        entry = entry * layout.cells[cell].contents + seen.cells()[cell];
      if (covered.insert(ntuple::sorted(place)).second) sum += weights[table + entry] / 4096.0;
    }
    table += ntuple::entries_of(tuple.cells, layout);
  }
  return 1 / (1 + std::exp(-sum));
}

void expect_plain_scores(const char* game, const char* learner, auto plain_score, double within) {
  const School school(game);
  const Layout layout = school.rules->input_layout();
  const auto model = school.model(learner);
  const auto predictor = load_model(model, *school.rules)(*school.rules);
  Observation seen(layout);
  std::vector<float> scores(layout.seats);
  double farthest = 0;
  for_each_random_position(*school.rules, 2, [&](const Position& position) {
    position.observe_inputs(seen);
    predictor->estimate(position, scores, {});
    EXPECT_NEAR(scores[seen.mover()], plain_score(*model, layout, seen), within) << game;
    farthest = std::max(farthest, std::abs(scores[seen.mover()] - 0.5));
  });
  EXPECT_GT(farthest, 0.1) << game;
}

TEST(Inference, OfTuplesStepByStepEqualsTheSumFromScratch) {
  for (const char* game : {"connect4", "othello(size=6)", "kalah", "seven.kif"})
    expect_plain_scores(game, "ntuple(games=200,entries=4096)", plain_ntuple_score, 1e-5);
}

TEST(Inference, OfANetInIntegersIsCloseToThatInDoubles) {
  for (const char* game : {"connect4(rows=4,cols=5)", "hex(size=4)", "seven.kif"})
    expect_plain_scores(game, "net(games=1500,simulations=8,width=40)", plain_net_score, 0.01);
}

TEST(Inference, GivesTheSameModelOnEveryInstructionSet) {
  const School school("hex(size=4)");
  std::set<std::string> hashes;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    hashes.insert(school.model("net(games=200,simulations=8,width=150,depth=3)")->hash());
  }
  hwy::SetSupportedTargetsForTest(0);
  EXPECT_EQ(hashes.size(), 1);
}

}  // namespace
}  // namespace plyscale::learning
