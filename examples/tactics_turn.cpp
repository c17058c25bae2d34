// One unit's turn on a Tiled map. docs/tactics.md walks through it.
#include <cstdio>

#include "beeway/tiled.h"

int main() {
  using namespace beeway;

  const TiledMap tiled{"examples/maps/valley.tmx", {"Ground", "Roads"}};
  Grid map = tiled.grid({.property = "foot"}, {}, "opaque");
  Router router{map};

  const Cell knight = tiled.object("knight").cell;
  const Cell bandit = tiled.object("bandit").cell;
  const GridQuery rules{.unit = tiled.unit({.property = "horse"}),
                        .blocked = {bandit},
                        .no_stop = {tiled.object("squire").cell},
                        .zones = map.cells_within(bandit, 1)};

  GridQuery move = rules;
  move.budget = 5;
  const MoveRange range = router.range(knight, move);

  move.within = 1;
  const Route<Cell> charge = router.route(knight, bandit, move);
  const bool sees_bandit = map.line_of_sight(knight, bandit);

  const Cell tower = tiled.object("tower").cell;
  const TurnPlan march = router.plan_turns(knight, tower, {5}, rules);

  map.set_cost({8, 3}, infinity);  // The bridge burns.
  const TurnPlan detour = router.plan_turns(knight, tower, {5}, rules);

  std::printf("%zu cells in range; the bandit is %s, and a charge costs %g\n", range.cells.size(),
              sees_bandit ? "in sight" : "hidden", charge.cost);
  std::printf("the tower costs %g in %zu turns, or %g without the bridge\n", march.cost,
              march.turns.size(), detour.cost);
  return charge.cost == 2.5 && march.turns.size() == 3 && detour.cost > march.cost ? 0 : 1;
}
