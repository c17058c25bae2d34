#include "io/print_routes.h"

#include <algorithm>
#include <cmath>

#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

void put_outcome_json(std::string& out, Status status, double cost) {
  out.append(R"("status": ")").append(to_string(status));
  put_json_real(out += R"(", "cost": )", cost);
}

void put_outcome_fields(std::string& out, char gap, Status status, double cost) {
  (out += gap).append(to_string(status)) += gap;
  if (std::isfinite(cost)) put_number(out, cost);
}

void put_line_in_space(std::string& out, std::vector<Point3> line, const Gazetteer& map) {
  if (line.empty()) return put_feature_start(out, {});
  if (line.size() == 1) line.push_back(line.front());  // A line has at least two positions.
  out += R"({"type": "Feature", "geometry": {"type": "LineString", "coordinates": )";
  put_json(out, AnyPath{std::move(line)}, map);
  out += R"(}, "properties": )";
}

/// `lead` holds members that go first, each followed by a comma.
void put_route_json(std::string& out, const Printer& printer, std::string_view lead,
                    const AnyRoute& route, const RouteColumns& columns) {
  const bool feature = printer.format == OutputFormat::geojson;
  if (feature) {
    const auto* in_space = std::get_if<std::vector<Point3>>(&route.path);
    in_space != nullptr ? put_line_in_space(out, *in_space, printer.map)
                        : put_feature_start(out, printer.map.lines(route.path));
  }
  put_outcome_json((out += '{') += lead, route.status, route.cost);
  const bool has_names = std::holds_alternative<std::vector<NodeId>>(route.path);
  if (columns.steps && (has_names || !feature)) {
    put_json(out += R"(, "path": )", route.path, printer.map);
  }
  put_json_members(out, route.facts, printer.map);
  out += feature ? "}}" : "}";
}

void put_route_fields(std::string& out, const Printer& printer, const AnyPlace& from,
                      const AnyPlace& to, const AnyRoute& route, const RouteColumns& columns) {
  const bool csv = printer.format == OutputFormat::csv;
  const char gap = csv ? ',' : '\t';
  const auto put_place = csv ? put_csv : put_shown;
  const auto put_field = [&](const Value& value) {
    const std::string text = plain_text(value, printer.map);
    csv ? put_csv_text(out, text) : void(out += printable(text));
  };
  put_place(out, from, printer.map);
  put_place(out += gap, to, printer.map);
  put_outcome_fields(out, gap, route.status, route.cost);
  if (columns.steps) {
    out += gap;
    if (const auto size = static_cast<std::int64_t>(size_of(route.path))) put_whole(out, size - 1);
  }
  for (const std::string& name : columns.facts) {
    out += gap;
    const auto fact = std::ranges::find(route.facts, name, &Fact::name);
    if (fact != route.facts.end()) put_field(fact->value);
  }
  if (columns.path) {
    std::string path;
    put_plain(path, route.path, printer.map, " -> ");
    out += gap;
    put_field(std::move(path));
  }
  out += '\n';
}

void print_route_text(Printer& printer, const AnyRoute& route) {
  if (!std::isfinite(route.cost)) {
    printer.out += explanation(route.status) + '\n';
  } else if (size_of(route.path) == 0) {
    put_number(printer.out, route.cost);
    printer.out += '\n';
  } else {
    std::string path;
    put_plain(path, route.path, printer.map, " -> ");
    put_number(printer.out += printable(path) + " ( ", route.cost);
    printer.out += " )\n";
  }
  if (route.status == Status::partial) printer.out += explanation(route.status) + '\n';
  print_facts(printer, route.facts);
}

}  // namespace

void print_route(Printer& printer, const Overlay& query, const RouteColumns& columns) {
  const AnyRoute& route = *query.route;
  if (printer.format == OutputFormat::text) return print_route_text(printer, route);
  if (printer.format == OutputFormat::json) {
    put_route_json(printer.out, printer, "", route, columns);
    printer.out += '\n';
    return;
  }
  const QueryList one{.ends = {{query.starts.front(), query.goals.back()}}};
  open_batch(printer, query.starts.front(), false, columns);
  put_batch_row(printer.out, printer, one, 0, 0, route, columns);
  printer.close_list();
}

