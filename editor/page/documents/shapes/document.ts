import { between, type Box, isEmpty, type Point } from "../../base/geometry";
import { roundTo } from "../../base/numbers";
import type { Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { degreesInMetre, frameOf } from "../../canvas/view";
import { has, type Options, valueOf, withOption } from "../../engine/options";
import { MapDocument } from "../document";
import {
  boxOfShapes,
  featureText,
  GeoJsonFile,
  readShape,
  type Role,
  type Shape,
  withProperties,
} from "./geojson";
import { shapesInspector } from "./inspector";
import { gridStep, paintBarriers, paintGrid, paintGround, paintLabels } from "./painting";
import { isNear, type Vertex, vertexAt, verticesOf } from "./picking";
import { DrawTool, SelectTool } from "./tools";
import { type TracedImage, Tracing } from "./tracing";

const blankBounds: Box = { low: [0, 0], high: [32, 22] };

/** Walkable areas, obstacles, thin walls and cost regions, held as GeoJSON. */
export class ShapesDocument extends MapDocument<readonly Shape[]> {
  readonly title = "Polygon map";
  readonly tracing = new Tracing(this);
  /** An index into the state, or -1. */
  selected = -1;
  selectedVertex?: Vertex;
  snapsToGrid = true;
  snapsToVertices = true;
  regionCost = 3;
  costProperty: string;
  private readonly file: GeoJsonFile;

  /** `inDegrees` is what the engine found, if it could read the map. */
  static read(text: string, options: Options, inDegrees?: boolean) {
    const file = new GeoJsonFile(text, valueOf(options, "cost-property"));
    return new ShapesDocument(file, options, inDegrees ?? !(file.hasCrs || has(options, "planar")));
  }

  private constructor(
    file: GeoJsonFile,
    options: Options,
    readonly inDegrees: boolean,
  ) {
    super(file.shapes, options);
    this.file = file;
    this.costProperty =
      valueOf(options, "cost-property") ?? (this.hasUnreadCosts() ? "route_cost" : "cost");
    const drawing = (["walkable", "obstacle", "wall", "region"] as const).map(
      (role) => new DrawTool(this, role),
    );
    this.tools = [new SelectTool(this), ...drawing, this.tracing];
  }

  protected override write() {
    return this.file.write(this.state);
  }

  override get options() {
    const roles = new Set(
      this.state.filter((shape) => shape.parts.length).map((shape) => shape.role),
    );
    const options = withOption(
      this.given,
      "cost-property",
      roles.has("region") ? this.costProperty : undefined,
    );
    return roles.size === 1 && roles.has("wall") ? withOption(options, "as", "polygons") : options;
  }

  frame() {
    const bounds = boxOfShapes(this.state);
    return frameOf(isEmpty(bounds) ? blankBounds : bounds, this.inDegrees);
  }

  paint(pen: Pen) {
    paintGround(pen, this.state);
    this.tracing.paintImage(pen);
    if (!this.inDegrees) paintGrid(pen);
    paintBarriers(pen, this.state);
    paintLabels(pen, this.state);
  }

  override isSlowToPaint() {
    return (this.text()?.length ?? 0) > 100_000;
  }

  override lengthScale() {
    return this.inDegrees ? degreesInMetre : 1;
  }

  override locate(message: string) {
    const shape = this.state.at(Number(/feature (\d+)/.exec(message)?.[1] ?? Infinity) - 1);
    return shape && !isEmpty(shape.box) ? [between(shape.box.low, shape.box.high)] : [];
  }

  override invitation() {
    return this.state.length ? undefined : "Draw a walkable area or an obstacle to begin.";
  }

  override inspector() {
    return shapesInspector(this);
  }

  override remember() {
    return this.tracing.traced;
  }

  override async recall(remembered: unknown) {
    if (remembered) await this.tracing.show(remembered as TracedImage);
  }

  get selectedShape(): Shape | undefined {
    return this.state[this.selected];
  }

  select(index: number, vertex?: Vertex) {
    this.selected = index;
    this.selectedVertex = vertex;
    this.changed.emit("selection");
  }

  protected override deselect() {
    this.select(-1);
  }

  /** Where the pointer means, given the grid and the vertices of all shapes but `except`. */
  snapped(pointer: Pointer, except = -1): Point {
    const { point, view, free } = pointer;
    const others = this.state.filter((shape, index) => index !== except && isNear(shape, pointer));
    const vertex = this.snapsToVertices && !free && vertexAt(others.flatMap(verticesOf), pointer);
    if (vertex) return [vertex.point[0], vertex.point[1]];
    if (free || this.inDegrees || !this.snapsToGrid) return view.rounded(point);
    return [roundTo(point[0], gridStep(view)), roundTo(point[1], gridStep(view))];
  }

  /** The properties that give a polygon its role. */
  propertiesOf(role: Role) {
    return {
      walkable: role === "walkable" || undefined,
      [this.costProperty]: role === "region" ? this.regionCost : undefined,
    };
  }

  add(role: Role, points: readonly Point[]) {
    const text = featureText(points, role !== "wall", this.propertiesOf(role));
    this.commit([...this.state, readShape(text, this.costProperty)]);
    this.select(role === "region" ? this.state.length - 1 : -1);
  }

  /** `shapes` with the selected one replaced, or taken out. */
  replacing(shapes: readonly Shape[], shape?: Shape) {
    return shapes.flatMap((old, index) => (index !== this.selected ? [old] : shape ? [shape] : []));
  }

  replaceSelected(shape?: Shape) {
    const shapes = this.replacing(this.state, shape);
    this.select(shape ? this.selected : -1);
    this.commit(shapes);
  }

  setProperties(changes: Record<string, unknown>) {
    const shape = this.selectedShape;
    if (shape)
      this.replaceSelected(readShape(withProperties(shape.text, changes), this.costProperty));
  }

  /** A file's costs count only if it is read with --cost-property. */
  hasUnreadCosts() {
    const isUnread = (shape: Shape) => shape.role === "obstacle" && shape.properties.has("cost");
    return this.state.some(isUnread) && !this.state.some((shape) => shape.role === "region");
  }

  readCosts() {
    this.costProperty = "cost";
    this.commit(
      this.state.map((shape) =>
        shape.properties.has("cost") ? readShape(shape.text, "cost") : shape,
      ),
    );
  }
}
