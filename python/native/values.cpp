#include "values.h"

#include <array>

#include "app/typed_map.h"
#include "base/fail.h"
#include "beeway/graph.h"

namespace beeway::python {
namespace {

std::string shown(nb::handle object) { return std::string{nb::repr(object).c_str()}.substr(0, 80); }

AnyPlace node_of(const SharedMap& map, nb::handle node) {
  if (map.numbers.is_valid()) {
    if (PyObject* number = PyDict_GetItemWithError(map.numbers.ptr(), node.ptr())) {
      return NodeId{nb::cast<std::uint32_t>(nb::handle{number})};
    }
    if (PyErr_Occurred() != nullptr) nb::raise_python_error();
    fail("no node is {}", shown(node));
  }
  if (std::string_view name; nb::try_cast(node, name)) return map.fixed().place_named(name);
  if (std::int64_t number = 0; PyIndex_Check(node.ptr()) != 0 && nb::try_cast(node, number)) {
    return map.fixed().place_named(std::to_string(number));
  }
  throw nb::type_error(fmt::format("a node is a name or a number, found {}", shown(node)).c_str());
}

nb::object label_of(const SharedMap& map, NodeId node) {
  if (map.labels.is_valid()) return nb::borrow(PyTuple_GET_ITEM(map.labels.ptr(), node.index));
  if (map.is_numbered) return nb::int_{node.index};
  if (map.names.size() <= node.index) map.names.resize(node.index + 1);
  nb::object& name = map.names[node.index];
  if (!name.is_valid()) name = nb::cast(map.fixed().name(node));
  return name;
}

struct PythonSpeller {
  const SharedMap& map;

  template <class Plain>
  nb::object operator()(const Plain& plain) const {
    return nb::cast(plain);
  }
  nb::object operator()(std::monostate /*nothing*/) const { return nb::none(); }
  nb::object operator()(NodeId node) const { return label_of(map, node); }
  nb::object operator()(Cell cell) const { return nb::make_tuple(cell.x, cell.y); }
  nb::object operator()(Point point) const { return nb::make_tuple(point.x, point.y); }
  nb::object operator()(Point3 point) const { return nb::make_tuple(point.x, point.y, point.z); }
  nb::object operator()(const AnyPlace& place) const { return std::visit(*this, place); }
  nb::object operator()(const AnyPath& path) const { return to_python(map, path); }
  nb::object operator()(const Facts& facts) const { return to_python(map, facts); }
  nb::object operator()(const std::vector<Value>& values) const {
    nb::list list;
    for (const Value& value : values) list.append(std::visit(*this, value.held));
    return list;
  }
};

}  // namespace

AnyPlace place_of(const SharedMap& map, nb::handle place) {
  const std::size_t dimensions = map.fixed().dimensions();
  if (dimensions == 0) return node_of(map, place);
  const auto refuse = [&] {
    PyErr_Clear();
    return fmt::format("a place on {} is {}, found {}", map.fixed().description(),
                       dimensions == 2 ? "(x, y)" : "(x, y, z)", shown(place));
  };
  if (PySequence_Check(place.ptr()) == 0) {
    if (!nb::hasattr(place, "coords")) throw nb::type_error(refuse().c_str());
    if (nb::len(nb::object{place.attr("coords")}) != 1) throw Error{refuse()};
    return place_of(map, nb::object{place.attr("coords")[0]});  // A Shapely point.
  }
  if (std::string_view text; PyUnicode_Check(place.ptr()) && nb::try_cast(place, text)) {
    return map.fixed().place(text);
  }
  if (PySequence_Size(place.ptr()) != static_cast<Py_ssize_t>(dimensions)) throw Error{refuse()};
  std::array<double, 3> coordinates{};
  for (std::size_t axis = 0; axis < dimensions; ++axis) {
    if (!nb::try_cast(place[axis], coordinates[axis])) throw nb::type_error(refuse().c_str());
  }
  return map.fixed().place_at({coordinates.data(), dimensions});
}

std::vector<AnyPlace> each_place_of(const SharedMap& map, nb::handle places) {
  std::vector<AnyPlace> all;
  for (const nb::handle place : places) all.push_back(place_of(map, place));
  return all;
}

std::vector<AnyPlace> places_in(const SharedMap& map, nb::handle array) {
  std::vector<AnyPlace> places;
  if (const auto* graph = dynamic_cast<const TypedMap<Graph>*>(&map.fixed())) {
    const auto nodes = nb::cast<ArrayIn<std::uint32_t, 1>>(array);
    for (const std::uint32_t node : std::span{nodes.data(), nodes.size()}) {
      if (node >= graph->map().node_count()) fail("there is no node {}", node);
      places.emplace_back(NodeId{node});
    }
    return places;
  }
  const auto rows = nb::cast<ArrayIn<double, 2>>(array);
  const std::size_t width = map.fixed().dimensions();
  if (rows.shape(1) != width) fail("a place has {} coordinates, found {}", width, rows.shape(1));
  std::size_t row = 0;
  within("place", row, [&] {
    for (; row < rows.shape(0); ++row) {
      places.push_back(map.fixed().place_at({rows.data() + row * width, width}));
    }
  });
  return places;
}

nb::object to_python(const SharedMap& map, AnyPath path) {
  const std::size_t dimensions = map.fixed().dimensions();
  if (dimensions > 0 && size_of(path) == 0) {
    // An empty path has the type of any other, so that one of cells can index an array.
    const std::array<double, 3> origin{};
    std::visit([&]<class Place>(Place) { path = std::vector<Place>{}; },
               map.fixed().place_at({origin.data(), dimensions}));
  }
  return std::visit(
      [&]<class Place>(std::vector<Place>& places) -> nb::object {
        if constexpr (std::same_as<Place, NodeId>) {
          nb::object nodes = nb::steal(PyList_New(std::ssize(places)));
          if (!nodes.is_valid()) nb::raise_python_error();
          for (Py_ssize_t i = 0; i < std::ssize(places); ++i) {
            PyList_SET_ITEM(nodes.ptr(), i, label_of(map, places[i]).release().ptr());
          }
          return nodes;
        } else {
          using Coordinate = decltype(Place::x);
          const std::size_t count = places.size();
          return array_of<Coordinate>(std::move(places),
                                      {count, sizeof(Place) / sizeof(Coordinate)});
        }
      },
      path);
}

nb::dict to_python(const SharedMap& map, const Facts& facts) {
  nb::dict named;
  for (const Fact& fact : facts)
    named[fact.name.c_str()] = std::visit(PythonSpeller{map}, fact.value.held);
  return named;
}

nb::list to_python(const std::vector<std::vector<Point>>& lines) {
  nb::list arrays;
  for (const auto& line : lines) arrays.append(array_of<double>(line, {line.size(), 2}));
  return arrays;
}

Progress progress_of(nb::handle callback) {
  return [callback](std::string_view task, double fraction) {
    const nb::gil_scoped_acquire acquire;
    if (PyErr_CheckSignals() != 0) throw nb::python_error{};
    if (!callback.is_none()) callback(task, fraction);
  };
}

void warn_of_notes(const Options& options) {
  for (const std::string& note : options.notes()) {
    if (PyErr_WarnEx(PyExc_UserWarning, note.c_str(), 2) != 0) nb::raise_python_error();
  }
}

}  // namespace beeway::python
