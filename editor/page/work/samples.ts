// The maps to start from: an example of each kind, and blank ones.
import { extensionOf } from "../base/files";
import { corners, type Point } from "../base/geometry";
import { collectionText, featureText } from "../documents/shapes/geojson";
import { has, type Options, valueOf } from "../engine/options";
import type { Ends } from "./routing";

export interface Sample {
  name: string;
  text: string;
  options: Options;
  ends?: Ends;
}

function points(...numbers: number[]): Point[] {
  return numbers.flatMap((x, index) => (index % 2 ? [] : [[x, numbers[index + 1]] as const]));
}

function hexagon(x: number, y: number, size: number): Point[] {
  const shape = points(2, 0, 1, 1.75, -1, 1.75, -2, 0, -1, -1.75, 1, -1.75);
  return shape.map((corner) => [x + corner[0] * size, y + corner[1] * size]);
}

function gallery(): string {
  const floor = points(
    0,
    0,
    13,
    0,
    13,
    2,
    25,
    2,
    25,
    0,
    34,
    0,
    38,
    4,
    38,
    18,
    34,
    22,
    22,
    22,
    20,
    24,
    12,
    24,
    10,
    22,
    0,
    22,
  );
  const named = (name: string, outline: Point[]) => featureText(outline, true, { name });
  const blocks = [
    hexagon(17, 13, 1.5),
    hexagon(16, 20.5, 0.5),
    hexagon(31, 17.5, 0.5),
    hexagon(34.5, 11, 0.5),
    points(2.5, 15, 6.5, 15, 6.5, 19, 5, 19, 5, 16.5, 2.5, 16.5),
    points(14, 5, 19, 4.5, 20.5, 7, 16, 8),
  ];
  const walls = [
    points(0, 8, 6.5, 8),
    points(10, 0, 10, 12, 4, 12),
    points(10, 22, 10, 16),
    points(23.5, 22, 23.5, 9),
    points(23.5, 2, 23.5, 5.5),
    points(38, 14, 28, 14, 28, 11),
  ];
  return collectionText([
    featureText(floor, true, { walkable: true }),
    named("Desk", corners({ low: [4.5, 2], high: [8, 5] })),
    named("Stage", points(27, 3.5, 33, 3.5, 33, 6, 31, 8, 27, 8)),
    ...blocks.map((outline) => featureText(outline, true)),
    ...walls.map((line) => featureText(line, false)),
  ]);
}

function rows(width: number, height: number, gap: string, cell: (x: number, y: number) => string) {
  const row = (y: number) => Array.from({ length: width }, (_, x) => cell(x, y)).join(gap);
  return Array.from({ length: height }, (_, y) => `${row(y)}\n`).join("");
}

function valley(x: number, y: number): string {
  const river = Math.abs(x - 15 - 3 * Math.sin(y / 3.1));
  if (river < 1.3) return y === 5 || y === 18 ? "1" : "10";
  const height =
    Math.sin(x / 2.6 + 5.2) * Math.cos(y / 2.9 - 3.6) + 0.45 * Math.sin((x + 2 * y) / 2.3);
  if (river < 2.5 || height < 0.15) return "1";
  return height < 0.55 ? "2" : height < 0.95 ? "3" : "inf";
}

function halls(x: number, y: number): string {
  const [column, row] = [Math.floor(x / 8), Math.floor(y / 7)];
  const hasDoor = (column * 5 + row * 3) % 4 !== 1;
  const inDoor = (along: number, at: number) => along === at || along === at + 1;
  if (x % 40 === 0 || y % 28 === 0) return "#";
  if (x % 8 === 0) return hasDoor && inDoor(y % 7, 1 + ((column * 3 + row * 2) % 5)) ? "." : "#";
  return y % 7 !== 0 || ((column + row) % 3 !== 0 && inDoor(x % 8, 1 + ((column + row * 4) % 6)))
    ? "."
    : "#";
}

