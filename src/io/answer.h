// Answers from any kind of map, in the form in which they are printed and drawn.
#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "beeway/places.h"
#include "beeway/route.h"
#include "beeway/shapes.h"

namespace beeway {

using AnyPlace = std::variant<NodeId, Cell, Point, Point3>;
using AnyPath =
    std::variant<std::vector<NodeId>, std::vector<Cell>, std::vector<Point>, std::vector<Point3>>;

[[nodiscard]] inline std::size_t size_of(const AnyPath& path) {
  return std::visit([](const auto& places) { return places.size(); }, path);
}

struct Fact;
/// Named values in order: `Facts{{"kind", "graph"}, {"nodes", 7}}`. Names are in snake_case.
using Facts = std::vector<Fact>;

/// Whatever JSON can hold, and places.
struct Value {
  std::variant<std::monostate, bool, std::int64_t, std::uint64_t, double, std::string, AnyPlace,
               AnyPath, std::vector<Value>, Facts>
      held;

  Value();
  template <class Held>
    requires(!std::same_as<Held, Value>)
  Value(Held value);
};

struct Fact {
  std::string name;
  Value value;
};

inline Value::Value() = default;

template <class Held>
  requires(!std::same_as<Held, Value>)
Value::Value(Held value) {
  if constexpr (std::integral<Held> && !std::same_as<Held, bool>) {
    held = std::conditional_t<std::is_signed_v<Held>, std::int64_t, std::uint64_t>{value};
  } else if constexpr (std::convertible_to<Held, std::string_view>) {
    held = std::string{std::move(value)};
  } else {
    held = std::move(value);
  }
}

struct AnyRoute {
  Status status = Status::unreachable;
  double cost = infinity;
  AnyPath path;
  Facts facts;  ///< What else there is to say of this route, such as how far an end was moved.
  AnyPath explored;
};

/// What can be reached on a map without cells or nodes.
struct ReachedArea {
  std::vector<Polygon> polygons;
  Reach<Point> corners;
};

struct AnyReach {
  Status status = Status::ok;  ///< `start_blocked` if any start is.
  std::variant<Reach<NodeId>, Reach<Cell>, Reach<Point>, Reach<Point3>, ReachedArea> reached;
  Facts facts;
};

/// What a picture shows on top of its map. Any of it may be absent.
struct Overlay {
  std::vector<AnyPlace> starts;
  std::vector<AnyPlace> goals;  ///< Places on the way are among them.
  const AnyRoute* route = nullptr;
  const AnyReach* reach = nullptr;
  const Facts* sight = nullptr;
};

/// How a map's places are read and written.
class Gazetteer {
 public:
  virtual ~Gazetteer() = default;

  /// How many numbers make a place, or 0 where places are names.
  [[nodiscard]] virtual std::size_t dimensions() const { return 2; }
  /// These throw Error for what cannot be a place. One outside the map is merely blocked.
  [[nodiscard]] virtual AnyPlace place_at(std::span<const double> coordinates) const;
  [[nodiscard]] virtual AnyPlace place_named(std::string_view name) const;
  /// A place as it is typed: "3,4" or a name.
  [[nodiscard]] AnyPlace place(std::string_view text) const;

  [[nodiscard]] virtual std::string name(NodeId node) const { return std::to_string(node.index); }
  /// Where a place goes in GeoJSON. Throws Error if the map has no coordinates.
  [[nodiscard]] virtual Point position(const AnyPlace& place) const;
  /// A path as GeoJSON draws it: one line through its positions, unless the map is curved.
  [[nodiscard]] virtual std::vector<std::vector<Point>> lines(const AnyPath& path) const;
  /// The name for GeoJSON's `crs` member, or nothing for longitude and latitude.
  [[nodiscard]] virtual std::string crs() const { return "planar"; }
};

}  // namespace beeway
