// Stopping rules: from a job's keys to the text of /plan/stop, and from there to the analysis.
#pragma once

#include <string>

#include "analysis/tables.hpp"
#include "runner/job/experiments.hpp"
#include "runner/store/tables.hpp"

namespace plyscale {

/// `precision(elo=10)`, `sprt(alpha=0.05,beta=0.05,elo0=0,elo1=10)`, or empty.
std::string stop_rule_of(const Experiment& experiment);

analysis::Pairing pairing_of(const PlanRow& row);

}  // namespace plyscale
