#include "base/fail.h"
#include "geometry/space.h"
#include "io/base64.h"
#include "io/surfaces/surface_formats.h"

namespace beeway {
namespace {

// glTF's numbers for what a primitive's points make.
constexpr int as_lines = 1;
constexpr int as_line_strip = 3;
constexpr int as_triangles = 4;

class GltfWriter {
 public:
  /// glTF holds floats, so points are written from `origin`, which their nodes add again.
  explicit GltfWriter(const Point3& origin) : origin_{origin} {}

  void add(std::string_view name, int mode, std::span<const Point3> points,
           std::span<const Triangle> triangles, std::string_view colour) {
    if (points.size() < 2) return;
    std::string sources = fmt::format(R"("attributes":{{"POSITION":{}}})", add_points(points));
    if (!triangles.empty()) {
      const auto format =
          fmt::format(R"("componentType":5125,"type":"SCALAR","count":{})", 3 * triangles.size());
      sources += fmt::format(R"(,"indices":{})", add_accessor(std::as_bytes(triangles), format));
    }
    const std::size_t number = node_count_++;
    list(meshes_, R"({{"primitives":[{{{},"mode":{},"material":{}}}]}})", sources, mode, number);
    list(materials_,
         R"({{"doubleSided":true,"pbrMetallicRoughness":)"
         R"({{"metallicFactor":0,"baseColorFactor":[{},1]}}}})",
         colour);
    list(nodes_, R"({{"name":"{}","mesh":{},"translation":[{},{},{}]}})", name, number, origin_.x,
         origin_.y, origin_.z);
    list(roots_, "{}", number);
  }

  [[nodiscard]] std::string bytes(bool binary) const {
    const std::string uri =
        binary ? ""
               : R"(,"uri":"data:application/octet-stream;base64,)" + encode_base64(buffer_) + '"';
    std::string json = fmt::format(
        R"({{"asset":{{"version":"2.0","generator":"beeway"}},"scene":0,"scenes":[{{"nodes":[{}]}}],)"
        R"("nodes":[{}],"meshes":[{}],"materials":[{}],"accessors":[{}],"bufferViews":[{}],)"
        R"("buffers":[{{"byteLength":{}{}}}]}})",
        roots_, nodes_, meshes_, materials_, accessors_, views_, buffer_.size(), uri);
    if (!binary) return json + '\n';
    json.append((4 - json.size() % 4) % 4, ' ');
    constexpr std::size_t framing = 28;
    return "glTF" + word(2) + word(framing + json.size() + buffer_.size()) + word(json.size()) +
           "JSON" + json + word(buffer_.size()) + "BIN" + '\0' + buffer_;
  }

 private:
  template <class... Values>
  static void list(std::string& items, fmt::format_string<Values...> format, Values&&... values) {
    items += (items.empty() ? "" : ",") + fmt::format(format, std::forward<Values>(values)...);
  }

  static std::string word(std::size_t value) {
    std::string bytes;
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(value >> shift);
    return bytes;
  }

  std::size_t add_accessor(std::span<const std::byte> bytes, std::string_view format) {
    list(views_, R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", buffer_.size(), bytes.size());
    list(accessors_, R"({{"bufferView":{},{}}})", accessor_count_, format);
    buffer_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    return accessor_count_++;
  }

  std::size_t add_points(std::span<const Point3> points) {
    std::vector<float> numbers;
    Box3 bounds;
    for (const Point3& point : points) {
      const Point3 arm = point - origin_;
      if (magnitude(arm) > std::numeric_limits<float>::max()) fail("it is too large for glTF");
      for (const double part : {arm.x, arm.y, arm.z}) numbers.push_back(static_cast<float>(part));
      bounds.add(Point3{numbers.end()[-3], numbers.end()[-2], numbers.back()});
    }
    const auto [low, high] = bounds;
    return add_accessor(
        std::as_bytes(std::span{numbers}),
        fmt::format(
            R"("componentType":5126,"type":"VEC3","count":{},"min":[{},{},{}],"max":[{},{},{}])",
            points.size(), low.x, low.y, low.z, high.x, high.y, high.z));
  }

  Point3 origin_;
  std::string roots_, nodes_, meshes_, materials_, accessors_, views_;  // The items of JSON lists.
  std::string buffer_;
  std::size_t node_count_ = 0;
  std::size_t accessor_count_ = 0;
};

}  // namespace

std::string write_gltf(const Surface& surface, std::span<const Point3> path, bool binary) {
  Box3 bounds;
  for (const Point3& point : surface.vertices()) bounds.add(point);
  GltfWriter writer{magnitude(bounds.low) > bounds.diagonal() ? bounds.low : Point3{}};
  writer.add("surface", as_triangles, surface.vertices(), surface.triangles(), "0.45,0.62,0.75");
  std::vector<Point3> link_ends;
  for (const Link& link : surface.links()) link_ends.insert(link_ends.end(), {link.from, link.to});
  writer.add("links", as_lines, link_ends, {}, "0.25,0.1,0.5");
  // A line that lay exactly in the faces would flicker in and out of them.
  std::vector<Point3> lifted;
  const Point3 lift = raised_along(static_cast<int>(surface.up()), {}, 1e-3 * bounds.diagonal());
  for (const Point3& point : path) lifted.push_back(point + lift);
  writer.add("route", as_line_strip, lifted, {}, "0.9,0.2,0");
  return writer.bytes(binary);
}

}  // namespace beeway
