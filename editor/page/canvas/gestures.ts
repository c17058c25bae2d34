// Turns mouse, pen and touch into presses and drags, and pans and zooms by itself.
import { between, distance, type Point } from "../base/geometry";
import type { View } from "./view";

export interface Pointer {
  /** In the map's coordinates. */
  point: Point;
  screen: Point;
  view: View;
  /** How many pixels away a thing may be and still be meant. */
  reach: number;
  /** Alt is held, which turns snapping off. */
  free: boolean;
}

export interface Drag {
  move(pointer: Pointer): void;
  release(pointer: Pointer, moved: boolean): void;
  cancel(): void;
}

export interface Surface {
  view: View;
  /** Without a drag, the view pans. */
  press(pointer: Pointer): Drag | undefined;
  /** A press that neither moved nor became a drag. */
  click(pointer: Pointer): void;
  hover(pointer: Pointer | undefined): void;
}

export class Gestures {
  private readonly fingers = new Map<number, Point>();
  private press?: { from: Point; moved: boolean; drag?: Drag };
  private spaceHeld = false;

  constructor(
    target: HTMLElement,
    private readonly surface: Surface,
  ) {
    target.onpointerdown = (event) => {
      target.focus();
      target.setPointerCapture(event.pointerId);
      this.down(event);
    };
    target.onpointermove = (event) => this.move(event);
    target.onpointerup = target.onpointercancel = (event) => this.up(event);
    target.onpointerleave = () => surface.hover(undefined);
    target.oncontextmenu = (event) => event.preventDefault();
    target.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    onkeyup = onkeydown = (event) => {
      if (event.code === "Space") this.spaceHeld = event.type === "keydown";
    };
    onblur = () => (this.spaceHeld = false);
  }

  get dragging() {
    return this.press?.drag !== undefined;
  }

  cancel() {
    this.press?.drag?.cancel();
    this.press = undefined;
  }

  private pointer(event: PointerEvent): Pointer {
    const { view } = this.surface;
    const screen: Point = [event.clientX, event.clientY];
    const reach = event.pointerType === "touch" ? 20 : 9;
    return { point: view.toMap(screen), screen, view, reach, free: event.altKey };
  }

  private down(event: PointerEvent) {
    const pointer = this.pointer(event);
    this.fingers.set(event.pointerId, pointer.screen);
    if (this.fingers.size > 1 || event.button !== 0 || this.spaceHeld) return this.cancel();
    this.press = { from: pointer.screen, moved: false, drag: this.surface.press(pointer) };
  }

  private move(event: PointerEvent) {
    const pointer = this.pointer(event);
    if (!this.fingers.has(event.pointerId)) return this.surface.hover(pointer);
    const { press } = this;
    if (press) press.moved ||= distance(press.from, pointer.screen) > pointer.reach / 3;
    if (press && !press.moved) return;
    const before = [...this.fingers.values()];
    this.fingers.set(event.pointerId, pointer.screen);
    if (press?.drag) press.drag.move(pointer);
    else this.follow(before, [...this.fingers.values()]);
  }

  /** Keeps the map under one or two fingers. */
  private follow([a, b = a]: Point[], [c, d = c]: Point[]) {
    const { view } = this.surface;
    const factor = distance(a, b) > 0 ? distance(c, d) / distance(a, b) : 1;
    this.surface.view = view.holding(view.toMap(between(a, b)), between(c, d), factor);
  }

  private up(event: PointerEvent) {
    this.fingers.delete(event.pointerId);
    if (event.type === "pointercancel") return this.cancel();
    const { press } = this;
    this.press = undefined;
    if (press?.drag) press.drag.release(this.pointer(event), press.moved);
    else if (press && !press.moved) this.surface.click(this.pointer(event));
  }

  private wheel(event: WheelEvent) {
    event.preventDefault();
    const { view } = this.surface;
    const screen: Point = [event.clientX, event.clientY];
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 32);
    // A pinch on a touchpad comes as a slow wheel with Ctrl.
    const factor = Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.0018));
    this.surface.view = view.holding(view.toMap(screen), screen, factor);
  }
}
