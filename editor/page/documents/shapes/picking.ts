// What lies under the pointer, and the shape that results from changing it.
import {
  boxOf,
  distance,
  distanceToSegment,
  encloses,
  minus,
  nearest,
  overlap,
  plus,
  type Point,
} from "../../base/geometry";
import type { Pointer } from "../../canvas/gestures";
import { type Role, type Shape, withParts } from "./geojson";

export interface Vertex {
  part: number;
  ring: number;
  index: number;
  point: Point;
  /** The other end of the edge that starts here. */
  next?: Point;
}

/** From the bottom up, as they are painted. */
export const roleOrder: readonly Role[] = ["walkable", "region", "obstacle", "wall"];

export function verticesOf(shape: Shape): Vertex[] {
  return shape.parts.flatMap((rings, part) =>
    rings.flatMap((points, ring) =>
      points.map((point, index) => {
        const next = points.at(shape.role === "wall" ? index + 1 : (index + 1) % points.length);
        return { part, ring, index, point, next };
      }),
    ),
  );
}

export function isNear(shape: Shape, { screen, view, reach }: Pointer): boolean {
  const corners = [minus(screen, [reach, reach]), plus(screen, [reach, reach])];
  return overlap(shape.box, boxOf(corners.map((corner) => view.toMap(corner))));
}

export function vertexAt(vertices: Vertex[], { screen, view, reach }: Pointer) {
  return nearest(vertices, ({ point }) => distance(view.toScreen(point), screen), reach);
}

/** The vertex at which the edge starts. */
export function edgeAt(vertices: Vertex[], { screen, view, reach }: Pointer) {
  const away = ({ point, next }: Vertex) =>
    next ? distanceToSegment(screen, view.toScreen(point), view.toScreen(next)) : Infinity;
  return nearest(vertices, away, reach * 0.7);
}

function covers(shape: Shape, point: Point): boolean {
  const inside = (ring: readonly Point[]) => encloses(ring, point);
  return (
    shape.role !== "wall" &&
    shape.parts.some((rings) => rings.slice(0, 1).some(inside) && !rings.slice(1).some(inside))
  );
}

/** The index of the uppermost shape, or -1. */
export function shapeAt(shapes: readonly Shape[], pointer: Pointer): number {
  const hit = shapes.filter(
    (shape) =>
      isNear(shape, pointer) &&
      (covers(shape, pointer.point) || edgeAt(verticesOf(shape), pointer)),
  );
  const top = nearest(hit, (shape) => -roleOrder.indexOf(shape.role));
  return top ? shapes.indexOf(top) : -1;
}

/** Replaces `count` vertices from `at`. A ring left too short goes, and perhaps the whole shape. */
export function spliced(
  shape: Shape,
  at: Vertex,
  count: number,
  ...added: Point[]
): Shape | undefined {
  const points = [...shape.parts[at.part][at.ring]];
  points.splice(at.index, count, ...added.map((point) => placed(at.point, point)));
  const isWhole = added.length > 0 || points.length >= (shape.role === "wall" ? 2 : 3);
  const rings = [...shape.parts[at.part]];
  rings.splice(at.ring, 1, ...(isWhole ? [points] : []));
  const parts = [...shape.parts];
  parts.splice(at.part, 1, ...(isWhole || at.ring > 0 ? [rings] : []));
  return parts.length ? withParts(shape, parts) : undefined;
}

/** Keeps the altitude of `old`. */
const placed = (old: Point, [x, y]: Point): Point => [x, y, ...old.slice(2)];

/** Moved so that `from`, one of its vertices, is exactly at `to`. */
export function shifted(shape: Shape, from: Point, to: Point): Shape {
  const [x, y] = minus(to, from);
  const size = Math.max(...[x, y, from[0], from[1]].map(Math.abs));
  // Sums are rounded at the size of their terms, so that 0.3 - 0.2 is 0.1.
  const sum = (a: number, b: number) =>
    Number((a + b).toFixed(Math.min(100, Math.max(0, 13 - Math.ceil(Math.log10(size))))));
  const move = (point: Point) =>
    placed(point, point === from ? to : [sum(point[0], x), sum(point[1], y)]);
  return withParts(
    shape,
    shape.parts.map((rings) => rings.map((ring) => ring.map(move))),
  );
}