void open_batch(Printer& printer, const AnyPlace& like, bool with_ids,
                const RouteColumns& columns) {
  printer.open_list();
  const bool text = printer.format == OutputFormat::text;
  if (!text && printer.format != OutputFormat::csv) return;
  std::string header = with_ids ? "id," : "";
  header += text ? "from,to" : place_columns(like, "from") + ',' + place_columns(like, "to");
  header += columns.steps ? ",status,cost,steps" : ",status,cost";
  for (const std::string& name : columns.facts) header += ',' + name;
  if (columns.path) header += ",path";
  if (text) std::replace(header.begin(), header.end(), ',', '\t');
  printer.out += header + '\n';
}

void put_batch_row(std::string& out, const Printer& printer, const QueryList& queries,
                   std::size_t rows_before, std::size_t row, const AnyRoute& route,
                   const RouteColumns& columns) {
  const auto& [from, to] = queries.ends[row];
  if (printer.format == OutputFormat::csv || printer.format == OutputFormat::text) {
    if (queries.ids && printer.format == OutputFormat::csv) {
      put_csv_text(out, (*queries.ids)[row]);
      out += ',';
    } else if (queries.ids) {
      out += printable((*queries.ids)[row]) + '\t';
    }
    return put_route_fields(out, printer, from, to, route, columns);
  }
  std::string lead;
  if (queries.ids) put_json_text(lead += R"("id": )", (*queries.ids)[row]);
  put_json(lead += queries.ids ? R"(, "from": )" : R"("from": )", from, printer.map);
  put_json(lead += R"(, "to": )", to, printer.map);
  put_list_gap(out, printer.format, rows_before + row);
  put_route_json(out, printer, lead += ", ", route, columns);
}

MatrixSpeller::MatrixSpeller(Printer& printer, const PlaceList& origins,
                             const PlaceList& destinations)
    : printer_{printer},
      origins_{origins},
      destinations_{destinations},
      origin_labels_{labels(origins)},
      destination_labels_{labels(destinations)} {
  printer.open_list();
  if (printer.format == OutputFormat::csv) printer.out += "origin,destination,status,cost\n";
  if (printer.format == OutputFormat::text) printer.out += "origin\tdestination\tstatus\tcost\n";
}

// A place goes by its id, and otherwise as it would be typed.
std::vector<std::string> MatrixSpeller::labels(const PlaceList& list) const {
  std::vector<std::string> spelled(list.places.size());
  for (std::size_t i = 0; i < spelled.size(); ++i) {
    const Value label = list.ids ? Value{(*list.ids)[i]} : Value{list.places[i]};
    if (printer_.format == OutputFormat::csv) {
      put_csv_text(spelled[i], plain_text(label, printer_.map));
    } else if (printer_.format == OutputFormat::text) {
      spelled[i] = printable(plain_text(label, printer_.map));
    } else {
      put_json(spelled[i], label, printer_.map);
    }
  }
  return spelled;
}

void MatrixSpeller::put_cell(std::string& out, std::size_t origin, std::size_t destination,
                             Status status, double cost) const {
  const OutputFormat format = printer_.format;
  if (format == OutputFormat::csv || format == OutputFormat::text) {
    const char gap = format == OutputFormat::csv ? ',' : '\t';
    ((out += origin_labels_[origin]) += gap) += destination_labels_[destination];
    put_outcome_fields(out, gap, status, cost);
    out += '\n';
    return;
  }
  put_list_gap(out, format, origin + destination);
  const auto* in_space = std::get_if<Point3>(&origins_.places[origin]);
  if (format == OutputFormat::geojson && in_space != nullptr) {
    put_line_in_space(out, {*in_space, std::get<Point3>(destinations_.places[destination])},
                      printer_.map);
  } else if (format == OutputFormat::geojson) {
    put_feature_start(out, {{printer_.map.position(origins_.places[origin]),
                             printer_.map.position(destinations_.places[destination])}});
  }
  out.append(R"({"origin": )").append(origin_labels_[origin]);
  out.append(R"(, "destination": )").append(destination_labels_[destination]).append(", ");
  put_outcome_json(out, status, cost);
  out += format == OutputFormat::geojson ? "}}" : "}";
}

}  // namespace beeway
