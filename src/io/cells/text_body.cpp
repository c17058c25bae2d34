#include "io/cells/text_body.h"

#include <span>

#include "io/csv.h"

namespace beeway {
namespace {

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

// A, B, C as in a spreadsheet, or V1, V2, V3 as in R. Other names may include one for row labels.
bool is_series_of_names(std::span<const std::string> names) {
  const std::string stem = names[0].substr(0, names[0].find_first_of("01"));
  const auto first = parse_whole(names[0].substr(stem.size()));
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::string wanted = first ? stem + std::to_string(*first + static_cast<std::int64_t>(i))
                                     : std::string(1, static_cast<char>('A' + i));
    if (names[i] != wanted) return false;
  }
  return names.size() > 1 && is_word(stem);
}

// Data frames leave the corner above their row labels empty.
bool names_columns_after_corner(std::span<const std::string> fields) {
  bool counts = true;
  for (std::size_t i = 1; i < fields.size(); ++i) counts &= fields[i] == std::to_string(i - 1);
  return fields.size() > 2 && fields[0].empty() &&
         (counts || std::ranges::all_of(fields.subspan(1), is_word));
}

bool is_prose(std::string_view row, const std::vector<std::string>& fields, char separator) {
  const auto has_three_letters = [](std::string_view field) {
    const auto is_letter = [](const char& c, int) { return is_word({&c, 1}); };
    return is_word(field) && !std::ranges::search_n(field, 3, 0, is_letter).empty();
  };
  if (row.find('#', 1) != std::string_view::npos) return false;
  if (std::ranges::none_of(fields, has_three_letters)) return false;
  const auto numbers = static_cast<std::size_t>(std::ranges::count_if(
      fields, [](const auto& field) { return parse_number(field).has_value(); }));
  if (separator != 0 && separator != ' ') return numbers == 0 || fields[0].ends_with(':');
  return fields.size() > 1 && 2 * numbers <= fields.size();
}

}  // namespace

TextBody::TextBody(std::string_view whole, CellMeaning meaning) : text{whole} {
  const std::string_view content = whole.substr(0, whole.find_last_not_of(" \t\n,;") + 1);
  const std::string_view last_row = last_row_of(content);
  separator = field_separator(last_row);
  const std::size_t width = fields_of(last_row, separator).size();
  // A single column may have separators after it.
  if (separator == 0) separator = field_separator(trim(whole.substr(content.size())));
  std::string_view rest = whole;
  for (std::size_t line = 1; line <= max_title_lines && !has_column_names; ++line) {
    const std::string_view row = rest.substr(0, rest.find('\n'));
    if (row.data() + row.size() >= content.data() + content.size()) return;
    rest.remove_prefix(row.size() + 1);
    const std::vector<std::string> fields = fields_of(row, separator);
    if (fields.empty()) continue;
    if (lower_case(row.substr(0, 4)) != "sep=") {
      if (meaning == CellMeaning::terrain) return;  // Nothing tells its words from a title.
      has_row_names = (fields.size() == width && names_columns_after_corner(fields)) ||
                      (fields.size() + 1 == width && is_series_of_names(fields));
      has_column_names = has_row_names || (fields.size() == width && is_series_of_names(fields));
      const bool fits = fields.size() == width || (separator == 0 && row.size() == last_row.size());
      if (!has_column_names && (fits || !is_prose(row, fields, separator))) return;
    }
    text = rest;
    lines_before = line;
  }
}

}  // namespace beeway
