// Single queries and their answers.
#include "base/large_vector.h"
#include "bindings.h"

namespace beeway::python {
namespace {

Answer one_route(SharedMap& map, nb::handle from, nb::handle to, int detail,
                 const Spelled& options) {
  Answer answer{.from = place_of(map, from), .to = place_of(map, to)};
  answer.route = map.query(options, [&](AnyRouter& router) {
    return router.route(answer.from, answer.to, static_cast<Detail>(detail));
  });
  // An unprepared grid searches all that it can reach before it says so.
  if (answer.route.status == Status::unreachable) map.expect_queries(32);
  return answer;
}

Answer several_stops(SharedMap& map, nb::handle places, bool is_tour, int wanted,
                     const Spelled& options) {
  const std::vector<AnyPlace> stops = each_place_of(map, places);
  if (stops.size() < 2) throw nb::value_error("there must be at least one goal");
  const auto detail = static_cast<Detail>(wanted);
  AnyRoute route = map.query(options, [&](AnyRouter& router) {
    return is_tour ? router.tour(stops, detail)
                   : router.nearest(stops[0], std::span{stops}.subspan(1), detail);
  });
  return {std::move(route), stops.front(), stops.back(), {stops.begin() + 1, stops.end() - 1}};
}

ReachAnswer reach_from(SharedMap& map, nb::handle places, const Spelled& options) {
  std::vector<AnyPlace> starts = places_in(map, places);
  return {map.query(options, [&](AnyRouter& router) { return router.reach(starts); }), starts};
}

template <class Place>
nb::tuple table_columns(const SharedMap& map, const Reach<Place>& table) {
  std::vector<Place> places = large_vector(table.size(), Place{});
  std::vector<Place> previous = large_vector(table.size(), Place{});
  std::vector<double> costs = large_vector(table.size(), 0.0);
  for (std::size_t i = 0; i < table.size(); ++i) {
    places[i] = table[i].place;
    previous[i] = table[i].previous;
    costs[i] = table[i].cost;
  }
  return nb::make_tuple(to_python(map, AnyPath{std::move(places)}),
                        array_of<double>(std::move(costs), {table.size()}),
                        to_python(map, AnyPath{std::move(previous)}));
}

nb::tuple table_columns(const SharedMap& map, const ReachedArea& area) {
  return table_columns(map, area.corners);
}

nb::list reached_polygons(const ReachAnswer& answer) {
  nb::list polygons;
  if (const auto* area = std::get_if<ReachedArea>(&answer.reach.reached)) {
    for (const Polygon& polygon : area->polygons) {
      std::vector<Ring> rings{polygon.shell};
      rings.insert(rings.end(), polygon.holes.begin(), polygon.holes.end());
      polygons.append(to_python(rings));
    }
  }
  return polygons;
}

// It has a router of its own, since some of its options are read only as it looks.
nb::dict look(SharedMap& map, nb::handle from, nb::handle to, const Spelled& spelled) {
  const AnyPlace eye = place_of(map, from);
  const auto target = to.is_none() ? std::nullopt : std::optional{place_of(map, to)};
  return to_python(map, map.read([&](const AnyMap& any) {
    const Options options = options_of(spelled);
    Facts seen = any.router(options)->sight(eye, target);
    refuse_unread_by_query(options, any);
    return seen;
  }));
}

}  // namespace

void bind_queries(nb::module_& module, MapClass& map) {
  nb::class_<Answer>{module, "Answer"}
      .def_prop_ro("status", [](const Answer& answer) { return to_string(answer.route.status); })
      .def_prop_ro("cost", [](const Answer& answer) { return answer.route.cost; });
  nb::class_<ReachAnswer>{module, "ReachAnswer"}
      .def_prop_ro("status",
                   [](const ReachAnswer& answer) { return to_string(answer.reach.status); })
      .def("polygons", reached_polygons);

  map.def_prop_ro("dimensions", [](const SharedMap& self) { return self.fixed().dimensions(); })
      .def_prop_ro("crs", [](const SharedMap& self) { return self.fixed().crs(); })
      .def("route", one_route, nb::arg().none(), nb::arg().none(), nb::arg(), nb::arg())
      .def("through", several_stops)
      .def("reach", reach_from)
      .def("sight", look, nb::arg(), nb::arg().none(), nb::arg())
      .def("path", [](const SharedMap& self,
                      const Answer& answer) { return to_python(self, answer.route.path); })
      .def("explored", [](const SharedMap& self,
                          const Answer& answer) { return to_python(self, answer.route.explored); })
      .def("lines",
           [](const SharedMap& self, const Answer& answer) {
             return to_python(self.fixed().lines(answer.route.path));
           })
      .def("facts", [](const SharedMap& self,
                       const Answer& answer) { return to_python(self, answer.route.facts); })
      .def("facts", [](const SharedMap& self,
                       const ReachAnswer& answer) { return to_python(self, answer.reach.facts); })
      .def("table", [](const SharedMap& self, const ReachAnswer& answer) {
        return std::visit([&](const auto& held) { return table_columns(self, held); },
                          answer.reach.reached);
      });
}

}  // namespace beeway::python
