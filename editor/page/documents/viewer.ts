import { note } from "../base/dom";
import type { Pen } from "../canvas/pen";
import { degreesInMetre } from "../canvas/view";
import { paintScene, type Scene } from "../canvas/scene";
import type { LoadedMap } from "../engine/api";
import type { Options } from "../engine/options";
import { MapDocument } from "./document";

/** Any map at all, as the engine draws it. It can be queried but not edited. */
export class ViewerDocument extends MapDocument<null> {
  override readonly charted = true;
  readonly title = "View only";

  constructor(
    private readonly scene: Scene,
    private readonly map: LoadedMap,
    options: Options,
    private readonly whyNotEditable: string,
  ) {
    super(null, options);
  }

  frame() {
    return this.scene;
  }

  paint(pen: Pen) {
    paintScene(pen, this.scene.shapes);
  }

  override isSlowToPaint() {
    return true;
  }

  override lengthScale() {
    const { info, dimensions, crs } = this.map;
    if (dimensions !== 2 || (info.kind !== "polygons" && info.units !== "metres")) return undefined;
    // A robot map is drawn in cells.
    const raster = this.scene.shapes.find((shape) => shape.type === "raster");
    if (raster && typeof info.resolution === "number") {
      return (raster.bounds.high[0] - raster.bounds.low[0]) / Number(info.width) / info.resolution;
    }
    return crs === "" ? degreesInMetre : 1;
  }

  protected override placeMark(pen: Pen, count: number): [number, boolean?] {
    const raster = this.scene.shapes.find((shape) => shape.type === "raster");
    if (!raster) return super.placeMark(pen, count);
    const cell = (raster.bounds.high[1] - raster.bounds.low[1]) / raster.height;
    return [Math.max(0.5, (cell * pen.view.camera.scale) / 2), true];
  }

  override inspector() {
    return [note(this.whyNotEditable)];
  }
}
