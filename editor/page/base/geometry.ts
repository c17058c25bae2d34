/** Anything after x and y, such as an altitude, is carried along. */
export type Point = readonly [number, number, ...number[]];

export interface Box {
  low: Point;
  high: Point;
}

export const plus = (a: Point, b: Point): Point => [a[0] + b[0], a[1] + b[1]];
export const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
export const distance = (a: Point, b: Point) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const samePoint = (a: Point, b: Point) => a[0] === b[0] && a[1] === b[1];
export const clamp = (value: number, least: number, most: number) =>
  Math.min(most, Math.max(least, value));

export function between(a: Point, b: Point, fraction = 0.5): Point {
  return [a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction];
}

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [x, y] = minus(to, from);
  const along = ((point[0] - from[0]) * x + (point[1] - from[1]) * y) / (x * x + y * y || 1);
  return distance(point, between(from, to, clamp(along, 0, 1)));
}

/** With no points, a box that overlaps nothing. */
export function boxOf(points: Iterable<Point>): Box {
  let [left, bottom, right, top] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points) {
    left = Math.min(left, x);
    right = Math.max(right, x);
    bottom = Math.min(bottom, y);
    top = Math.max(top, y);
  }
  return { low: [left, bottom], high: [right, top] };
}

export const isEmpty = (box: Box) => box.low[0] > box.high[0];

export function overlap(a: Box, b: Box): boolean {
  return (
    a.low[0] <= b.high[0] && b.low[0] <= a.high[0] && a.low[1] <= b.high[1] && b.low[1] <= a.high[1]
  );
}

export const holds = (box: Box, point: Point) => overlap(box, { low: point, high: point });

export function corners({ low, high }: Box): Point[] {
  return [low, [high[0], low[1]], high, [low[0], high[1]]];
}

/** Even-odd. */
export function encloses(ring: readonly Point[], [x, y]: Point): boolean {
  let inside = false;
  ring.forEach((a, index) => {
    const b = ring[(index + 1) % ring.length];
    if (a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1])) {
      inside = !inside;
    }
  });
  return inside;
}

/** The item that measures least, if that is at most `limit`. */
export function nearest<Item>(
  items: Iterable<Item>,
  measure: (item: Item) => number,
  limit = Infinity,
): Item | undefined {
  let best: Item | undefined;
  for (const item of items) {
    const measured = measure(item);
    if (measured <= limit) [best, limit] = [item, measured];
  }
  return best;
}
