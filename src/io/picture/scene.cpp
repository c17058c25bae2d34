#include "io/picture/scene.h"

#include <array>
#include <cmath>

#include "base/fail.h"
#include "io/picture/page.h"
#include "io/text.h"

namespace beeway {

Colour palette::distance(double fraction) {
  constexpr std::array<Colour, 5> stops{
      {{255, 246, 190}, {190, 228, 178}, {112, 196, 192}, {74, 148, 200}, {98, 96, 178}}};
  const double along = fraction > 0 ? std::min(fraction, 1.0) * (stops.size() - 1) : 0;
  const std::size_t stop = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const auto mix = [&](std::uint8_t Colour::* channel) {
    return static_cast<std::uint8_t>(std::lround(std::lerp(
        stops[stop].*channel, stops[stop + 1].*channel, along - static_cast<double>(stop))));
  };
  return {mix(&Colour::red), mix(&Colour::green), mix(&Colour::blue)};
}

std::string Label::shown() const { return printable(shortened(text, 200)); }

[[gnu::noinline]] void Scene::add(Shape&& shape) { shapes.push_back(std::move(shape)); }

void Scene::add_route(std::vector<Point> points) {
  add(Lines{{points}, {255, 255, 255, 200}, 6.5});
  add(Lines{{std::move(points)}, palette::route, 3.5});
}

void Scene::add_ends(std::vector<Point> starts, std::vector<Point> goals) {
  add(Dots{starts, palette::paper, 8.5});
  add(Dots{goals, palette::paper, 8.5});
  add(Dots{std::move(starts), palette::start, 6.5});
  add(Dots{std::move(goals), palette::goal, 6.5});
}

double Scene::scale() const {
  const double longer =
      std::max((bounds.high.x - bounds.low.x) * x_stretch, bounds.high.y - bounds.low.y);
  return longer > 0 ? side / longer : 1;
}

Page::Page(const Scene& scene)
    : scale_{scene.scale() * scene.x_stretch, scene.y_up ? -scene.scale() : scene.scale()} {
  constexpr double margin = 20;
  constexpr double caption_height = 24;
  constexpr double letter_width = 8.5;
  const bool empty = scene.bounds.low.x > scene.bounds.high.x;
  const auto [low, high] = empty ? SceneBounds{{}, {}} : scene.bounds;
  const double below = scene.caption.empty() ? 0 : caption_height;
  const double across = std::max((high.x - low.x) * scale_.x,
                                 letter_width * static_cast<double>(scene.caption.size()));
  if (!std::isfinite(across + high.y - low.y)) fail("the map is too large to draw");
  width_ = static_cast<int>(std::lround(across + 2 * margin));
  height_ = static_cast<int>(std::lround((high.y - low.y) * scene.scale() + 2 * margin + below));
  middle_ = {std::lerp(low.x, high.x, 0.5), std::lerp(low.y, high.y, 0.5)};
  middle_pixel_ = {width_ / 2.0, (height_ - below) / 2};
  caption_ = {{width_ / 2.0, height_ - (margin + below) / 2}, scene.caption, palette::ink, 15};
}

Point Page::pixel(Point point) const {
  // Renderers keep coordinates in fixed point, and a place may lie far outside the picture.
  const auto limited = [](double value) { return std::clamp(value, -4e6, 4e6); };
  return {limited(middle_pixel_.x + (point.x - middle_.x) * scale_.x),
          limited(middle_pixel_.y + (point.y - middle_.y) * scale_.y)};
}

SceneBounds Page::pixels(const SceneBounds& bounds) const {
  SceneBounds on_page;
  on_page.include(pixel(bounds.low));
  on_page.include(pixel(bounds.high));
  return on_page;
}

std::string render(const Scene& scene, std::string_view extension) {
  if (extension == ".svg") return paint_svg(scene);
  if (extension == ".png") return paint_png(scene);
  fail("a picture is a .svg or a .png file, not {}", in_quotes(extension));
}

}  // namespace beeway
