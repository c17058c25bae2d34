// Graphs from arrays and from dictionaries.
#include "app/graph/graph_map.h"
#include "bindings.h"
#include "io/graph/graph_files.h"

namespace beeway::python {
namespace {

using Positions = std::optional<ArrayIn<double, 2>>;

nb::dict numbers_of(const nb::tuple& labels) {
  nb::dict numbers;
  for (std::size_t node = 0; node < labels.size(); ++node) numbers[labels[node]] = node;
  return numbers;
}

// Pictures and files show a node by its label's text.
GraphBuilder labelled_builder(const nb::tuple& labels) {
  GraphBuilder builder;
  for (const nb::handle label : labels) {
    const std::size_t before = builder.node_count();
    auto name = nb::cast<std::string>(nb::str{label});
    while (builder.node(name).index < before) name += '\'';
  }
  return builder;
}

std::unique_ptr<SharedMap> finished(GraphBuilder& builder, const Positions& positions,
                                    bool lon_lat) {
  if (positions) {
    if (positions->shape(1) != 2) fail("a position is (x, y)");
    std::vector<Point> points(positions->shape(0));
    for (std::size_t i = 0; i < points.size(); ++i)
      points[i] = {(*positions)(i, 0), (*positions)(i, 1)};
    builder.set_positions(std::move(points), lon_lat);
  }
  return make_map({}, [&](const Options&) { return std::make_unique<GraphMap>(builder.build()); });
}

void label_nodes(SharedMap& map, const std::optional<nb::tuple>& labels) {
  map.is_numbered = true;
  if (!labels) return;
  const auto& graph = dynamic_cast<const GraphMap&>(map.fixed()).map();
  const nb::dict numbers = numbers_of(*labels);
  if (numbers.size() != graph.node_count() || labels->size() != numbers.size()) {
    fail("there are {} different labels for {} nodes", numbers.size(), graph.node_count());
  }
  map.labels = *labels;
  map.numbers = numbers;
}

std::unique_ptr<SharedMap> graph_from_arrays(std::size_t nodes,
                                             const std::optional<nb::tuple>& labels,
                                             const ArrayIn<std::uint32_t, 1>& from,
                                             const ArrayIn<std::uint32_t, 1>& to,
                                             const ArrayIn<double, 1>& weights, bool directed,
                                             const Positions& positions, bool lon_lat) {
  if (from.size() != to.size() || from.size() != weights.size()) {
    fail("there are {} starts, {} ends and {} weights", from.size(), to.size(), weights.size());
  }
  GraphBuilder builder = labels ? labelled_builder(*labels) : GraphBuilder{nodes};
  builder.reserve(from.size() * (directed ? 1 : 2));
  for (std::size_t i = 0; i < from.size(); ++i) {
    directed ? builder.add_arc({from(i)}, {to(i)}, weights(i))
             : builder.add_edge({from(i)}, {to(i)}, weights(i));
  }
  auto map = finished(builder, positions, lon_lat);
  label_nodes(*map, labels);
  return map;
}

std::unique_ptr<SharedMap> graph_from_rows(const ArrayIn<std::uint32_t, 1>& first,
                                           const ArrayIn<std::uint32_t, 1>& heads,
                                           const ArrayIn<double, 1>& weights) {
  auto map = make_map({}, [&](const Options&) {
    return std::make_unique<GraphMap>(Graph::from_rows({first.data(), first.size()},
                                                       {heads.data(), heads.size()},
                                                       {weights.data(), weights.size()}));
  });
  label_nodes(*map, {});
  return map;
}

/// Walks `{node: {neighbour: value}}` or `{node: [neighbour]}`. A value is a weight, a dictionary
/// of attributes or, in a multigraph, a dictionary of those.
class ArcLister {
 public:
  ArcLister(nb::object weight, bool is_multigraph)
      : weight_{std::move(weight)}, is_multigraph_{is_multigraph} {
    if (!weight_.is_none()) return;
    for (const std::string_view name : usual_weight_names) {
      usual_names_.emplace_back(name.data(), name.size());
    }
  }

  nb::tuple list(const nb::dict& adjacency) {
    for (const auto [label, neighbours] : adjacency) number(label);
    for (const auto [label, neighbours] : adjacency) add_row(label, neighbours);
    const std::size_t count = weights_.size();
    return nb::make_tuple(nb::tuple{labels_}, array_of<std::uint32_t>(std::move(from_), {count}),
                          array_of<std::uint32_t>(std::move(to_), {count}),
                          array_of<double>(std::move(weights_), {count}));
  }

 private:
  std::uint32_t number(nb::handle label) {
    if (PyObject* known = PyDict_GetItemWithError(numbers_.ptr(), label.ptr())) {
      return nb::cast<std::uint32_t>(nb::handle{known});
    }
    if (PyErr_Occurred() != nullptr) nb::raise_python_error();
    numbers_[label] = labels_.size();
    labels_.append(label);
    return labels_.size() - 1;
  }

