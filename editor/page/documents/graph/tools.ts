import type { Point } from "../../base/geometry";
import type { Drag, Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { arrowIcon, type Tool } from "../tool";
import type { GraphDocument } from "./document";

export class MoveTool implements Tool {
  readonly label: string = "Select";
  readonly shortcut: string = "V";
  readonly icon: string = arrowIcon;
  readonly hint: string = "Drag a pin or a node. Click a node or an edge to change it.";

  constructor(protected readonly map: GraphDocument) {}

  press(start: Pointer): Drag | undefined {
    const { map } = this;
    const name = map.nodeAt(start);
    if (name === undefined) return undefined;
    map.select(name);
    const network = map.state;
    return map.drag(({ point, view }) => map.withNode(network, name, view.rounded(point)));
  }

  click(pointer: Pointer) {
    this.map.select(this.map.edgeAt(pointer));
  }

  erase() {
    return this.map.deleteSelected();
  }

  cancel() {
    const hadSelection = this.map.selected !== undefined;
    this.map.select(undefined);
    return hadSelection;
  }
}

export class NodeTool extends MoveTool {
  override readonly label = "Add nodes";
  override readonly shortcut = "N";
  override readonly icon = "M12 3a9 9 0 100 18 9 9 0 000-18M12 8v8M8 12h8";
  override readonly hint = "Click to add a node.";
  readonly cursor = "crosshair";

  override click({ point, view }: Pointer) {
    const { map } = this;
    const name = map.unusedName(map.state);
    map.commit(map.withNode(map.state, name, view.rounded(point)));
    map.select(name);
  }
}

export class EdgeTool extends MoveTool {
  override readonly label = "Add edges";
  override readonly shortcut = "E";
  override readonly icon =
    "M5.5 16a2.5 2.5 0 100 5 2.5 2.5 0 000-5M18.5 3a2.5 2.5 0 100 5 2.5 2.5 0 000-5M7.5 16.5l9-9";
  override readonly hint = "Drag from a node to another, or to where a new one should be.";
  readonly cursor = "crosshair";
  private from?: Point;

  override press(start: Pointer): Drag {
    return {
      move: () =>
        (this.from = this.map.state.nodes.get(this.map.nodeAt(start) ?? "") ?? start.point),
      release: (end, moved) => {
        this.from = undefined;
        if (moved) this.join(start, end);
        else this.click(end);
      },
      cancel: () => (this.from = undefined),
    };
  }

  paint(pen: Pen, pointer?: Pointer) {
    if (this.from && pointer)
      pen.trace([[this.from, pointer.point]]).stroke(pen.theme.selection, 2.5, [6, 6]);
  }

  private join(start: Pointer, end: Pointer) {
    const { map } = this;
    let network = map.state;
    const [from, to] = [start, end].map((pointer) => {
      const known = map.nodeAt(pointer);
      const name = known ?? map.unusedName(network);
      if (known === undefined)
        network = map.withNode(network, name, pointer.view.rounded(pointer.point));
      return name;
    });
    if (from !== to) map.join(network, from, to);
  }
}
