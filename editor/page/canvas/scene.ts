// Paints the engine's own picture of a map.
import { type Box, boxOf, holds, overlap, type Point } from "../base/geometry";
import { inBatches, type Pen, pixelImage } from "./pen";
import { css, type Packed, type Theme, themed } from "./theme";
import type { Frame } from "./view";

interface Raster {
  type: "raster";
  bounds: Box;
  width: number;
  height: number;
  /** A colour and then how many pixels have it, over and over. */
  runs: number[];
}

type SceneShape =
  | { type: "areas"; colour: Packed; rings: Point[][] }
  | { type: "lines"; colour: Packed; width: number; lines: Point[][] }
  | { type: "dots"; colour: Packed; radius: number; centres: Point[] }
  | { type: "label"; colour: Packed; size: number; centre: Point; text: string }
  | Raster;

export interface Scene extends Frame {
  shapes: SceneShape[];
}

const boxes = new WeakMap<Point[][], Box[]>();
const images = new WeakMap<Raster, { theme: Theme; image: OffscreenCanvas }>();

function visibleChains(pen: Pen, chains: Point[][]): Point[][] {
  const known = boxes.get(chains) ?? chains.map(boxOf);
  boxes.set(chains, known);
  return chains.filter((_, index) => overlap(known[index], pen.visible));
}

export function paintLines(pen: Pen, lines: Point[][], colour: string, width: number) {
  for (const batch of inBatches(visibleChains(pen, lines), 512))
    pen.trace(batch).stroke(colour, width);
}

function imageOf(raster: Raster, theme: Theme): OffscreenCanvas {
  const known = images.get(raster);
  if (known?.theme === theme) return known.image;
  const pixels = new Uint32Array(raster.width * raster.height);
  for (let run = 0, at = 0; run < raster.runs.length; run += 2) {
    pixels.fill(themed(theme, raster.runs[run]), at, (at += raster.runs[run + 1]));
  }
  const image = pixelImage(pixels, raster.width);
  images.set(raster, { theme, image });
  return image;
}

export function paintScene(pen: Pen, shapes: readonly SceneShape[]) {
  for (const shape of shapes) {
    if (shape.type === "raster") {
      pen.image(imageOf(shape, pen.theme), shape.bounds);
      continue;
    }
    const colour = css(themed(pen.theme, shape.colour));
    if (shape.type === "areas") {
      pen.trace(visibleChains(pen, shape.rings)).fill(colour, "evenodd");
    } else if (shape.type === "lines") {
      paintLines(pen, shape.lines, colour, Math.max(shape.width, 1));
    } else if (shape.type === "dots") {
      pen.dots(shape.centres, shape.radius).fill(colour);
    } else if (holds(pen.visible, shape.centre)) {
      pen.label(shape.text, shape.centre, colour, { size: shape.size });
    }
  }
}
