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

class Source;

/// So many lines above a table may be its title.
inline constexpr std::size_t max_title_lines = 100;

/// The mark before a number's fraction. `detect` refuses a number that could be read both ways.
enum class Decimal : std::uint8_t { detect, point, comma };

/// The rows of a text that hold anything, as trimmed fields, without empty fields at their ends.
class CsvRows {
 public:
  explicit CsvRows(char separator = ',', Decimal decimal = Decimal::detect,
                   std::size_t first_line = 1)
      : line_{first_line}, separator_{separator}, decimal_{decimal} {}

  /// Replaces the rows with those of the text's next lines.
  void read(std::string_view text, bool is_last = true);

  [[nodiscard]] std::size_t size() const { return lines_.size(); }
  [[nodiscard]] std::size_t line(std::size_t row) const { return lines_[row]; }
  [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row + 1] - rows_[row]; }
  /// Empty beyond the row's width.
  [[nodiscard]] std::string_view text(std::size_t row, std::size_t column) const {
    if (column >= width(row)) return {};
    return text_of(fields_[rows_[row] + column]);
  }
  /// Reads "1,5" and "1.234,5" too, and "inf". Errors call the field `what`.
  [[nodiscard]] double number(std::size_t row, std::size_t column, std::string_view what) const;

 private:
  struct Field {
    std::uint32_t first;  // In `characters_`.
    std::uint32_t size;
  };
  class QuotedRows;

  [[nodiscard]] std::string_view text_of(Field field) const {
    return {characters_.data() + field.first, field.size};
  }
  std::size_t read_plain_rows(std::size_t at);
  void add_field(std::size_t first, std::size_t end);
  void end_row();
  [[nodiscard]] Decimal decimal_mark() const;

  std::string characters_;
  std::string unfinished_;  // A row whose quote is still open at the end of a piece.
  std::vector<Field> fields_;
  std::vector<std::uint32_t> rows_{0};  // Where each row starts in `fields_`.
  std::vector<std::uint32_t> lines_;
  std::size_t line_;
  char separator_;
  Decimal decimal_;
  mutable bool is_surveyed_ = false;
  mutable bool needs_point_ = false;  // Some field so far is a number only with this mark.
  mutable bool needs_comma_ = false;
};

/// How two names of columns compare: in lower case, and with "_" for a space or a hyphen.
[[nodiscard]] std::string column_key(std::string_view name);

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
  /// The same, but an Error if there is none.
  [[nodiscard]] std::size_t require(std::string_view name) const;
  /// All the names, for a message.
  [[nodiscard]] std::string list() const;

 private:
  std::vector<std::string> names_;
};

/// A table with a header. The header is the first line that `is_header` accepts, under whichever
/// of comma, semicolon, tab, bar and space makes it so; lines above it are a title. Where no line
/// is accepted there are no rows, and `columns` are the likeliest ones, for the caller's message.
/// A last row of totals is an Error.
class CsvTable {
 public:
  using IsHeader = std::function<bool(const Columns&)>;

  CsvTable(std::string_view text, Decimal decimal, const IsHeader& is_header, bool is_whole = true);

  /// The columns that the table would have, without reading its rows.
  [[nodiscard]] static Columns columns_of(std::string_view text, const IsHeader& is_header);

  /// Calls `take` at least once, with the header and the next rows of a table of any size.
  static void for_each_piece(Source& source, const IsHeader& is_header,
                             const std::function<void(const CsvTable&)>& take);

  class Row {
   public:
    /// Without the apostrophe that keeps a spreadsheet from reading a name as a formula.
    [[nodiscard]] std::string_view text(std::size_t column) const;
    [[nodiscard]] std::size_t line() const { return table_.rows_.line(row_); }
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
      for (std::size_t row = first_row_; row < rows_.size(); ++row) {
        line = rows_.line(row);
        if (holds_data(row)) read(Row{*this, row});
      }
    });
  }

 private:
  [[nodiscard]] bool holds_data(std::size_t row) const;
  void refuse_totals() const;
  void read(std::string_view text, bool is_last);

  CsvRows rows_;
  std::size_t first_row_ = 1;  // 0 once the piece with the header is past.
  Columns columns_;
  std::vector<std::string> labels_;
};

/// Whether a spreadsheet would run this text, or it is such text behind apostrophes.
[[nodiscard]] bool looks_like_formula(std::string_view text);

}  // namespace beeway
