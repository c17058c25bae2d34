#include "io/csv.h"
#include "io/text.h"

namespace beeway {
namespace {

constexpr std::size_t max_title_lines = 100;

std::string column_key(std::string_view name) {
  std::string key = lower_case(name);
  std::replace_if(key.begin(), key.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

struct HeaderLine {
  std::size_t offset = 0;
  std::size_t number = 1;
  char separator = ',';
};

HeaderLine find_header(std::string_view text, const std::function<bool(const Columns&)>& accept) {
  HeaderLine likeliest;
  std::size_t most_columns = 0;
  // Spaces come second, so that a title such as "Trips from A to B" is not taken for the header.
  for (const std::string_view separators : {",;\t|", " "}) {
    for (HeaderLine at; at.offset < text.size() && at.number <= max_title_lines; ++at.number) {
      const std::string_view line = text.substr(at.offset, text.find('\n', at.offset) - at.offset);
      const bool closes_quotes = std::count(line.begin(), line.end(), '"') % 2 == 0;
      for (const char separator : closes_quotes ? separators : "") {
        at.separator = separator;
        const CsvRows rows{line, separator, Decimal::detect, at.number};
        if (rows.size() == 0) continue;
        if (within("line", at.number, [&] { return accept(Columns{rows, 0}); })) return at;
        if (separator != ' ' && rows.width(0) > most_columns) {
          most_columns = rows.width(0);
          likeliest = at;
        }
      }
      at.offset += line.size() + 1;
    }
  }
  return likeliest;
}

}  // namespace

Columns::Columns(const CsvRows& rows, std::size_t row) {
  for (std::size_t column = 0; column < rows.width(row); ++column) {
    std::string_view name = rows.text(row, column);
    if (column == 0 && name.starts_with('#')) name = trim(name.substr(1));  // As NumPy writes it.
    names_.emplace_back(name);
  }
}

std::optional<std::size_t> Columns::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const std::string key = column_key(name);
    const auto matches = [&](const std::string& own) { return column_key(own) == key; };
    const auto first = std::find_if(names_.begin(), names_.end(), matches);
    if (first == names_.end()) continue;
    if (std::any_of(first + 1, names_.end(), matches)) {
      fail("two columns are called {}", in_quotes(name));
    }
    return first - names_.begin();
  }
  return std::nullopt;
}

std::string Columns::list() const {
  constexpr std::size_t most = 12;
  std::string listed;
  for (std::size_t column = 0; column < std::min(size(), most); ++column) {
    listed += (column > 0 ? ", " : "") + in_quotes(names_[column]);
  }
  return size() > most ? listed + ", ..." : listed;
}

CsvTable::CsvTable(std::string_view text, Decimal decimal,
                   const std::function<bool(const Columns&)>& is_header) {
  const HeaderLine header = find_header(text, is_header);
  rows_ = CsvRows{text.substr(header.offset), header.separator, decimal, header.number};
  if (rows_.size() == 0) fail("the file is empty");
  columns_ = Columns{rows_, 0};
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    labels_.push_back(in_quotes(columns_.name(column)));
  }
}

// Files that were joined end to end repeat their header.
bool CsvTable::holds_data(std::size_t row) const {
  if (rows_.width(row) > columns_.size()) {
    fail("the row has {} fields and the header {}; a value that holds the separator needs quotes",
         rows_.width(row), columns_.size());
  }
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (rows_.text(row, column) != rows_.text(0, column)) return true;
  }
  return columns_.size() == 1;
}

std::string_view CsvTable::Row::text(std::size_t column) const {
  const std::string_view field = table_.rows_.text(row_, column);
  return field.starts_with('\'') && looks_like_formula(field) ? field.substr(1) : field;
}

bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("' "), text.size()));
  if (text.empty() || std::string_view{"=+-@\t\r"}.find(text[0]) == std::string_view::npos) {
    return false;
  }
  return !parse_number(text);
}

}  // namespace beeway
