// The canvases, and what the pointer does on them.
import { byId, element } from "../base/dom";
import { between, type Box, boxOf, minus, plus, type Point } from "../base/geometry";
import { Signal } from "../base/signal";
import { type Drag, Gestures, type Pointer, type Surface } from "../canvas/gestures";
import { Layer } from "../canvas/layer";
import { Pen } from "../canvas/pen";
import { type Camera, View } from "../canvas/view";
import { panTool, type Tool } from "../documents/tool";
import type { Sitting } from "../work/desk";
import type { Side } from "../work/routing";
import { paintMarks, paintPins, paintRoute, pinAt } from "./overlay";

const windowSize = (): Point => [innerWidth, innerHeight];

/** The part of the window that no panel covers. */
function freeRoom(): Box {
  const { left, top, right, bottom } = byId("room").getBoundingClientRect();
  return { low: [left, top], high: [right, bottom] };
}

export class Stage implements Surface {
  readonly changed = new Signal<"view" | "tool" | "pointer">();
  readonly gestures: Gestures;
  tool: Tool = panTool;
  pointer?: Pointer;
  /** The kinds of repair whose marks the user has turned on or off. */
  readonly markedRepairs = new Map<string, boolean>();

  private sitting?: Sitting;
  private current = View.fitting(
    { bounds: { low: [0, 0], high: [1, 1] }, yUp: false, xStretch: 1 },
    windowSize(),
    freeRoom(),
  );
  private frameRequest = 0;
  private readonly overlay = element("canvas");
  private readonly mapLayer = new Layer(
    (pen) => this.sitting?.work.document.paint(pen),
    () => this.sitting?.work.document.isSlowToPaint() ?? false,
  );
  private readonly insightLayer = new Layer(
    (pen) => this.sitting?.insight.paint(pen),
    () => this.sitting?.insight.isSlowToPaint ?? false,
  );

  constructor(private readonly root: HTMLElement) {
    root.append(this.mapLayer.canvas, this.insightLayer.canvas, this.overlay);
    this.gestures = new Gestures(root, this);
    addEventListener("resize", () => (this.view = this.view.resized(windowSize())));
  }

  get view() {
    return this.current;
  }
  set view(view: View) {
    this.current = view;
    this.redraw();
    this.changed.emit("view");
  }

  show(sitting: Sitting, camera?: Camera) {
    const { work, routing, insight } = (this.sitting = sitting);
    const { document } = work;
    this.gestures.cancel();

    document.changed.listen((change) => {
      if (change === "edit" || change === "look") this.mapLayer.invalidate();
      this.redraw();
    });
    document.toolWanted.listen((tool) => this.use(tool));
    // Painting an answer as it comes, and not in the next frame's turn, gets it out a frame sooner.
    routing.changed.listen((event) => event === "answered" && this.paintOverlay());
    insight.changed.listen(() => {
      this.insightLayer.invalidate();
      this.redraw();
    });
    this.use(document.tools[document.invitation() ? 1 : 0]);
    if (camera) this.view = new View(document.frame(), camera, windowSize());
    else this.fit();
    this.repaintAll();
  }

  use(tool: Tool) {
    if (tool !== this.tool) this.tool.cancel?.();
    this.tool = tool;
    this.redraw();
    this.changed.emit("tool");
  }

  fit() {
    if (this.sitting)
      this.view = View.fitting(this.sitting.work.document.frame(), windowSize(), freeRoom());
  }

  zoom(factor: number) {
    const middle = between(freeRoom().low, freeRoom().high);
    this.view = this.view.holding(this.view.toMap(middle), middle, factor);
  }

  pan(pixels: Point) {
    this.view = this.view.holding(this.view.toMap([0, 0]), pixels);
  }

  centreOn(point: Point) {
    this.view = this.view.holding(point, between(freeRoom().low, freeRoom().high));
  }

  /** Puts an end under the pointer. */
  placeEnd(side: Side, point = this.pointer?.point) {
    const place = point && this.sitting?.work.document.placeAt(point, this.view);
    if (place !== undefined) this.sitting?.routing.moveEnd(side, place);
  }

  repaintAll() {
    this.mapLayer.invalidate();
    this.insightLayer.invalidate();
    this.redraw();
  }

  redraw() {
    this.frameRequest ||= requestAnimationFrame(() => {
      this.frameRequest = 0;
      this.mapLayer.show(this.view);
      this.insightLayer.show(this.view);
      this.paintOverlay();
    });
  }

  /** What is in view, without the controls, at twice the screen's resolution. */
  picture(): HTMLCanvasElement {
    const { low, high } = boxOf([minus(freeRoom().low, [40, 40]), plus(freeRoom().high, [40, 40])]);
    const camera = { ...this.view.camera, centre: this.view.toMap(between(low, high)) };
    const canvas = element("canvas");
    const pen = Pen.on(canvas, new View(this.view.frame, camera, minus(high, low)), 2);
    pen.background(pen.theme.page);
    if (!this.sitting) return canvas;
    this.sitting.work.document.paint(pen);
    this.sitting.insight.paint(pen);
    paintRoute(pen, this.sitting);
    this.sitting.work.document.paintAbove(pen);
    paintPins(pen, this.sitting);
    return canvas;
  }

  press(pointer: Pointer): Drag | undefined {
    const side = this.sitting && pinAt(this.sitting, pointer);
    if (side) return this.dragPin(side, pointer);
    const drag = this.tool.press?.(pointer);
    return (
      drag && {
        move: (moved) => {
          drag.move(moved);
          this.hover(moved);
        },
        release: (last, moved) => {
          drag.release(last, moved);
          this.redraw();
        },
        cancel: () => drag.cancel(),
      }
    );
  }

  click(pointer: Pointer) {
    this.tool.click?.(pointer);
    this.redraw();
  }

  hover(pointer?: Pointer) {
    this.pointer = pointer;
    const onPin = pointer && this.sitting && pinAt(this.sitting, pointer);
    this.root.style.cursor = onPin ? "grab" : (this.tool.cursor ?? "default");
    this.redraw();
    this.changed.emit("pointer");
  }

  private dragPin(side: Side, start: Pointer): Drag {
    const pin = this.sitting?.routing.pins[side] ?? start.point;
    this.hover(undefined);
    this.root.style.cursor = "grabbing";
    return {
      move: ({ point }) => this.placeEnd(side, plus(pin, minus(point, start.point))),
      release: (pointer) => this.hover(pointer),
      cancel: () => this.placeEnd(side, pin),
    };
  }

  private paintOverlay() {
    if (!this.sitting) return;
    const pen = Pen.on(this.overlay, this.view);
    paintRoute(pen, this.sitting);
    this.sitting.work.document.paintAbove(pen);
    paintMarks(pen, this.sitting, this.markedRepairs, this.pointer);
    this.tool.paint?.(pen, this.pointer);
    paintPins(pen, this.sitting);
  }
}
