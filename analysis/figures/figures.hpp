// What the report shows in figures.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/chapters/chapters.hpp"
#include "analysis/document/document.hpp"
#include "analysis/figures/charts.hpp"
#include "analysis/findings/report.hpp"

namespace plyscale::analysis {

// The chapter of a setting or of a trend, with its figures.
Chapter illustrated_chapter(const Subject& subject);
Chapter illustrated_chapter(const Trend& trend, std::size_t most_rows);

/// What the report has to say and show over all its settings, if anything.
std::optional<Chapter> illustrated_overview(const Report& report, std::size_t most_rows);

// Each adds its figures, if there is anything to draw. The first adds all those of a setting.
void illustrate(const Subject& subject, Chapter& chapter);
void illustrate_moves(const Subject& subject, Chapter& chapter);
void illustrate_ratings(const Subject& subject, Chapter& chapter);
void illustrate_training(const Subject& subject, Chapter& chapter);
void illustrate_scaling(const Subject& subject, Chapter& chapter);
void illustrate_accuracy(const Subject& subject, Chapter& chapter);
void illustrate_game(const Subject& subject, Chapter& chapter);
void illustrate_trend(const Trend& trend, Chapter& chapter);

/// Adds as many copies of `figure` as it takes to draw the series that have points.
void add_plots(Chapter& chapter, const Figure& figure, Plot plot);

Axis elo_axis(std::string title);
Axis score_axis(std::string title);
Axis time_axis(std::string title);
Axis parameter_axis(const std::string& parameter, Scale scale);

/// The game's name, with any parameters.
std::string heading_of(const Setting& setting);

/// Elo against the agent with that label, or against the anchor of a group.
Axis rating_axis(const std::string& zero);
Axis rating_axis(const Subject& subject, std::size_t group);

}  // namespace plyscale::analysis
