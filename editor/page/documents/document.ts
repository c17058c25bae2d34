import type { Content } from "../base/dom";
import type { Point } from "../base/geometry";
import { Signal } from "../base/signal";
import type { Drag, Pointer } from "../canvas/gestures";
import { groupByColour, inBatches, type Pen } from "../canvas/pen";
import { css, type Packed } from "../canvas/theme";
import type { Frame, View } from "../canvas/view";
import type { LoadedMap, Place } from "../engine/api";
import type { Options } from "../engine/options";
import { panTool, type Tool } from "./tool";

/**
 * "edit": the map or its options changed. "commit": an edit is complete. "look": only its picture
 * changed. "selection": only what is selected did.
 */
export type Change = "edit" | "commit" | "look" | "selection";

const mostUndoSteps = 200;

/** A map on the screen. `State` is all that undo restores; a state never changes. */
export abstract class MapDocument<State = unknown> {
  readonly changed = new Signal<Change>();
  readonly toolWanted = new Signal<Tool>();
  tools: readonly Tool[] = [panTool];
  /** Whether its places are points of the engine's picture, which only the engine can name. */
  readonly charted: boolean = false;

  private committed: State;
  private readonly past: State[] = [];
  private readonly future: State[] = [];
  private written?: { state: State; text: string | undefined };

  constructor(
    public state: State,
    protected given: Options,
  ) {
    this.committed = state;
  }

  abstract readonly title: string;
  abstract frame(): Frame;
  abstract paint(pen: Pen): void;

  /** What goes over the route. */
  paintAbove(_pen: Pen) {}
  isSlowToPaint() {
    return false;
  }

  placeAt(point: Point, view: View): Place | undefined {
    return view.rounded(point);
  }
  /** For the status line. */
  coordinatesAt({ point, view }: Pointer): Point | undefined {
    return this.charted ? undefined : view.rounded(point);
  }
  pointOf(place: Place): Point | undefined {
    return typeof place === "string" ? undefined : place;
  }
  pointsOf(places: readonly Place[]): Point[] {
    return places.map((place) => this.pointOf(place)).filter((point) => point !== undefined);
  }

  /** Shades places, as for a distance field. */
  paintPlaces(pen: Pen, places: readonly Place[], colourOf: (index: number) => Packed) {
    const [radius, square] = this.placeMark(pen, places.length);
    for (const [colour, group] of groupByColour(places, colourOf)) {
      for (const batch of inBatches(this.pointsOf(group))) {
        pen.dots(batch, radius, square).fill(css(colour));
        if (radius >= 4 && !square) pen.stroke(pen.theme.faintInk, 1);
      }
    }
  }
  protected placeMark(_pen: Pen, count: number): [radius: number, square?: boolean] {
    return [count > 5000 ? 1.5 : count > 200 ? 4 : 8];
  }

  /** The map's coordinates to one unit of cost, where that is known and a radius applies. */
  lengthScale(): number | undefined {
    return undefined;
  }
  /** The points that one of the engine's messages is about. */
  locate(_message: string): Point[] {
    return [];
  }
  /** The controls for the selection and for this kind of map. */
  inspector(): Content[] {
    return [];
  }
  /** What to do first, while there is nothing to route on. */
  invitation(): string | undefined {
    return undefined;
  }
  /** Called whenever the engine has read the map. */
  async loaded(_map: LoadedMap) {}
  /** What the file cannot hold, but a reload should keep. */
  remember(): unknown {
    return undefined;
  }
  async recall(_remembered: unknown) {}

  /** The options under which the engine reads `text()` as it is shown. */
  get options(): Options {
    return this.given;
  }
  setOptions(options: Options) {
    this.given = options;
    this.changed.emit("edit");
  }

  /** The file's content, or nothing if the map cannot be edited. */
  text(): string | undefined {
    if (!this.written || this.written.state !== this.state) {
      this.written = { state: this.state, text: this.write() };
    }
    return this.written.text;
  }
  protected write(): string | undefined {
    return undefined;
  }

  /** Shows a state on the way to an edit. */
  preview(state: State) {
    if (state === this.state) return;
    this.state = state;
    this.changed.emit("edit");
  }

  commit(state = this.state) {
    this.preview(state);
    if (state === this.committed) return;
    if (this.past.push(this.committed) > mostUndoSteps) this.past.shift();
    this.future.length = 0;
    this.committed = state;
    this.changed.emit("commit");
  }

  /** A drag that previews `stateAt` each pointer, and is one step to undo. */
  drag(stateAt: (pointer: Pointer) => State): Drag {
    return {
      move: (pointer) => this.preview(stateAt(pointer)),
      release: () => this.commit(),
      cancel: () => this.preview(this.committed),
    };
  }

  get canUndo() {
    return this.past.length > 0;
  }
  get canRedo() {
    return this.future.length > 0;
  }
  undo() {
    this.travel(this.past, this.future);
  }
  redo() {
    this.travel(this.future, this.past);
  }
  protected deselect() {}

  private travel(from: State[], to: State[]) {
    if (from.length === 0) return;
    to.push(this.committed);
    [this.committed] = from.splice(-1);
    this.deselect();
    this.preview(this.committed);
    this.changed.emit("commit");
  }
}
