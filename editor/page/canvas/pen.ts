import { type Box, boxOf, minus, type Point } from "../base/geometry";
import { currentTheme, type Packed } from "./theme";
import type { View } from "./view";

type Chain = readonly Point[];

export function pixelImage(pixels: Uint32Array<ArrayBuffer>, width: number): OffscreenCanvas {
  const image = new OffscreenCanvas(width, pixels.length / width);
  image
    .getContext("2d")
    ?.putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width), 0, 0);
  return image;
}

/** Draws at a map's coordinates, with widths and sizes in pixels. */
export class Pen {
  readonly theme = currentTheme();
  readonly visible: Box;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
  ) {
    this.visible = view.visible(40);
    context.lineJoin = context.lineCap = "round";
  }

  /** Sizes and clears `canvas` for `view`. */
  static on(canvas: HTMLCanvasElement, view: View, density = devicePixelRatio): Pen {
    const [width, height] = view.size.map((side) => Math.round(side * density));
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${view.size[0]}px`, height: `${view.size[1]}px` });
    }
    const context = canvas.getContext("2d");
    if (!context) throw new Error("this browser cannot draw on a canvas");
    context.setTransform(density, 0, 0, density, 0, 0);
    context.clearRect(0, 0, view.size[0], view.size[1]);
    return new Pen(context, view);
  }

  /** Starts a path for `fill` and `stroke`. Points within half a pixel of the last are left out. */
  trace(chains: Iterable<Chain>, closed = false): this {
    const { context, view } = this;
    context.beginPath();
    for (const chain of chains) {
      if (chain.length === 0) continue;
      let [lastX, lastY] = [view.x(chain[0]), view.y(chain[0])];
      context.moveTo(lastX, lastY);
      for (let index = 1; index < chain.length; ++index) {
        const x = view.x(chain[index]);
        const y = view.y(chain[index]);
        if (Math.abs(x - lastX) + Math.abs(y - lastY) < 0.5 && index + 1 < chain.length) continue;
        context.lineTo(x, y);
        lastX = x;
        lastY = y;
      }
      // closePath takes time in proportion to the whole path in Chromium.
      if (closed) context.lineTo(view.x(chain[0]), view.y(chain[0]));
    }
    return this;
  }

  /** Starts a path of circles, or of squares where nobody could tell. */
  dots(centres: Iterable<Point>, radius: number, square = radius < 2): this {
    const { context, view } = this;
    context.beginPath();
    for (const centre of centres) {
      const x = view.x(centre);
      const y = view.y(centre);
      if (Math.min(x, y, view.size[0] - x, view.size[1] - y) < -radius - 2) continue;
      if (square) {
        context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      } else {
        context.moveTo(x + radius, y);
        context.arc(x, y, radius, 0, 2 * Math.PI);
      }
    }
    return this;
  }

  fill(colour: string, rule: CanvasFillRule = "nonzero"): this {
    this.context.fillStyle = colour;
    this.context.fill(rule);
    return this;
  }

  stroke(colour: string, width: number, dashes: number[] = []): this {
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width }).setLineDash(dashes);
    this.context.stroke();
    return this;
  }

  background(colour: string) {
    this.context.fillStyle = colour;
    this.context.fillRect(0, 0, this.view.size[0], this.view.size[1]);
  }

  /** Centred `drop` pixels below `point`. A halo keeps it readable over lines. */
  label(text: string, point: Point, colour: string, { size = 12, halo = "", drop = 0 } = {}) {
    const { context } = this;
    const [x, y] = this.view.toScreen(point);
    context.font = `600 ${size}px Inter, system-ui, sans-serif`;
    context.textAlign = "center";
    context.textBaseline = "middle";
    if (halo) {
      Object.assign(context, { strokeStyle: halo, lineWidth: 4 }).setLineDash([]);
      context.strokeText(text, x, y + drop);
    }
    context.fillStyle = colour;
    context.fillText(text, x, y + drop);
  }

  /** With its first row at the top. Enlarged pixels keep sharp edges unless `smooth`. */
  image(image: ImageBitmap | OffscreenCanvas, box: Box, smooth = false) {
    const { low, high } = boxOf([this.view.toScreen(box.low), this.view.toScreen(box.high)]);
    const [width, height] = minus(high, low);
    this.context.imageSmoothingEnabled = smooth || height < image.height;
    this.context.drawImage(image, low[0], low[1], width, height);
  }
}

export function groupByColour<Item>(items: readonly Item[], colourOf: (index: number) => Packed) {
  const groups = new Map<Packed, Item[]>();
  items.forEach((item, index) => {
    const colour = colourOf(index);
    if (!groups.get(colour)?.push(item)) groups.set(colour, [item]);
  });
  return groups;
}

/** Many short paths are far quicker to paint than one long one. */
export function* inBatches<Item>(items: readonly Item[], size = 64) {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}
