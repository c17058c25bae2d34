#include "server/honeycomb.h"

#include <cmath>
#include <numbers>

#include "base/stopwatch.h"
#include "beeway/spiral.h"
#include "io/text.h"

namespace beeway::editor {
namespace {

spiral::Number numbered_cell(Json text) {
  const std::int64_t number = whole_number(trim(as_text(text, "a cell")), "a cell");
  if (number < 1) fail("cells are numbered from 1, found {}", number);
  return number;
}

spiral::Number honeycomb_end(const Request& request, std::string_view key) {
  const Json end = request.json(key);
  return end.is_string() ? numbered_cell(end) : spiral::cell_at(request.point(key));
}

Facts cell_facts(spiral::Number cell) {
  return {{"typed", std::to_string(cell)}, {"place", point_value(spiral::centre(cell))}};
}

}  // namespace

std::string honeycomb_cells(const Request& request) {
  constexpr double most_each_way = 60;
  const Point pitch{1.5, std::numbers::sqrt3};
  const Point low = request.point("low");
  const Point high = request.point("high");
  const auto each_way = [&](double extent) {
    return static_cast<int>(std::clamp(extent / 2 + 2, 0.0, most_each_way));
  };
  const int columns = each_way((high.x - low.x) / pitch.x);
  const int rows = each_way((high.y - low.y) / pitch.y);
  const Point middle =
      spiral::centre(spiral::cell_at({(low.x + high.x) / 2, (low.y + high.y) / 2}));
  std::vector<Value> cells;
  for (int column = -columns; column <= columns; ++column) {
    for (int row = -rows; row <= rows; ++row) {
      const double drop = column % 2 == 0 ? 0 : 0.5;
      const spiral::Number cell =
          spiral::cell_at({middle.x + column * pitch.x, middle.y + (row + drop) * pitch.y});
      Facts facts = cell_facts(cell);
      facts.push_back({"ring", spiral::ring_of(cell).index});
      cells.emplace_back(std::move(facts));
    }
  }
  return reply({{"cells", std::move(cells)}});
}

std::string honeycomb_route(const Request& request) {
  const spiral::Number from = honeycomb_end(request, "from");
  const spiral::Number to = honeycomb_end(request, "to");
  std::vector<spiral::Number> blocked;
  for (const Json cell : as_array(request.json("blocked"), "blocked")) {
    blocked.push_back(numbered_cell(cell));
  }
  const Stopwatch stopwatch;
  const auto route = spiral::route(from, to, blocked);
  const double seconds = stopwatch.seconds();
  std::vector<Point> line;
  line.reserve(route.path.size());
  for (const spiral::Number cell : route.path) line.push_back(spiral::centre(cell));
  return reply({{"status", to_string(route.status)},
                {"cost", route.cost},
                {"seconds", seconds},
                {"algorithm", "spiral"},
                {"from", cell_facts(from)},
                {"to", cell_facts(to)},
                {"lines", lines_value({line})},
                {"explored", AnyPath{}}});
}

}  // namespace beeway::editor
