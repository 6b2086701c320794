#include "runner/view/record_writer.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "analysis/text/escape.hpp"
#include "engine/base/error.hpp"
#include "engine/base/text.hpp"

namespace plyscale {
namespace {

class LineEncoder final : public RecordEncoder {
 public:
  LineEncoder(TextSink sink, bool as_json, std::vector<std::string> columns)
      : sink_(std::move(sink)), as_json_(as_json), openers_(std::move(columns)) {
    if (!as_json) buffer_ = fmt::format("{}\n", fmt::join(openers_, ","));
    std::string_view separator = as_json ? "{" : "";
    for (std::string& opener : openers_) {
      opener = as_json ? fmt::format("{}\"{}\":", separator, opener) : std::string(separator);
      separator = ",";
    }
  }

  void put(std::size_t rows, std::span<const Cells> columns) override {
    for (std::size_t row = 0; row < rows; ++row) {
      for (std::size_t column = 0; column < columns.size(); ++column) {
        buffer_ += openers_[column];
        std::visit([&](const auto& cells) { this->append_of_row(cells, row); }, columns[column]);
      }
      buffer_ += as_json_ ? "}\n" : "\n";
      if (buffer_.size() >= 1 << 16) flush();
    }
  }

  void flush() override {
    sink_(buffer_);
    buffer_.clear();
  }

 private:
  void append_of_row(const Cell& cell, std::size_t /*row*/) {
    std::visit([this](auto value) { this->append(value); }, cell);
  }
  void append_of_row(const CellOfRow& cell_of, std::size_t row) {
    append_of_row(cell_of(row), row);
  }

  template <class Number>
  void append_of_row(const Numbers<Number>& numbers, std::size_t row) {
    append(numbers.first[row * numbers.step]);
  }

  void append(Blank /*nothing*/) { buffer_ += as_json_ ? "null" : ""; }
  void append(Name name) { append(name.text); }

  void append(std::string_view text) {
    if (as_json_) {
      buffer_ += json_string(text);
    } else {
      analysis::append_csv_text(buffer_, text);
    }
  }

  void append(auto number) {
    if (!std::isfinite(number)) return append(Blank());
    fmt::format_to(std::back_inserter(buffer_), "{}", number);
  }

  TextSink sink_;
  bool as_json_;
  std::vector<std::string> openers_;  ///< What comes before each column's cell.
  std::string buffer_;
};

std::string_view without_seat(std::string_view column) {
  const std::size_t last = column.find_last_not_of("0123456789");
  return column[last] == '_' ? column.substr(0, last) : column;
}

}  // namespace

std::unique_ptr<RecordEncoder> csv_encoder(TextSink sink, const std::vector<std::string>& columns) {
  return std::make_unique<LineEncoder>(std::move(sink), false, columns);
}

std::unique_ptr<RecordEncoder> json_lines_encoder(TextSink sink,
                                                  const std::vector<std::string>& columns) {
  return std::make_unique<LineEncoder>(std::move(sink), true, columns);
}

RecordWriter::RecordWriter(TextSink sink, EncoderMaker encoder, std::vector<std::string> columns,
                           const std::vector<std::string>& chosen)
    : is_written_(columns.size(), chosen.empty()) {
  for (const std::string& name : chosen) {
    const bool is_whole = std::ranges::count(columns, name) > 0;
    if (!is_whole && std::ranges::count(columns, name, without_seat) == 0)
      throw BadInput("there is no column {}; {}", in_quotes(name), suggestion(name, columns));
    for (std::size_t column = 0; column < columns.size(); ++column) {
      if (is_whole ? columns[column] == name : without_seat(columns[column]) == name)
        is_written_[column] = true;
    }
  }
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (is_written_[column]) written_.push_back(std::move(columns[column]));
  }
  encoder_ = encoder(std::move(sink), written_);
}

void RecordWriter::put(RecordEncoder::Cells cells) {
  if (is_written_[column_]) pending_.push_back(std::move(cells));
  if (++column_ < is_written_.size()) return;
  encoder_->put(rows_, pending_);
  pending_.clear();
  column_ = 0;
}

bool RecordWriter::writes(std::string_view name) const {
  return std::ranges::count(written_, name, without_seat) > 0;
}

std::string json_string(std::string_view text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

}  // namespace plyscale
