#include "io/printing.h"

#include <algorithm>
#include <array>

#include "base/in_order.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

struct PlainSpeller {
  std::string& out;
  const Gazetteer& map;

  void operator()(std::monostate /*nothing*/) const {}
  void operator()(bool flag) const { out += flag ? "yes" : "no"; }
  void operator()(std::int64_t whole) const { put_whole(out, whole); }
  void operator()(std::uint64_t whole) const { out += std::to_string(whole); }
  void operator()(double real) const { put_number(out, real); }
  void operator()(const std::string& text) const { out += text; }
  void operator()(const AnyPlace& place) const { put_plain(out, place, map); }
  void operator()(const AnyPath& path) const { put_plain(out, path, map, " "); }
  void operator()(const std::vector<Value>& values) const {
    for (const Value& value : values) {
      if (&value != values.data()) out += std::holds_alternative<Facts>(value.held) ? "; " : " ";
      std::visit(*this, value.held);
    }
  }
  void operator()(const Facts& facts) const {
    for (const Fact& fact : facts) {
      out.append(&fact == facts.data() ? "" : ", ").append(fact.name).append(" ");
      std::visit(*this, fact.value.held);
    }
  }
};

bool is_phrase(const Value& value) {
  return std::holds_alternative<Facts>(value.held) ||
         std::holds_alternative<std::string>(value.held);
}

void put_fact_line(std::string& out, const Fact& fact, const Gazetteer& map) {
  std::string name = fact.name;
  std::replace(name.begin(), name.end(), '_', ' ');
  out += name + ':';
  const auto* list = std::get_if<std::vector<Value>>(&fact.value.held);
  if (list != nullptr && !list->empty() && is_phrase(list->front())) {
    for (const Value& value : *list) out += "\n  " + printable(plain_text(value, map));
  } else {
    const std::string text = printable(plain_text(fact.value, map));
    out += ' ' + (text.empty() ? "none" : text);
  }
  out += '\n';
}

}  // namespace

void Printer::print_rows(
    std::size_t rows, unsigned threads,
    const std::function<void(std::string&, std::size_t, std::size_t)>& put_rows) {
  constexpr std::size_t worth_threads = 4096;
  parallel_in_order(rows, rows < worth_threads ? 1 : threads, [&](unsigned, auto first, auto end) {
    std::string text;
    put_rows(text, first, end);
    return [this, text = std::move(text)] { write(text); };
  });
}

void Printer::open_list() {
  if (format == OutputFormat::json) out += '[';
  if (format != OutputFormat::geojson) return;
  out += R"({"type": "FeatureCollection", )";
  if (const std::string crs = map.crs(); !crs.empty()) {
    put_json_text(out += R"("crs": {"type": "name", "properties": {"name": )", crs);
    out += "}}, ";
  }
  out += R"("features": [)";
}

void Printer::close_list() {
  if (format == OutputFormat::json) out += "\n]\n";
  if (format == OutputFormat::geojson) out += "\n]}\n";
}

void put_list_gap(std::string& out, OutputFormat format, std::size_t item) {
  if (format == OutputFormat::json || format == OutputFormat::geojson) {
    out += item == 0 ? "\n" : ",\n";
  }
}

void put_feature_start(std::string& out, const std::vector<std::vector<Point>>& lines) {
  out += R"({"type": "Feature", "geometry": )";
  if (lines.empty() || lines[0].empty()) {
    out += "null";
  } else {
    const bool several = lines.size() > 1;
    out += several ? R"({"type": "MultiLineString", "coordinates": [)"
                   : R"({"type": "LineString", "coordinates": )";
    for (const auto& line : lines) {
      if (&line != lines.data()) out += ", ";
      put_json_points(out, line, line.size() == 1);  // A line has at least two positions.
    }
    out += several ? "]}" : "}";
  }
  out += R"(, "properties": )";
}

std::string place_columns(const AnyPlace& like, std::string_view name) {
  if (std::holds_alternative<NodeId>(like)) return std::string{name.empty() ? "node" : name};
  if (std::holds_alternative<Point3>(like)) {
    return name.empty() ? "x,y,z" : fmt::format("{0}_x,{0}_y,{0}_z", name);
  }
  return name.empty() ? "x,y" : fmt::format("{0}_x,{0}_y", name);
}

std::string explanation(Status status) {
  constexpr std::array<std::string_view, 6> reasons{
      "there is a route",
      "no route leads from the start to the goal",
      "the start is blocked or outside the map",
      "the goal is blocked or outside the map",
      "no route lies within the budget",
      "the goal cannot be reached, and the route ends as near it as it can"};
  return fmt::format("{}: {}", to_string(status), reasons.at(static_cast<std::size_t>(status)));
}

std::string plain_text(const Value& value, const Gazetteer& map) {
  std::string out;
  std::visit(PlainSpeller{out, map}, value.held);
  return out;
}

void print_facts(Printer& printer, const Facts& facts) {
  std::string& out = printer.out;
  switch (printer.format) {
    case OutputFormat::text:
      for (const Fact& fact : facts) put_fact_line(out, fact, printer.map);
      return;
    case OutputFormat::json:
      put_json(out, Value{facts}, printer.map);
      break;
    case OutputFormat::csv:
      for (const Fact& fact : facts) put_csv_text(out += out.empty() ? "" : ",", fact.name);
      for (const Fact& fact : facts) {
        out += &fact == facts.data() ? '\n' : ',';
        put_csv_text(out, plain_text(fact.value, printer.map));
      }
      break;
    case OutputFormat::geojson:
      fail("this answer has no shape to write as GeoJSON; choose text, json or csv");
  }
  out += '\n';
}

}  // namespace beeway
