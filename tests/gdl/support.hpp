#pragma once

#include <filesystem>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/gdl/game.hpp"
#include "tests/engine/support.hpp"

namespace plyscale::gdl {

using Reasoning = SheetRules::Reasoning;
using testing::ElementsAre;
using testing::HasSubstr;

/// From the root of the checkout.
inline std::filesystem::path path_of(std::string_view relative) {
  return std::filesystem::path(PLYSCALE_ROOT) / relative;
}

inline std::string contents_of(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

inline Sheet sheet_of(std::string_view text) {
  Warnings ignored;
  return read_sheet(text, "own.kif", ignored);
}

/// A sheet's game, at its start.
struct Playing {
  Playing(std::string_view text, Reasoning reasoning)
      : rules(sheet_of(text), reasoning), position(rules.start()) {}

  std::vector<std::string> moves(int seat = 0) const {
    std::vector<std::string> texts(position->move_count(seat));
    for (int move = 0; move < std::ssize(texts); ++move)
      texts[move] = position->notation(seat, move);
    return texts;
  }

  SheetRules rules;
  std::unique_ptr<Position> position;
};

inline std::string name_of(Reasoning reasoning) {
  return reasoning == Reasoning::general ? "general" : "fastest";
}

/// A suite that runs on each reasoner.
using OnEachReasoner = testing::TestWithParam<Reasoning>;

#define RUN_ON_EACH_REASONER(suite)                                                          \
  INSTANTIATE_TEST_SUITE_P(, suite, testing::Values(Reasoning::fastest, Reasoning::general), \
                           [](const auto& test) { return name_of(test.param); })

}  // namespace plyscale::gdl
