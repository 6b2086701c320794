// Users' labels, as short as a figure needs them.
#pragma once

#include <string>
#include <vector>

namespace plyscale::analysis {

struct Differences {
  std::string shared;            ///< What is said once of all. It may be empty.
  std::vector<std::string> own;  ///< What is left to say of each.
};

/// Of `uct(c=1,ms=*)` and `uct(c=2,ms=*)`: `uct`, and then `c=1` and `c=2`. An argument with `*` is
/// on an axis. Labels that are no specs stay whole.
Differences differences_of(const std::vector<std::string>& labels);

/// Each label cut down to `width` columns, in such a way that different labels stay different.
/// Where that takes more room, they get it.
std::vector<std::string> shortened_apart(const std::vector<std::string>& labels, int width);

// The same for a width on the canvas.
std::string fitted(const std::string& text, double width);
std::vector<std::string> fitted_apart(const std::vector<std::string>& labels, double width);

/// Whole if they fit. Else their differences, fitted.
Differences row_labels(const std::vector<std::string>& labels, double width);

}  // namespace plyscale::analysis
