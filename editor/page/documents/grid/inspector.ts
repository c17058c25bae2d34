import {
  block,
  button,
  choice,
  type Content,
  field,
  numberInput,
  slider,
  textInput,
} from "../../base/dom";
import { shown } from "../../base/numbers";
import { costColour, css, currentTheme } from "../../canvas/theme";
import { valueOf, withOption } from "../../engine/options";
import type { GridDocument } from "./document";
import type { Terrain } from "./sheet";

const squareLayouts = {
  "moves 8": "Squares, 8 moves",
  "moves 4": "Squares, 4 moves",
  "moves any": "Squares, any angle",
};
const hexLayouts = {
  "hex odd-r": "Hexagons, odd rows",
  "hex even-r": "Hexagons, even rows",
  "hex odd-q": "Hexagons, odd columns",
  "hex even-q": "Hexagons, even columns",
};
const mostSwatches = 30;
const longestSide = 2048;

function layoutChoice(map: GridDocument): Content {
  const { hex } = map.lattice;
  if (hex && map.isTiled) return undefined;
  const current = hex ? `hex ${hex}` : `moves ${valueOf(map.options, "moves") ?? 8}`;
  const change = (layout: string) => {
    const [name, value] = layout.split(" ");
    const others = map.options.filter(([one]) => !["moves", "hex", "radius"].includes(one));
    map.setOptions(withOption(others, name, value === "8" ? undefined : value));
    map.changed.emit("commit");
  };
  return field(
    "Cells",
    choice<string>(current, { ...squareLayouts, ...(map.isTiled ? {} : hexLayouts) }, change),
  );
}

function swatch(map: GridDocument, terrain: Terrain): HTMLElement {
  const cost = terrain.cost < Infinity ? `×${shown(terrain.cost, 3)}` : "wall";
  const label = terrain.word ? `${terrain.word} ${cost}` : cost;
  const made = button(
    label,
    () => map.chooseTerrain(terrain),
    terrain.cost < Infinity ? "swatch" : "swatch wall",
  );
  made.style.background = css(costColour(currentTheme(), terrain.cost));
  made.ariaPressed = `${terrain.cost === map.terrain.cost && terrain.word === map.terrain.word}`;
  return made;
}

function resize(map: GridDocument, text: string): string | void {
  const [width, height] = (/^\s*(\d+)\s*[x×, ]\s*(\d+)\s*$/i.exec(text) ?? []).slice(1).map(Number);
  if (![width, height].every((side) => side >= 1 && side <= longestSide)) {
    return `Give the width and the height, each up to ${longestSide}, as in 40 x 30.`;
  }
  map.resize(width, height);
}

export function gridInspector(map: GridDocument): Content[] {
  const { width, height } = map.lattice;
  const anyCost = (cost: number) => map.chooseTerrain({ word: "", cost });
  return [
    layoutChoice(map),
    map.isFreeForm &&
      field(
        "Size",
        textInput(`${width} x ${height}`, (text) => resize(map, text)),
      ),
    field(
      "Brush",
      slider(map.brushSize - 1, 9, 1, (size) => (map.brushSize = size + 1)),
    ),
    map.isFreeForm &&
      map.terrain.cost < Infinity &&
      field("Terrain cost", numberInput(map.terrain.cost, false, anyCost)),
    block(
      "swatches",
      ...map
        .palette()
        .slice(0, mostSwatches)
        .map((terrain) => swatch(map, terrain)),
    ),
  ];
}
