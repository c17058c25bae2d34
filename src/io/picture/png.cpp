#include <cairo.h>
#include <png.h>

#include <bit>
#include <memory>
#include <numbers>

#include "io/picture/page.h"
#include "io/text.h"

namespace beeway {
namespace {

using Surface = std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)>;

Surface new_surface(cairo_format_t format, int width, int height) {
  Surface surface{cairo_image_surface_create(format, width, height), cairo_surface_destroy};
  if (cairo_surface_status(surface.get()) != CAIRO_STATUS_SUCCESS) {
    fail("a picture of {} x {} pixels is too large to draw", width, height);
  }
  return surface;
}

Surface surface_of(const Raster& raster) {
  Surface surface = new_surface(CAIRO_FORMAT_ARGB32, raster.width, raster.height);
  auto* pixel = reinterpret_cast<std::uint32_t*>(cairo_image_surface_get_data(surface.get()));
  for (const Colour colour : raster.pixels) {
    const std::uint32_t alpha = colour.alpha;
    *pixel++ = alpha << 24 | (colour.red * alpha / 255) << 16 | (colour.green * alpha / 255) << 8 |
               colour.blue * alpha / 255;
  }
  cairo_surface_mark_dirty(surface.get());
  return surface;
}

// Cairo's own writer has no fast setting, and takes longer than the drawing.
std::string encode_png(const void* pixels, int width, int height, png_uint_32 format) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(width),
                  .height = static_cast<png_uint_32>(height),
                  .format = format,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);  // NOLINT(*-avoid-c-arrays)
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, pixels, 0, nullptr) == 0) {
    fail("cannot draw: {}", image.message);
  }
  return {bytes.get(), size};
}

struct CairoPainter {
  cairo_t* pen;
  const Page& page;

  void use(Colour colour) const {
    cairo_set_source_rgba(pen, colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0,
                          colour.alpha / 255.0);
  }

  void trace(const std::vector<Point>& points) const {
    cairo_new_sub_path(pen);
    for (const Point point : points) {
      const auto [x, y] = page.pixel(point);
      cairo_line_to(pen, x, y);
    }
  }

  void write(const Label& label, Point centre) const {
    const std::string text = label.shown();
    use(label.colour);
    cairo_set_font_size(pen, label.size);
    cairo_text_extents_t extents;
    cairo_text_extents(pen, text.c_str(), &extents);
    cairo_move_to(pen, centre.x - extents.x_advance / 2, centre.y + 0.35 * label.size);
    cairo_show_text(pen, text.c_str());
    cairo_new_path(pen);
  }

  void operator()(const Label& label) const { write(label, page.pixel(label.centre)); }

  void operator()(const Areas& areas) const {
    use(areas.colour);
    for (const auto& ring : areas.rings) trace(ring);
    cairo_fill(pen);
  }

  // Cairo's time grows faster than the size of a path, so many lines go a few at a time.
  void operator()(const Lines& lines) const {
    use(lines.colour);
    cairo_set_line_width(pen, lines.width);
    cairo_set_line_cap(pen, lines.width > 2 ? CAIRO_LINE_CAP_ROUND : CAIRO_LINE_CAP_BUTT);
    cairo_set_antialias(
        pen, lines.lines.size() > 50'000 ? CAIRO_ANTIALIAS_FAST : CAIRO_ANTIALIAS_DEFAULT);
    for (std::size_t i = 0; i < lines.lines.size(); ++i) {
      trace(lines.lines[i]);
      if (i % 16 == 15) cairo_stroke(pen);
    }
    cairo_stroke(pen);
    cairo_set_antialias(pen, CAIRO_ANTIALIAS_DEFAULT);
  }

  void operator()(const Dots& dots) const {
    use(dots.colour);
    for (const Point centre : dots.centres) {
      const auto [x, y] = page.pixel(centre);
      cairo_arc(pen, x, y, dots.radius, 0, 2 * std::numbers::pi);
      cairo_fill(pen);
    }
  }

  void operator()(const Raster& raster) const {
    const auto [low, high] = page.pixels(raster.bounds);
    const double zoom = (high.x - low.x) / raster.width;
    cairo_save(pen);
    cairo_translate(pen, low.x, low.y);
    cairo_scale(pen, zoom, (high.y - low.y) / raster.height);
    cairo_set_source_surface(pen, surface_of(raster).get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(pen),
                             zoom >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_GOOD);
    cairo_paint(pen);
    cairo_restore(pen);
  }
};

}  // namespace

std::string raster_png(const Raster& raster) {
  static_assert(sizeof(Colour) == 4);
  return encode_png(raster.pixels.data(), raster.width, raster.height, PNG_FORMAT_RGBA);
}

std::string grey_png(std::span<const std::uint8_t> greys, int width, int height) {
  return encode_png(greys.data(), width, height, PNG_FORMAT_GRAY);
}

std::string paint_png(const Scene& scene) {
  const Page page{scene};
  const Surface surface = new_surface(CAIRO_FORMAT_ARGB32, page.width(), page.height());
  const std::unique_ptr<cairo_t, void (*)(cairo_t*)> pen{cairo_create(surface.get()),
                                                         cairo_destroy};
  const CairoPainter painter{pen.get(), page};
  cairo_set_fill_rule(pen.get(), CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_line_join(pen.get(), CAIRO_LINE_JOIN_ROUND);
  cairo_select_font_face(pen.get(), "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         CAIRO_FONT_WEIGHT_NORMAL);
  painter.use(palette::paper);
  cairo_paint(pen.get());
  for (const Scene::Shape& shape : scene.shapes) std::visit(painter, shape);
  if (!scene.caption.empty()) painter.write(page.caption(), page.caption().centre);
  const cairo_status_t status = cairo_status(pen.get());
  if (status != CAIRO_STATUS_SUCCESS) fail("cannot draw: {}", cairo_status_to_string(status));
  cairo_surface_flush(surface.get());
  // The paper is opaque, so no pixel has been multiplied by its opacity.
  return encode_png(cairo_image_surface_get_data(surface.get()), page.width(), page.height(),
                    std::endian::native == std::endian::little ? PNG_FORMAT_BGRA : PNG_FORMAT_ARGB);
}

}  // namespace beeway
