#include <csv.h>

#include <cmath>
#include <memory>

#include "io/csv.h"
#include "io/text.h"

namespace beeway {
namespace {

// The number as it reads under one mark. The other, or a gap, may part groups of three digits.
std::optional<double> parse_with_mark(std::string_view field, Decimal decimal) {
  const char mark = decimal == Decimal::comma ? ',' : '.';
  const std::string grouping = mark == ',' ? "." : ",";
  std::string spelled{field};
  for (const std::string_view gap : {" ", "'", "\u00A0", "\u202F"}) {
    for (std::size_t at = 0; (at = spelled.find(gap, at)) != std::string::npos;) {
      spelled.replace(at, gap.size(), grouping);
    }
  }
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

CsvRows::CsvRows(std::string_view text, char separator, Decimal decimal, std::size_t first_line)
    : line_{first_line}, separator_{separator}, decimal_{decimal} {
  characters_.reserve(text.size());
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> release{&parser, csv_free};
  csv_set_delim(&parser, separator);
  const auto on_field = [](void* field, std::size_t size, void* rows) {
    static_cast<CsvRows*>(rows)->add_field({static_cast<const char*>(field), size});
  };
  const auto on_row = [](int, void* rows) { static_cast<CsvRows*>(rows)->end_row(); };
  const bool whole =
      csv_parse(&parser, text.data(), text.size(), on_field, on_row, this) == text.size();
  // A stray quote inside a field is text, but one that is never closed would swallow rows.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  if (!whole || csv_fini(&parser, on_field, on_row, this) != 0) {
    fail("line {}: a quote is opened and never closed", line_);
  }
}

void CsvRows::add_field(std::string_view field) {
  line_ends_in_row_ += std::count(field.begin(), field.end(), '\n');
  if (separator_ == ' ' && field.empty()) return;
  characters_ += trim(field);
  fields_.push_back(static_cast<std::uint32_t>(characters_.size()));
}

void CsvRows::end_row() {
  while (fields_.size() - 1 > rows_.back() && fields_.back() == fields_[fields_.size() - 2]) {
    fields_.pop_back();
  }
  if (fields_.size() - 1 > rows_.back()) {
    rows_.push_back(static_cast<std::uint32_t>(fields_.size() - 1));
    lines_.push_back(static_cast<std::uint32_t>(line_));
  }
  line_ += 1 + std::exchange(line_ends_in_row_, 0);
}

// The mark that some field can only be read with, if no other field needs the other one.
Decimal CsvRows::decimal_mark_in_use() const {
  if (detected_) return *detected_;
  bool point = false;
  bool comma = false;
  for (std::size_t field = 0; field + 1 < fields_.size(); ++field) {
    const std::string_view text{characters_.data() + fields_[field],
                                characters_.data() + fields_[field + 1]};
    if (text.find(',') == std::string_view::npos && (point || !parse_number(text))) continue;
    const bool with_point = parse_with_mark(text, Decimal::point).has_value();
    const bool with_comma = parse_with_mark(text, Decimal::comma).has_value();
    point = point || (with_point && !with_comma);
    comma = comma || (with_comma && !with_point);
  }
  detected_ = point ? Decimal::point : Decimal::comma;
  if (point == comma) detected_ = Decimal::detect;
  return *detected_;
}

double CsvRows::number(std::size_t row, std::size_t column, std::string_view what) const {
  const std::string_view field = text(row, column);
  const auto plain = parse_number(field);
  // In "1.234" the point may part thousands, but only where commas do not part the fields.
  const bool doubtful = (separator_ != ',' || decimal_ == Decimal::comma) && field.size() > 4 &&
                        field[field.size() - 4] == '.';
  if (plain && !std::isnan(*plain) && !doubtful) return *plain;

  const auto with_point = parse_with_mark(field, Decimal::point);
  const auto with_comma = parse_with_mark(field, Decimal::comma);
  if (with_point && with_point == with_comma) return *with_point;
  if (with_point && with_comma && !std::isnan(*with_point)) {
    const Decimal mark = decimal_ == Decimal::detect ? decimal_mark_in_use() : decimal_;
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
