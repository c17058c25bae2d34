// Grids as plain text and as CSV.
#include <algorithm>
#include <array>
#include <set>

#include "io/cells/grid_formats.h"
#include "io/cells/text_body.h"
#include "io/graph/graph_files.h"
#include "io/text.h"

namespace beeway {
namespace {

bool holds_only(std::string_view text, std::string_view characters) {
  std::array<bool, 256> is_allowed{};
  for (const unsigned char c : characters) is_allowed[c] = true;
  return std::ranges::all_of(text, [&](unsigned char c) { return is_allowed[c]; });
}

void add_field(const CsvRows& rows, std::size_t row, std::size_t column, GridBuilder& builder) {
  const std::string_view field = rows.text(row, column);
  const auto is_mark = [](char c) { return c == '.' || c == ','; };
  if (builder.meaning() != CellMeaning::terrain && field.size() > 1 &&
      std::ranges::any_of(field, is_mark)) {
    return builder.add_number(rows.number(row, column, "a cell"));
  }
  builder.add_word(field);
}

void read_fields(const TextBody& body, Decimal decimal, GridBuilder& builder) {
  CsvRows rows{body.separator, decimal, body.lines_before + 1};
  for_each_piece_of(body.text, [&](std::string_view piece, bool is_last) {
    rows.read(piece, is_last);
    for (std::size_t row = 0; row < rows.size(); ++row) {
      within("line", rows.line(row), [&] {
        for (std::size_t column = body.has_row_names ? 1 : 0; column < rows.width(row); ++column) {
          add_field(rows, row, column, builder);
        }
        builder.end_row();
      });
    }
  });
}

void read_words(const TextBody& body, GridBuilder& builder) {
  body.for_each_row([&](std::string_view line) {
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) builder.add_word(word);
    builder.end_row();
  });
}

void read_characters(const TextBody& body, GridBuilder& builder) {
  body.for_each_row([&](std::string_view line) {
    builder.add_characters(line);
    builder.end_row();
  });
}

// Costs without separators are single digits, unless the text is a column of numbers.
bool is_digit_block(const TextBody& body) {
  std::set<std::size_t> widths;
  body.for_each_row([&](std::string_view line) { widths.insert(line.size()); });
  return widths.size() == 1 && holds_only(body.text, "123456789# \t\n");
}

}  // namespace

bool is_maze_table(std::string_view text) {
  const TextBody body{text, CellMeaning::maze};
  const std::string_view title = text.substr(0, text.size() - body.text.size());
  // Below anything that could be a header, noughts and ones could be edges.
  const bool could_be_edges = body.has_column_names || names_ends_of_edges(title);
  return !could_be_edges && !trim(body.text).empty() && holds_only(body.text, "01.#,;\"\t \neE+");
}

void read_text_rows(Source& source, GridBuilder& builder) {
  if (trim(source.text()).starts_with('[')) return read_json_rows(source, builder);
  if (lower_case(trim(source.text()).substr(0, 5)) == "ncols")
    return read_esri_rows(source, builder);
  TextBody body{source.text(), builder.meaning()};
  if (body.lines_before > 0) {
    source.note(fmt::format("the cells are read from below line {}{}", body.lines_before,
                            body.has_row_names ? ", and without the first column" : ""));
  }
  if (builder.meaning() == CellMeaning::maze && !trim(body.text).empty() &&
      holds_only(body.text, "# \n")) {
    std::string dotted{body.text};  // Its spaces are free cells, even where they fill a row.
    std::ranges::replace(dotted, ' ', '.');
    body.text = dotted;
    return read_characters(body, builder);
  }
  if (body.has_column_names || (body.separator != 0 && body.separator != ' ')) {
    return read_fields(body, source.decimal(), builder);
  }
  if (body.separator == ' ' || (builder.meaning() == CellMeaning::costs && !is_digit_block(body))) {
    return read_words(body, builder);
  }
  read_characters(body, builder);
}

}  // namespace beeway
