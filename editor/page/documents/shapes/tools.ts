import {
  between,
  boxOf,
  corners,
  distance,
  minus,
  nearest,
  plus,
  type Point,
  samePoint,
} from "../../base/geometry";
import type { Drag, Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { arrowIcon, type Tool } from "../tool";
import type { ShapesDocument } from "./document";
import type { Role, Shape } from "./geojson";
import { edgeAt, shapeAt, shifted, spliced, type Vertex, vertexAt, verticesOf } from "./picking";

export class SelectTool implements Tool {
  readonly label = "Select";
  readonly shortcut = "V";
  readonly icon = arrowIcon;
  readonly hint =
    "Drag a pin or a shape. On a selected shape, drag a vertex, or an edge to add one.";

  constructor(private readonly map: ShapesDocument) {}

  press(pointer: Pointer): Drag | undefined {
    const { map } = this;
    const vertices = map.selectedShape ? verticesOf(map.selectedShape) : [];
    const vertex = vertexAt(vertices, pointer);
    if (vertex) return this.dragVertex(vertex, 1);
    const edge = edgeAt(vertices, pointer);
    if (edge) return this.dragVertex({ ...edge, index: edge.index + 1 }, 0);

    const index = shapeAt(map.state, pointer);
    if (index < 0) return undefined;
    const shape = map.state[index];
    const corner = vertexAt(verticesOf(shape), pointer);
    // A floor fills the screen, so dragging it pans until it has been selected.
    if (shape.role === "walkable" && index !== map.selected && !corner) return undefined;
    map.select(index);
    return corner ? this.dragVertex(corner, 1) : this.dragShape(shape, pointer);
  }

  click(pointer: Pointer) {
    this.map.select(shapeAt(this.map.state, pointer));
  }

  erase() {
    const { selectedShape, selectedVertex } = this.map;
    if (!selectedShape) return false;
    this.map.replaceSelected(selectedVertex && spliced(selectedShape, selectedVertex, 1));
    return true;
  }

  cancel() {
    const hadSelection = this.map.selected >= 0;
    this.map.select(-1);
    return hadSelection;
  }

  paint(pen: Pen) {
    const { selectedShape: shape, selectedVertex: chosen } = this.map;
    if (!shape) return;
    const { theme, view } = pen;
    const vertices = verticesOf(shape);
    const middles = vertices.flatMap(({ point, next }) =>
      next && distance(view.toScreen(point), view.toScreen(next)) > 36
        ? [between(point, next)]
        : [],
    );
    pen.trace(shape.parts.flat(), shape.role !== "wall").stroke(theme.selection, 2);
    pen.dots(middles, 3).fill(theme.selection);
    pen
      .dots(
        vertices.map(({ point }) => point),
        4.5,
      )
      .fill(theme.casing)
      .stroke(theme.selection, 2);
    const point = chosen && shape.parts[chosen.part][chosen.ring].at(chosen.index);
    if (point) pen.dots([point], 6).fill(theme.selection);
  }

  /** Moves the vertex, or with a `count` of 0 adds one before it. */
  private dragVertex(vertex: Vertex, count: number): Drag {
    const { map } = this;
    const [shapes, index] = [map.state, map.selected];
    map.select(index, count ? vertex : undefined);
    return map.drag((pointer) => {
      map.selectedVertex = vertex;
      return map.replacing(
        shapes,
        spliced(shapes[index], vertex, count, map.snapped(pointer, index)),
      );
    });
  }

  /** The vertex nearest to the hand is the one that snaps. */
  private dragShape(shape: Shape, start: Pointer): Drag {
    const { map } = this;
    const shapes = map.state;
    const anchor =
      nearest(shape.parts.flat(2), (point) => distance(point, start.point)) ?? start.point;
    return map.drag((pointer) => {
      const point = plus(anchor, minus(pointer.point, start.point));
      const to = map.snapped(
        { ...pointer, point, screen: pointer.view.toScreen(point) },
        map.selected,
      );
      return samePoint(to, anchor) ? shapes : map.replacing(shapes, shifted(shape, anchor, to));
    });
  }
}

const drawn: Record<Role, [label: string, shortcut: string, icon: string]> = {
  walkable: ["Walkable area", "A", "M4 4h10v6h6v10H4z"],
  obstacle: [
    "Obstacle",
    "O",
    "M12 3l9 7-3.5 11h-11L3 10zM12 3L4.5 14M16.5 6.5L7 20M20.5 11L13.5 21",
  ],
  wall: ["Thin wall", "W", "M4 19l5-12 7 9 4-11"],
  region: ["Cost region", "C", "M3 7q3-3 6 0t6 0 6 0M3 12q3-3 6 0t6 0 6 0M3 17q3-3 6 0t6 0 6 0"],
};

export class DrawTool implements Tool {
  readonly label: string;
  readonly shortcut: string;
  readonly icon: string;
  readonly hint: string;
  readonly cursor = "crosshair";
  private points: Point[] = [];
  private dragged?: Point[];

  constructor(
    private readonly map: ShapesDocument,
    private readonly role: Role,
  ) {
    [this.label, this.shortcut, this.icon] = drawn[role];
    this.hint = `Drag a ${this.closed ? "rectangle" : "line"}, or click each corner and then the last again.`;
  }

  private get closed() {
    return this.role !== "wall";
  }

  press(start: Pointer): Drag {
    const from = this.map.snapped(start);
    return {
      move: (pointer) => {
        if (this.points.length > 0) return;
        const to = this.map.snapped(pointer);
        const isFlat = this.closed ? from[0] === to[0] || from[1] === to[1] : samePoint(from, to);
        this.dragged = isFlat ? [] : this.closed ? corners(boxOf([from, to])) : [from, to];
      },
      release: (pointer) => {
        if (!this.dragged) return this.addCorner(pointer);
        this.points = this.dragged;
        if (!this.finish()) this.cancel();
      },
      cancel: () => (this.dragged = undefined),
    };
  }

  finish() {
    if (this.points.length < (this.closed ? 3 : 2)) return false;
    this.map.add(this.role, this.points);
    return this.cancel();
  }

  erase() {
    return this.points.pop() !== undefined;
  }

  cancel() {
    this.dragged = undefined;
    return this.points.splice(0).length > 0;
  }

  paint(pen: Pen, pointer?: Pointer) {
    const next = pointer ? [this.map.snapped(pointer)] : [];
    const points = this.dragged ?? [...this.points, ...next];
    const { selection, casing } = pen.theme;
    if (this.closed) pen.trace([points], true).fill(`${selection}26`, "evenodd");
    pen.trace([points], this.closed && this.dragged !== undefined).stroke(selection, 2);
    pen.dots(points, 4).fill(casing).stroke(selection, 2);
  }

  private addCorner(pointer: Pointer) {
    const point = this.map.snapped(pointer);
    const isAt = (corner?: Point) =>
      corner &&
      (samePoint(corner, point) ||
        distance(pointer.view.toScreen(corner), pointer.screen) < pointer.reach);
    if (isAt(this.points.at(-1))) {
      this.finish();
    } else if (this.points.length > 2 && isAt(this.points[0])) {
      if (!this.closed) this.points.push(this.points[0]);
      this.finish();
    } else {
      this.points.push(point);
    }
  }
}
