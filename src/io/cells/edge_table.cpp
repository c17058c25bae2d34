// The CSV that lists a grid's walls, rivers, doors, one-way steps and links.
#include <array>
#include <cmath>

#include "io/cells/grid_formats.h"
#include "io/text.h"

namespace beeway {
namespace {

struct EdgeRow {
  Cell from;
  Cell to;
  std::string kind;
  std::optional<double> cost;
  std::string name;
};

std::int32_t edge_coordinate(const CsvTable::Row& row, std::size_t column) {
  const double value = row.number(column);
  if (value != std::trunc(value) || std::abs(value) > INT32_MAX) {
    fail("a cell's coordinate must be a whole number, found {}", value);
  }
  return static_cast<std::int32_t>(value);
}

void add_edge_row(const EdgeRow& row, Grid& grid) {
  const auto& [from, to, kind, cost, name] = row;
  if ((kind == "river" || kind == "link" || kind == "portal") && !cost) {
    fail("a {} needs a cost", kind);
  }
  if (kind == "link" || kind == "portal") {
    grid.set_link(from, to, *cost);
    if (kind == "portal") grid.set_link(to, from, *cost);
  } else if (kind == "door" || kind == "open-door") {
    if (name.empty()) fail("a door needs a name");
    grid.set_edge(from, to, {.cost = cost.value_or(0), .door = name});
    grid.set_door(name, kind == "open-door");
  } else if (kind == "wall" || kind == "fence") {
    grid.set_edge(from, to, {.cost = infinity, .wall = kind == "wall"});
  } else if (kind == "river" || kind == "one-way") {
    grid.set_edge(from, to, {.cost = cost.value_or(0), .one_way = kind == "one-way"});
  } else {
    fail("the kind must be wall, fence, river, door, open-door, one-way, link or portal, found {}",
         in_quotes(kind));
  }
}

}  // namespace

void read_edges(Source& source, Grid& grid) {
  const CsvTable csv{source.text(), source.decimal(),
                     [](const Columns& columns) { return columns.find({"from_x"}).has_value(); }};
  const Columns& columns = csv.columns();
  const std::array ends{columns.require("from_x"), columns.require("from_y"),
                        columns.require("to_x"), columns.require("to_y")};
  const std::size_t kind = columns.require("kind");
  const auto cost = columns.find({"cost"});
  const auto name = columns.find({"name"});
  csv.for_each_row([&](const CsvTable::Row& row) {
    EdgeRow edge{{edge_coordinate(row, ends[0]), edge_coordinate(row, ends[1])},
                 {edge_coordinate(row, ends[2]), edge_coordinate(row, ends[3])},
                 lower_case(row.text(kind))};
    std::ranges::replace_if(edge.kind, [](char c) { return c == ' ' || c == '_'; }, '-');
    if (cost && !row.text(*cost).empty()) edge.cost = row.number(*cost);
    if (name) edge.name = row.text(*name);
    add_edge_row(edge, grid);
  });
  grid.refresh();
}

}  // namespace beeway
