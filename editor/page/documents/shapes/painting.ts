import { between, encloses, overlap, type Point } from "../../base/geometry";
import { roundStep, shown } from "../../base/numbers";
import { inBatches, type Pen } from "../../canvas/pen";
import { costColour, css } from "../../canvas/theme";
import type { View } from "../../canvas/view";
import { isYes, type Role, type Shape } from "./geojson";

export const gridStep = (view: View) => roundStep(16 / view.camera.scale);

export function paintGrid(pen: Pen) {
  const step = gridStep(pen.view);
  const { low, high } = pen.visible;
  const marks = (axis: 0 | 1) => {
    const first = Math.ceil(low[axis] / step);
    return Array.from(
      { length: (high[axis] - low[axis]) / step + 1 },
      (_, count) => (first + count) * step,
    );
  };
  const lines = [
    ...marks(0).map((x): Point[] => [
      [x, low[1]],
      [x, high[1]],
    ]),
    ...marks(1).map((y): Point[] => [
      [low[0], y],
      [high[0], y],
    ]),
  ];
  for (const line of lines) pen.trace([line]).stroke(pen.theme.grid, 1);
}

const inView = (pen: Pen, shapes: readonly Shape[], role: Role) =>
  shapes.filter((shape) => shape.role === role && overlap(shape.box, pen.visible));
const isDoor = (shape: Shape) =>
  shape.properties.has("door") && shape.properties.get("door") !== false;

/** Walkable areas and regions. With no walkable area, the whole plane is ground. */
export function paintGround(pen: Pen, shapes: readonly Shape[]) {
  const { theme } = pen;
  if (!shapes.some((shape) => shape.role === "walkable")) pen.background(theme.ground);
  // Outlines go first, so that areas that touch show as one.
  const floors = inView(pen, shapes, "walkable").flatMap((shape) => shape.parts);
  for (const batch of inBatches(floors)) pen.trace(batch.flat(), true).stroke(theme.wall, 6);
  for (const rings of floors)
    pen.trace(rings, true).fill(theme.ground, "evenodd").stroke(theme.ground, 0.7);
  for (const { parts, cost } of inView(pen, shapes, "region")) {
    pen.trace(parts.flat(), true).fill(css(costColour(theme, cost)), "evenodd");
  }
}

export function paintBarriers(pen: Pen, shapes: readonly Shape[]) {
  const { theme } = pen;
  for (const shape of [...inView(pen, shapes, "obstacle"), ...inView(pen, shapes, "wall")]) {
    const door = isDoor(shape);
    const dashes = door && isYes(shape.properties.get("open")) ? [3, 7] : [];
    for (const rings of shape.parts) {
      pen.trace(rings, shape.role === "obstacle");
      if (shape.role === "wall" || dashes.length)
        pen.stroke(door ? theme.repair : theme.wall, 3, dashes);
      else pen.fill(door ? theme.repair : theme.obstacle, "evenodd");
    }
  }
}

/** Names and costs, on the shapes that have room for them. */
export function paintLabels(pen: Pen, shapes: readonly Shape[]) {
  const { theme, view } = pen;
  for (const shape of [...inView(pen, shapes, "region"), ...inView(pen, shapes, "obstacle")]) {
    const { low, high } = shape.box;
    const name = shape.properties.get("name");
    const isRegion = shape.role === "region";
    const text =
      `${typeof name === "string" ? name : ""} ${isRegion ? `×${shown(shape.cost)}` : ""}`.trim();
    const fits =
      (high[0] - low[0]) * view.xScale > text.length * 8 + 8 &&
      (high[1] - low[1]) * view.camera.scale > 18;
    const middle = between(low, high);
    if (text && fits && shape.parts.flat().filter((ring) => encloses(ring, middle)).length % 2) {
      pen.label(text, middle, isRegion ? theme.ink : "#ffffffd9");
    }
  }
}
