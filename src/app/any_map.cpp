#include "app/any_map.h"

#include <array>
#include <cmath>

#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

void append_places(AnyPath& path, const AnyPath& more, std::size_t skip) {
  if (size_of(more) <= skip) return;
  std::visit(
      [&]<class Places>(const Places& places) {
        if (!std::holds_alternative<Places>(path)) path = Places{};
        auto& all = std::get<Places>(path);
        all.insert(all.end(), places.begin() + static_cast<std::ptrdiff_t>(skip), places.end());
      },
      more);
}

}  // namespace

AnyRoute AnyRouter::tour(std::span<const AnyPlace> stops, Detail detail) {
  if (stops.size() == 2) return route(stops[0], stops[1], detail);
  AnyRoute whole{.status = Status::ok, .cost = 0};
  std::vector<Value> legs;
  AnyPlace at = stops[0];
  for (std::size_t stop = 1; stop < stops.size() && whole.status == Status::ok; ++stop) {
    AnyRoute leg = route(at, stops[stop], std::max(detail, Detail::path));
    whole.cost += leg.cost;
    whole.status =
        std::isfinite(leg.cost) && whole.cost > budget() ? Status::budget_exceeded : leg.status;
    append_places(whole.path, leg.path, stop == 1 ? 0 : 1);
    append_places(whole.explored, leg.explored, 0);
    std::visit([&](const auto& places) { at = places.empty() ? at : places.back(); }, leg.path);
    leg.facts.insert(leg.facts.begin(),
                     {{"to", stops[stop]}, {"status", to_string(leg.status)}, {"cost", leg.cost}});
    legs.emplace_back(std::move(leg.facts));
  }
  const bool found = whole.status == Status::ok || whole.status == Status::partial;
  if (!found) whole.cost = infinity;
  if (!found || detail == Detail::cost) whole.path = {};
  whole.facts = {{"legs", std::move(legs)}};
  return whole;
}

// A router may search backward from few destinations, which pays only if it sees all origins.
std::size_t AnyRouter::matrix_rows(std::size_t origins, std::size_t destinations) const {
  const std::size_t fitting = (std::size_t{1} << 22) / std::max<std::size_t>(destinations, 1);
  const std::size_t wanted =
      destinations * 2 < origins ? origins : std::min<std::size_t>(origins / 32, 32);
  return std::max<std::size_t>(1, std::min(wanted, fitting));
}

Facts AnyRouter::sight(const AnyPlace& /*from*/, const std::optional<AnyPlace>& /*to*/) {
  fail("sight needs a grid or a polygon map");
}

Chart AnyMap::chart(const Options& /*options*/) const {
  return {.point = [this](const AnyPlace& place) { return position(place); },
          .place = [this](Point point) { return place_at(std::array{point.x, point.y}); }};
}

void AnyMap::build_index(const Options& /*options*/, unsigned /*threads*/,
                         const Progress& /*progress*/) {
  fail("{} cannot be indexed", description());
}

std::string AnyMap::model(std::string_view extension, const Overlay& /*overlay*/) const {
  fail("{} is drawn as .svg or .png; only a surface in 3D can be {}", description(), extension);
}

Facts full_info(const AnyMap& map) {
  Facts facts = map.info();
  for (Fact& fact : map.index_info()) facts.push_back(std::move(fact));
  return facts;
}

void write_map(const AnyMap& map, const std::filesystem::path& file, const Options& options) {
  const std::string extension = last_extension(file);
  const auto refuse_unread = [&] {
    options.refuse_unread(fmt::format("writing {} as {}", map.description(), extension));
  };
  if (extension == ".bwy") {
    refuse_unread();
    return map.save(file);
  }
  const std::string bytes =
      within(printable(file.string()), [&] { return map.convert(extension, options); });
  refuse_unread();
  write_file(file, bytes);
}

Cell cell_at(std::span<const double> coordinates) {
  const auto whole = [](double value) {
    if (value != std::trunc(value) || std::abs(value) > 2e9) {
      fail("a cell's column and row are whole numbers up to two billion, found {}", value);
    }
    return static_cast<std::int32_t>(value);
  };
  return {whole(coordinates[0]), whole(coordinates[1])};
}

}  // namespace beeway
