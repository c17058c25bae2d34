// The shortest-path formats of the 9th DIMACS Implementation Challenge.
#include <cmath>
#include <future>

#include "io/files.h"
#include "io/graph/graph_files.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

[[gnu::always_inline]] inline double take_number(std::string_view& line, std::string_view what) {
  const std::string_view word = take_word(line);
  const auto whole = parse_digits(word);
  return whole ? static_cast<double>(*whole) : number(word, what);
}

[[gnu::always_inline]] inline NodeId take_node(std::string_view& line, std::size_t nodes) {
  const double id = take_number(line, "a node");
  if (!(id >= 1 && id <= static_cast<double>(nodes)) || static_cast<std::uint32_t>(id) != id) {
    fail("nodes are numbered from 1 to {}, found {}", nodes, id);
  }
  return {static_cast<std::uint32_t>(id) - 1};
}

std::size_t take_count(std::string_view& line, std::string_view what, std::size_t limit) {
  const std::int64_t count = whole_number(take_word(line), fmt::format("the number of {}", what));
  if (count < 0) fail("the number of {} cannot be {}", what, count);
  if (static_cast<std::size_t>(count) > limit) {
    fail("{} {} are more than the limit of {}", count, what, limit);
  }
  return count;
}

/// Calls `problem(rest)` for the "p" line and `item(rest)` for each line that opens with `letter`.
template <class Problem, class Item>
void for_each_dimacs_line(std::string_view text, char letter, Problem problem, Item item) {
  bool has_problem = false;
  for_each_line(text, [&](std::string_view line) {
    const std::string_view whole = line;
    const std::string_view tag = take_word(line);
    const int kind = tag[0] | 0x20;
    if (kind == 'c') return;
    if (tag.size() == 1 && kind == letter) {
      if (!has_problem) fail("the \"p\" line must come before this one");
      item(line);
    } else if (tag.size() == 1 && kind == 'p') {
      if (std::exchange(has_problem, true)) fail("there is a second \"p\" line");
      problem(line);
    } else if (has_problem) {
      fail("a line begins with \"{}\" or \"c\", found {}", letter, in_quotes(whole));
    } else {
      return;  // A title.
    }
    if (!take_word(line).empty()) fail("there is too much on the line {}", in_quotes(whole));
  });
  if (!has_problem) fail("there is no \"p\" line, which gives a DIMACS file's size");
}

std::vector<Point> read_dimacs_coordinates(std::string_view text) {
  constexpr std::size_t shortest_line = 7;
  std::vector<Point> positions;
  const auto problem = [&](std::string_view& line) {
    for (int word = 0; word < 3; ++word) take_word(line);  // aux sp co
    const std::size_t nodes = take_count(line, "nodes", Graph::max_nodes);
    if (nodes > text.size() / shortest_line) fail("the file is too short for {} nodes", nodes);
    positions.assign(nodes, {infinity, infinity});
  };
  for_each_dimacs_line(text, 'v', problem, [&](std::string_view& line) {
    Point& position = positions[take_node(line, positions.size()).index];
    position.x = take_number(line, "x");
    position.y = take_number(line, "y");
  });
  for (std::size_t node = 0; node < positions.size(); ++node) {
    if (std::isinf(positions[node].x)) fail("node {} has no position", node + 1);
  }
  return positions;
}

bool turn_into_degrees(std::vector<Point>& positions) {
  Point most;
  for (const Point point : positions) {
    most = {std::max(most.x, std::abs(point.x)), std::max(most.y, std::abs(point.y))};
  }
  if (most.x > 180e6 || most.y > 90e6 || std::max(most.x, most.y) < 1e7) return false;
  for (Point& point : positions) point = {point.x / 1e6, point.y / 1e6};
  return true;
}

std::optional<std::filesystem::path> coordinates_beside(const Source& source) {
  std::filesystem::path file = source.file();
  if (last_extension(file) == ".gz") file.replace_extension();
  for (const char* extension : {".co", ".co.gz", ".CO", ".CO.GZ"}) {
    auto beside = std::filesystem::path{file}.replace_extension(extension);
    if (source.has_companion(beside)) return beside;
  }
  return std::nullopt;
}

GraphBuilder read_dimacs_arcs(std::string_view text) {
  GraphBuilder builder;
  std::size_t nodes = 0;
  std::size_t promised = 0;
  std::size_t arcs = 0;
  const auto problem = [&](std::string_view& line) {
    if (lower_case(take_word(line)) != "sp") fail("the problem line is \"p sp NODES ARCS\"");
    nodes = take_count(line, "nodes", Graph::max_nodes);
    promised = take_count(line, "arcs", Graph::max_arcs);
    // Memory follows the number of nodes, so a tiny file may not claim a huge one.
    if (const std::size_t most = 10'000'000 + text.size(); nodes > most) {
      fail("{} nodes are more than the limit of {} for a file of this size", nodes, most);
    }
    builder = GraphBuilder{nodes, 1};
    builder.reserve(std::min(promised, text.size() / 8));
  };
  for_each_dimacs_line(text, 'a', problem, [&](std::string_view& line) {
    const NodeId from = take_node(line, nodes);
    const NodeId to = take_node(line, nodes);
    builder.add_arc(from, to, take_number(line, "the weight"));
    ++arcs;
  });
  if (arcs != promised) fail("the \"p\" line promises {} arcs, but there are {}", promised, arcs);
  return builder;
}

}  // namespace

GraphBuilder read_dimacs(Source& source, bool planar) {
  const auto beside = coordinates_beside(source);
  if (!beside) return read_dimacs_arcs(source.text());
  auto coordinates = std::async(std::launch::async, [&] {
    return within(printable(beside->filename().string()),
                  [&] { return read_dimacs_coordinates(source.companion(*beside).text()); });
  });
  GraphBuilder builder = read_dimacs_arcs(source.text());
  std::vector<Point> positions = coordinates.get();
  const bool lon_lat = !planar && turn_into_degrees(positions);
  builder.set_positions(std::move(positions), lon_lat);
  return builder;
}

std::string write_dimacs(const Graph& graph) {
  std::string out = fmt::format("p sp {} {}\n", graph.node_count(), graph.arc_count());
  for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
    for (const auto [to, weight] : graph.arcs_from({node})) {
      put_whole(out += "a ", node + 1);
      put_whole(out += ' ', to.index + 1);
      put_number(out += ' ', weight);
      out += '\n';
    }
  }
  return out;
}

}  // namespace beeway
