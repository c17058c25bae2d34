// Grids as plain text and as CSV.
#include <algorithm>
#include <array>
#include <set>

#include "io/cells/grid_formats.h"
#include "io/graph/graph_files.h"
#include "io/text.h"

namespace beeway {
namespace {

bool holds_only(std::string_view text, std::string_view characters) {
  std::array<bool, 256> is_allowed{};
  for (const unsigned char c : characters) is_allowed[c] = true;
  return std::ranges::all_of(text, [&](unsigned char c) { return is_allowed[c]; });
}

// A comma may be a decimal mark, so the others come before it.
char field_separator(std::string_view row) {
  for (const char separator : {';', '\t', ',', ' '}) {
    if (row.find(separator) != std::string_view::npos) return separator;
  }
  return 0;
}

std::vector<std::string> fields_of(std::string_view line, char separator) {
  CsvRows rows{separator == 0 ? ' ' : separator};
  rows.read(line.substr(0, piece_bytes), false);
  std::vector<std::string> fields;
  for (std::size_t i = 0; rows.size() > 0 && i < rows.width(0); ++i) {
    fields.emplace_back(rows.text(0, i));
  }
  return fields;
}

bool is_word(std::string_view field) {
  const auto is_letter = [](unsigned char c) { return c >= 0x80 || std::isalpha(c) != 0; };
  return field != "∞" && !parse_number(field) && std::ranges::any_of(field, is_letter);
}

// A remark below the cells is an error, which should name its own line.
std::string_view last_row_of(std::string_view text) {
  const std::string_view last = trim(text.substr(text.rfind('\n') + 1));
  for (std::size_t tried = 0; tried < max_title_lines && !text.empty(); ++tried) {
    const std::size_t start = text.rfind('\n') + 1;
    const std::string_view row = trim(text.substr(start));
    if (!row.empty() && !is_word(row.substr(0, row.find_first_of(" \t,;")))) return row;
    text = text.substr(0, start - (start > 0 ? 1 : 0));
  }
  return last;
}

/// The rows of cells, below any title. The last row shows how they are written.
struct TextBody {
  std::string_view text;
  std::size_t lines_before = 0;
  char separator = 0;
  std::size_t width = 0;
  bool has_column_names = false;
  bool has_row_names = false;
  std::optional<double> no_data;  ///< What the header of an Esri raster calls a missing cell.

  TextBody(std::string_view whole, CellMeaning meaning) : text{whole} {
    const std::string_view content = whole.substr(0, whole.find_last_not_of(" \t\n,;") + 1);
    const std::string_view last_row = last_row_of(content);
    separator = field_separator(last_row);
    width = fields_of(last_row, separator).size();
    // A single column may have separators after it.
    if (separator == 0) separator = field_separator(trim(whole.substr(content.size())));
    std::string_view rest = whole;
    for (std::size_t line = 1; line <= max_title_lines && !has_column_names; ++line) {
      const std::string_view row = rest.substr(0, rest.find('\n'));
      if (row.data() + row.size() >= content.data() + content.size()) return;
      rest.remove_prefix(row.size() + 1);
      const std::vector<std::string> fields = fields_of(row, separator);
      if (fields.empty()) continue;
      if (lower_case(fields[0]) == "nodata_value") no_data = parse_number(fields.back());
      // Terrain goes by words, so nothing tells them from a title.
      if (!lower_case(row.substr(0, 4)).starts_with("sep=") &&
          (meaning == CellMeaning::terrain || !is_title(fields))) {
        return;
      }
      text = rest;
      lines_before = line;
    }
  }

  // A row of cells with a slip in it must never pass, as the map would silently lose it.
  bool is_title(const std::vector<std::string>& fields) {
    if (std::set(fields.begin(), fields.end()).size() < fields.size()) return false;
    const auto words = static_cast<std::size_t>(std::ranges::count_if(fields, is_word));
    if (fields.size() != width) return words > 0 && 2 * words + 1 >= fields.size();
    // Data frames number their columns from 0, or name them, and leave the corner empty.
    const std::size_t first = fields[0].empty() ? 1 : 0;
    bool counts = width > 2;
    for (std::size_t i = first; i < width; ++i) counts &= fields[i] == std::to_string(i - first);
    has_column_names = width > 1 && (counts || words == width - first);
    has_row_names = has_column_names && first == 1;
    return has_column_names;
  }

  template <class Read>
  void for_each_row(Read read) const {
    for_each_line(text, [&](std::string_view line) { read(trim(line)); }, lines_before);
  }
};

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
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
      const bool is_missing = body.no_data && parse_number(word) == body.no_data;
      is_missing ? builder.add_wall() : builder.add_word(word);
    }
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
  TextBody body{source.text(), builder.meaning()};
  if (builder.meaning() == CellMeaning::maze && !trim(body.text).empty() &&
      holds_only(body.text, "# \n")) {
    std::string dotted{body.text};  // Its spaces are free cells, even where they fill a row.
    std::ranges::replace(dotted, ' ', '.');
    body.text = dotted;
    return read_characters(body, builder);
  }
  if (body.separator != 0 && body.separator != ' ') {
    return read_fields(body, source.decimal(), builder);
  }
  if (body.separator == ' ' || (builder.meaning() == CellMeaning::costs && !is_digit_block(body))) {
    return read_words(body, builder);
  }
  read_characters(body, builder);
}

}  // namespace beeway
