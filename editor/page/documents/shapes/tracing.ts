import {
  block,
  button,
  chooseFiles,
  type Content,
  field,
  note,
  numberInput,
  slider,
} from "../../base/dom";
import {
  between,
  type Box,
  boxOf,
  corners,
  distance,
  holds,
  minus,
  plus,
  type Point,
} from "../../base/geometry";
import type { Drag, Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import type { Tool } from "../tool";
import type { ShapesDocument } from "./document";

export interface TracedImage {
  file: Blob;
  box: Box;
  opacity: number;
}

/** An image to draw over, and the tool that places it. It is no part of the map's file. */
export class Tracing implements Tool {
  readonly label = "Background image";
  readonly shortcut = "I";
  readonly icon = "M4 5h16v14H4zM4 16l5-5 4 4 2-2 5 4M15.5 9v.01";
  readonly hint = "Choose an image to trace. Drag it to move it, or a corner to scale it.";
  traced?: TracedImage;
  private bitmap?: ImageBitmap;
  private unreadable = false;

  constructor(private readonly map: ShapesDocument) {}

  async show(traced: TracedImage) {
    this.bitmap = await createImageBitmap(traced.file);
    this.change(traced);
  }

  paintImage(pen: Pen) {
    if (!this.traced || !this.bitmap) return;
    pen.context.globalAlpha = this.traced.opacity;
    pen.image(this.bitmap, this.traced.box, true);
    pen.context.globalAlpha = 1;
  }

  paint(pen: Pen) {
    if (!this.traced) return;
    const points = corners(this.traced.box);
    pen.trace([points], true).stroke(pen.theme.selection, 1.5, [6, 5]);
    pen.dots(points, 5, true).fill(pen.theme.casing).stroke(pen.theme.selection, 2);
  }

  click() {
    if (!this.traced) this.choose();
  }

  press(start: Pointer): Drag | undefined {
    const { traced } = this;
    if (!traced) return undefined;
    const points = corners(traced.box);
    const held = points.findIndex(
      (one) => distance(start.view.toScreen(one), start.screen) < start.reach,
    );
    if (held < 0 && !holds(traced.box, start.point)) return undefined;
    const boxAt = (point: Point): Box => {
      if (held < 0) return boxOf(points.map((corner) => plus(corner, minus(point, start.point))));
      const fixed = points[(held + 2) % 4];
      const factor = Math.max(0.01, distance(fixed, point) / distance(fixed, points[held]));
      return boxOf([fixed, between(fixed, points[held], factor)]);
    };
    return {
      move: ({ point }) => this.change({ ...traced, box: boxAt(point) }),
      release: () => this.map.changed.emit("selection"),
      cancel: () => this.change(traced),
    };
  }

  controls(): Content[] {
    const { traced } = this;
    if (!traced) {
      const refusal = this.unreadable && note("The browser cannot read that file as an image.");
      return [button("Trace over an image…", () => this.choose()), refusal];
    }
    const { low, high } = traced.box;
    const width = ((high[0] - low[0]) * this.map.frame().xStretch) / this.map.lengthScale();
    const resize = (wanted: number) => {
      this.change({
        ...(this.traced ?? traced),
        box: { low, high: between(low, high, wanted / width) },
      });
      this.map.changed.emit("selection");
    };
    const fade = (opacity: number) => this.change({ ...(this.traced ?? traced), opacity });
    return [
      field("Image width", numberInput(Number(width.toPrecision(6)), false, resize)),
      field("Opacity", slider(traced.opacity, 1, 0.05, fade)),
      block(
        "row",
        button("Remove image", () => this.remove()),
      ),
    ];
  }

  private change(traced?: TracedImage) {
    this.traced = traced;
    this.map.changed.emit("look");
  }

  private remove() {
    this.change(undefined);
    this.map.changed.emit("selection");
  }

  private choose() {
    chooseFiles("image/png,image/jpeg,image/webp,image/gif,image/bmp", false, async ([file]) => {
      const bitmap = await createImageBitmap(file).catch(() => undefined);
      this.unreadable = !bitmap;
      if (bitmap) await this.show({ file, box: this.fitted(bitmap), opacity: 0.6 });
      this.map.changed.emit("selection");
    });
  }

  private fitted(image: ImageBitmap): Box {
    const { bounds, xStretch } = this.map.frame();
    const [width, height] = minus(bounds.high, bounds.low);
    const pixel = Math.min((width * xStretch) / image.width, height / image.height);
    const half: Point = [(image.width * pixel) / xStretch / 2, (image.height * pixel) / 2];
    const middle = between(bounds.low, bounds.high);
    return { low: minus(middle, half), high: plus(middle, half) };
  }
}
