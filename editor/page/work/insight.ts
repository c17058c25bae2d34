// What is shown besides the route: a range, a distance field, a replay of a search, the mesh.
import { distance, type Point } from "../base/geometry";
import { Latest, Signal } from "../base/signal";
import type { Pen } from "../canvas/pen";
import { paintLines } from "../canvas/scene";
import { css, distanceColour } from "../canvas/theme";
import { degreesInMetre } from "../canvas/view";
import type { MapDocument } from "../documents/document";
import {
  ask,
  failedWith,
  http,
  messageOf,
  type Place,
  type Reach,
  type Route,
} from "../engine/api";
import type { Routing } from "./routing";

export type Mode = "route" | "range" | "field" | "replay";
export const algorithms = {
  bfs: "Breadth-first",
  dijkstra: "Dijkstra",
  astar: "A*",
  auto: "Fastest",
};
export type Algorithm = keyof typeof algorithms;

const shadeCount = 24;
const bandCount = 12;
const patienceMilliseconds = 80;
/** The engine's limit for an area in longitude and latitude. */
const farthestOnGlobe = 9e6;
const replayMilliseconds = 2500;

export class Insight {
  /** "answer" when the engine's figures are new, and "frame" when only the picture is. */
  readonly changed = new Signal<"answer" | "frame">();
  mode: Mode = "route";
  showsMesh = false;
  budget = 0;
  /** A cost at which most of the map is in reach. */
  farCost = 0;
  algorithm: Algorithm = "astar";
  /** Each search, or why the map does not allow it. */
  searches: Partial<Record<Algorithm, Route | string>> = {};
  /** How much of the replay has been shown, from 0 to 1. */
  progress = 1;
  problem?: string;

  /** On a map without cells or nodes, the areas within each band's cost, the nearest first. */
  private reach: Reach & { bands?: Point[][][] } = {};
  private reachQuestion = "";
  private mesh?: { map?: number; lines: Point[][] };
  private animation = 0;
  private readonly updates = new Latest(() => this.update());

  constructor(
    private readonly document: MapDocument,
    private readonly routing: Routing,
  ) {
    routing.changed.listen((event) => {
      if (event === "answered" && (this.mode !== "route" || this.showsMesh))
        void this.updates.request();
    });
  }

  get isSlowToPaint() {
    const marks = this.mode === "replay" ? this.explored.length : (this.reach.places?.length ?? 0);
    return marks + (this.showsMesh ? (this.mesh?.lines.length ?? 0) : 0) > 3000;
  }

  /** The route would give a replay's ending away. */
  get hidesRoute() {
    return this.mode === "replay" && this.progress < 1;
  }

  async setMode(mode: Mode) {
    const { bounds } = this.document.frame();
    const scale = this.document.lengthScale();
    const across = scale ? distance(bounds.low, bounds.high) / scale : 0;
    this.farCost = Math.max((this.routing.route?.cost ?? 0) * 1.2, across) || 100;
    if (scale === degreesInMetre) this.farCost = Math.min(this.farCost, farthestOnGlobe);
    this.budget = Number((this.farCost * 0.35).toPrecision(2));
    Object.assign(this, { mode, reach: {}, reachQuestion: "", searches: {} });
    this.changed.emit("answer");
    await this.updates.request();
    if (this.mode === "replay") this.play(this.algorithm);
  }

  setBudget(budget: number) {
    this.budget = budget;
    void this.updates.request();
  }

  setMesh(shown: boolean) {
    this.showsMesh = shown;
    void this.updates.request();
  }

  play(algorithm: Algorithm) {
    this.algorithm = algorithm;
    const start = performance.now();
    const step = () => {
      this.seek(Math.min(1, (performance.now() - start) / replayMilliseconds));
      if (this.progress < 1) this.animation = requestAnimationFrame(step);
    };
    step();
    this.changed.emit("answer");
  }

  seek(progress: number) {
    cancelAnimationFrame(this.animation);
    this.progress = progress;
    this.changed.emit("frame");
  }

