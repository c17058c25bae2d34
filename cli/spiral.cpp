#include <charconv>
#include <numeric>

#include "base/stopwatch.h"
#include "delivery.h"
#include "io/spelling.h"
#include "io/spiral/honeycomb_pictures.h"
#include "io/text.h"

namespace beeway {
namespace {

using spiral::Number;

Number cell_number(std::string_view text) {
  Number cell = 0;
  const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), cell);
  if (problem != std::errc{} || end != text.data() + text.size() ||
      cell - 1 >= spiral::max_number) {
    fail("a cell is a whole number from 1 to {}, found {}", spiral::max_number, in_quotes(text));
  }
  return cell;
}

template <class Numbers>
std::vector<Value> values_of(const Numbers& numbers) {
  std::vector<Value> values(numbers.begin(), numbers.end());
  return values;
}

void print_feature(Printer& printer, const std::vector<Point>& points, bool is_outline,
                   const Facts& facts) {
  printer.open_list();
  if (is_outline) {
    printer.out += R"({"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [)";
    put_json_points(printer.out, points, true);
    printer.out += R"(]}, "properties": )";
  } else {
    put_feature_start(printer.out, {points});
  }
  put_json(printer.out, Value{facts}, printer.map);
  printer.out += '}';
  printer.close_list();
}

Facts ring_facts(const spiral::Ring& ring, const std::string& prefix) {
  return {{"ring", ring.index},
          {prefix + "first", ring.first},
          {prefix + "last", ring.last},
          {prefix + "size", ring.size},
          {prefix + "side", ring.side}};
}

void describe_cell(Number cell, const Options& options, Delivery& delivery, Printer& printer) {
  const double radius = options.amount("radius").value_or(1);
  const Hex hex = spiral::to_hex(cell);
  const auto corners = spiral::outline(cell, radius);
  Facts facts = ring_facts(spiral::ring_of(cell), "ring_");
  facts.insert(facts.begin(), {"cell", cell});
  facts.push_back({"coordinates", values_of(std::array{hex.q, hex.r})});
  facts.push_back({"neighbours", values_of(spiral::neighbours(cell))});
  if (options.peek("radius") || options.peek("at") || printer.format != OutputFormat::text) {
    facts.push_back({"centre", AnyPlace{spiral::centre(cell, radius)}});
    facts.push_back({"outline", AnyPath{std::vector<Point>(corners.begin(), corners.end())}});
  }
  if (delivery.wants_picture()) delivery.draw(honeycomb_scene({&cell, 1}, false, {}));
  if (printer.format == OutputFormat::geojson) {
    return print_feature(printer, {corners.rbegin(), corners.rend()}, true, facts);
  }
  print_facts(printer, facts);
  if (printer.format == OutputFormat::text) printer.out += '\n' + neighbour_sketch(cell);
}

void describe_ring(std::int64_t index, Delivery& delivery, Printer& printer) {
  const spiral::Ring ring = spiral::ring(index);
  print_facts(printer, ring_facts(ring, ""));
  if (!delivery.wants_picture()) return;
  if (index > 1000) fail("rings beyond 1000 are too large to draw");
  std::vector<Number> cells(ring.size);
  std::iota(cells.begin(), cells.end(), ring.first);
  delivery.draw(honeycomb_scene(cells, false, {}));
}

void print_spiral_route(const Route<Number>& route, bool with_path, const Options& options,
                        Printer& printer) {
  if (printer.format == OutputFormat::text) {
    for (std::size_t i = 0; with_path && i < route.path.size(); ++i) {
      printer.out += fmt::format("{} {} ", route.path[i], i + 1 < route.path.size() ? "->" : "(");
    }
    printer.out += route ? fmt::format("{}{}\n", route.cost, with_path ? " )" : "")
                         : explanation(route.status) + '\n';
    return;
  }
  Facts facts{{"status", to_string(route.status)}, {"cost", route ? Value{route.cost} : Value{}}};
  if (with_path) facts.push_back({"path", values_of(route.path)});
  if (printer.format != OutputFormat::geojson) return print_facts(printer, facts);
  const double radius = options.amount("radius").value_or(1);
  std::vector<Point> centres;
  centres.reserve(route.path.size());
  for (const Number cell : route.path) centres.push_back(spiral::centre(cell, radius));
  print_feature(printer, centres, false, facts);
}

