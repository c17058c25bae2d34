#!/usr/bin/env bash
# demo.sh PROGRAM FOLDER: routes on an example map of each kind, and draws the answers in FOLDER.
set -euo pipefail
program=$1
folder=$2
maps=examples/maps
mkdir -p "$folder"

show() {
  printf '\n$ beeway %s\n' "${*:2}"
  "$program" "${@:2}" --draw "$folder/$1.png"
}

show spiral spiral 11 17 --blocked 1,6
show maze route $maps/maze.txt --from 1,1 --to 17,9
show hexes route $maps/valley.tmx --layer Ground --layer Roads --cost-property horse \
  --from 2,4 --to 14,7 --turns 5
show polygons route $maps/office.geojson --from 1,1 --to 18,2 --radius 0.4 --cost-only
show regions route $maps/marsh.geojson --cost-property cost --from 5,40 --to 92,45 --cost-only
show globe route $maps/harbour.geojson --from 10.147,54.331 --to 10.172,54.343 --cost-only
show robot route $maps/workshop.yaml --radius 0.22 --moves any --from 0,0 --to 6,3 --cost-only
show surface route $maps/terrace.obj --from 5,0,2 --to 5,3,2
show graph route $maps/trails.csv --from hut --to peak

printf '\nThe pictures are in %s:\n' "$(realpath "$folder")"
ls "$folder"