  /** Returns whether there was anything to paint. */
  paint(pen: Pen): boolean {
    const shades = Array.from({ length: shadeCount }, (_, shade) =>
      distanceColour(pen.theme, shade / (shadeCount - 1)),
    );
    const shade = (fraction: number) => shades[Math.round(fraction * (shadeCount - 1))];
    const { places = [], costs = [], bands = [] } = this.reach;
    const { explored } = this;
    if (explored.length > 0) {
      const shown = explored.slice(0, Math.ceil(this.progress * explored.length));
      this.document.paintPlaces(pen, shown, (index) => shade(index / explored.length));
    } else if (places.length > 0) {
      const dearest = costs.reduce((most, cost) => Math.max(most, cost), 0) || 1;
      this.document.paintPlaces(pen, places, (index) => shade(costs[index] / dearest));
    }
    bands.forEach((rings, band) => {
      pen
        .trace([...rings, ...(bands[band - 1] ?? [])])
        .fill(css(shade(band / (bandCount - 1))), "evenodd");
    });
    // Contours go on the bands alone, and not on the walls that they end at.
    pen.context.globalCompositeOperation = "source-atop";
    for (const rings of bands) pen.trace(rings, true).stroke(`${pen.theme.ground}b0`, 1.5);
    pen.context.globalCompositeOperation = "source-over";
    if (this.showsMesh && this.mesh) paintLines(pen, this.mesh.lines, pen.theme.mesh, 1);
    return this.mode !== "route" || this.showsMesh;
  }

  private get explored(): Place[] {
    const search = this.searches[this.algorithm];
    return typeof search === "object" ? search.explored : [];
  }

  private async update() {
    try {
      if (this.routing.route) await this.fetchAll();
      else Object.assign(this, { reach: {}, reachQuestion: "", searches: {}, mesh: undefined });
      this.problem = undefined;
    } catch (error) {
      // The map was edited meanwhile, and its next answer asks again.
      if (failedWith(error, http.mapGone)) return;
      this.problem = messageOf(error);
    }
    this.changed.emit("answer");
  }

  private async fetchAll() {
    const { mode } = this;
    const question = this.routing.question();
    if (this.showsMesh && this.mesh?.map !== question.map) {
      this.mesh = { map: question.map, ...(await ask<{ lines: Point[][] }>("mesh", question)) };
    }
    if (mode === "replay") {
      const searches = await this.fetchSearches(question);
      if (mode === this.mode) this.searches = searches;
    } else if (mode !== "route") {
      await this.fetchReach();
    }
  }

  private reachWanted() {
    const budget = this.mode === "field" ? this.farCost : this.budget;
    return JSON.stringify({ ...this.routing.question(), to: undefined, mode: this.mode, budget });
  }

  /** A wide area can take the engine a second, so bands are shown as they come. */
  private async fetchReach() {
    const wanted = this.reachWanted();
    if (wanted === this.reachQuestion) return;
    const question = JSON.parse(wanted) as { mode: Mode; budget: number };
    const within = (budget: number | "inf") => ask<Reach>("reach", { ...question, budget });
    const start = performance.now();
    const bands: Point[][][] = [];
    this.reachQuestion = "";
    let reach: typeof this.reach = { bands };
    while (bands.length < bandCount) {
      const { rings } = await within((question.budget * (bands.length + 1)) / bandCount);
      if (!rings) {
        reach = await within(question.mode === "field" ? "inf" : question.budget);
        break;
      }
      bands.push(rings);
      if (performance.now() - start < patienceMilliseconds) continue;
      if (question.mode === this.mode) this.reach = reach;
      this.changed.emit("frame");
      if (wanted !== this.reachWanted()) return;
    }
    if (question.mode === this.mode) Object.assign(this, { reach, reachQuestion: wanted });
  }

  private async fetchSearches(question: object) {
    const searches: typeof this.searches = {};
    for (const algorithm of Object.keys(algorithms) as Algorithm[]) {
      searches[algorithm] = await ask<Route>("explore", { ...question, algorithm }).catch(
        (error: unknown) => {
          if (!failedWith(error, http.badInput)) throw error;
          return messageOf(error);
        },
      );
    }
    return searches;
  }
}