function trails(): string {
  const places: Record<string, string> = {
    hut: "0,2",
    bridge: "3,6",
    meadow: "5,1",
    forest: "2,10",
    lake: "8,6",
    falls: "7,11",
    quarry: "11,0",
    ridge: "13,5",
    pass: "12,10",
    peak: "17,9",
  };
  const edges =
    "hut bridge 2.5,hut meadow 2,bridge forest 3,bridge meadow 2.5,bridge lake 4,meadow lake 3," +
    "meadow quarry 3.5,forest falls 2,lake falls 2,lake ridge 6,lake pass 5.5,quarry ridge 4," +
    "falls pass 2.5,ridge peak 4.5,pass peak 3";
  const lines = edges.split(",").map((edge) => {
    const [from, to, weight] = edge.split(" ");
    return `${from},${to},${weight},${places[from]},${places[to]}\n`;
  });
  return `from,to,weight,from_x,from_y,to_x,to_y\n${lines.join("")}`;
}

const hexCosts: Options = [
  ["as", "costs"],
  ["hex", "odd-r"],
];

/** What a file of that name starts as, under those options. Its name may be another format's. */
export function blank(name: string, options: Options): Sample {
  const extension = extensionOf(name);
  const as = valueOf(options, "as");
  const isGrid = has(options, "hex") || has(options, "moves") || as === "maze" || as === "costs";
  const cell = as === "costs" ? "1" : "0";
  const sample = (text: string, suffix = "") => ({ name: name + suffix, text, options });
  if (extension === ".geojson") return sample(collectionText([]));
  if (extension === ".wkt" || extension === ".mesh") return sample(collectionText([]), ".geojson");
  if (extension === ".map")
    return sample(`type octile\nheight 24\nwidth 32\nmap\n${rows(32, 24, "", () => ".")}`);
  if (extension === ".txt")
    return sample(as === "costs" ? rows(32, 24, " ", () => cell) : rows(32, 24, "", () => "."));
  if (extension === ".json") {
    const list = `[[${rows(32, 24, ",", () => cell)
      .trim()
      .replaceAll("\n", "],\n [")}]]\n`;
    return sample(isGrid ? list : as === "polygons" ? collectionText([]) : "{}\n");
  }
  if (extension === ".csv" || extension === ".tsv") {
    const gap = extension === ".csv" ? "," : "\t";
    return sample(
      isGrid ? rows(32, 24, gap, () => cell) : `${["from", "to", "weight"].join(gap)}\n`,
    );
  }
  throw new Error(
    `${name} does not exist, and a new map is a .geojson, .wkt, .mesh, .txt, .map, .csv, .tsv or .json file.`,
  );
}

export interface Starter {
  title: string;
  summary: string;
  example: Sample;
  blank: Sample;
}

export const starters: Starter[] = [
  {
    title: "Polygons",
    summary: "Rooms, obstacles and walls; routes at any angle",
    example: {
      name: "gallery.geojson",
      text: gallery(),
      options: [["radius", "0.5"]],
      ends: { from: [2, 3], to: [35, 17] },
    },
    blank: blank("map.geojson", []),
  },
  {
    title: "Hexagons",
    summary: "Paint terrain that costs more to cross",
    example: {
      name: "valley.csv",
      text: rows(32, 24, ",", valley),
      options: hexCosts,
      ends: { from: [2, 20], to: [29, 3] },
    },
    blank: blank("hexes.csv", hexCosts),
  },
  {
    title: "Squares",
    summary: "Mazes and game maps to paint",
    example: {
      name: "halls.txt",
      text: rows(41, 29, "", halls),
      options: [],
      ends: { from: [3, 25], to: [37, 3] },
    },
    blank: blank("squares.txt", []),
  },
  {
    title: "Graph",
    summary: "Nodes joined by weighted edges",
    example: { name: "trails.csv", text: trails(), options: [], ends: { from: "hut", to: "peak" } },
    blank: blank("graph.csv", []),
  },
];
