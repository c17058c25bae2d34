#include "io/surfaces/surface_scene.h"

#include <numbers>

#include "maps/mesh/surface/surface_impl.h"

namespace beeway {
namespace {

constexpr Colour link_colour{116, 72, 184};
constexpr Colour hidden_route_colour{232, 122, 12, 120};

// The weights of a triangle's corners at a point of the picture, if it is there.
std::optional<Point3> weights_at(Point point, Point a, Point b, Point c) {
  const double area = cross(b - a, c - a);
  const Point3 weights{cross(b - point, c - point) / area, cross(c - point, a - point) / area,
                       cross(a - point, b - point) / area};
  return weights.x >= -1e-9 && weights.y >= -1e-9 && weights.z >= -1e-9 && area != 0
             ? std::optional{weights}
             : std::nullopt;
}

Point3 weighted(const Triangle3& face, const Point3& weights) {
  return face.a + (face.b - face.a) * weights.y + (face.c - face.a) * weights.z;
}

// From blue at 0, through green, to sand at 1.
Colour tint(double height, double light) {
  constexpr std::array<Point3, 3> ramp{{{140, 180, 216}, {178, 218, 186}, {250, 236, 190}}};
  const double along = 2 * std::clamp(height, 0.0, 1.0);
  const Point3 mixed =
      (along < 1 ? between(ramp[0], ramp[1], along) : between(ramp[1], ramp[2], along - 1)) *
      (0.55 + 0.45 * light);
  return {static_cast<std::uint8_t>(mixed.x), static_cast<std::uint8_t>(mixed.y),
          static_cast<std::uint8_t>(mixed.z)};
}

// The faces as pixels, with the nearness of each, which tells what they hide.
class DepthCanvas {
 public:
  DepthCanvas(const Scene& scene, const Camera& camera)
      : camera_{camera}, pixel_{1 / (1.5 * scene.scale())} {
    const Point size = scene.bounds.high - scene.bounds.low;
    raster.width = static_cast<int>(size.x / pixel_) + 1;
    raster.height = static_cast<int>(size.y / pixel_) + 1;
    raster.bounds = {scene.bounds.low,
                     scene.bounds.low + Point{1.0 * raster.width, 1.0 * raster.height} * pixel_};
    nearness_.assign(static_cast<std::size_t>(raster.width) * raster.height, -infinity);
    raster.pixels.assign(nearness_.size(), palette::paper);
  }

  template <class ColourAt>
  void paint(const Triangle3& face, ColourAt colour_at) {
    const std::array corners{on_canvas(face.a), on_canvas(face.b), on_canvas(face.c)};
    Box box;
    for (const Point corner : corners) box.add(corner);
    for (int y = std::max(0, static_cast<int>(box.low.y)); y <= box.high.y && y < raster.height;
         ++y) {
      for (int x = std::max(0, static_cast<int>(box.low.x)); x <= box.high.x && x < raster.width;
           ++x) {
        const auto weights = weights_at({x + 0.5, y + 0.5}, corners[0], corners[1], corners[2]);
        if (!weights) continue;
        const Point3 point = weighted(face, *weights);
        if (camera_.nearness(point) <= nearness_[index(x, y)]) continue;
        nearness_[index(x, y)] = camera_.nearness(point);
        raster.pixels[index(x, y)] = colour_at(point);
      }
    }
  }

  [[nodiscard]] bool shows(const Point3& point) const {
    const Point at = on_canvas(point);
    const auto shows_at = [&](Point beside) {
      const auto x = static_cast<int>(std::clamp(at.x + beside.x, 0.0, raster.width - 1.0));
      const auto y = static_cast<int>(std::clamp(at.y + beside.y, 0.0, raster.height - 1.0));
      return nearness_[index(x, y)] <= camera_.nearness(point) + 3 * pixel_;
    };
    return std::ranges::any_of(std::array<Point, 4>{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}}, shows_at);
  }

