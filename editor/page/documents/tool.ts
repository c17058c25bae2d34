import type { Drag, Pointer } from "../canvas/gestures";
import type { Pen } from "../canvas/pen";

export interface Tool {
  readonly label: string;
  readonly shortcut: string;
  /** An SVG path in a box of 24. */
  readonly icon: string;
  readonly hint: string;
  readonly cursor?: string;

  /** Without a drag, the view pans. */
  press?(pointer: Pointer): Drag | undefined;
  click?(pointer: Pointer): void;
  /** Draws what is under way. `pointer` is absent while it is off the map. */
  paint?(pen: Pen, pointer?: Pointer): void;
  /** Each returns whether there was anything to do. */
  finish?(): boolean;
  erase?(): boolean;
  cancel?(): boolean;
}

export const arrowIcon = "M6 3l13 9-6 1.2L10 20z";

export const panTool: Tool = {
  label: "Pan",
  shortcut: "V",
  icon: arrowIcon,
  hint: "Drag a pin to move the route, or the map to pan. Scroll to zoom.",
};
