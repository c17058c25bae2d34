#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "app/surfaces/surface_any_map.h"
#include "io/surfaces/surface_formats.h"
#include "io/text.h"
#include "maps/mesh/surface/surface_impl.h"

namespace beeway {

template <>
inline constexpr std::string_view bwy::kind_name<Surface> = "surface";

namespace {

Agent agent_from(const Options& options) {
  Agent agent;
  agent.radius = options.amount("radius").value_or(agent.radius);
  agent.height = options.amount("height").value_or(agent.height);
  // A smaller agent keeps the default's proportions.
  agent.step = options.amount("step").value_or(agent.step * agent.height / Agent{}.height);
  agent.slope = options.amount("slope").value_or(agent.slope);
  agent.voxel = options.amount("voxel");
  return agent;
}

std::unique_ptr<AnyMap> load_model(Source& source, const Options& options) {
  return surface_map(read_surface_shapes(source), options, source);
}

}  // namespace

std::unique_ptr<AnyMap> surface_map(SurfaceShapes shapes, const Options& options,
                                    const Source& source) {
  SurfaceFileOptions given{.weld = options.amount("weld"), .links = options.text("links")};
  if (given.links) given.link_snap = options.amount("link-snap");
  if (const auto up = options.choice("up", {"x", "y", "z"})) given.up = static_cast<Axis>(*up);
  given.route_table = static_cast<RouteTableUse>(
      options.choice("route-table", {"auto", "always", "never"}).value_or(0));
  if (given.route_table == RouteTableUse::automatic && serves_one_question(options))
    given.route_table = RouteTableUse::never;
  if (options.flag("bake")) {
    given.bake = agent_from(options);
  } else {
    given.max_slope = options.amount("slope");
    for (const std::string_view name : {"radius", "height", "step", "voxel"}) {
      if (options.peek(name)) fail("on a surface in 3D, --{} goes with --bake", name);
    }
  }
  return std::make_unique<SurfaceAnyMap>(prepare_surface(std::move(shapes), source, given));
}

Kind surface_kind() {
  return {.title = "Surfaces in 3D",
          .formats = {{"model", model_extensions(), load_model}},
          .options =
              {
                  {"up", "x|y|z", "The up axis; y for OBJ and glTF, z otherwise"},
                  {"slope", "DEGREES", "Leave out steeper faces; 45 in a bake"},
                  {"weld", "DISTANCE", "Join open edges that are this close"},
                  {"links", "FILE",
                   "A table of ladders, jumps and lifts: from_x ... to_z, cost, one_way"},
                  {"link-snap", "MAX", "How far from the surface a link's end may be"},
                  {"bake", "", "Find where an agent of --radius (0.6) can walk in a raw level"},
                  {"height", "HEIGHT", "The agent's height in a bake (2)"},
                  {"step", "HEIGHT", "The highest ledge that the agent walks up (0.9)"},
                  {"voxel", "WIDTH", "How fine a bake is; a third of the radius by default"},
                  {"route-table", "auto|always|never",
                   "Work out all routes between vertices on loading"},
                  {"view", "TURN,ELEVATION", "Where a picture is seen from, in degrees (25,45)",
                   for_pictures},
              },
          .stored = {stored_kind<SurfaceAnyMap>("surface")}};
}

}  // namespace beeway
