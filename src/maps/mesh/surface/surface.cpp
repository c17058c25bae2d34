#include "base/archive.h"
#include "base/disjoint_sets.h"
#include "base/fail.h"
#include "maps/mesh/surface/surface_impl.h"

namespace beeway {
namespace {

void require_valid(const SurfaceOptions& options) {
  if (const double slope = options.max_slope.value_or(0); !(slope >= 0 && slope <= 90)) {
    fail("the slope limit must be from 0 to 90 degrees, found {}", slope);
  }
  if (const double weld = options.weld.value_or(0); !(weld >= 0 && weld < infinity)) {
    fail("the welding distance must be finite and not negative, found {}", weld);
  }
}

LandedLink land_link(const SurfaceMesh& surface, const Link& link, double snap) {
  const auto land = [&](const Point3& end) {
    require_in_space(end);
    SurfaceSite site;
    surface.land(end, snap, site);
    if (site.is_free()) return site.at;
    surface.land(end, infinity, site);
    fail("its end {},{},{} is {:.6g} from the surface; move it, or raise link-snap that far", end.x,
         end.y, end.z, site.moved);
  };
  LandedLink landed{land(link.from), land(link.to), 0, link.one_way ? 1U : 0U};
  landed.cost = link.cost.value_or(distance(landed.from, landed.to));
  if (!(landed.cost >= 0 && landed.cost < infinity)) {
    fail("its cost must be finite and not negative, found {}", landed.cost);
  }
  return landed;
}

// Whether a vertex touches a face that it is no corner of, or nearly touches another part.
bool is_unjoined(const SurfaceMesh& surface, std::uint32_t edge, double weld) {
  const std::uint32_t vertex = surface.tail(edge);
  const Point3 point = surface.points[vertex];
  const double reach = std::max(weld, 1e-4 * surface.size);
  bool touches = false;
  surface.for_each_near(point, reach, [&](std::uint32_t face) {
    for (const Mesh::Edge& side : surface.mesh.edges_of(face)) {
      if (side.vertex == vertex) return;
    }
    const bool apart = surface.mesh.part_of_face(face) != surface.mesh.part_of_face(edge / 3);
    touches |=
        distance(surface.corners(face).nearest_point(point), point) <= (apart ? reach : weld);
  });
  return touches;
}

void report_unjoined(const SurfaceMesh& surface, double weld, SurfaceReport& report) {
  std::vector<Point3>& places = report.unjoined_places;
  for (std::uint32_t edge = 0; edge < surface.mesh.edges.size(); ++edge) {
    if (surface.is_open(edge) && is_unjoined(surface, edge, weld)) {
      places.push_back(surface.points[surface.tail(edge)]);
    }
  }
  std::ranges::sort(places);
  places.erase(std::unique(places.begin(), places.end()), places.end());
  report.unjoined = places.size();
  places.resize(std::min(places.size(), SurfaceReport::max_places));
}

// On open terrain a search heads straight for its goal, and a table would only cost memory.
bool is_navigation_mesh(const SurfaceMesh& surface) {
  std::size_t open_edges = 0;
  for (std::uint32_t edge = 0; edge < surface.mesh.edges.size(); ++edge) {
    open_edges += surface.is_open(edge) ? 1 : 0;
  }
  return 3 * open_edges >= surface.vertex_count();
}

}  // namespace

Surface::Surface(const SurfaceShapes& shapes, const SurfaceOptions& options) {
  require_valid(options);
  auto impl = std::make_shared<Impl>();
  TriangleSoup soup = triangulate(shapes);
  const double weld = options.weld.value_or(1e-6 * soup.bounds().diagonal());
  mend(soup, weld, impl->report);
  if (soup.triangles.empty()) fail("there is no face with any area");
  if (options.max_slope) {
    impl->report.sloping_faces = std::erase_if(soup.triangles, [&](const Triangle& triangle) {
      return is_steeper(soup.corners(triangle), options.up, *options.max_slope);
    });
    if (soup.triangles.empty()) {
      fail("every face is steeper than {} degrees, with {} as the up axis", *options.max_slope,
           "xyz"[static_cast<int>(options.up)]);
    }
  }
  impl->points = std::move(soup.points);
  impl->triangles = std::move(soup.triangles);
  impl->up = options.up;
  impl->steep_above = options.max_slope.value_or(steep_slope);
  impl->table_use = options.route_table;
  impl->lay_faces();
  report_unjoined(impl->network, weld, impl->report);
  std::vector<LandedLink> links;
  links.reserve(shapes.links.size());
  for (const Link& link : shapes.links) {
    links.push_back(within("link", links.size() + 1,
                           [&] { return land_link(impl->network, link, options.link_snap); }));
  }
  impl->links = std::move(links);
  impl->connect();
  impl_ = std::move(impl);
}

void Surface::Impl::prepare() {
  lay_faces();
  connect();
}

void Surface::Impl::lay_faces() {
  network = {SurfaceMesh{{{points.begin(), points.end()}, {triangles.begin(), triangles.end()}}},
             {}};
  std::vector<std::uint8_t> steep(network.face_count());
  for (std::uint32_t face = 0; face < steep.size(); ++face) {
    steep[face] = is_steeper(network.corners(face), up, steep_above) ? 1 : 0;
  }
  steep_faces = std::ranges::count(steep, 1);
  is_steep = std::move(steep);
}

void Surface::Impl::connect() {
  network.links = links;
  Mesh& mesh = network.mesh;
  DisjointSets zones{mesh.part_of_zone.size()};
  SurfaceSite site;
  for (const LandedLink& link : links) {
    std::uint32_t zone = no_id;
    for (const Point3& end : {link.from, link.to}) {
      network.land(end, 0, site);
      for (const std::uint32_t face : site.faces) {
        if (zone == no_id) zone = mesh.zone_of_face[face];
        zones.unite(zone, mesh.zone_of_face[face]);
      }
    }
  }
  auto [part_of_zone, parts] = std::move(zones).number();
  mesh.part_of_zone = std::move(part_of_zone);
  mesh.part_count = parts;

  if (table_use == RouteTableUse::always) {
    if (network.node_count() > RouteTable::max_nodes) {
      fail("a route table can have at most {} vertices and link ends, and this surface has {}",
           RouteTable::max_nodes, network.node_count());
    }
    table = RouteTable{network, std::numeric_limits<std::size_t>::max()};
  } else if (table_use == RouteTableUse::automatic && network.node_count() <= 2048 &&
             is_navigation_mesh(network)) {
    table = RouteTable{network, 30'000'000};
  }
}

void Surface::Impl::archive_source(Archive& archive) {
  archive("points", points);
  archive("triangles", triangles);
  archive("links", links);
  archive("up", up);
  archive("steep_above", steep_above);
  archive("table_use", table_use);
  archive("welded_vertices", report.welded_vertices);
  archive("t_junctions", report.t_junctions);
  archive("empty_faces", report.empty_faces);
  archive("repeated_faces", report.repeated_faces);
  archive("sloping_faces", report.sloping_faces);
  archive("unjoined", report.unjoined);
  archive("unjoined_places", report.unjoined_places);
  if (!archive.opening()) return;
  archive.require(!triangles.empty() && triangles.size() <= max_faces, "triangles");
  archive.require(up <= Axis::z && table_use <= RouteTableUse::never, "options");
  archive.require_all(
      points, [](const Point3& point) { return std::isfinite(dot(point, point)); }, "points");
  archive.require_all(
      triangles,
      [&](const Triangle& triangle) {
        const auto [a, b, c] = triangle;
        return std::max({a, b, c}) < points.size() && a != b && b != c && c != a;
      },
      "triangles");
  archive.require_all(links, [](const LandedLink& link) { return link.cost >= 0; }, "links");
}

void Surface::Impl::archive_prepared(Archive& archive) {
  archive("surface", network);
  archive("is_steep", is_steep);
  archive("steep_faces", steep_faces);
  if (archive.opening()) network.links = links;
  table.archive(archive, network);
  archive.require(is_steep.size() == network.face_count(), "is_steep");
}

std::span<const Point3> Surface::vertices() const { return impl_->network.points; }
Axis Surface::up() const { return impl_->up; }
const SurfaceReport& Surface::report() const { return impl_->report; }
std::size_t Surface::count_parts() const { return impl_->network.mesh.part_count; }
std::size_t Surface::count_steep_faces() const { return impl_->steep_faces; }

std::vector<Triangle> Surface::triangles() const {
  std::vector<Triangle> all(impl_->network.face_count());
  for (std::uint32_t edge = 0; edge < 3 * all.size(); ++edge) {
    all[edge / 3][edge % 3] = impl_->network.tail(edge);
  }
  return all;
}

std::vector<Link> Surface::links() const {
  std::vector<Link> all;
  for (const LandedLink& link : impl_->links) {
    all.push_back({link.from, link.to, link.cost, link.one_way != 0});
  }
  return all;
}

bool Surface::crosses_steep_face(std::span<const Point3> path) const {
  if (impl_->steep_faces == 0) return false;
  SurfaceSite middle;
  for (std::size_t i = 1; i < path.size(); ++i) {
    impl_->network.land(between(path[i - 1], path[i], 0.5), 0, middle);
    // A step along the foot of a wall lies on the floor as well.
    const auto is_steep = [&](std::uint32_t face) { return impl_->is_steep[face] != 0; };
    if (middle.is_free() && std::ranges::all_of(middle.faces, is_steep)) return true;
  }
  return false;
}

Point3 Surface::nearest_point(Point3 place) const {
  require_in_space(place);
  SurfaceSite site;
  impl_->network.land(place, infinity, site);
  return site.at;
}

}  // namespace beeway
