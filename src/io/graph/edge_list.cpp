// Tables of edges, and tables of the positions of their nodes.
#include <array>
#include <cmath>

#include "io/graph/graph_files.h"
#include "io/spelling.h"
#include "io/text.h"
#include "maps/mesh/shapes/boundaries.h"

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
  for (const std::string_view name : usual_weight_names) {
    const auto column = columns.find({name});
    if (column && weight) {
      fail("the weight could be {} or {}; choose with --weight", in_quotes(columns.name(*weight)),
           in_quotes(columns.name(*column)));
    }
    if (column) weight = column;
  }
  std::size_t with_names = 0;  // A data frame's row numbers have no name.
  for (std::size_t i = 0; i < columns.size(); ++i) with_names += columns.name(i).empty() ? 0 : 1;
  if (!weight && with_names > (options.one_way_column ? 3 : 2) + position_columns(columns).size()) {
    fail("no column is called weight, cost, length or distance; name one of {} with --weight",
         columns.list());
  }
  return weight;
}

NodeId node_in(const CsvTable& table, const CsvTable::Row& row, std::size_t column,
               GraphBuilder& builder) {
  const std::string_view name = row.text(column);
  if (name.empty()) fail("{} is empty", in_quotes(table.columns().name(column)));
  // A spreadsheet shows a number of twelve digits like this, and saves what it shows.
  if (name.size() > 5 && name.substr(name.size() - 4, 3) == "E+1" && name[0] <= '9' &&
      (name[1] == '.' || name[1] == ',')) {
    fail("the node {} has lost its last digits; save the column as text", in_quotes(name));
  }
  return builder.node(without_zero_fraction(name));
}

// The direction is never taken from a column unasked, but nor is such a column passed in silence.
void note_unused_direction(Source& source, const Columns& columns) {
  for (std::size_t column = 0; column < columns.size(); ++column) {
    const std::string key = column_key(columns.name(column));
    if (key == "oneway" || key == "one_way" || key == "directed") {
      source.note(fmt::format("the column {0} is not used; --one-way-column {0} follows it",
                              printable(columns.name(column))));
    } else if (key == "reverse_cost") {
      source.note("the column reverse_cost is not used; give each way its own row, and --directed");
    }
  }
}

void add_edge_rows(const CsvTable& table, const GraphFileOptions& options, GraphBuilder& builder,
                   std::vector<Point>& positions) {
  const EdgeColumns found = edge_columns(table.columns(), options);
  const std::vector<std::size_t> at = position_columns(table.columns());
  const std::size_t one_way =
      options.one_way_column ? table.columns().require(*options.one_way_column) : 0;
  const Way usual = options.directed ? Way::forward : Way::both;
  table.for_each_row([&](const CsvTable::Row& row) {
    const NodeId from = node_in(table, row, found.from, builder);
    const NodeId to = node_in(table, row, found.to, builder);
    const auto way =
        options.one_way_column ? way_of(row.text(one_way), *options.one_way_column) : usual;
    add_way(builder, from, to, found.weight ? row.number(*found.weight) : 1, way.value_or(usual));
    if (at.empty()) return;
    positions.resize(builder.node_count());
    positions[from.index] = {row.number(at[0]), row.number(at[1])};
    positions[to.index] = {row.number(at[2]), row.number(at[3])};
  });
}

}  // namespace

std::string_view without_zero_fraction(std::string_view name) {
  const bool has_one = name.ends_with(".0") && name.size() > 2 &&
                       name.find_first_not_of("0123456789") == name.size() - 2;
  return has_one ? name.substr(0, name.size() - 2) : name;
}

std::optional<Way> way_of(std::string_view text, std::string_view what) {
  const std::string word = lower_case(text);
  if (word == "-1" || word == "reverse") return Way::backward;
  if (word == "reversible" || word == "alternating") return Way::both;
  const auto flag = word == "nan" ? std::nullopt : yes_or_no(text, what);
  return flag ? std::optional{*flag ? Way::forward : Way::both} : std::nullopt;
}

void add_way(GraphBuilder& builder, NodeId from, NodeId to, double weight, Way way) {
  if (way == Way::both) return builder.add_edge(from, to, weight);
  way == Way::forward ? builder.add_arc(from, to, weight) : builder.add_arc(to, from, weight);
}

bool names_ends_of_edges(std::string_view text) {
  const auto has_ends = [](const Columns& columns) { return end_columns(columns, {}).has_value(); };
  return has_ends(CsvTable::columns_of(text, has_ends));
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
  const auto has_ends = [&](const Columns& columns) {
    return end_columns(columns, options).has_value();
  };
  std::vector<Point> positions;
  GraphBuilder builder;
  CsvTable::for_each_piece(source, has_ends, [&](const CsvTable& table) {
    if (builder.node_count() == 0 && !options.one_way_column && !options.directed) {
      note_unused_direction(source, table.columns());
    }
    add_edge_rows(table, options, builder, positions);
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
    require_in_range(positions[node.index]);
  });
  positions.resize(builder.node_count(), {infinity, infinity});
  const auto absent = std::ranges::find(positions, infinity, &Point::x);
  if (absent != positions.end()) {
    fail("{} of the {} nodes have no position, such as {}",
         std::ranges::count(positions, infinity, &Point::x), positions.size(),
         in_quotes(builder.build().name({static_cast<std::uint32_t>(absent - positions.begin())})));
  }
  builder.set_positions(std::move(positions), !table.columns().find({"x"}));
}

}  // namespace beeway
