#include "convert/baked_level.h"

#include <recastnavigation/Recast.h>

#include <numbers>

#include "base/fail.h"
#include "maps/mesh/surface/triangle_soup.h"

namespace beeway {
namespace {

constexpr double max_voxel_columns = 32e6;

void require_valid(const Agent& agent) {
  const auto require = [](bool holds, std::string_view what, double found) {
    if (!holds || !std::isfinite(found)) fail("the agent's {}, found {}", what, found);
  };
  require(agent.radius >= 0, "radius must be finite and not negative", agent.radius);
  require(agent.height > 0, "height must be finite and above 0", agent.height);
  require(agent.step >= 0 && agent.step < agent.height, "step must be less than its height",
          agent.step);
  require(agent.slope >= 0 && agent.slope < 90, "slope must be less than 90 degrees", agent.slope);
  require(agent.voxel.value_or(1) > 0, "voxels must be wider than 0", agent.voxel.value_or(1));
}

// Recast takes a slope for a ledge if it rises by more than the step over two voxels.
double voxel_for(const Agent& agent) {
  if (agent.voxel) return *agent.voxel;
  const double widest = std::clamp(agent.radius / 3, agent.height / 40, agent.height / 4);
  const double rise = 2.5 * std::tan(agent.slope * std::numbers::pi / 180);
  return rise * widest > agent.step ? std::max(agent.step / rise, widest / 3) : widest;
}

rcConfig configuration(const Agent& agent, const std::array<float, 3>& extent) {
  const double voxel = voxel_for(agent);
  const double layer = std::min(voxel / 2, agent.height / 4);
  const double columns = (extent[0] / voxel + 3) * (extent[2] / voxel + 3);
  if (!(columns <= max_voxel_columns) || std::max(extent[0], extent[2]) / voxel > 60'000 ||
      (extent[1] + 2 * agent.height) / layer > RC_SPAN_MAX_HEIGHT || agent.height / layer > 255 ||
      agent.radius / voxel > 120) {
    fail(
        "voxels {:.3g} wide are too small for this agent in a level of {:.6g} by {:.6g} by {:.6g}; "
        "give the agent's sizes in the level's units, or wider voxels",
        voxel, extent[0], extent[2], extent[1]);
  }
  rcConfig config{};
  config.cs = static_cast<float>(voxel);
  config.ch = static_cast<float>(layer);
  config.walkableHeight = static_cast<int>(std::ceil(agent.height / layer - 1e-6));
  config.walkableClimb = static_cast<int>(agent.step / layer + 1e-6);
  config.walkableRadius = static_cast<int>(std::ceil(agent.radius / voxel - 1e-6));
  config.maxEdgeLen = 60;
  config.maxSimplificationError = 1;
  config.minRegionArea = 64;
  config.mergeRegionArea = 900;
  config.maxVertsPerPoly = 6;
  config.detailSampleDist = 8 * config.cs;
  config.detailSampleMaxError = std::max(config.cs, static_cast<float>(agent.step / 2));
  // Half a layer down, so that a floor at the very bottom is not on the border of two.
  config.bmin[1] = -config.ch / 2;
  std::ranges::copy(extent, std::begin(config.bmax));
  config.bmax[1] += static_cast<float>(agent.height);
  rcCalcGridSize(config.bmin, config.bmax, config.cs, &config.width, &config.height);
  return config;
}

// A level that has hardly any floor as it is wound is taken to be wound the other way.
std::vector<unsigned char> mark_floors(const TriangleSoup& soup, const Agent& agent, Axis up) {
  std::vector<double> shadows;
  std::array<double, 2> area_facing{};
  for (const Triangle& triangle : soup.triangles) {
    const Triangle3 corners = soup.corners(triangle);
    shadows.push_back(is_steeper(corners, up, agent.slope)
                          ? 0
                          : coordinate(corners.normal(), static_cast<int>(up)));
    area_facing.at(shadows.back() > 0 ? 1 : 0) += std::abs(shadows.back());
  }
  const double upward = area_facing[1] < 0.1 * area_facing[0] ? -1 : 1;
  std::vector<unsigned char> areas;
  areas.reserve(shadows.size());
  for (const double shadow : shadows)
    areas.push_back(shadow * upward > 0 ? RC_WALKABLE_AREA : RC_NULL_AREA);
  return areas;
}

void require_step(bool succeeded, std::string_view step) {
  if (!succeeded) fail("Recast could not {}; wider voxels make a level simpler", step);
}

}  // namespace

BakedLevel::BakedLevel(const SurfaceShapes& level, const Agent& agent, Axis up)
    : up_{static_cast<int>(up)},
      polygons_{rcAllocPolyMesh(), rcFreePolyMesh},
      detail_{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail} {
  require_valid(agent);
  const TriangleSoup soup = triangulate(level);
  if (soup.triangles.empty()) fail("there is no face to bake");
  const Box3 bounds = soup.bounds();
  origin_ = bounds.low;
  const rcConfig config = configuration(agent, to_recast(bounds.high));
  std::vector<float> corners;
  for (const Triangle& triangle : soup.triangles) {
    for (const std::uint32_t index : triangle) {
      std::ranges::copy(to_recast(soup.points[index]), std::back_inserter(corners));
    }
  }
  const std::vector<unsigned char> areas = mark_floors(soup, agent, up);

  rcContext context{false};
  const std::shared_ptr<rcHeightfield> solid{rcAllocHeightfield(), rcFreeHeightField};
  const std::shared_ptr<rcCompactHeightfield> open{rcAllocCompactHeightfield(),
                                                   rcFreeCompactHeightfield};
  const std::shared_ptr<rcContourSet> contours{rcAllocContourSet(), rcFreeContourSet};
  require_step(
      rcCreateHeightfield(&context, *solid, config.width, config.height, config.bmin, config.bmax,
                          config.cs, config.ch) &&
          rcRasterizeTriangles(&context, corners.data(), areas.data(),
                               static_cast<int>(areas.size()), *solid, config.walkableClimb),
      "fill the voxels");
  rcFilterLowHangingWalkableObstacles(&context, config.walkableClimb, *solid);
  rcFilterLedgeSpans(&context, config.walkableHeight, config.walkableClimb, *solid);
  rcFilterWalkableLowHeightSpans(&context, config.walkableHeight, *solid);
  require_step(rcBuildCompactHeightfield(&context, config.walkableHeight, config.walkableClimb,
                                         *solid, *open) &&
                   rcErodeWalkableArea(&context, config.walkableRadius, *open) &&
                   rcBuildDistanceField(&context, *open) &&
                   rcBuildRegions(&context, *open, 0, config.minRegionArea, config.mergeRegionArea),
               "divide the floors");
  require_step(rcBuildContours(&context, *open, config.maxSimplificationError, config.maxEdgeLen,
                               *contours) &&
                   rcBuildPolyMesh(&context, *contours, config.maxVertsPerPoly, *polygons_) &&
                   rcBuildPolyMeshDetail(&context, *polygons_, *open, config.detailSampleDist,
                                         config.detailSampleMaxError, *detail_),
               "mesh the floors");
  if (polygons_->npolys == 0) {
    fail("nothing is walkable for an agent of radius {} and height {}, with {} as the up axis",
         agent.radius, agent.height, "xyz"[up_]);
  }
}

std::array<float, 3> BakedLevel::to_recast(const Point3& point) const {
  const Point plan = seen_along(up_, point - origin_);
  return {static_cast<float>(plan.y), static_cast<float>(coordinate(point - origin_, up_)),
          static_cast<float>(plan.x)};
}

SurfaceShapes BakedLevel::shapes() const {
  SurfaceShapes shapes;
  // Recast rounds a floor up to the next layer, and then lifts its triangles by one more.
  const double lift = 1.5 * polygons_->ch;
  // Its floats are noise below a ten-thousandth of a voxel, which would put 4.0000005 for 4.
  const double per_unit = std::pow(10, std::ceil(4 - std::log10(polygons_->cs)));
  const auto tidy = [&](double value) { return std::round(value * per_unit) / per_unit + 0.0; };
  for (int i = 0; i < detail_->nverts; ++i) {
    const float* at = detail_->verts + 3 * static_cast<std::size_t>(i);
    const Point3 vertex = origin_ + raised_along(up_, {at[2], at[0]}, at[1] - lift);
    shapes.vertices.push_back({tidy(vertex.x), tidy(vertex.y), tidy(vertex.z)});
  }
  for (int i = 0; i < detail_->nmeshes; ++i) {
    const unsigned* mesh = detail_->meshes + 4 * static_cast<std::size_t>(i);
    for (std::size_t triangle = mesh[2]; triangle < mesh[2] + mesh[3]; ++triangle) {
      const unsigned char* corners = detail_->tris + 4 * triangle;
      shapes.faces.push_back({mesh[0] + corners[0], mesh[0] + corners[1], mesh[0] + corners[2]});
    }
  }
  return shapes;
}

SurfaceShapes bake(const SurfaceShapes& level, const Agent& agent, Axis up) {
  SurfaceShapes shapes = BakedLevel{level, agent, up}.shapes();
  shapes.links = level.links;
  return shapes;
}

}  // namespace beeway
