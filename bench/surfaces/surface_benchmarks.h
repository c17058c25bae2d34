#pragma once

namespace beeway::bench {

void time_terrains();
void time_baked_levels();
void time_cost_regions();

}  // namespace beeway::bench
