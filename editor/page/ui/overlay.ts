// The route, its pins, and the marks of errors and repairs.
import { distance, minus, nearest, plus, type Point } from "../base/geometry";
import type { Pointer } from "../canvas/gestures";
import type { Pen } from "../canvas/pen";
import { valueOf } from "../engine/options";
import type { Sitting } from "../work/desk";
import { type Side, sides } from "../work/routing";

/** A pin's head is above its place, so that a node or a vertex there can still be dragged. */
const toHead: Point = [0, -25];
const headRadius = 12;
const pinShape = new Path2D("M0 0C-3-8-12-15-12-25a12 12 0 0124 0C12-15 3-8 0 0z");

/** Real maps are full of repairs that no route could notice; those are marked only on request. */
export const isMarked = (kind: string, chosen: Map<string, boolean>) =>
  chosen.get(kind) ?? !/repeated|straight|touch|closed|overlap/.test(kind);

export function pinAt({ routing }: Sitting, { screen, view, reach }: Pointer): Side | undefined {
  const away = (side: Side) => {
    const pin = routing.pins[side];
    return pin ? distance(plus(view.toScreen(pin), toHead), screen) : Infinity;
  };
  return nearest(sides, away, headRadius + reach / 2);
}

export function paintRoute(pen: Pen, { work: { document }, routing, insight }: Sitting) {
  const { theme, view } = pen;
  if (insight.hidesRoute) return;
  const lines = routing.route?.lines.map((line) => document.pointsOf(line)) ?? [];
  const radius = Number(valueOf(document.options, "radius") ?? 0) * (document.lengthScale() ?? 0);
  pen.trace(lines);
  if (radius > 0 && insight.mode === "route")
    pen.stroke(`${theme.route}38`, 2 * radius * view.camera.scale);
  pen.stroke(`${theme.casing}b0`, 6.5).stroke(theme.route, 4);
}

export function paintPins(pen: Pen, { work, routing }: Sitting) {
  const { context, theme, view } = pen;
  if (work.document.invitation()) return;
  for (const side of sides) {
    const pin = routing.pins[side];
    if (!pin) continue;
    const blocked = routing.route?.status === (side === "from" ? "start_blocked" : "goal_blocked");
    const colour = blocked ? theme.faintInk : side === "from" ? theme.start : theme.goal;

    context.save();
    context.translate(view.x(pin), view.y(pin));
    Object.assign(context, { fillStyle: colour, strokeStyle: theme.casing, lineWidth: 2 });
    context.fill(pinShape);
    context.stroke(pinShape);
    context.restore();
    pen.dots([pin], 4).fill(colour);
    pen.label(side === "from" ? "S" : "G", pin, "#ffffff", { size: 13, drop: toHead[1] + 0.5 });
    if (blocked) pen.label("blocked", pin, theme.goal, { halo: theme.casing, drop: 15 });
  }
}

export function paintMarks(
  pen: Pen,
  { work, routing }: Sitting,
  marked: Map<string, boolean>,
  pointer?: Pointer,
) {
  const { theme, view } = pen;
  const repairs = routing.map?.info.repairs ?? [];
  for (const { kind, places = [] } of repairs.filter(({ kind }) => isMarked(kind, marked))) {
    pen.dots(places, 6).stroke(theme.repair, 2);
    const pointed =
      pointer && nearest(places, (place) => distance(view.toScreen(place), pointer.screen), 9);
    if (pointed) pen.label(kind, pointed, theme.ink, { halo: theme.casing, drop: -18 });
  }
  for (const point of routing.problem ? work.document.locate(routing.problem) : []) {
    pen.dots([point], 11).fill(theme.goal).stroke(theme.casing, 2);
    pen.label("!", point, "#ffffff", { size: 15 });
    const cause = routing.problem?.split(": ").at(-1) ?? "";
    pen.label(cause.slice(0, 90), view.toMap(minus(view.toScreen(point), [0, 24])), theme.goal, {
      halo: theme.casing,
    });
  }
}