  /// Adds the stretches of a segment that no face hides.
  void add_visible(const Point3& from, const Point3& to, Lines& lines) const {
    const int steps = static_cast<int>(distance(on_canvas(from), on_canvas(to)) / 3) + 1;
    const auto at = [&](double step) { return between(from, to, step / steps); };
    for (int step = 0; step < steps; ++step) {
      const int first = step;
      while (step < steps && shows(at(step + 0.5))) ++step;
      if (step == first) continue;
      const Point start = camera_.flat(at(first));
      if (lines.lines.empty() || lines.lines.back().back() != start) lines.lines.push_back({start});
      lines.lines.back().push_back(camera_.flat(at(step)));
    }
  }

  Raster raster;

 private:
  [[nodiscard]] Point on_canvas(const Point3& point) const {
    const Point flat = camera_.flat(point);
    return Point{flat.x - raster.bounds.low.x, raster.bounds.high.y - flat.y} * (1 / pixel_);
  }
  [[nodiscard]] std::size_t index(int x, int y) const {
    return static_cast<std::size_t>(y) * raster.width + x;
  }

  const Camera& camera_;
  double pixel_;
  std::vector<double> nearness_;
};

void paint_faces(const Surface& surface, const Camera& camera, DepthCanvas& canvas) {
  const SurfaceMesh& mesh = surface.impl().network;
  const int up = static_cast<int>(surface.up());
  Box3 bounds;
  for (const Point3& point : mesh.points) bounds.add(point);
  const double rise = std::max(coordinate(bounds.high - bounds.low, up), 1e-3 * mesh.size);
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    const double light = camera.light_on(mesh.corners(face).normal());
    canvas.paint(mesh.corners(face), [&](const Point3& point) {
      return tint(coordinate(point - bounds.low, up) / rise, light);
    });
  }
}

void draw_edges(const SurfaceMesh& mesh, const DepthCanvas& canvas, bool with_mesh, Scene& scene) {
  Lines inner{{}, {58, 64, 78, 70}, 0.6};
  Lines rims{{}, palette::wall, 1.1};
  for (std::uint32_t edge = 0; edge < mesh.mesh.edges.size(); ++edge) {
    const bool is_rim = mesh.mesh.edges[edge].twin == no_id;
    if (!is_rim && (!with_mesh || mesh.mesh.edges[edge].twin > edge)) continue;
    canvas.add_visible(mesh.points[mesh.tail(edge)], mesh.points[mesh.head(edge)],
                       is_rim ? rims : inner);
  }
  scene.add(std::move(inner));
  scene.add(std::move(rims));
}

std::span<const Point3> points_in_space(const AnyPath& path) {
  const auto* points = std::get_if<std::vector<Point3>>(&path);
  return points != nullptr ? *points : std::span<const Point3>{};
}

void draw_route(const AnyRoute& route, const Camera& camera, const DepthCanvas& canvas,
                Scene& scene) {
  Dots explored{{}, {40, 110, 200}, 2};
  for (const Point3& point : points_in_space(route.explored)) {
    if (canvas.shows(point)) explored.centres.push_back(camera.flat(point));
  }
  scene.add(std::move(explored));
  const std::span<const Point3> path = points_in_space(route.path);
  std::vector<Point> whole;
  Lines visible;
  for (std::size_t i = 0; i < path.size(); ++i) {
    whole.push_back(camera.flat(path[i]));
    if (i > 0) canvas.add_visible(path[i - 1], path[i], visible);
  }
  if (!whole.empty()) scene.add(Lines{{std::move(whole)}, hidden_route_colour, 2});
  for (std::vector<Point>& stretch : visible.lines) scene.add_route(std::move(stretch));
}

void draw_reach(const Reach<Point3>& reach, const Camera& camera, const DepthCanvas& canvas,
                Scene& scene) {
  constexpr int shades = 12;
  double most = 0;
  for (const auto& row : reach) most = std::max(most, row.cost);
  std::array<std::vector<Point>, shades + 1> dots;
  for (const auto& row : reach) {
    if (canvas.shows(row.place))
      dots.at(most > 0 ? static_cast<int>(row.cost / most * shades) : 0)
          .push_back(camera.flat(row.place));
  }
  for (int shade = 0; shade <= shades; ++shade) {
    scene.add(Dots{std::move(dots.at(shade)), palette::distance(1.0 * shade / shades),
                   reach.size() > 2000 ? 2.0 : 4.0});
  }
}

}  // namespace

