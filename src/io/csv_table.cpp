#include <array>
#include <cmath>

#include "io/csv.h"
#include "io/source.h"
#include "io/text.h"

namespace beeway {
namespace {

struct HeaderLine {
  std::size_t offset = 0;
  std::size_t number = 1;
  char separator = ',';
  Columns columns{};
  bool is_accepted = false;
};

HeaderLine find_header(std::string_view text, const CsvTable::IsHeader& accept) {
  text = text.substr(0, piece_bytes);
  HeaderLine likeliest;
  // Spaces come second, so that a title such as "Trips from A to B" is not taken for the header.
  for (const std::string_view separators : {",;\t|", " "}) {
    for (HeaderLine at; at.offset < text.size() && at.number <= max_title_lines; ++at.number) {
      const std::string_view line = text.substr(at.offset, text.find('\n', at.offset) - at.offset);
      const bool closes_quotes = std::count(line.begin(), line.end(), '"') % 2 == 0;
      for (const char separator : closes_quotes ? separators : "") {
        CsvRows rows{separator, Decimal::detect, at.number};
        rows.read(line, false);
        if (rows.size() == 0) continue;
        at.separator = separator;
        at.columns = Columns{rows, 0};
        at.is_accepted = within("line", at.number, [&] { return accept(at.columns); });
        if (at.is_accepted) return at;
        if (separator != ' ' && at.columns.size() > likeliest.columns.size()) likeliest = at;
      }
      at.offset += line.size() + 1;
    }
  }
  return likeliest;
}

bool names_totals(std::string_view label) {
  constexpr std::array<std::string_view, 12> words{"total", "totals", "grand_total", "sum",
                                                   "summe", "gesamt", "totale",      "totaal",
                                                   "suma",  "Итого",  "合計",        "合计"};
  return std::ranges::count(words, column_key(label.substr(0, label.find(':')))) > 0;
}

}  // namespace

std::string column_key(std::string_view name) {
  std::string key = lower_case(trim(name));
  std::replace_if(key.begin(), key.end(), [](char c) { return c == ' ' || c == '-'; }, '_');
  return key;
}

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
    const auto matches = [&](const std::string& own) {
      return own.size() == key.size() && column_key(own) == key;
    };
    const auto first = std::find_if(names_.begin(), names_.end(), matches);
    if (first == names_.end()) continue;
    if (std::any_of(first + 1, names_.end(), matches)) {
      fail("two columns are called {}", in_quotes(name));
    }
    return first - names_.begin();
  }
  return std::nullopt;
}

std::size_t Columns::require(std::string_view name) const {
  const auto column = find({name});
  if (!column) fail("it needs a column called {}, found {}", printable(name), list());
  return *column;
}

std::string Columns::list() const {
  constexpr std::size_t most = 12;
  std::string listed;
  for (std::size_t column = 0; column < std::min(size(), most); ++column) {
    listed += (column > 0 ? ", " : "") + in_quotes(names_[column]);
  }
  if (size() > most) listed += ", ...";
  return listed.empty() ? "none" : listed;
}

CsvTable::CsvTable(std::string_view text, Decimal decimal, const IsHeader& is_header,
                   bool is_whole) {
  HeaderLine header = find_header(text, is_header);
  if (is_whole && trim(text).empty()) fail("the file is empty");
  columns_ = std::move(header.columns);
  if (!header.is_accepted) return;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    labels_.push_back(in_quotes(columns_.name(column)));
  }
  rows_ = CsvRows{header.separator, decimal, header.number};
  read(text.substr(header.offset), is_whole);
}

Columns CsvTable::columns_of(std::string_view text, const IsHeader& is_header) {
  return find_header(text, is_header).columns;
}

void CsvTable::for_each_piece(Source& source, const IsHeader& is_header,
                              const std::function<void(const CsvTable&)>& take) {
  std::optional<CsvTable> table;
  source.for_each_piece([&](std::string_view text, bool is_last) {
    if (table) {
      table->first_row_ = 0;
      table->read(text, is_last);
    }
    take(table ? *table : table.emplace(text, source.decimal(), is_header, is_last));
  });
}

void CsvTable::read(std::string_view text, bool is_last) {
  rows_.read(text, is_last);
  if (is_last && rows_.size() > first_row_) refuse_totals();
}

// A place may well be called "Total", so each of the row's numbers must also be its column's sum,
// if the rows above are still at hand. Even then it could be chance, so the user decides.
void CsvTable::refuse_totals() const {
  const std::size_t last = rows_.size() - 1;
  std::size_t label = 0;
  while (rows_.text(last, label).empty()) ++label;
  if (!names_totals(rows_.text(last, label)) || label + 1 == rows_.width(last)) return;
  try {
    for (std::size_t column = label + 1; column < rows_.width(last); ++column) {
      if (rows_.text(last, column).empty()) continue;
      const double total = rows_.number(last, column, "");
      if (first_row_ == 0) continue;
      double sum = 0;
      for (std::size_t row = 1; row < last; ++row) {
        if (!rows_.text(row, column).empty()) sum += rows_.number(row, column, "");
      }
      if (last < 3 || !(std::abs(sum - total) <= 1e-3 * std::abs(total))) return;
    }
  } catch (const Error&) {
    return;
  }
  fail("line {}: this looks like a row of totals; delete it, or rename {}", rows_.line(last),
       in_quotes(rows_.text(last, label)));
}

// Files that were joined end to end repeat their header.
bool CsvTable::holds_data(std::size_t row) const {
  if (rows_.width(row) > columns_.size()) {
    fail("the row has {} fields and the header {}; a value that holds the separator needs quotes",
         rows_.width(row), columns_.size());
  }
  const std::size_t last = columns_.size() - 1;
  if (last == 0 || rows_.text(row, last) != columns_.name(last)) return true;
  const Columns repeated{rows_, row};
  for (std::size_t column = 0; column < last; ++column) {
    if (repeated.name(column) != columns_.name(column)) return true;
  }
  return false;
}

std::string_view CsvTable::Row::text(std::size_t column) const {
  const std::string_view field = table_.rows_.text(row_, column);
  return field.starts_with('\'') && looks_like_formula(field) ? field.substr(1) : field;
}

bool looks_like_formula(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("' "), text.size()));
  // Spreadsheets for Japanese also run the wide forms.
  constexpr std::array<std::string_view, 11> signs{"=",  "+",  "-",  "@",  "\t", "\r",
                                                   "\n", "＝", "＋", "－", "＠"};
  if (text.empty() || (text[0] >= '0' && text[0] <= 'z' && text[0] != '=' && text[0] != '@')) {
    return false;
  }
  const auto is_number = [](std::string_view part) {
    return std::isfinite(parse_number(part).value_or(NAN));
  };
  return std::ranges::any_of(signs, [&](auto sign) { return text.starts_with(sign); }) &&
         (static_cast<unsigned char>(text[0]) < ' ' ||
          !std::ranges::all_of(split(text, ','), is_number));
}

}  // namespace beeway
