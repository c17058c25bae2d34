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
show graph route $maps/trails.csv --from hut --to peak

printf '\nThe pictures are in %s:\n' "$(realpath "$folder")"
ls "$folder"
