#pragma once

#include "geometry/plane.h"

namespace beeway {

/// A point of the WGS84 ellipsoid, stretched along its axis onto the unit sphere. Stretching keeps
/// planes through the centre, so great circles here are those of longitude and latitude.
struct UnitVector {
  double x = 0;
  double y = 0;
  double z = 0;

  friend auto operator<=>(const UnitVector&, const UnitVector&) = default;
  friend UnitVector operator+(UnitVector a, UnitVector b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
  }
  friend UnitVector operator-(UnitVector a, UnitVector b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
  }
  friend UnitVector operator*(UnitVector a, double factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
  }
  friend double dot(UnitVector a, UnitVector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
  friend UnitVector cross(UnitVector a, UnitVector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
  }
  friend double magnitude(UnitVector a) { return std::abs(a.x) + std::abs(a.y) + std::abs(a.z); }
};

/// Of length 1, with components too small for exact arithmetic flushed to zero.
UnitVector normalised(UnitVector vector);
/// From longitude and latitude in degrees. Both sides of the 180th meridian give the same point.
UnitVector from_degrees(Point lon_lat);
Point to_degrees(UnitVector position);

/// The geometry of the globe, with the interface of `Plane`. Straight lines are great circles, and
/// lengths are metres along geodesics of WGS84.
struct Sphere {
  using Position = UnitVector;
  static constexpr bool is_flat = false;
  static constexpr double equatorial_radius = 6378137;
  static constexpr double flattening = 1 / 298.257223563;
  static constexpr double polar_radius = equatorial_radius * (1 - flattening);

  /// Where the short arcs ab and cd meet.
  struct Crossing {
    UnitVector a, b, c, d;

    UnitVector rounded() const;
    static bool is_at(UnitVector /*position*/) { return false; }
    static double rounding_error(UnitVector /*rounded*/) { return 0x1p-49; }
  };

  struct Box {
    static constexpr double none = beeway::Box::none;
    UnitVector low = {none, none, none};
    UnitVector high = {-none, -none, -none};

    bool empty() const { return low.x > high.x; }
    /// In metres, roughly.
    double size() const {
      return empty() ? 0 : std::sqrt(dot(high - low, high - low)) * equatorial_radius;
    }
    void add(UnitVector point) { add(Box{point, point}); }
    void add(const Box& other) {
      low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
             std::min(low.z, other.low.z)};
      high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
              std::max(high.z, other.high.z)};
    }
    bool meets(const Box& other) const {
      const UnitVector before = low - other.high;
      const UnitVector after = other.low - high;
      return std::max({before.x, before.y, before.z, after.x, after.y, after.z}) <= 0;
    }
  };

  struct Site {
    UnitVector at;
    std::uint32_t vertex = no_id;
  };

  /// The view from straight above a place, in metres east and north. The ellipsoid's changing
  /// curvature lets it overstate a distance by at most `overstatement`.
  class Chart {
   public:
    static constexpr double overstatement = 1e-5;

    explicit Chart(UnitVector origin);

    Point offset(UnitVector position) const {
      return {dot(position - origin_, east_) * equatorial_radius,
              dot(position - origin_, north_) * north_scale_};
    }
    UnitVector travel(Point step) const;

   private:
    UnitVector origin_, east_, north_;
    double north_scale_;
  };

  const UnitVector* points = nullptr;
  const Crossing* crossings = nullptr;
  std::uint32_t first_crossing = no_id;
  double slack = 0;

  Site site(std::uint32_t vertex) const { return {points[vertex], vertex}; }

  [[gnu::always_inline]] int turn(const Site& a, const Site& b, const Site& c) const {
    const UnitVector u = b.at - a.at;
    const UnitVector v = c.at - a.at;
    const double volume = dot(cross(a.at, u), v);
    const double error = (0x1p-50 * magnitude(u) + 8 * slack) * magnitude(v) +
                         8 * slack * (magnitude(u) + 8 * slack);
    if (std::abs(volume) > error) [[likely]]
      return volume > 0 ? 1 : -1;
    return close_turn(a, b, c);
  }

  /// Thomas's formula (1970), to second order in the flattening, where that is within 5e-7 of the
  /// geodesic; GeographicLib for the longest lines.
  static double length(UnitVector a, UnitVector b);

  static bool is_between(const Site& a, const Site& b, const Site& c) {
    return dot(a.at - b.at, c.at - b.at) < 0;
  }
  static UnitVector between(UnitVector a, UnitVector b, double share) {
    return normalised(a + (b - a) * share);
  }
  /// Halfway along the shortest line on the ellipsoid, which need not be on the great circle.
  static UnitVector geodesic_middle(UnitVector a, UnitVector b);
  static UnitVector nearest_on_edge(UnitVector position, UnitVector a, UnitVector b);
  static double grain(UnitVector /*position*/) { return 4e-9; }
  static Point sort_key(UnitVector position);
  static Box enclosure(const Box& box, double margin);
  static bool clearly_in_circle(UnitVector a, UnitVector b, UnitVector c, UnitVector d);

  /// An octahedron, turned so that no place that people name lies on its vertices or edges.
  static constexpr std::array<UnitVector, 6> frame = {{{2. / 7, 3. / 7, 6. / 7},
                                                       {3. / 7, -6. / 7, 2. / 7},
                                                       {6. / 7, 2. / 7, -3. / 7},
                                                       {-2. / 7, -3. / 7, -6. / 7},
                                                       {-3. / 7, 6. / 7, -2. / 7},
                                                       {-6. / 7, -2. / 7, 3. / 7}}};
  static constexpr std::array<std::array<std::uint32_t, 3>, 8> frame_triangles = {
      {{0, 1, 2}, {0, 2, 4}, {0, 4, 5}, {0, 5, 1}, {3, 2, 1}, {3, 4, 2}, {3, 5, 4}, {3, 1, 5}}};
  static constexpr std::uint32_t rim_edges = 0;
  static bool is_on_rim(UnitVector /*position*/) { return false; }

 private:
  int close_turn(Site a, Site b, Site c) const;
};

}  // namespace beeway
