#include "app/surfaces/region_any_map.h"

#include "app/index/stored_kind.h"
#include "app/polygons/polygon_any_router.h"
#include "io/surfaces/region_scene.h"
#include "io/text.h"
#include "maps/mesh/regions/region_map_impl.h"

namespace beeway {

template <>
inline constexpr std::string_view bwy::kind_name<RegionMap> = "regions";

namespace {

class RegionAnyRouter : public TypedRouter<RegionMap> {
 public:
  RegionAnyRouter(const RegionMap& map, const RegionQuery& query, std::unique_ptr<AnyRouter> plain)
      : TypedRouter{map, query}, plain_{std::move(plain)} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    return with_tolerance(TypedRouter::route(from, to, detail));
  }
  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    return with_tolerance(TypedRouter::nearest(from, goals, detail));
  }
  AnyRoute tour(std::span<const AnyPlace> stops, Detail detail) override {
    AnyRoute whole = TypedRouter::tour(stops, detail);
    return stops.size() > 2 ? with_tolerance(std::move(whole)) : whole;
  }
  AnyReach reach(std::span<const AnyPlace> starts) override {
    return with_tolerance(TypedRouter::reach(starts));
  }
  Facts sight(const AnyPlace& from, const std::optional<AnyPlace>& to) override {
    return plain_->sight(from, to);
  }

  [[nodiscard]] std::vector<std::string> fact_names() const override {
    std::vector<std::string> names = plain_->fact_names();
    names.emplace_back("tolerance");
    return names;
  }

 private:
  template <class Answer>
  [[nodiscard]] Answer with_tolerance(Answer answer) const {
    if (answer.status == Status::ok) answer.facts.push_back({"tolerance", query_.tolerance});
    return answer;
  }

  std::unique_ptr<AnyRouter> plain_;
};

// "0.01" and "1%" are the same.
double tolerance_from(std::string_view text) {
  const bool in_percent = text.ends_with('%');
  text.remove_suffix(in_percent ? 1 : 0);
  const double tolerance = finite_number(trim(text), "--tolerance") / (in_percent ? 100 : 1);
  if (tolerance < RegionQuery::least_tolerance || tolerance >= 1) {
    fail("--tolerance is a fraction from {} to below 1, such as 0.01 or 1%; found {}",
         RegionQuery::least_tolerance, tolerance);
  }
  return tolerance;
}

}  // namespace

RegionAnyMap::RegionAnyMap(const PolygonFile& file, const Options& options)
    : RegionAnyMap{RegionMap{file.shapes,
                             file.regions,
                             {.radius = options.amount("radius").value_or(0),
                              .lon_lat = file.notes.lon_lat}},
                   file.notes} {}

Facts RegionAnyMap::info() const {
  Facts facts = plain_.info();
  std::erase_if(facts, [](const Fact& fact) { return fact.name == "method"; });
  facts.push_back({"regions", map().regions().size()});
  if (!map().regions().empty()) {
    const auto [least, most] = std::ranges::minmax_element(map().regions(), {}, &CostRegion::cost);
    facts.insert(facts.end(), {{"least_cost", least->cost}, {"greatest_cost", most->cost}});
  }
  return facts;
}

std::unique_ptr<AnyRouter> RegionAnyMap::router(const Options& options) const {
  RegionQuery query{polygon_query(map().plain(), options)};
  if (const auto text = options.text("tolerance")) query.tolerance = tolerance_from(trim(*text));
  if (options.peek("origins"))
    options.note(fmt::format("each cost is within {:g}% of the best", 100 * query.tolerance));
  return std::make_unique<RegionAnyRouter>(map(), query, plain_.router(options));
}

Scene RegionAnyMap::draw(const Overlay& overlay, const Options& options) const {
  return region_scene(map(), door_query(map().plain(), options), overlay, options.flag("mesh"));
}

std::string RegionAnyMap::convert(std::string_view extension, const Options& options) const {
  if (extension != ".geojson" || map().plain().options().radius > 0) {
    fail("only .bwy, and .geojson without a radius, keep cost regions");
  }
  options.note("read its regions with --cost-property cost");
  return write_geojson(map().plain().shapes(), crs(), map().regions());
}

Kind region_kind() {
  return {.title = "Cost regions",
          .options = {{"tolerance", "FRACTION",
                       "How much more than the best a route may cost (0.01, or 1%)", for_searches}},
          .stored = {stored_kind<RegionAnyMap>("regions")}};
}

}  // namespace beeway
