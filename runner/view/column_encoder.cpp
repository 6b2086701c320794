#include "runner/view/column_encoder.hpp"

#include <cmath>
#include <cstring>
#include <map>
#include <utility>

#include <fmt/ranges.h>

namespace plyscale {
namespace {

template <class Number>
constexpr const char* type_of =
    std::is_floating_point_v<Number> ? (sizeof(Number) == 4 ? "f4" : "f8")
    : std::is_unsigned_v<Number>     ? "u8"
                                     : (sizeof(Number) == 4 ? "i4" : "i8");

class EncodedColumn {
 public:
  explicit EncodedColumn(std::string name) : name_(std::move(name)) {}

  /// Each of these adds `rows` rows.
  void add(const RecordEncoder::Cell& cell, std::size_t rows) {
    std::visit([&](auto value) { this->repeat(value, rows); }, cell);
    rows_ += rows;
  }

  void add(const RecordEncoder::CellOfRow& cell_of, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) add(cell_of(row), 1);
  }

  template <class Number>
  void add(RecordEncoder::Numbers<Number> numbers, std::size_t rows) {
    append(numbers, rows);
    rows_ += rows;
  }

  std::string heading() const {
    return fmt::format(R"({{"name":"{}","type":"{}","bytes":{},"blanks":[{}],"names":[{}]}})",
                       name_, type_, values_.size(), fmt::join(blanks_, ","),
                       fmt::join(new_names_, ","));
  }

  void end_part(const TextSink& sink) {
    sink({values_.data(), values_.size()});
    values_.clear();
    rows_ = 0;
    blanks_.clear();
    new_names_.clear();
  }

 private:
  template <class Number>
  void append(RecordEncoder::Numbers<Number> numbers, std::size_t rows) {
    type_ = type_of<Number>;
    values_.resize(values_.size() + rows * sizeof(Number));
    char* const bytes = values_.end() - rows * sizeof(Number);
    for (std::size_t row = 0; row < rows; ++row) {
      Number number = numbers.first[row * numbers.step];
      if constexpr (std::is_floating_point_v<Number>) number = std::isfinite(number) ? number : NAN;
      std::memcpy(bytes + row * sizeof number, &number, sizeof number);
    }
  }

  template <class Number>
  void repeat(Number number, std::size_t rows) {
    append(RecordEncoder::Numbers<Number>{&number, 0}, rows);
  }

  void repeat(RecordEncoder::Blank /*nothing*/, std::size_t rows) {
    for (std::size_t row = 0; row < rows; ++row) blanks_.push_back(rows_ + row);
  }

  void repeat(RecordEncoder::Name name, std::size_t rows) {
    if (last_name_ == nullptr || last_name_->first != name.text) {
      const auto [entry, is_new] = places_.try_emplace(std::string(name.text), places_.size());
      if (is_new) new_names_.push_back(json_string(name.text));
      last_name_ = &*entry;
    }
    repeat(last_name_->second, rows);
    type_ = "name";
  }

  void repeat(std::string_view text, std::size_t rows) {
    type_ = "text";
    text = text.substr(0, text.find('\0'));
    for (std::size_t row = 0; row < rows; ++row) {
      values_.append(text.data(), text.data() + text.size());
      values_.push_back('\0');
    }
  }

  std::string name_;
  const char* type_ = "";
  fmt::memory_buffer values_;
  std::size_t rows_ = 0;
  std::vector<std::size_t> blanks_;
  std::map<std::string, std::int32_t> places_;  ///< By name.
  const std::pair<const std::string, std::int32_t>* last_name_ = nullptr;
  std::vector<std::string> new_names_;
};

class ColumnEncoder final : public RecordEncoder {
 public:
  ColumnEncoder(TextSink sink, const std::vector<std::string>& columns)
      : sink_(std::move(sink)), columns_(columns.begin(), columns.end()) {}

  void put(std::size_t rows, std::span<const Cells> columns) override {
    constexpr std::size_t rows_in_a_part = 8192;
    for (std::size_t column = 0; column < columns.size(); ++column)
      std::visit([&](const auto& cells) { columns_[column].add(cells, rows); }, columns[column]);
    rows_ += rows;
    if (rows_ >= rows_in_a_part) flush();
  }

  void flush() override {
    std::vector<std::string> headings;
    headings.reserve(columns_.size());
    for (const EncodedColumn& column : columns_) headings.push_back(column.heading());
    sink_(fmt::format(R"({{"rows":{},"columns":[{}]}})"
                      "\n",
                      std::exchange(rows_, 0), fmt::join(headings, ",")));
    for (EncodedColumn& column : columns_) column.end_part(sink_);
  }

 private:
  TextSink sink_;
  std::vector<EncodedColumn> columns_;
  std::size_t rows_ = 0;
};

}  // namespace

std::unique_ptr<RecordEncoder> column_encoder(TextSink sink,
                                              const std::vector<std::string>& columns) {
  return std::make_unique<ColumnEncoder>(std::move(sink), columns);
}

}  // namespace plyscale
