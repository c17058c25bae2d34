// Grids as plain text and as CSV.
#include <algorithm>

#include "io/cells/grid_formats.h"
#include "io/text.h"

namespace beeway {
namespace {

bool holds_only(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

// The first row decides. A comma may be a decimal mark, so the others come before it.
char field_separator(std::string_view row) {
  for (const char separator : {';', '\t', ','}) {
    if (row.find(separator) != std::string_view::npos) return separator;
  }
  return 0;
}

void read_fields(const CsvRows& rows, GridBuilder& builder) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    within("line", rows.line(row), [&] {
      for (std::size_t column = 0; column < rows.width(row); ++column) {
        const std::string_view field = rows.text(row, column);
        const bool has_mark =
            field.size() > 1 && field.find_first_of(".,") != std::string_view::npos;
        if (has_mark && builder.meaning() != CellMeaning::terrain) {
          builder.add_number(rows.number(row, column, "a cell"));
        } else {
          builder.add_word(field);
        }
      }
      builder.end_row();
    });
  }
}

void read_words(std::string_view text, GridBuilder& builder) {
  for_each_line(text, [&](std::string_view line) {
    line = trim(line);
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) builder.add_word(word);
    builder.end_row();
  });
}

void read_characters(std::string_view text, GridBuilder& builder) {
  for_each_line(text, [&](std::string_view line) {
    builder.add_characters(trim(line));
    builder.end_row();
  });
}

// Costs without separators are single digits, unless the text is a column of numbers.
bool is_digit_block(std::string_view text, std::size_t width) {
  bool even = holds_only(text, "123456789# \t\n");
  for_each_line(text, [&](std::string_view line) { even = even && trim(line).size() == width; });
  return even;
}

}  // namespace

void read_text_rows(std::string_view text, Decimal decimal, GridBuilder& builder) {
  const std::string_view body = trim(text);
  const std::string_view first_row = trim(body.substr(0, body.find('\n')));
  if (body.starts_with('[')) return read_json_rows(text, builder);
  if (const char separator = field_separator(first_row)) {
    return read_fields(CsvRows{text, separator, decimal}, builder);
  }
  if (builder.meaning() == CellMeaning::maze && !body.empty() && holds_only(text, "# \n")) {
    std::string dotted{text};  // Its spaces are free cells, even where they fill a row.
    std::ranges::replace(dotted, ' ', '.');
    return read_characters(dotted, builder);
  }
  if (first_row.find(' ') != std::string_view::npos ||
      (builder.meaning() == CellMeaning::costs && !is_digit_block(body, first_row.size()))) {
    return read_words(text, builder);
  }
  read_characters(text, builder);
}

}  // namespace beeway
