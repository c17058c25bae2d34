import { between, type Box, boxOf, clamp, minus, type Point } from "../base/geometry";
import { roundStep, roundTo } from "../base/numbers";

/** How a map's coordinates lie on the screen. */
export interface Frame {
  bounds: Box;
  yUp: boolean;
  /** The cosine of the latitude, for a map in degrees. */
  xStretch: number;
}

export interface Camera {
  centre: Point;
  /** Pixels to one unit along y. */
  scale: number;
}

/** A map seen through a window of `size` pixels. It never changes. */
export class View {
  readonly xScale: number;
  readonly yScale: number;

  constructor(
    readonly frame: Frame,
    readonly camera: Camera,
    readonly size: Point,
  ) {
    this.xScale = camera.scale * frame.xStretch;
    this.yScale = frame.yUp ? -camera.scale : camera.scale;
  }

  /** Shows the whole frame inside `room`, a part of the window. */
  static fitting(frame: Frame, size: Point, room: Box): View {
    const [width, height] = minus(frame.bounds.high, frame.bounds.low);
    const [across, down] = minus(room.high, room.low);
    const scale = Math.min(across / (width * frame.xStretch), down / height);
    const centre = between(frame.bounds.low, frame.bounds.high);
    const view = new View(
      frame,
      { centre, scale: scale > 0 && scale < Infinity ? scale : 40 },
      size,
    );
    return view.holding(centre, between(room.low, room.high));
  }

  x(point: Point) {
    return (point[0] - this.camera.centre[0]) * this.xScale + this.size[0] / 2;
  }

  y(point: Point) {
    return (point[1] - this.camera.centre[1]) * this.yScale + this.size[1] / 2;
  }

  toScreen(point: Point): Point {
    return [this.x(point), this.y(point)];
  }

  toMap([x, y]: Point): Point {
    const { centre } = this.camera;
    return [
      centre[0] + (x - this.size[0] / 2) / this.xScale,
      centre[1] + (y - this.size[1] / 2) / this.yScale,
    ];
  }

  /** What is on the screen, or within `margin` pixels of it. */
  visible(margin = 0): Box {
    const [width, height] = this.size;
    return boxOf([this.toMap([-margin, -margin]), this.toMap([width + margin, height + margin])]);
  }

  /** With no more digits than a pointer can mean. */
  rounded([x, y]: Point): Point {
    const step = roundStep(0.3 / this.camera.scale);
    return [roundTo(x, step), roundTo(y, step)];
  }

  /** Zoomed by `factor`, and moved so that the map's `point` is at `screen`. */
  holding(point: Point, screen: Point, factor = 1): View {
    // Closer than this, doubles would no longer tell neighbouring pixels apart.
    const most = 1e12 / Math.max(Math.abs(point[0]), Math.abs(point[1]), 1e-30);
    const [width, height] = minus(this.frame.bounds.high, this.frame.bounds.low);
    const least = Math.min(this.camera.scale, 40 / Math.max(width, height));
    const scale = clamp(this.camera.scale * factor, least, most);
    const centred = new View(this.frame, { centre: point, scale }, this.size);
    return new View(
      this.frame,
      { centre: centred.toMap(minus(this.size, screen)), scale },
      this.size,
    );
  }

  resized(size: Point): View {
    return new View(this.frame, this.camera, size);
  }
}

/** Of latitude. Close enough to draw a radius; the engine measures the real one. */
export const degreesInMetre = 1 / 111_200;

/** For coordinates with y upward. */
export function frameOf(bounds: Box, inDegrees: boolean): Frame {
  const latitude = (between(bounds.low, bounds.high)[1] * Math.PI) / 180;
  return { bounds, yUp: true, xStretch: inDegrees ? Math.max(0.1, Math.cos(latitude)) : 1 };
}
