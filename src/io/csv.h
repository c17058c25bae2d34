// Tables of text, as people and spreadsheets save them.
#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fail.h"

namespace beeway {

/// The mark before a number's fraction. `detect` refuses a number that could be read both ways.
enum class Decimal : std::uint8_t { detect, point, comma };

/// The rows of a text that hold anything, as trimmed fields, without empty fields at their ends.
class CsvRows {
 public:
  CsvRows() = default;
  CsvRows(std::string_view text, char separator, Decimal decimal = Decimal::detect,
          std::size_t first_line = 1);

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return lines_[row]; }
  [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row + 1] - rows_[row]; }
  /// Empty beyond the row's width.
  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    const std::size_t field = rows_[row] + column;
    return {characters_.data() + fields_[field], characters_.data() + fields_[field + 1]};
  }
  /// Reads "1,5" and "1.234,5" too, and "inf". Errors call the field `what`.
  [[nodiscard]] double number(std::size_t row, std::size_t column, std::string_view what) const;

 private:
  void add_field(std::string_view field);
  void end_row();
  [[nodiscard]] Decimal decimal_mark_in_use() const;

  std::string characters_;
  std::vector<std::uint32_t> fields_{0};  // Where each field starts in `characters_`.
  std::vector<std::uint32_t> rows_{0};    // Where each row starts in `fields_`.
  std::vector<std::uint32_t> lines_;
  std::size_t line_ = 1;
  std::size_t line_ends_in_row_ = 0;
  char separator_ = ',';
  Decimal decimal_ = Decimal::detect;
  mutable std::optional<Decimal> detected_;
};

/// The names of a table's columns. Letter case, and a space or a hyphen for "_", do not matter.
class Columns {
 public:
  explicit Columns(std::vector<std::string> names = {}) : names_{std::move(names)} {}
  Columns(const CsvRows& rows, std::size_t row);

  [[nodiscard]] std::size_t size() const { return names_.size(); }
  [[nodiscard]] const std::string& name(std::size_t column) const { return names_[column]; }
  /// The column with the first of these names that any has. Two with that name are an error.
  [[nodiscard]] std::optional<std::size_t> find(
      std::initializer_list<std::string_view> names) const;
  /// All the names, for a message.
  [[nodiscard]] std::string list() const;

 private:
  std::vector<std::string> names_;
};

/// A table with a header. The header is the first line that `is_header` accepts, under whichever
/// of comma, semicolon, tab, bar and space makes it so; lines above it are a title. Where no line
/// is accepted, `columns` are the likeliest ones, for the caller's message.
class CsvTable {
 public:
  CsvTable(std::string_view text, Decimal decimal,
           const std::function<bool(const Columns&)>& is_header);

  class Row {
   public:
    /// Without the apostrophe that keeps a spreadsheet from reading a name as a formula.
    [[nodiscard]] std::string_view text(std::size_t column) const;
    [[nodiscard]] double number(std::size_t column) const {
      return table_.rows_.number(row_, column, table_.labels_[column]);
    }

   private:
    friend CsvTable;
    Row(const CsvTable& table, std::size_t row) : table_{table}, row_{row} {}
    const CsvTable& table_;
    std::size_t row_;
  };

  [[nodiscard]] const Columns& columns() const { return columns_; }

  /// Calls `read(row)` for each row below the header, and names the line in its errors.
  template <class Read>
  void for_each_row(Read&& read) const {
    std::size_t line = 0;
    within("line", line, [&] {
      for (std::size_t row = 1; row < rows_.size(); ++row) {
        line = rows_.line(row);
        if (holds_data(row)) read(Row{*this, row});
      }
    });
  }

 private:
  [[nodiscard]] bool holds_data(std::size_t row) const;

  CsvRows rows_;
  Columns columns_;
  std::vector<std::string> labels_;
};

/// Whether a spreadsheet would run this text, or it is such text behind apostrophes.
[[nodiscard]] bool looks_like_formula(std::string_view text);

}  // namespace beeway
