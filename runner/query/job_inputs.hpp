#pragma once

#include <vector>

#include "runner/store/tables.hpp"
#include "runner/system/notices.hpp"

namespace plyscale {

/// The files that a run's job read. Where /inputs lacks a book or a rule sheet, it is given in the
/// form in which /games has it.
std::vector<InputRow> inputs_of(const RunRow& run, const Tables& tables, const Notices& notices);

}  // namespace plyscale
