import { element } from "../base/dom";
import { plus } from "../base/geometry";
import { Pen } from "./pen";
import type { View } from "./view";

const restMilliseconds = 160;
const slowPaintMargin = 200;

/**
 * A canvas that keeps its picture. While the view moves, a picture that is slow to paint is only
 * slid and scaled, and it is painted afresh once the view rests.
 */
export class Layer {
  readonly canvas = element("canvas");
  private painted?: View;
  private followed?: View;
  private stale = true;
  private timer = 0;

  /** `paint` returns false if it drew nothing. */
  constructor(
    private readonly paint: (pen: Pen) => boolean | void,
    private readonly isSlow: () => boolean,
  ) {}

  invalidate() {
    this.stale = true;
  }

  show(view: View) {
    if (!this.stale && (view === this.followed || this.canvas.hidden)) return;
    this.followed = view;
    clearTimeout(this.timer);
    if (this.stale || !this.isSlow()) return this.repaint(view);
    this.place(view);
    this.timer = setTimeout(() => this.repaint(view), restMilliseconds);
  }

  private repaint(view: View) {
    const margins = this.isSlow() ? 2 * slowPaintMargin : 0;
    this.painted = view.resized(plus(view.size, [margins, margins]));
    this.canvas.hidden = this.paint(Pen.on(this.canvas, this.painted)) === false;
    this.stale = false;
    this.place(view);
  }

  private place(view: View) {
    if (!this.painted) return;
    const scale = view.camera.scale / this.painted.camera.scale;
    // Whole pixels let the browser copy the picture instead of resampling it.
    const [x, y] = view.toScreen(this.painted.toMap([0, 0])).map(Math.round);
    this.canvas.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
