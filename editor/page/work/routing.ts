// Keeps the engine's map and its route in step with the document and the two ends.
import { between, type Box, minus, type Point } from "../base/geometry";
import { Latest, Signal } from "../base/signal";
import { View } from "../canvas/view";
import { SpiralDocument } from "../documents/spiral";
import {
  ask,
  failedWith,
  http,
  load,
  type LoadedMap,
  messageOf,
  type Place,
  type Route,
} from "../engine/api";
import type { Work } from "./work";

export type Side = "from" | "to";
export const sides: readonly Side[] = ["from", "to"];
export type Ends = Record<Side, Place>;

/** Evenly scattered points, from the left of a box to its right. */
function scatter({ low, high }: Box, growth: number): Point[] {
  const [width, height] = minus(high, low).map((side) => side * growth);
  const [x, y] = between(low, high);
  return Array.from({ length: 80 }, (_, index) => [
    x + width * (index / 79 - 0.5) * 0.84,
    y + height * (((0.25 + index * 0.614) % 1) - 0.5) * 0.84,
  ]);
}

export class Routing {
  /** After each answer, and whenever an end moves. */
  readonly changed = new Signal<"asked" | "answered">();
  /** What the engine is asked. A string is a name, or whatever the user typed. */
  ends?: Ends;
  /** Where the pins stand. */
  readonly pins: Partial<Record<Side, Point>> = {};
  route?: Route;
  /** Why the engine gave no answer. */
  problem?: string;
  busy = true;

  private mapIsStale: boolean;
  private readonly updates = new Latest(() => this.update());
  private asked = 0;

  /** `map` is the work's map, if the engine holds it already. */
  constructor(
    private readonly work: Work,
    public map?: LoadedMap,
    ends?: Ends,
  ) {
    this.ends = ends;
    this.mapIsStale = !map;
    work.document.changed.listen((change) => {
      if (change !== "edit") return;
      this.mapIsStale = true;
      this.followNodes();
      this.request();
    });
    this.request();
  }

  moveEnd(side: Side, place: Place) {
    if (!this.ends || String(place) === String(this.ends[side])) return;
    this.ends = { ...this.ends, [side]: place };
    const { document } = this.work;
    if (!document.charted) this.pins[side] = document.pointOf(place) ?? this.pins[side];
    this.request();
  }

  swapEnds() {
    this.ends &&= { from: this.ends.to, to: this.ends.from };
    this.request();
  }

  /** What every question about the present map and ends starts from. */
  question(ends = this.ends) {
    const { charted } = this.work.document;
    const [from, to] = sides.map((side) => ends && (charted ? ends[side] : String(ends[side])));
    return { map: this.map?.map, charted, from, to };
  }

  private request() {
    this.busy = true;
    ++this.asked;
    this.changed.emit("asked");
    void this.updates.request();
  }

  /** Pins ride on their nodes, and leave a node that is gone for the nearest. */
  private followNodes() {
    const { document } = this.work;
    for (const side of sides) {
      const [end, pin] = [this.ends?.[side], this.pins[side]];
      if (!this.ends || document.charted || !pin || typeof end !== "string") continue;
      const place = document.pointOf(end) ? end : (document.placeAt(pin, this.roughView()) ?? end);
      this.ends = { ...this.ends, [side]: place };
      this.pins[side] = document.pointOf(place) ?? pin;
    }
  }

  private async update() {
    const { asked } = this;
    try {
      this.route = this.work.document.invitation() ? undefined : await this.answer();
      this.problem = undefined;
      if (this.route && asked === this.asked) this.adoptEnds(this.route);
      else if (this.route && this.work.document.charted) this.placePins(this.route);
    } catch (error) {
      // Another tab has crowded this one's map out.
      if (failedWith(error, http.mapGone)) {
        this.mapIsStale = true;
        return this.request();
      }
      this.route = undefined;
      this.problem = messageOf(error);
    }
    this.busy = asked !== this.asked;
    this.changed.emit("answered");
  }

  private async answer(): Promise<Route> {
    const { document } = this.work;
    if (document instanceof SpiralDocument) {
      const route = await ask<Route>("spiral", { ...this.question(), blocked: document.state });
      document.showRoute(route.lines.flat());
      return route;
    }
    if (this.mapIsStale || !this.map) {
      const replaced = this.map;
      this.mapIsStale = false;
      this.map = await load(this.work.source(), document.options, replaced).catch(
        (error: unknown) => {
          this.map = undefined;
          throw error;
        },
      );
      await document.loaded(this.map);
    }
    this.ends ??= await this.findEnds();
    return ask<Route>("route", this.question());
  }

  /** The engine turns what was typed into places. */
  private adoptEnds(route: Route) {
    this.placePins(route);
    if (this.work.document.charted || !route.from || !route.to) return;
    this.ends = { from: route.from.place, to: route.to.place };
  }

  private placePins(route: Route) {
    for (const side of sides) {
      const place = route[side]?.place ?? this.ends?.[side];
      this.pins[side] = place === undefined ? undefined : this.work.document.pointOf(place);
    }
  }

  private roughView() {
    return View.fitting(this.work.document.frame(), [100, 100], { low: [0, 0], high: [100, 100] });
  }

  /** Two places far apart, between which the engine finds a route if any such are tried. */
  private async findEnds(): Promise<Ends> {
    const { document } = this.work;
    const view = this.roughView();
    const candidates = (growth: number) =>
      scatter(view.frame.bounds, growth).map((point) => document.placeAt(point, view) ?? point);
    for (const places of [candidates(1), candidates(2)]) {
      for (let first = 0, last = places.length - 1; first < last;) {
        const ends = { from: places[first], to: places[last] };
        const route = await ask<Route>("route", this.question(ends)).catch(() => undefined);
        if (route?.status === "ok" && route.cost) return ends;
        const startIsWrong =
          route?.status === "start_blocked" ||
          (route?.status !== "goal_blocked" && (first + last) % 2);
        if (startIsWrong) ++first;
        else --last;
      }
    }
    const places = candidates(1);
    return { from: places[0], to: places[places.length - 1] };
  }
}
