#include "io/files.h"
#include "io/polygons/polygon_formats.h"
#include "io/readers.h"
#include "io/surfaces/surface_formats.h"
#include "io/text.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

constexpr auto model_formats = std::to_array<Reader<SurfaceShapes(Source&)>>({
    {".obj", [](Source& source) { return read_obj(source.text()); }},
    {".gltf", read_gltf},
    {".glb", read_gltf},
});

// Models have y up by custom, but surveys and CAD programs write them with z up.
Axis up_axis_of_model(const SurfaceShapes& shapes) {
  const TriangleSoup soup = triangulate(shapes);
  const auto level_area = [&](Axis up) {
    double area = 0;
    for (const Triangle& triangle : soup.triangles) {
      const Triangle3 corners = soup.corners(triangle);
      if (!is_steeper(corners, up, 30)) area += norm(corners.normal());
    }
    return area;
  };
  return level_area(Axis::y) < 0.1 * level_area(Axis::z) ? Axis::z : Axis::y;
}

void read_links(Source& source, std::vector<Link>& links) {
  constexpr std::array<std::string_view, 6> names{"from_x", "from_y", "from_z",
                                                  "to_x",   "to_y",   "to_z"};
  const auto has_ends = [&](const Columns& columns) {
    return std::ranges::all_of(
        names, [&](std::string_view name) { return columns.find({name}).has_value(); });
  };
  const CsvTable table{source.text(), source.decimal(), has_ends};
  const Columns& columns = table.columns();
  if (!has_ends(columns)) {
    fail("the columns must include from_x, from_y, from_z, to_x, to_y and to_z; found {}",
         columns.list());
  }
  const auto cost = columns.find({"cost", "weight"});
  const auto one_way = columns.find({"one_way", "oneway", "directed"});
  const auto both_ways = columns.find({"bidirectional", "both_ways", "two_way"});
  std::array<std::size_t, 6> ends{};
  std::ranges::transform(names, ends.begin(), [&](auto name) { return columns.require(name); });
  table.for_each_row([&](const CsvTable::Row& row) {
    const auto at = [&](std::size_t i) { return row.number(ends.at(i)); };
    const auto says = [&](std::size_t column) {
      return yes_or_no(row.text(column), printable(columns.name(column)));
    };
    Link& link = links.emplace_back(Link{{at(0), at(1), at(2)}, {at(3), at(4), at(5)}});
    require_in_space(link.from);
    require_in_space(link.to);
    if (cost && !row.text(*cost).empty()) link.cost = row.number(*cost);
    link.one_way = one_way ? says(*one_way) == true : both_ways && says(*both_ways) == false;
  });
}

std::string write_tin(const Surface& surface) {
  // A vertex is written some eight times, and spelled once.
  std::vector<std::string> spelled;
  for (const Point3 point : surface.vertices()) {
    spelled.push_back(fmt::format("{} {} {}", point.x, point.y, point.z));
  }
  std::string out = "TIN Z (";
  for (const Triangle& triangle : surface.triangles()) {
    out += out.back() == '(' ? "\n  ((" : ",\n  ((";
    for (std::size_t corner = 0; corner < 4; ++corner) {
      out.append(spelled[triangle.at(corner % 3)]).append(corner < 3 ? ", " : "))");
    }
  }
  return out + "\n)\n";
}

}  // namespace

std::vector<std::string_view> model_extensions() { return own_extensions(model_formats); }

SurfaceShapes read_surface_shapes(Source& source) {
  if (auto* read = reader_for(model_formats, source)) return read(source);
  std::optional<SurfaceShapes> shapes = read_polygons(source, {}).surface;
  if (!shapes) fail("it has one height throughout, so it is a flat map and not a surface in 3D");
  return std::move(*shapes);
}

Surface prepare_surface(SurfaceShapes shapes, const Source& source,
                        const SurfaceFileOptions& options) {
  if (source.extension() == ".json") shapes = faces_within(shapes);
  SurfaceOptions made{
      .max_slope = options.max_slope, .weld = options.weld, .route_table = options.route_table};
  if (options.up || reader_for(model_formats, source) != nullptr)
    made.up = options.up ? *options.up : up_axis_of_model(shapes);
  if (options.links) {
    Source table = source.companion(*options.links);
    within(printable(options.links->string()), [&] { read_links(table, shapes.links); });
  }
  if (options.bake) {
    shapes = bake(shapes, *options.bake, made.up);
    made.max_slope = options.max_slope.value_or(90);  // What is steep now is a step.
    made.link_snap = options.bake->step + 2 * options.bake->radius;
  }
  made.link_snap = options.link_snap.value_or(made.link_snap);
  return Surface{shapes, made};
}

std::string write_surface(const Surface& surface, std::string_view extension,
                          std::span<const Point3> path) {
  if (extension == ".obj") return write_obj(surface, path);
  if (extension == ".gltf" || extension == ".glb")
    return write_gltf(surface, path, extension == ".glb");
  if (extension == ".wkt") return write_tin(surface);
  fail("a surface converts to .obj, .gltf, .glb, .wkt or .bwy, not {}", in_quotes(extension));
}

Surface load_surface(const std::filesystem::path& file, const SurfaceFileOptions& options) {
  Source source{file};
  return within(printable(file.string()),
                [&] { return prepare_surface(read_surface_shapes(source), source, options); });
}

void save_surface(const Surface& surface, const std::filesystem::path& file,
                  std::span<const Point3> path) {
  const std::string extension = last_extension(file);
  write_file(file, within(printable(file.string()),
                          [&] { return write_surface(surface, extension, path); }));
}

}  // namespace beeway