Camera::Camera(Axis up, double turn, double elevation) {
  constexpr double degree = std::numbers::pi / 180;
  // With y up, x still runs to the right, as it does in modelling programs.
  const Point right = rotated(up == Axis::y ? Point{0, 1} : Point{1, 0}, turn * degree);
  const Point away{-right.y, right.x};
  const int axis = static_cast<int>(up);
  right_ = raised_along(axis, right, 0);
  above_ = raised_along(axis, away * std::sin(elevation * degree), std::cos(elevation * degree));
  toward_ = cross(right_, above_);
}

Point Camera::flat(const Point3& point) const { return {dot(point, right_), dot(point, above_)}; }
double Camera::nearness(const Point3& point) const { return dot(point, toward_); }

double Camera::light_on(const Point3& normal) const {
  const Point3 lamp = toward_ * 0.66 + above_ * 0.6 - right_ * 0.45;
  return std::clamp(dot(normal, lamp) / std::copysign(norm(normal), dot(normal, toward_)), 0.0,
                    1.0);
}

std::optional<Point3> Camera::pick(const Surface& surface, Point point) const {
  const SurfaceMesh& mesh = surface.impl().network;
  std::optional<Point3> seen;
  for (std::uint32_t face = 0; face < mesh.face_count(); ++face) {
    const Triangle3 corners = mesh.corners(face);
    const auto weights = weights_at(point, flat(corners.a), flat(corners.b), flat(corners.c));
    if (!weights) continue;
    const Point3 hit = weighted(corners, *weights);
    if (!seen || nearness(hit) > nearness(*seen)) seen = hit;
  }
  return seen;
}

std::vector<std::vector<Point>> mesh_lines(const Surface& surface, const Camera& camera) {
  const SurfaceMesh& mesh = surface.impl().network;
  std::vector<std::vector<Point>> lines;
  for (std::uint32_t edge = 0; edge < mesh.mesh.edges.size(); ++edge) {
    if (mesh.mesh.edges[edge].twin < edge) continue;
    lines.push_back(
        {camera.flat(mesh.points[mesh.tail(edge)]), camera.flat(mesh.points[mesh.head(edge)])});
  }
  return lines;
}

Scene surface_scene(const Surface& surface, const Camera& camera, const Overlay& overlay,
                    bool with_mesh) {
  Scene scene{.y_up = true};
  for (const Point3& point : surface.vertices()) scene.bounds.include(camera.flat(point));
  const auto ends = [&](const std::vector<AnyPlace>& places) {
    std::vector<Point> points;
    for (const AnyPlace& place : places)
      scene.bounds.include(points.emplace_back(camera.flat(std::get<Point3>(place))));
    return points;
  };
  std::vector<Point> starts = ends(overlay.starts);
  std::vector<Point> goals = ends(overlay.goals);
  DepthCanvas canvas{scene, camera};
  paint_faces(surface, camera, canvas);
  scene.add(Raster{canvas.raster});
  draw_edges(surface.impl().network, canvas, with_mesh, scene);
  Lines links{{}, link_colour, 2.5};
  Dots link_ends{{}, link_colour, 4};
  for (const Link& link : surface.links()) {
    links.lines.push_back({camera.flat(link.from), camera.flat(link.to)});
    std::ranges::copy(links.lines.back(), std::back_inserter(link_ends.centres));
  }
  scene.add(std::move(links));
  scene.add(std::move(link_ends));
  if (overlay.route != nullptr) draw_route(*overlay.route, camera, canvas, scene);
  if (const auto* reach = overlay.reach != nullptr
                              ? std::get_if<Reach<Point3>>(&overlay.reach->reached)
                              : nullptr) {
    draw_reach(*reach, camera, canvas, scene);
  }
  scene.add_ends(std::move(starts), std::move(goals));
  return scene;
}

}  // namespace beeway
