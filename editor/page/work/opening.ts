// Chooses the document that can edit a map without losing anything, or else shows the map.
import { decode, extensionOf, type NamedBytes, stemOf } from "../base/files";
import type { Point } from "../base/geometry";
import { roundTo } from "../base/numbers";
import { member } from "../base/raw_json";
import type { Scene } from "../canvas/scene";
import type { MapDocument } from "../documents/document";
import { Dimacs } from "../documents/graph/dimacs";
import { GraphDocument } from "../documents/graph/document";
import { EdgeList } from "../documents/graph/edge_list";
import { AdjacencyList, JsonGraph } from "../documents/graph/json_files";
import type { GraphFile } from "../documents/graph/network";
import { GridDocument } from "../documents/grid/document";
import { type Meaning, Sheet } from "../documents/grid/sheet";
import { ShapesDocument } from "../documents/shapes/document";
import { ViewerDocument } from "../documents/viewer";
import { ask, askBytes, load, type LoadedMap, type MapSource, messageOf } from "../engine/api";
import { has, type Options, valueOf, withOption } from "../engine/options";
import type { Sample } from "./samples";
import { type Target, Work } from "./work";

const mostEditedBytes = 3 * 2 ** 20;
const mostEditedCells = 2048 ** 2;
const mostEditedNodes = 3000;

/** With these, the engine's map is no longer what the file's shapes or cells show. */
const reshapingOptions = [
  "encoding",
  "edges",
  "one-way-column",
  "cell",
  "origin",
  "wrap",
  "invert",
  "where",
  "walkable",
  "obstacles",
  "passages",
];
const imageExtensions = /^\.(png|jpe?g|bmp|gif|pgm|ppm)$/;
const wktAndMesh = /^\.(e?wkt|mesh)$/;

/** Without the options that turn a map into one with other shapes. */
export const plainOptions = (options: Options): Options =>
  has(options, "bake")
    ? options
    : options.filter(
        ([name, value]) => name !== "radius" && !(name === "moves" && value === "any"),
      );

interface Reading {
  text: string;
  extension: string;
  options: Options;
  /** Absent if the engine refused the file, which the user may yet put right. */
  map?: LoadedMap;
  remembered?: unknown;
}

const isGrid = (map?: LoadedMap) => map?.info.kind.endsWith(" grid") ?? false;

async function cellCosts({ map, info }: LoadedMap): Promise<Float64Array> {
  if (Number(info.width) * Number(info.height) > mostEditedCells)
    throw new Error("it is too large");
  const rows = await ask<(number | "inf")[][]>("convert", { map, extension: ".json" });
  const isMaze = info.least_cost === undefined;
  return Float64Array.from(rows.flat(), (cell) =>
    cell === "inf" || (isMaze && cell) ? Infinity : cell || 1,
  );
}

