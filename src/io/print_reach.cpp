#include "io/printing.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

template <class Place>
void put_reached(std::string& out, const Printer& printer, const Reached<Place>& row) {
  const bool is_start = row.place == row.previous;
  if (printer.format == OutputFormat::csv) {
    put_csv(out, row.place, printer.map);
    put_number(out += ',', row.cost);
    out.append(is_start ? std::max<std::size_t>(printer.map.dimensions(), 1) : 1, ',');
    if (!is_start) put_csv(out, row.previous, printer.map);
    out += '\n';
    return;
  }
  if (printer.format == OutputFormat::text) {
    put_shown(out, row.place, printer.map);
    put_number(out += '\t', row.cost);
    if (!is_start) put_shown(out += '\t', row.previous, printer.map);
    out += '\n';
    return;
  }
  if (printer.format == OutputFormat::geojson) {
    out += R"({"type": "Feature", "geometry": {"type": "Point", "coordinates": )";
    const bool in_space = std::same_as<Place, Point3>;
    put_json(out, in_space ? AnyPlace{row.place} : AnyPlace{printer.map.position(row.place)},
             printer.map);
    out += R"(}, "properties": )";
  }
  put_json(out += R"({"place": )", AnyPlace{row.place}, printer.map);
  put_json_real(out += R"(, "cost": )", row.cost);
  out += is_start ? R"(, "previous": null)" : R"(, "previous": )";
  if (!is_start) put_json(out, AnyPlace{row.previous}, printer.map);
  out += printer.format == OutputFormat::geojson ? "}}" : "}";
}

void open_reach(Printer& printer, const AnyReach& reach, std::string_view list) {
  if (printer.format == OutputFormat::json) {
    printer.out += fmt::format(R"({{"status": "{}")", to_string(reach.status));
    put_json_members(printer.out, reach.facts, printer.map);
    printer.out += fmt::format(R"(, "{}": )", list);
  }
  if (printer.format == OutputFormat::text) print_facts(printer, reach.facts);
  printer.open_list();
}

void close_reach(Printer& printer) {
  printer.close_list();
  if (printer.format == OutputFormat::json) printer.out.insert(printer.out.size() - 1, "}");
}

template <class Place>
void print_reached(Printer& printer, const AnyReach& reach, const Reach<Place>& table,
                   unsigned threads) {
  open_reach(printer, reach, "reached");
  if (printer.format == OutputFormat::text) printer.out += "place\tcost\tprevious\n";
  if (printer.format == OutputFormat::csv) {
    printer.out +=
        place_columns(Place{}, "") + ",cost," + place_columns(Place{}, "previous") + '\n';
  }
  printer.print_rows(table.size(), threads, [&](std::string& out, auto first, auto end) {
    for (std::size_t i = first; i < end; ++i) {
      put_list_gap(out, printer.format, i);
      put_reached(out, printer, table[i]);
    }
  });
  close_reach(printer);
}

void put_polygon_rows(std::string& out, const std::vector<Ring>& rings, std::size_t polygon) {
  for (std::size_t ring = 0; ring < rings.size(); ++ring) {
    for (const Point point : rings[ring]) {
      out += fmt::format("{}\t{}\t{}\t{}\n", polygon, ring, point.x, point.y);
    }
  }
}

void put_polygon_json(Printer& printer, const std::vector<Ring>& rings, const Facts& facts) {
  std::string& out = printer.out;
  const bool feature = printer.format == OutputFormat::geojson;
  if (feature) out += R"({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": )";
  out += '[';
  for (const auto& ring : rings)
    put_json_points(out += &ring == rings.data() ? "" : ", ", ring, true);
  out += ']';
  if (!feature) return;
  put_json(out += R"(}, "properties": )", Value{facts}, printer.map);
  out += '}';
}

void print_reached(Printer& printer, const AnyReach& reach, const ReachedArea& area,
                   unsigned threads) {
  if (printer.format == OutputFormat::csv)
    return print_reached(printer, reach, area.corners, threads);
  open_reach(printer, reach, "polygons");
  const bool text = printer.format == OutputFormat::text;
  if (text) printer.out += "polygon\tring\tx\ty\n";
  for (std::size_t i = 0; i < area.polygons.size(); ++i) {
    std::vector<Ring> rings = area.polygons[i].holes;
    rings.insert(rings.begin(), area.polygons[i].shell);
    put_list_gap(printer.out, printer.format, i);
    text ? put_polygon_rows(printer.out, rings, i) : put_polygon_json(printer, rings, reach.facts);
    printer.flush_if_full();
  }
  close_reach(printer);
}

}  // namespace

void print_reach(Printer& printer, const AnyReach& reach, unsigned threads) {
  if (reach.status != Status::ok && printer.format == OutputFormat::text) {
    printer.out += explanation(reach.status) + '\n';
    return;
  }
  std::visit([&](const auto& reached) { print_reached(printer, reach, reached, threads); },
             reach.reached);
}

}  // namespace beeway
