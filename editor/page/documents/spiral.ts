import { button, note } from "../base/dom";
import { type Box, distance, nearest, plus, type Point } from "../base/geometry";
import { Latest } from "../base/signal";
import type { Pointer } from "../canvas/gestures";
import { inBatches, type Pen } from "../canvas/pen";
import { ask, type Place } from "../engine/api";
import type { Options } from "../engine/options";
import { MapDocument } from "./document";
import { panTool, type Tool } from "./tool";

interface Cell {
  typed: string;
  place: Point;
  ring: number;
}

const hexagon = [0, 1, 2, 3, 4, 5].map((corner): Point => [
  Math.cos((corner * Math.PI) / 3),
  Math.sin((corner * Math.PI) / 3),
]);
const outline = (cell: Cell) => hexagon.map((corner) => plus(cell.place, corner));

/** The endless honeycomb. Its state is the blocked cells; the engine numbers those in view. */
export class SpiralDocument extends MapDocument<readonly string[]> {
  override readonly charted = true;
  readonly title = "Spiral honeycomb";
  private cells: Cell[] = [];
  private onRoute = new Set<string>();
  private wanted?: Box;
  private readonly fetching = new Latest(async () => {
    await this.number(this.wanted);
    this.changed.emit("look");
  });

  private readonly blocker: Tool = {
    label: "Block cells",
    shortcut: "W",
    icon: "M8 4h8l5 8-5 8H8l-5-8zM9 9l6 6M15 9l-6 6",
    hint: "Click a cell to block it or open it. Type any cell's number as an end.",
    cursor: "pointer",
    click: (pointer) => this.toggle(pointer),
  };

  constructor(blocked: readonly string[]) {
    super(blocked, []);
    this.tools = [this.blocker, panTool];
  }

  override get options(): Options {
    return this.state.length ? [["blocked", this.state.join(",")]] : [];
  }

  frame() {
    return { bounds: { low: [-6, -6.5], high: [6, 6.5] } as Box, yUp: true, xStretch: 1 };
  }

  async number(box = this.frame().bounds) {
    this.cells = (await ask<{ cells: Cell[] }>("honeycomb", box)).cells;
  }

  paint(pen: Pen) {
    const { theme } = pen;
    if (JSON.stringify(pen.visible) !== JSON.stringify(this.wanted)) {
      this.wanted = pen.visible;
      void this.fetching.request();
    }
    const paintCells = (colour: string, chosen: (cell: Cell) => boolean) => {
      for (const batch of inBatches(this.cells.filter(chosen))) {
        pen.trace(batch.map(outline), true).fill(colour).stroke(theme.page, 2);
      }
    };
    paintCells(theme.ground, (cell) => cell.ring % 2 === 1);
    paintCells(theme.band, (cell) => cell.ring % 2 === 0);
    paintCells(theme.wash, (cell) => this.onRoute.has(String(cell.place)));
    paintCells(theme.obstacle, (cell) => this.state.includes(cell.typed));
  }

  override paintAbove(pen: Pen) {
    const { theme, view } = pen;
    for (const { typed, place } of this.cells) {
      const size = view.camera.scale * Math.min(0.4, 2.2 / typed.length);
      if (size < 7) continue;
      const blocked = this.state.includes(typed);
      const [onRoute, colour] = [
        this.onRoute.has(String(place)),
        blocked ? theme.ground : theme.faintInk,
      ];
      pen.label(typed, place, onRoute ? theme.ink : colour, {
        size,
        drop: onRoute ? view.camera.scale * 0.52 : 0,
      });
    }
  }

  /** Shades the cells of a route, whose numbers then make way for its line. */
  showRoute(centres: readonly Place[]) {
    this.onRoute = new Set(centres.map(String));
    this.changed.emit("look");
  }

  override inspector() {
    if (this.state.length === 0) return [note("Cells are numbered outward from 1, without end.")];
    return [
      note(`Blocked: ${this.state.join(", ")}`),
      button("Open all cells", () => this.commit([])),
    ];
  }

  private toggle({ point }: Pointer) {
    const number = nearest(this.cells, (cell) => distance(cell.place, point), 1)?.typed;
    if (number === undefined) return;
    const others = this.state.filter((cell) => cell !== number);
    this.commit(others.length < this.state.length ? others : [...others, number]);
  }
}
