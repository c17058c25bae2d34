#!/usr/bin/env bash
# try_install.sh SOURCE: installs a wheel or a git URL in a new environment outside the checkout,
# and routes on every kind of map from the command and from Python, and once in the editor.
set -euo pipefail
root=$(realpath "$(dirname "$0")/..")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

python3 -m venv "$folder/venv"
"$folder/venv/bin/pip" install --quiet --disable-pip-version-check "$1"
cp -r "$root/examples" "$folder"
cd "$folder"
"$root/scripts/demo.sh" venv/bin/beeway pictures >/dev/null
venv/bin/python - <<'END'
import json
import subprocess
from urllib.request import urlopen

import beeway

for file, options, start, goal in [
    ("maze.txt", {}, (1, 1), (17, 9)),
    ("valley.tmx", {"layer": "Ground", "cost_property": "horse"}, (2, 4), (3, 4)),
    ("office.geojson", {"radius": 0.4}, (1, 1), (18, 2)),
    ("marsh.geojson", {"cost_property": "cost"}, (5, 40), (92, 45)),
    ("harbour.geojson", {}, (10.147, 54.331), (10.172, 54.343)),
    ("workshop.yaml", {"radius": 0.22}, (0, 0), (6, 3)),
    ("terrace.obj", {}, (5, 0, 2), (5, 3, 2)),
    ("trails.csv", {}, "hut", "peak"),
]:
    route = beeway.load(f"examples/maps/{file}", **options).route(start, goal)
    print(file, route)
    assert route

command = ["venv/bin/beeway", "edit", "examples/maps/trails.csv", "--no-browser"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as editor:
    try:
        address = editor.stdout.readline().strip()

        def ask(verb, request):
            return json.load(urlopen(address.replace("?", f"api/{verb}?"), json.dumps(request).encode()))

        assert b"main.js" in urlopen(address).read()
        number = ask("load", {"options": []})["map"]
        assert ask("route", {"map": number, "from": "hut", "to": "lake"})["cost"] == 3.2
    finally:
        editor.terminate()
END
