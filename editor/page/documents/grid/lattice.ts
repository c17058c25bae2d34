// Where a grid's cells lie on the screen. Neighbouring centres are 1 apart.
import {
  type Box,
  boxOf,
  clamp,
  corners,
  distance,
  minus,
  nearest,
  plus,
  type Point,
} from "../../base/geometry";
import { groupByColour, inBatches, type Pen, pixelImage } from "../../canvas/pen";
import { css } from "../../canvas/theme";

const rowPitch = Math.sqrt(3) / 2;
/** Hexagons narrower than this many pixels are painted as bricks. */
const leastHexagon = 8;
const leastBordered = 12;

export class Lattice {
  private readonly flatTopped: boolean;
  private readonly corners: Point[];

  /** `hex` is a layout such as "odd-r", or nothing for squares. */
  constructor(
    readonly width: number,
    readonly height: number,
    readonly hex?: string,
  ) {
    this.flatTopped = hex?.endsWith("q") ?? false;
    const hexagon = [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = (corner * Math.PI) / 3;
      return this.turned([Math.sin(angle) / Math.sqrt(3), Math.cos(angle) / Math.sqrt(3)]);
    });
    this.corners = hex ? hexagon : corners({ low: [-0.5, -0.5], high: [0.5, 0.5] });
  }

  get bounds(): Box {
    if (!this.hex) return { low: [-0.5, -0.5], high: [this.width - 0.5, this.height - 0.5] };
    const [along, rows] = this.turned([this.width, this.height]);
    return {
      low: this.turned([-0.5, -rowPitch / 2]),
      high: this.turned([along, (rows - 0.5) * rowPitch]),
    };
  }

  centre(cell: Point): Point {
    if (!this.hex) return cell;
    const [along, row] = this.turned(cell);
    return this.turned([along + this.shift(row) / 2, row * rowPitch]);
  }

  outline(cell: Point): Point[] {
    const centre = this.centre(cell);
    return this.corners.map((corner) => plus(centre, corner));
  }

  /** The nearest cell, on the map or off it. */
  cellAt(point: Point): Point {
    if (!this.hex) return [Math.round(point[0]), Math.round(point[1])];
    const [along, across] = this.turned(point);
    const candidates = [0, 1].map((step) => {
      const row = Math.floor(across / rowPitch) + step;
      return this.turned([Math.round(along - this.shift(row) / 2), row]);
    });
    return nearest(candidates, (cell) => distance(this.centre(cell), point)) ?? candidates[0];
  }

  clamped([x, y]: Point): Point {
    return [clamp(x, 0, this.width - 1), clamp(y, 0, this.height - 1)];
  }

  index(cell: Point) {
    return cell[1] * this.width + cell[0];
  }

  /** The map's cells in a box, and a few round it. */
  cellsIn({ low, high }: Box): Point[] {
    const [left, top] = this.clamped(minus(this.cellAt(low), [1, 1]));
    const [right, bottom] = this.clamped(plus(this.cellAt(high), [1, 1]));
    const cells: Point[] = [];
    for (let y = top; y <= bottom; ++y) for (let x = left; x <= right; ++x) cells.push([x, y]);
    return cells;
  }

  /** The map's cells whose centres are within `radius` of a cell's. */
  cellsAround(cell: Point, radius: number): Point[] {
    const centre = this.centre(cell);
    const box = boxOf([minus(centre, [radius, radius]), plus(centre, [radius, radius])]);
    return this.cellsIn(box).filter(
      (other) => distance(this.centre(other), centre) <= radius + 0.01,
    );
  }

  /** Gives each cell its colour, row by row; 0 is clear. */
  paint(pen: Pen, colours: Uint32Array<ArrayBuffer>) {
    if (!this.hex) return pen.image(pixelImage(colours, this.width), this.bounds);
    if (pen.view.camera.scale < leastHexagon) return pen.image(this.bricks(colours), this.bounds);
    const cells = this.cellsIn(pen.visible);
    for (const [colour, group] of groupByColour(cells, (at) => colours[this.index(cells[at])])) {
      if (colour === 0) continue;
      for (const batch of inBatches(group))
        pen.trace(batch.map((cell) => this.outline(cell))).fill(css(colour));
    }
  }

  paintBorders(pen: Pen) {
    if (pen.view.camera.scale < leastBordered) return;
    for (const batch of inBatches(this.cellsIn(pen.visible))) {
      pen
        .trace(
          batch.map((cell) => this.outline(cell)),
          true,
        )
        .stroke(pen.theme.grid, 1);
    }
  }

  /** Flat-topped hexagons are pointy ones with x and y exchanged. */
  private turned(point: Point): Point {
    return this.flatTopped ? [point[1], point[0]] : point;
  }

  private shift(row: number) {
    return (row + (this.hex?.startsWith("even") ? 1 : 0)) & 1;
  }

  /** Two pixels a cell, so that a row can shift by half of one. */
  private bricks(colours: Uint32Array): OffscreenCanvas {
    const [along, rows] = this.turned([this.width, this.height]);
    const [width, height] = this.turned([2 * along + 1, rows]);
    const pixels = new Uint32Array(width * height);
    const [pixelStep, pixelRow] = this.turned([1, width]);
    const [cellStep, cellRow] = this.turned([1, this.width]);
    for (let row = 0; row < rows; ++row) {
      const first = row * pixelRow + this.shift(row) * pixelStep;
      for (let half = 0; half < 2 * along; ++half) {
        pixels[first + half * pixelStep] = colours[row * cellRow + (half >> 1) * cellStep];
      }
    }
    return pixelImage(pixels, width);
  }
}
