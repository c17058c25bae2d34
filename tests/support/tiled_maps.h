#pragma once

#include <map>
#include <string>

namespace beeway::test {

/// The real Tiled maps that have answers, each with the options that those answers assume.
inline std::map<std::string, std::string> answered_tiled_maps() {
  return {{"bevy/maps/hexagonal/finite_pointy_top_odd.tmx",
           "--layer TerrainLayer --cost-property move_cost"},
          {"bevy/maps/hexagonal/infinite_flat_top_even.tmx",
           "--layer 'Tile Layer 1' --tile-cost 2=inf --tile-cost 6=inf --tile-cost 5=3 "
           "--tile-cost 8=2"},
          {"libtiled-java/hexagonal-mini.tmx", "--tile-cost 14=inf"},
          {"pytiled/map.json", "--tile-cost 7=inf --tile-cost 5=3"}};
}

}  // namespace beeway::test
