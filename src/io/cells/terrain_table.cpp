// The CSV that gives each kind of unit its costs.
#include <algorithm>
#include <set>

#include "io/cells/grid_formats.h"
#include "io/text.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

// A column of words, such as names or remarks, is no unit.
bool holds_costs(const CsvTable& csv, std::size_t column) {
  bool found = false;
  csv.for_each_row([&](const CsvTable::Row& row) {
    const std::string_view text = row.text(column);
    found = found || parse_number(text.substr(0, text.find(','))).has_value();
  });
  return found;
}

}  // namespace

const std::vector<double>& TerrainTable::unit(std::string_view name) const {
  std::string names;
  for (const Unit& one : units) {
    if (column_key(one.name) == column_key(name)) return one.costs;
    names += (names.empty() ? "" : ", ") + printable(one.name);
  }
  fail("the table of terrain has no unit {}, only {}", in_quotes(name), names);
}

TerrainTable read_terrain_table(Source& source) {
  const CsvTable csv{source.text(), source.decimal(), [](const Columns& columns) {
                       return columns.size() > 1 && columns.find({"terrain"}).has_value();
                     }};
  const Columns& columns = csv.columns();
  const std::size_t symbol = columns.require("terrain");
  const auto opaque = columns.find({"opaque"});

  TerrainTable table;
  std::vector<std::size_t> unit_columns;
  for (std::size_t column = 0; column < columns.size(); ++column) {
    if (column == symbol || column == opaque || !holds_costs(csv, column)) continue;
    unit_columns.push_back(column);
    table.units.push_back({columns.name(column)});
  }
  if (table.units.empty()) fail("it needs a column of costs for each unit");

  std::set<std::string> seen;
  csv.for_each_row([&](const CsvTable::Row& row) {
    const std::string& name = table.symbols.emplace_back(row.text(symbol));
    if (name.empty()) fail("the terrain is missing");
    if (!seen.insert(name).second) fail("the terrain {} is listed twice", in_quotes(name));
    table.opaque.push_back(opaque ? yes_or_no(row.text(*opaque), "opaque") : std::nullopt);
    for (std::size_t unit = 0; unit < unit_columns.size(); ++unit) {
      cells::check_cell_cost(table.units[unit].costs.emplace_back(row.number(unit_columns[unit])));
    }
  });
  return table;
}

}  // namespace beeway
