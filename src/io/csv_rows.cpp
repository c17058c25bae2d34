#include <csv.h>

#include <cmath>

#include "io/csv.h"
#include "io/text.h"

namespace beeway {
namespace {

// The number as it reads under one mark. The other, or a gap, may part groups of three digits.
std::optional<double> parse_with_mark(std::string_view field, Decimal decimal) {
  if (field.size() > 400) return std::nullopt;
  const char mark = decimal == Decimal::comma ? ',' : '.';
  const std::string grouping = mark == ',' ? "." : ",";
  std::string spelled{field};
  for (const std::string_view gap : {" ", "'", "\u00A0", "\u202F"}) {
    for (std::size_t at = 0; (at = spelled.find(gap, at)) != std::string::npos;) {
      spelled.replace(at, gap.size(), grouping);
    }
  }
  if (spelled.starts_with("\u2212")) spelled.replace(0, 3, "-");  // The typographer's minus.
  const std::string_view text = spelled;
  const std::size_t whole = std::min(text.find(mark), text.size());
  const auto groups = split(text.substr(0, whole), grouping[0]);
  std::string plain{groups[0]};
  if (groups.size() > 1) {
    const auto lead = parse_whole(groups[0]);
    if (!lead || *lead == 0 || *lead > 999 || *lead < -999) return std::nullopt;
  }
  for (std::size_t i = 1; i < groups.size(); ++i) {
    if (groups[i].size() != 3) return std::nullopt;
    plain += groups[i];
  }
  if (whole < text.size()) plain.append(".").append(text.substr(whole + 1));
  return parse_number(plain);
}

}  // namespace

/// Reads a row that holds a quote, and writes its fields back over it, which they never outgrow.
class CsvRows::QuotedRows {
 public:
  explicit QuotedRows(CsvRows& rows) : rows_{rows} {
    csv_init(&parser_, CSV_REPALL_NL);
    csv_set_delim(&parser_, rows.separator_);
  }
  QuotedRows(const QuotedRows&) = delete;
  QuotedRows& operator=(const QuotedRows&) = delete;
  ~QuotedRows() { csv_free(&parser_); }

  /// Where the next row starts, or nothing if a quote is still open at the end of the text.
  std::optional<std::size_t> read_row(std::size_t at) {
    const std::string_view text = rows_.characters_;
    const auto on_field = [](void* field, std::size_t size, void* self) {
      static_cast<QuotedRows*>(self)->row_.append(static_cast<const char*>(field), size) += '\0';
    };
    const auto on_row = [](int, void* self) { static_cast<QuotedRows*>(self)->has_ended_ = true; };
    row_.clear();
    std::size_t end = at;
    std::size_t lines = 0;
    for (has_ended_ = false; !has_ended_; ++lines) {
      if (end == text.size()) return std::nullopt;
      const std::size_t size = text.find('\n', end) + 1 - end;
      if (csv_parse(&parser_, &text[end], size, on_field, on_row, this) != size) {
        throw std::bad_alloc{};
      }
      end += size;
    }
    std::ranges::copy(row_, &rows_.characters_[at]);
    for (std::size_t first = 0; first < row_.size(); first = row_.find('\0', first) + 1) {
      rows_.add_field(at + first, at + row_.find('\0', first));
    }
    rows_.end_row();
    rows_.line_ += lines - 1;
    return end;
  }

