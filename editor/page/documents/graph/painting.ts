import { between, distance, holds, minus, plus, type Point } from "../../base/geometry";
import { shown } from "../../base/numbers";
import { inBatches, type Pen } from "../../canvas/pen";
import type { View } from "../../canvas/view";
import type { Edge, Network } from "./network";

const mostLabels = 150;

/** An edge's ends on the screen. One-way edges keep to the right, so that opposite ones part. */
export function edgeOnScreen(view: View, { nodes }: Network, edge: Edge, directed: boolean) {
  const [from, to] = [edge.from, edge.to].map((name) => view.toScreen(nodes.get(name) ?? [0, 0]));
  const length = distance(from, to) || 1;
  const [x, y] = minus(to, from).map((part) => part / length);
  const beside = (point: Point, on: number, right: number) =>
    plus(point, [on * x - right * y, on * y + right * x]);
  const lane = directed ? 4 : 0;
  return { from: beside(from, 0, lane), to: beside(to, 0, lane), length, beside };
}

export function paintEdges(
  pen: Pen,
  network: Network,
  edges: readonly Edge[],
  directed: boolean,
  colour: string,
  width: number,
) {
  const chains = edges.flatMap((edge) => {
    const { from, to, length, beside } = edgeOnScreen(pen.view, network, edge, directed);
    const head = [beside(to, -21, 4), beside(to, -12, 0), beside(to, -21, -4)];
    return directed && length > 40 ? [[from, to], head] : [[from, to]];
  });
  for (const batch of inBatches(chains)) {
    pen
      .trace(batch.map((chain) => chain.map((point) => pen.view.toMap(point))))
      .stroke(colour, width);
  }
}

export function paintNodes(pen: Pen, network: Network, directed: boolean, withWeights: boolean) {
  const { theme, view } = pen;
  const seen = new Map([...network.nodes].filter(([, point]) => holds(pen.visible, point)));
  if (seen.size > mostLabels) return pen.dots(seen.values(), 1.9).fill(theme.wall);
  const few = seen.size <= 40;
  for (const edge of withWeights ? network.edges : []) {
    if (!seen.has(edge.from) && !seen.has(edge.to)) continue;
    const { from, to, length, beside } = edgeOnScreen(view, network, edge, directed);
    const at = view.toMap(beside(between(from, to), 0, directed ? 11 : 0));
    if (length > 55) pen.label(shown(edge.weight, 4), at, theme.faintInk, { halo: theme.ground });
  }
  pen
    .dots(seen.values(), few ? 7 : 4)
    .fill(theme.casing)
    .stroke(theme.wall, few ? 2.5 : 1.5);
  const style = { halo: theme.ground, size: few ? 14 : 10, drop: few ? 21 : 13 };
  for (const [name, point] of seen) pen.label(name.slice(0, 40), point, theme.ink, style);
}
