#include <cmath>
#include <pugixml.hpp>
#include <sstream>

#include "io/base64.h"
#include "io/picture/page.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

double to_tenths(double pixels) { return std::round(pixels * 10) / 10; }

class SvgElement {
 public:
  SvgElement(pugi::xml_node parent, const char* name) : node_{parent.append_child(name)} {}

  SvgElement& set(const std::string& name, const std::string& value) {
    node_.append_attribute(name.c_str()) = value.c_str();
    return *this;
  }
  SvgElement& set(const std::string& name, double pixels) {
    return set(name, fmt::format("{}", to_tenths(pixels)));
  }
  SvgElement& set(const std::string& name, Colour colour) {
    if (colour.alpha < 255) set(name + "-opacity", fmt::format("{:.2f}", colour.alpha / 255.0));
    return set(name, fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue));
  }
  [[nodiscard]] pugi::xml_node node() const { return node_; }

 private:
  pugi::xml_node node_;
};

struct SvgPainter {
  pugi::xml_node root;
  const Page& page;

  void trace(std::string& path, std::span<const Point> points) const {
    for (std::size_t i = 0; i < points.size(); ++i) {
      const auto [x, y] = page.pixel(points[i]);
      path += i == 0 ? 'M' : ' ';
      put_number(path, to_tenths(x));
      path += ' ';
      put_number(path, to_tenths(y));
    }
  }

  // XML readers refuse an attribute of many megabytes, so a long path is several elements.
  template <class Parts, class Trace>
  void stroke(const Parts& parts, Colour colour, double width, Trace trace_part) const {
    SvgElement group{root, "g"};
    group.set("fill", "none").set("stroke", colour).set("stroke-width", width);
    std::string path;
    for (std::size_t i = 0; i < parts.size(); ++i) {
      trace_part(path, parts[i]);
      if (path.size() > 50'000 || i + 1 == parts.size()) {
        SvgElement{group.node(), "path"}.set("d", std::exchange(path, {}));
      }
    }
  }

  void write(const Label& label, Point centre) const {
    SvgElement text{root, "text"};
    text.set("x", centre.x).set("y", centre.y + 0.35 * label.size);
    text.set("font-size", label.size).set("fill", label.colour);
    text.node().text() = label.shown().c_str();
  }

  void operator()(const Label& label) const { write(label, page.pixel(label.centre)); }

  void operator()(const Areas& areas) const {
    std::string path;
    for (const auto& ring : areas.rings) trace(path, ring);
    if (!path.empty()) SvgElement{root, "path"}.set("fill", areas.colour).set("d", path);
  }

  void operator()(const Lines& lines) const {
    stroke(lines.lines, lines.colour, lines.width,
           [this](std::string& path, const auto& line) { trace(path, line); });
  }

  // A dot is a line of no length with round ends.
  void operator()(const Dots& dots) const {
    stroke(dots.centres, dots.colour, 2 * dots.radius, [this](std::string& path, Point centre) {
      trace(path, {&centre, 1});
      path += "h0";
    });
  }

  void operator()(const Raster& raster) const {
    const auto [low, high] = page.pixels(raster.bounds);
    SvgElement image{root, "image"};
    image.set("x", low.x).set("y", low.y).set("preserveAspectRatio", "none");
    image.set("width", high.x - low.x).set("height", high.y - low.y);
    if (high.x - low.x >= raster.width) {
      image.set("image-rendering", "optimizeSpeed").set("style", "image-rendering:pixelated");
    }
    image.set("href", "data:image/png;base64," + encode_base64(raster_png(raster)));
  }
};

}  // namespace

std::string paint_svg(const Scene& scene) {
  const Page page{scene};
  pugi::xml_document document;
  SvgElement svg{document, "svg"};
  svg.set("xmlns", "http://www.w3.org/2000/svg");
  svg.set("width", page.width()).set("height", page.height());
  svg.set("viewBox", fmt::format("0 0 {} {}", page.width(), page.height()));
  svg.set("font-family", "sans-serif").set("text-anchor", "middle").set("fill-rule", "evenodd");
  svg.set("stroke-linecap", "round").set("stroke-linejoin", "round");
  SvgElement{svg.node(), "rect"}.set("width", "100%").set("height", "100%").set("fill", "#fff");

  const SvgPainter painter{svg.node(), page};
  for (const Scene::Shape& shape : scene.shapes) std::visit(painter, shape);
  if (!scene.caption.empty()) painter.write(page.caption(), page.caption().centre);
  std::ostringstream text;
  document.save(text, "");
  return std::move(text).str();
}

}  // namespace beeway
