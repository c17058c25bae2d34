// Tables of edges, and tables of the positions of their nodes.
#include <array>
#include <cmath>

#include "io/graph/graph_files.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

using EndColumns = std::pair<std::size_t, std::size_t>;

std::optional<EndColumns> end_columns(const Columns& columns, const GraphFileOptions& options) {
  constexpr std::array<std::array<std::string_view, 2>, 4> usual{
      {{"from", "to"}, {"source", "target"}, {"node1", "node2"}, {"u", "v"}}};
  std::optional<EndColumns> ends;
  for (const auto [from_name, to_name] : usual) {
    const auto from = columns.find({options.from_column ? *options.from_column : from_name});
    const auto to = columns.find({options.to_column ? *options.to_column : to_name});
    if (!from || !to) continue;
    if (ends && ends != EndColumns{*from, *to}) {
      fail(
          "the ends could be {} and {}, or {} and {}; name them with --from-column and --to-column",
          columns.name(ends->first), columns.name(ends->second), columns.name(*from),
          columns.name(*to));
    }
    ends = {*from, *to};
  }
  return ends;
}

/// from_x, from_y, to_x and to_y, or none of them.
std::vector<std::size_t> position_columns(const Columns& columns) {
  std::vector<std::size_t> found;
  for (const std::string_view name : {"from_x", "from_y", "to_x", "to_y"}) {
    const auto column = columns.find({name});
    if (!column) return {};
    found.push_back(*column);
  }
  return found;
}

std::optional<std::size_t> weight_column(const Columns& columns, const GraphFileOptions& options) {
  if (options.weight) {
    const auto column = columns.find({*options.weight});
    if (!column)
      fail("no column is called {}; there are {}", in_quotes(*options.weight), columns.list());
    return column;
  }
  std::optional<std::size_t> weight;
  for (const std::string_view name : {"weight", "cost", "length", "distance"}) {
    const auto column = columns.find({name});
    if (column && weight) {
      fail("the weight could be {} or {}; choose with --weight", in_quotes(columns.name(*weight)),
           in_quotes(columns.name(*column)));
    }
    if (column) weight = column;
  }
  std::size_t with_names = 0;  // A data frame's row numbers have no name.
  for (std::size_t i = 0; i < columns.size(); ++i) with_names += columns.name(i).empty() ? 0 : 1;
  if (!weight && with_names > 2 + position_columns(columns).size()) {
    fail("no column is called weight, cost, length or distance; name one of {} with --weight",
         columns.list());
  }
  return weight;
}

NodeId node_in(const CsvTable& table, const CsvTable::Row& row, std::size_t column,
               GraphBuilder& builder) {
  const std::string_view name = row.text(column);
  if (name.empty()) fail("{} is empty", in_quotes(table.columns().name(column)));
  return builder.node(without_zero_fraction(name));
}

}  // namespace

std::string_view without_zero_fraction(std::string_view name) {
  const bool has_one = name.ends_with(".0") && name.size() > 2 &&
                       name.find_first_not_of("0123456789") == name.size() - 2;
  return has_one ? name.substr(0, name.size() - 2) : name;
}

EdgeColumns edge_columns(const Columns& columns, const GraphFileOptions& options) {
  const auto ends = end_columns(columns, options);
  if (!ends) {
    fail(
        "no header names the ends of the edges (from and to, source and target, node1 and node2, "
        "or u and v); found {}. Add a first line such as from,to,weight, name the columns with "
        "--from-column and --to-column, or read a grid with --as maze or --as costs",
        columns.list());
  }
  return {ends->first, ends->second, weight_column(columns, options)};
}

GraphBuilder read_edge_list(Source& source, const GraphFileOptions& options) {
  const CsvTable table{source.text(), source.decimal(), [&](const Columns& columns) {
                         return end_columns(columns, options).has_value();
                       }};
  const EdgeColumns found = edge_columns(table.columns(), options);
  const std::vector<std::size_t> at = position_columns(table.columns());
  std::vector<Point> positions;
  GraphBuilder builder;
  table.for_each_row([&](const CsvTable::Row& row) {
    const NodeId from = node_in(table, row, found.from, builder);
    const NodeId to = node_in(table, row, found.to, builder);
    const double cost = found.weight ? row.number(*found.weight) : 1;
    options.directed ? builder.add_arc(from, to, cost) : builder.add_edge(from, to, cost);
    if (at.empty()) return;
    positions.resize(builder.node_count());
    positions[from.index] = {row.number(at[0]), row.number(at[1])};
    positions[to.index] = {row.number(at[2]), row.number(at[3])};
  });
  builder.set_positions(std::move(positions));
  return builder;
}

std::string write_edge_list(const Graph& graph) {
  const std::span<const Point> positions = graph.positions();
  std::string out =
      positions.empty() ? "from,to,weight\n" : "from,to,weight,from_x,from_y,to_x,to_y\n";
  const auto put_row = [&](NodeId from, NodeId to, double weight) {
    put_csv_text(out, graph.name(from));
    put_csv_text(out += ',', graph.name(to));
    put_number(out += ',', weight);
    if (!positions.empty()) {
      for (const NodeId end : {from, to}) put_plain(out += ',', positions[end.index], Gazetteer{});
    }
    out += '\n';
  };
  for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
    const auto arcs = graph.arcs_from({node});
    if (arcs.empty()) put_row({node}, {node}, 0);  // Keeps a node that has no edge.
    for (const auto [to, weight] : arcs) {
      if (graph.is_directed() || node < to.index) put_row({node}, to, weight);
    }
  }
  return out;
}

void read_node_positions(Source& source, GraphBuilder& builder) {
  std::optional<std::size_t> name;
  std::optional<std::size_t> x;
  std::optional<std::size_t> y;
  const CsvTable table{source.text(), source.decimal(), [&](const Columns& columns) {
                         name = columns.find({"node", "id", "osmid", "name"});
                         x = columns.find({"x", "lon", "lng", "longitude"});
                         y = columns.find({"y", "lat", "latitude"});
                         return name && x && y;
                       }};
  if (!name || !x || !y) {
    fail("the columns must include node (or id), x and y; found {}", table.columns().list());
  }
  std::vector<Point> positions;
  table.for_each_row([&](const CsvTable::Row& row) {
    const NodeId node = node_in(table, row, *name, builder);
    positions.resize(builder.node_count(), {infinity, infinity});
    positions[node.index] = {row.number(*x), row.number(*y)};
  });
  const auto placed = [](Point point) { return std::isfinite(point.x + point.y); };
  const std::size_t count = std::count_if(positions.begin(), positions.end(), placed);
  if (count < builder.node_count()) {
    fail("{} of the {} nodes have no position", builder.node_count() - count, builder.node_count());
  }
  builder.set_positions(std::move(positions), !table.columns().find({"x"}));
}

}  // namespace beeway
