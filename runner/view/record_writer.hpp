#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace plyscale {

using TextSink = std::function<void(std::string_view)>;

/// Turns a table into bytes, some rows at a time.
class RecordEncoder {
 public:
  struct Blank {};
  /// A text that many rows share.
  struct Name {
    std::string_view text;
  };
  /// The cells of a column that are not blank all have one type.
  using Cell = std::variant<Blank, Name, std::string_view, std::int32_t, std::int64_t,
                            std::uint64_t, float, double>;

  /// A row's number is `first[row * step]`.
  template <class Number>
  struct Numbers {
    const Number* first;
    std::size_t step;
  };
  using CellOfRow = std::function<Cell(std::size_t row)>;
  /// A column in some rows. A Cell stands for the same in all of them.
  using Cells =
      std::variant<Cell, Numbers<std::int32_t>, Numbers<std::int64_t>, Numbers<float>, CellOfRow>;

  virtual ~RecordEncoder() = default;
  virtual void put(std::size_t rows, std::span<const Cells> columns) = 0;
  virtual void flush() = 0;
};

using EncoderMaker = std::unique_ptr<RecordEncoder> (*)(TextSink sink,
                                                        const std::vector<std::string>& columns);

std::unique_ptr<RecordEncoder> csv_encoder(TextSink sink, const std::vector<std::string>& columns);
std::unique_ptr<RecordEncoder> json_lines_encoder(TextSink sink,
                                                  const std::vector<std::string>& columns);

/// Writes records a column at a time. They end with the last column, until which all texts and
/// numbers must last.
class RecordWriter {
 public:
  /// It leaves out the columns that are not `chosen`, unless none is. A name such as `score`
  /// chooses `score_0`, `score_1` and so on. Throws BadInput at one that chooses nothing.
  RecordWriter(TextSink sink, EncoderMaker encoder, std::vector<std::string> columns,
               const std::vector<std::string>& chosen);

  /// Whether it writes that column, or that of some seat.
  bool writes(std::string_view name) const;

  /// How many records the calls below describe from now on. At first it is 1.
  void set_rows(std::size_t rows) { rows_ = rows; }

  // The same in each.
  void blank() { put(RecordEncoder::Cell()); }
  void name(std::string_view value) { put(RecordEncoder::Cell(RecordEncoder::Name{value})); }
  void text(std::string_view value) { put(RecordEncoder::Cell(value)); }
  void number(auto value) { put(RecordEncoder::Cell(value)); }

  template <class Number>
  void numbers(const Number* first, std::size_t step = 1) {
    put(RecordEncoder::Numbers<Number>{first, step});
  }
  void cells(RecordEncoder::CellOfRow cell_of_row) { put(std::move(cell_of_row)); }

  void flush() { encoder_->flush(); }

 private:
  void put(RecordEncoder::Cells cells);

  std::vector<std::string> written_;
  std::vector<bool> is_written_;  ///< By column.
  std::unique_ptr<RecordEncoder> encoder_;
  std::vector<RecordEncoder::Cells> pending_;
  std::size_t rows_ = 1;
  std::size_t column_ = 0;
};

/// `text` as a JSON string.
std::string json_string(std::string_view text);

}  // namespace plyscale