bool route_cells(Number from, Number to, const Options& options, Delivery& delivery,
                 Printer& printer) {
  std::vector<Number> blocked;
  for (const std::string& list : options.texts("blocked")) {
    for (const std::string_view cell : split(list, ',')) {
      if (!cell.empty()) blocked.push_back(within("--blocked", [&] { return cell_number(cell); }));
    }
  }
  const bool cost_only = options.flag("cost-only");
  const bool with_path = !options.flag("distance") && !cost_only;
  const auto find = with_path || delivery.wants_picture() ? spiral::route : spiral::measure;
  const Route<Number> route = find(from, to, blocked);
  print_spiral_route(route, with_path, options, printer);
  if (delivery.wants_picture()) {
    delivery.draw(
        honeycomb_scene(route ? route.path : std::vector{from, to}, bool{route}, blocked));
  }
  return bool{route};
}

int run_spiral(const Invocation& invocation) {
  const auto& [command, cells, options] = invocation;
  const auto ring = options.whole("ring", 0, spiral::ring_of(spiral::max_number).index);
  const auto at = options.text("at");
  if ((cells.empty() ? 0 : 1) + (ring ? 1 : 0) + (at ? 1 : 0) != 1) {
    fail("give one cell, two cells, --ring or --at; see beeway spiral --help");
  }
  Delivery delivery{invocation, OutputFormat::text};
  const Gazetteer plane;
  Printer printer = delivery.printer(plane);
  const Stopwatch stopwatch;
  bool answered = true;
  if (ring) {
    describe_ring(*ring, delivery, printer);
  } else if (at) {
    const auto point = std::get<Point>(within("--at", [&] { return plane.place(*at); }));
    describe_cell(spiral::cell_at(point, options.amount("radius").value_or(1)), options, delivery,
                  printer);
  } else if (cells.size() == 1) {
    describe_cell(cell_number(cells[0]), options, delivery, printer);
  } else {
    answered =
        route_cells(cell_number(cells[0]), cell_number(cells[1]), options, delivery, printer);
  }
  const Stats stats{.query_seconds = stopwatch.seconds(),
                    .algorithm = options.peek("blocked") ? "astar" : "closed form"};
  const bool wants_stats = options.flag("stats");
  options.refuse_unread("this use of spiral");
  delivery.finish(printer);
  if (wants_stats) print_stats(stats);
  return answered ? exit_answered : exit_no_route;
}

}  // namespace

Command spiral_command() {
  return {.name = "spiral",
          .summary = "Cells and routes on the honeycomb that is numbered outward from 1",
          .operand = "CELL",
          .operand_help = "One cell to describe, or two to route between",
          .least_operands = 0,
          .most_operands = 2,
          .options = {{"distance", "", "Only the number of steps"},
                      {"blocked", "CELL,...", "Cells to avoid", 0, true},
                      {"ring", "N", "Describe the ring N steps from cell 1"},
                      {"at", "X,Y", "Describe the cell that holds this point"},
                      {"radius", "R", "From a cell's centre to its corners; the default is 1"},
                      option::format,
                      option::output,
                      option::draw,
                      option::cost_only,
                      option::stats},
          .examples =
              "  beeway spiral 11 17\n"
              "  beeway spiral 11 17 --blocked 1,6 --draw route.svg\n"
              "  beeway spiral 8\n"
              "  beeway spiral --at 900,40 --radius 500",
          .run = run_spiral};
}

}  // namespace beeway
