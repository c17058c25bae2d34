import {
  type Box,
  boxOf,
  distance,
  distanceToSegment,
  nearest,
  type Point,
} from "../../base/geometry";
import type { Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { paintScene, type Scene } from "../../canvas/scene";
import { frameOf, type View } from "../../canvas/view";
import { ask, type LoadedMap, type Place } from "../../engine/api";
import type { Options } from "../../engine/options";
import { MapDocument } from "../document";
import { graphInspector } from "./inspector";
import type { Edge, GraphFile, Network } from "./network";
import { edgeOnScreen, paintEdges, paintNodes } from "./painting";
import { EdgeTool, MoveTool, NodeTool } from "./tools";

const blankBounds: Box = { low: [0, 0], high: [16, 11] };

/** Nodes and edges: a graph, or the boundaries of a polygon map in an adjacency list. */
export class GraphDocument extends MapDocument<Network> {
  /** A node's name, or an edge. */
  selected?: string | Edge;
  readonly routesOnEdges: boolean;
  private readonly inDegrees: boolean;
  private readonly rewritten: string;
  /** The engine's picture of what the boundaries enclose. */
  private ground?: Scene;

  /** `positions` has every node of the file, whose text is `original`. */
  constructor(
    readonly file: GraphFile,
    private readonly original: string,
    positions: ReadonlyMap<string, Point>,
    options: Options,
    map?: LoadedMap,
  ) {
    super({ nodes: positions, edges: file.edges, placed: false }, options);
    this.rewritten = file.write(this.state);
    this.routesOnEdges = map?.info.kind !== "polygons";
    this.inDegrees = map?.crs === "";
    this.tools = [new MoveTool(this), new NodeTool(this), new EdgeTool(this)];
  }

  get title() {
    return this.routesOnEdges ? "Graph" : "Adjacency list";
  }

  protected override write() {
    // Moving a node changes nothing in a format that has no positions.
    const text = this.file.write(this.state);
    return text === this.rewritten ? this.original : text;
  }

  frame() {
    const { nodes } = this.state;
    return frameOf(nodes.size > 1 ? boxOf(nodes.values()) : blankBounds, this.inDegrees);
  }

  paint(pen: Pen) {
    if (this.routesOnEdges) pen.background(pen.theme.ground);
    if (this.ground)
      paintScene(
        pen,
        this.ground.shapes.filter((shape) => shape.type !== "dots"),
      );
    const colour = this.routesOnEdges ? pen.theme.line : pen.theme.wall;
    paintEdges(
      pen,
      this.state,
      this.state.edges,
      this.file.directed,
      colour,
      this.isSlowToPaint() ? 1 : 2,
    );
  }

  override paintAbove(pen: Pen) {
    const { selected, state, file } = this;
    if (typeof selected === "object")
      paintEdges(pen, state, [selected], file.directed, pen.theme.selection, 4);
    if (typeof selected === "string")
      pen.dots(this.pointsOf([selected]), 13).fill(`${pen.theme.selection}66`);
    paintNodes(pen, state, file.directed, !file.weighsByLength);
  }

  override isSlowToPaint() {
    return this.state.edges.length > 1000;
  }

  protected override placeMark(pen: Pen, count: number): [number, boolean?] {
    return this.state.nodes.size <= 40 ? [17] : super.placeMark(pen, count);
  }

  override placeAt(point: Point, view: View) {
    if (!this.routesOnEdges) return super.placeAt(point, view);
    const screen = view.toScreen(point);
    return nearest(this.state.nodes, ([, at]) => distance(view.toScreen(at), screen))?.[0];
  }

  override pointOf(place: Place) {
    return typeof place === "string" ? this.state.nodes.get(place) : place;
  }

  override lengthScale() {
    return this.routesOnEdges ? undefined : 1;
  }

  override locate(message: string) {
    const names = Array.from(message.matchAll(/"([^"]*)"/g), (match) => match[1]);
    return this.pointsOf(names);
  }

  override invitation() {
    return this.state.nodes.size > 1 ? undefined : "Add two nodes, and drag an edge between them.";
  }

  override inspector() {
    return graphInspector(this);
  }

  override async loaded({ map }: LoadedMap) {
    if (this.routesOnEdges) return;
    this.ground = await ask<Scene>("scene", { map });
    this.changed.emit("look");
  }

  override remember() {
    return this.state.nodes;
  }

  nodeAt({ screen, view, reach }: Pointer): string | undefined {
    return nearest(
      this.state.nodes,
      ([, at]) => distance(view.toScreen(at), screen),
      reach + 3,
    )?.[0];
  }

  edgeAt({ screen, view, reach }: Pointer): Edge | undefined {
    const away = (edge: Edge) => {
      const { from, to } = edgeOnScreen(view, this.state, edge, this.file.directed);
      return distanceToSegment(screen, from, to);
    };
    return nearest(this.state.edges, away, reach);
  }

  select(selected?: string | Edge) {
    this.selected = selected;
    this.changed.emit("selection");
  }

  protected override deselect() {
    this.select(undefined);
  }

  /** A to Z, then A2 to Z2 and so on; or the least number. */
  unusedName({ nodes }: Network): string {
    for (let count = 0; ; ++count) {
      const lettered =
        String.fromCharCode(65 + (count % 26)) + (count < 26 ? "" : Math.floor(count / 26) + 1);
      const name = this.file.numbered ? `${count + 1}` : lettered;
      if (!nodes.has(name)) return name;
    }
  }

  withNode(network: Network, name: string, point: Point): Network {
    return { ...network, nodes: new Map(network.nodes).set(name, point), placed: true };
  }

  /** Selects the edge, adding it if there is none. */
  join(network: Network, from: string, to: string, weight = this.likelyWeight(network, from, to)) {
    const joins = (edge: Edge) =>
      (edge.from === from && edge.to === to) ||
      (!this.file.directed && edge.from === to && edge.to === from);
    const known = network.edges.find(joins);
    const edge = known ?? { from, to, weight };
    if (!known) this.commit({ ...network, edges: [...network.edges, edge] });
    this.select(edge);
  }

  reweigh(edge: Edge, weight: number) {
    const changed = (this.selected = { ...edge, weight });
    this.commit({
      ...this.state,
      edges: this.state.edges.map((old) => (old === edge ? changed : old)),
    });
  }

  rename(old: string, name: string) {
    const renamed = (one: string) => (one === old ? name : one);
    this.selected = name;
    this.commit({
      ...this.state,
      nodes: new Map(Array.from(this.state.nodes, ([one, point]) => [renamed(one), point])),
      edges: this.state.edges.map((edge) => ({
        ...edge,
        from: renamed(edge.from),
        to: renamed(edge.to),
      })),
    });
  }

  deleteSelected(): boolean {
    const { selected, state } = this;
    if (selected === undefined || (typeof selected === "string" && this.file.pinned?.has(selected)))
      return false;
    this.deselect();
    this.commit({
      ...state,
      nodes: new Map([...state.nodes].filter(([name]) => name !== selected)),
      edges: state.edges.filter((edge) => ![edge, edge.from, edge.to].includes(selected)),
    });
    return true;
  }

  /** Its length, at the rate of the other edges. */
  private likelyWeight({ nodes, edges }: Network, from: string, to: string): number {
    const length = (a: string, b: string) =>
      distance(nodes.get(a) ?? [0, 0], nodes.get(b) ?? [0, 0]);
    const open = edges.filter((edge) => edge.weight < Infinity);
    const weights = open.reduce((sum, edge) => sum + edge.weight, 0);
    const lengths = open.reduce((sum, edge) => sum + length(edge.from, edge.to), 0);
    if (open.length > 1 && open.every((edge) => edge.weight === 1)) return 1;
    const weight = Number(
      (length(from, to) * (lengths > 0 ? weights / lengths : 1)).toPrecision(2),
    );
    return this.file.numbered ? Math.ceil(weight) : weight;
  }
}
