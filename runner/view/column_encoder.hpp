// A table by columns, for python/plyscale/_frames.py to read.
//
// It comes in parts. Each is a line of JSON, and then the values of one column after another. The
// line is an object with the part's number of `rows`, and for each of the `columns`:
//
//   name    the column's name
//   type    a NumPy type; `name`, for int32 places in the column's list of names; `text`, for texts
//           that each end in a zero byte; or empty, while the column has had only blanks
//   bytes   the size of its values, which leave out the blanks
//   blanks  the rows of the part that are blank
//   names   what the part adds to the column's list of names
#pragma once

#include "runner/view/record_writer.hpp"

namespace plyscale {

std::unique_ptr<RecordEncoder> column_encoder(TextSink sink,
                                              const std::vector<std::string>& columns);

}  // namespace plyscale