async function gridDocument({ text, extension, options }: Reading, map: LoadedMap) {
  const isTiled = /^\s*[<{]/.test(text);
  const format = isTiled && extension !== ".tmx" ? ".tmj" : extension;
  let meaning: Meaning = valueOf(options, "as") === "costs" ? "costs" : "maze";
  if (isTiled || has(options, "terrain")) meaning = "symbols";
  const sheet = Sheet.read(text, format, await cellCosts(map), Number(map.info.width), meaning);
  if (!sheet || map.info.origin)
    throw new Error("its file does not list its cells as plain text, in one layer");
  const isFreeForm = meaning !== "symbols" && format !== ".map";
  const hex = isTiled ? (map.info.hex as string | undefined) : undefined;
  return new GridDocument(sheet, { extension: format, isFreeForm, hex }, options);
}

async function graphDocument(file: GraphFile, { text, options, map, remembered }: Reading) {
  const names = [...file.nodes.keys()];
  if (names.length > mostEditedNodes) throw new Error("it is too large");
  if (map?.info.kind === "graph" && map.info.nodes !== names.length)
    throw new Error("its layout is unusual");
  const kept = remembered instanceof Map ? (remembered as Map<string, Point>) : undefined;
  let points = names.map((name) => file.nodes.get(name) ?? kept?.get(name));
  if (points.includes(undefined) && map) {
    ({ points } = await ask<{ points: Point[] }>("locate", { map: map.map, places: names }));
    // A layout may come to be saved, where its last digits would be clutter.
    if (map.info.coordinates === "none")
      points = points.map((point) => point && [roundTo(point[0], 1e-3), roundTo(point[1], 1e-3)]);
  }
  const onCircle = (index: number): Point => {
    const angle = (2 * Math.PI * index) / names.length;
    return [Math.cos(angle), Math.sin(angle)];
  };
  const positions = new Map(names.map((name, index) => [name, points[index] ?? onCircle(index)]));
  return new GraphDocument(file, text, positions, options, map);
}

function jsonDocument(reading: Reading): MapDocument | Promise<MapDocument> {
  const { text, options, map } = reading;
  JSON.parse(text);
  if (member(text, "vertices") && member(text, "adjacency")) {
    return graphDocument(new AdjacencyList(text, has(options, "directed")), reading);
  }
  if (!member(text, "type")?.startsWith('"')) {
    if (!text.trimStart().startsWith("{") || member(text, "layers"))
      throw new Error("it is no graph");
    return graphDocument(new JsonGraph(text), reading);
  }
  if (valueOf(options, "as") === "graph") throw new Error("its lines are read as a graph");
  if (/3857|900913/.test(member(text, "crs") ?? "")) throw new Error("it is in Web Mercator");
  return ShapesDocument.read(text, options, map && map.crs === "");
}

/** Throws, with the reason, if there is none. */
function documentFor(reading: Reading): MapDocument | Promise<MapDocument> {
  const { text, extension, options, map } = reading;
  if (map && isGrid(map)) return gridDocument(reading, map);
  if (extension.endsWith("json")) return jsonDocument(reading);
  if (map && map.info.kind !== "graph") throw new Error("the editor does not write its format");
  if (extension === ".gr" && map) return graphDocument(new Dimacs(text), reading);
  if (/^\.[ct]sv$|^\.txt$/.test(extension))
    return graphDocument(new EdgeList(text, options), reading);
  throw new Error("the editor does not write its format");
}

/** The file itself, or its twin in a format that the editor writes. */
async function editedFile(
  file: NamedBytes,
  options: Options,
  map?: LoadedMap,
): Promise<NamedBytes> {
  const original = extensionOf(file.name);
  const isImage = imageExtensions.test(original) && isGrid(map) && !has(options, "terrain");
  if (!map || !(isImage || wktAndMesh.test(original))) return file;
  if (isImage && valueOf(options, "as") === "costs") throw new Error("its costs are grey levels");
  const extension = isImage ? ".txt" : ".geojson";
  return {
    name: stemOf(file.name) + extension,
    bytes: await askBytes("convert", { map: map.map, extension }),
  };
}

async function editable(
  target: Target,
  source: MapSource,
  options: Options,
  map?: LoadedMap,
  remembered?: unknown,
) {
  if (map && map.dimensions > 2) throw new Error("it is a surface in 3D");
  const reshaping = reshapingOptions.find((name) => has(options, name));
  if (reshaping) throw new Error(`it is read with --${reshaping}`);
  const [original = { name: target.name, bytes: await readGiven() }, ...companions] = source.files;
  const file = await editedFile(original, options, map);
  if (file.bytes.length > (isGrid(map) ? 4 : 1) * mostEditedBytes)
    throw new Error("it is too large");
  const decoded = decode(file.bytes);
  if (!decoded) throw new Error("the editor does not write its format");
  const document = await documentFor({
    text: decoded.text,
    extension: extensionOf(file.name),
    options,
    map,
    remembered,
  });
  await document.recall(remembered);
  return new Work(document, target, { ...source, files: [file, ...companions] }, decoded.style);
}

function readGiven() {
  return askBytes("read", { most: 4 * mostEditedBytes });
}

/** A plain file of a map's cells or shapes, for one whose own file cannot be edited. */
export async function editableCopy(name: string, map: LoadedMap): Promise<Sample> {
  const extension = isGrid(map) ? ".txt" : ".geojson";
  const text = new TextDecoder().decode(await askBytes("convert", { map: map.map, extension }));
  const { hex, least_cost: leastCost } = map.info;
  const costs = withOption([], "as", isGrid(map) && leastCost !== undefined ? "costs" : undefined);
  return {
    name: `${stemOf(name)}-copy${extension}`,
    text,
    options: withOption(costs, "hex", hex as string | undefined),
  };
}

export function hasEditableCopy(map: LoadedMap): boolean {
  const { kind, width, height, vertices } = map.info;
  if (isGrid(map)) return Number(width) * Number(height) <= mostEditedCells;
  return kind === "polygons" && Number(vertices) <= 50_000;
}

/** Throws if the map can be neither edited nor shown. */
export async function openWork(
  target: Target,
  source: MapSource,
  options: Options,
  remembered?: unknown,
) {
  const loading = load(source, plainOptions(options));
  const map = await loading.catch(() => undefined);
  try {
    return { work: await editable(target, source, options, map, remembered), map: undefined };
  } catch (reason) {
    const shown =
      plainOptions(options).length < options.length
        ? await load(source, options, map)
        : await loading;
    const scene = await ask<Scene>("scene", { map: shown.map });
    const why = `This map cannot be edited here: ${messageOf(reason)}.`;
    return {
      work: new Work(new ViewerDocument(scene, shown, options, why), target, source),
      map: shown,
    };
  }
}
