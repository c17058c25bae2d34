import { between, distance, type Point } from "../../base/geometry";
import type { Drag, Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import type { Tool } from "../tool";
import type { GridDocument, Ink } from "./document";

const brushes: Record<Ink, [label: string, shortcut: string, icon: string]> = {
  wall: ["Walls", "W", "M3 5h18v14H3zM3 12h18M9 5v7M15 12v7"],
  terrain: ["Terrain", "T", "M2 19l7-13 5 9 3-4 5 8z"],
  ground: ["Erase", "E", "M9 20l-5-5L15 4l6 6-10 10zM9 10l6 6M9 20h11"],
};

export class Brush implements Tool {
  readonly label: string;
  readonly shortcut: string;
  readonly icon: string;
  readonly hint = "Drag to paint. Pan with the right button, Space or two fingers.";
  readonly cursor = "crosshair";

  constructor(
    private readonly map: GridDocument,
    private readonly ink: Ink,
  ) {
    [this.label, this.shortcut, this.icon] = brushes[ink];
  }

  press(start: Pointer): Drag {
    let last = start.point;
    const drag = this.map.drag(({ point }) => {
      const from = last;
      const steps = Math.min(Math.ceil(distance(from, point) * 3) + 1, 10_000);
      const points = Array.from({ length: steps }, (_, step) =>
        between(from, point, (step + 1) / steps),
      );
      last = point;
      return this.map.painted(
        points.flatMap((one) => this.cellsAt(one)),
        this.ink,
      );
    });
    drag.move(start);
    return drag;
  }

  paint(pen: Pen, pointer?: Pointer) {
    if (!pointer) return;
    const outlines = this.cellsAt(pointer.point).map((cell) => this.map.lattice.outline(cell));
    pen.trace(outlines, true).fill(`${pen.theme.selection}55`);
  }

  private cellsAt(point: Point): Point[] {
    const { lattice, brushSize } = this.map;
    return lattice.cellsAround(lattice.cellAt(point), (brushSize - 1) * 1.2);
  }
}

export class Bucket implements Tool {
  readonly label = "Fill with terrain";
  readonly shortcut = "B";
  readonly icon = "M9 3l9 9-7 7-7-7 7-7M4 12h14M20 16q2.5 4 0 4t0-4";
  readonly hint = "Click an area of one kind to fill it with the chosen terrain.";
  readonly cursor = "crosshair";

  constructor(private readonly map: GridDocument) {}

  click({ point }: Pointer) {
    const { lattice, state } = this.map;
    const area = lattice.cellsAround(lattice.cellAt(point), 0);
    if (area.length === 0) return;
    const terrain = state.cells[lattice.index(area[0])];
    const seen = new Uint8Array(state.cells.length);
    for (const cell of area) {
      for (const next of lattice.cellsAround(cell, 1)) {
        const index = lattice.index(next);
        if (seen[index] || state.cells[index] !== terrain) continue;
        seen[index] = 1;
        area.push(next);
      }
    }
    this.map.commit(this.map.painted(area, "terrain"));
  }
}