 private:
  CsvRows& rows_;
  csv_parser parser_{};
  std::string row_;  // Each field with a 0 after it, which text never holds.
  bool has_ended_ = false;
};

void CsvRows::read(std::string_view text, bool is_last) {
  constexpr std::size_t longest_open_quote = 16 * piece_bytes;
  characters_.assign(std::exchange(unfinished_, {})).append(text);
  if (!characters_.ends_with('\n')) characters_ += '\n';
  fields_.clear();
  rows_ = {0};
  lines_.clear();
  is_surveyed_ = false;
  QuotedRows quoted{*this};
  for (std::size_t at = 0; (at = read_plain_rows(at)) < characters_.size();) {
    const auto next = quoted.read_row(at);
    if (!next && (is_last || characters_.size() - at > longest_open_quote)) {
      fail("line {}: a quote is opened and never closed", line_);
    }
    if (!next) unfinished_ = characters_.substr(at);
    at = next.value_or(characters_.size());
  }
}

// libcsv takes three times as long over rows without quotes. Returns where the first other starts.
std::size_t CsvRows::read_plain_rows(std::size_t at) {
  const std::string_view text = characters_;
  const std::size_t quote = text.find('"', at);
  const std::size_t end = quote == std::string_view::npos
                              ? text.size()
                              : at + (text.substr(at, quote - at).rfind('\n') + 1);
  const char separator = separator_;
  for (std::size_t first = at; at < end; ++at) {
    const char c = text[at];
    if (c != separator && c != '\n') continue;
    add_field(std::exchange(first, at + 1), at);
    if (c == '\n') end_row();
  }
  return end;
}

inline void CsvRows::add_field(std::size_t first, std::size_t end) {
  if (separator_ == ' ' && first == end) return;
  const std::string_view field = trim({characters_.data() + first, end - first});
  fields_.push_back({static_cast<std::uint32_t>(field.data() - characters_.data()),
                     static_cast<std::uint32_t>(field.size())});
}

inline void CsvRows::end_row() {
  while (fields_.size() > rows_.back() && fields_.back().size == 0) fields_.pop_back();
  if (fields_.size() > rows_.back()) {
    rows_.push_back(static_cast<std::uint32_t>(fields_.size()));
    lines_.push_back(static_cast<std::uint32_t>(line_));
  }
  ++line_;
}

// Unless one was given, the mark that some field needs, if no other field needs the other one.
Decimal CsvRows::decimal_mark() const {
  if (decimal_ != Decimal::detect) return decimal_;
  if (!std::exchange(is_surveyed_, true)) {
    for (const Field field : fields_) {
      const std::string_view text = text_of(field);
      const bool has_comma = text.find(',') != std::string_view::npos;
      if (!has_comma && text.find('.') == std::string_view::npos) continue;
      const bool could_be_both =
          text.size() > 4 && text.size() < 8 && text[0] != '0' && text[text.size() - 4] == '.';
      if (!has_comma && (needs_point_ || could_be_both) && parse_number(text)) continue;
      const bool with_point = parse_with_mark(text, Decimal::point).has_value();
      const bool with_comma = parse_with_mark(text, Decimal::comma).has_value();
      needs_point_ |= with_point && !with_comma;
      needs_comma_ |= with_comma && !with_point;
    }
  }
  if (needs_point_ == needs_comma_) return Decimal::detect;
  return needs_point_ ? Decimal::point : Decimal::comma;
}

double CsvRows::number(std::size_t row, std::size_t column, std::string_view what) const {
  const std::string_view field = text(row, column);
  if (const auto whole = parse_digits(field)) return static_cast<double>(*whole);
  const auto plain = parse_number(field);
  // In "1.234" the point may part thousands, but only where commas do not part the fields.
  const bool doubtful = (separator_ != ',' || decimal_ == Decimal::comma) && field.size() > 4 &&
                        field[field.size() - 4] == '.' && decimal_mark() == Decimal::comma;
  if (plain && !std::isnan(*plain) && !doubtful) return *plain;
  // A comma that is not before three digits can only be the decimal mark.
  if (const std::size_t comma = field.find(',');
      comma != std::string_view::npos && field.size() - comma != 4) {
    std::string pointed{field};
    pointed[comma] = '.';
    if (const auto value = parse_number(pointed)) return *value;
  }

  const auto with_point = parse_with_mark(field, Decimal::point);
  const auto with_comma = parse_with_mark(field, Decimal::comma);
  if (with_point && with_point == with_comma) return *with_point;
  if (with_point && with_comma && !std::isnan(*with_point)) {
    const Decimal mark = decimal_mark();
    if (mark == Decimal::point || (mark == Decimal::detect && plain)) return *with_point;
    if (mark == Decimal::comma && (!plain || decimal_ == Decimal::comma)) return *with_comma;
    fail("{} is {}, which could be {} or {}; say which with --decimal point or --decimal comma",
         what, in_quotes(field), *with_point, *with_comma);
  }
  if (with_point.has_value() != with_comma.has_value())
    return with_point ? *with_point : *with_comma;
  return beeway::number(field, what);
}

}  // namespace beeway