  void add_row(nb::handle label, nb::handle neighbours) {
    const std::uint32_t from = number(label);
    if (nb::isinstance<nb::str>(neighbours))
      throw nb::type_error("neighbours are a dict or a list, not a str");
    if (!nb::isinstance<nb::dict>(neighbours)) {
      if (nb::hasattr(neighbours, "keys")) return add_row(label, nb::dict{}.type()(neighbours));
      for (const nb::handle to : neighbours) add(from, number(to), nb::int_{1});
      return;
    }
    for (const auto [to, value] : nb::borrow<nb::dict>(neighbours)) {
      if (!is_multigraph_) {
        add(from, number(to), value);
        continue;
      }
      for (const nb::handle one : value.attr("values")()) add(from, number(to), one);
    }
  }

  // Where no weight is named, it is the one attribute that has a usual name. Edges weigh 1 until
  // one has it.
  void choose_weight(nb::handle attributes) {
    for (const nb::str& name : usual_names_) {
      if (name.is(weight_) || PyDict_GetItem(attributes.ptr(), name.ptr()) == nullptr) continue;
      if (!weight_.is_none()) {
        fail("the weight could be {} or {}; choose with `weight`", nb::repr(weight_).c_str(),
             nb::repr(name).c_str());
      }
      weight_ = name;
      if (unweighed_) refuse_edge(unweighed_->first, unweighed_->second, true);
    }
  }

  [[noreturn]] void refuse_edge(std::uint32_t from, std::uint32_t to, bool has_attributes) const {
    fail("the edge from {} to {} has no number as its {}", nb::repr(labels_[from]).c_str(),
         nb::repr(labels_[to]).c_str(), has_attributes ? nb::repr(weight_).c_str() : "weight");
  }

  void add(std::uint32_t from, std::uint32_t to, nb::handle value) {
    double weight = 1;
    const bool has_attributes = nb::isinstance<nb::dict>(value);
    if (has_attributes) choose_weight(value);
    if (has_attributes && weight_.is_none()) {
      if (!unweighed_) unweighed_ = {from, to};
    } else {
      const nb::handle given = has_attributes ? PyDict_GetItem(value.ptr(), weight_.ptr()) : value;
      if (!given.is_valid() || !nb::try_cast(given, weight)) refuse_edge(from, to, has_attributes);
    }
    from_.push_back(from);
    to_.push_back(to);
    weights_.push_back(weight);
  }

  nb::object weight_;
  bool is_multigraph_;
  nb::dict numbers_;
  nb::list labels_;
  std::vector<nb::str> usual_names_;
  std::optional<std::pair<std::uint32_t, std::uint32_t>> unweighed_;
  std::vector<std::uint32_t> from_;
  std::vector<std::uint32_t> to_;
  std::vector<double> weights_;
};

nb::tuple columns_of_edges(std::vector<std::string> names, const Spelled& spelled) {
  const Options options = options_of(spelled);
  const EdgeColumns found =
      edge_columns(Columns{std::move(names)}, {.weight = options.text("weight"),
                                               .from_column = options.text("from-column"),
                                               .to_column = options.text("to-column")});
  return nb::make_tuple(found.from, found.to, found.weight);
}

nb::object node_numbers(const SharedMap& map, nb::handle nodes) {
  const auto found = places_as<NodeId>(each_place_of(map, nodes));
  return array_of<std::uint32_t>(found, {found.size()});
}

std::vector<std::string> names_of(const SharedMap& map, nb::handle numbers) {
  std::vector<std::string> names;
  for (const AnyPlace& node : places_in(map, numbers))
    names.push_back(map.fixed().name(std::get<NodeId>(node)));
  return names;
}

nb::object every_node(const SharedMap& map) {
  std::vector<NodeId> nodes(dynamic_cast<const GraphMap&>(map.fixed()).map().node_count());
  for (std::uint32_t node = 0; node < nodes.size(); ++node) nodes[node] = {node};
  return to_python(map, AnyPath{std::move(nodes)});
}

}  // namespace

void bind_graphs(nb::module_& module, MapClass& map) {
  const nb::arg any;
  module
      .def("graph", graph_from_arrays, any, nb::arg().none(), any, any, any, any, nb::arg().none(),
           any)
      .def("graph_of_rows", graph_from_rows)
      .def("edge_columns", columns_of_edges)
      .def(
          "arcs_of",
          [](const nb::dict& adjacency, nb::object weight, bool is_multigraph) {
            return ArcLister{std::move(weight), is_multigraph}.list(adjacency);
          },
          any, nb::arg().none(), any);
  map.def("node_numbers", node_numbers)
      .def("names", names_of)
      .def("nodes", every_node)
      .def("label_nodes", label_nodes, nb::arg().none())
      .def_ro("is_numbered", &SharedMap::is_numbered)
      .def_prop_ro("labels", [](const SharedMap& self) {
        return self.labels.is_valid() ? self.labels : nb::none();
      });
}

}  // namespace beeway::python
