import type { Point } from "../../base/geometry";
import type { Pointer } from "../../canvas/gestures";
import type { Pen } from "../../canvas/pen";
import { costColour, type Packed } from "../../canvas/theme";
import type { Place } from "../../engine/api";
import { type Options, valueOf, withOption } from "../../engine/options";
import { MapDocument } from "../document";
import { panTool } from "../tool";
import { gridInspector } from "./inspector";
import { Lattice } from "./lattice";
import { Sheet, type Terrain } from "./sheet";
import { Brush, Bucket } from "./tools";

export type Ink = "wall" | "terrain" | "ground";

interface Painting {
  readonly sheet: Sheet;
  /** Indices into the sheet's terrains, row by row. */
  readonly cells: Uint16Array;
}

export interface GridFormat {
  /** ".tmj" for Tiled's JSON under any name. */
  extension: string;
  /** Whether the file may be written afresh, with any costs and at any size. */
  isFreeForm: boolean;
  /** The layout, if the file itself gives one. */
  hex?: string;
}

const usualCosts = [0.5, 2, 3, 5, 10, Infinity];

/** Square or hexagonal cells to paint. */
export class GridDocument extends MapDocument<Painting> {
  brushSize = 1;
  /** Its word is empty if only its cost matters. */
  terrain: Terrain;
  private cachedLattice?: Lattice;

  constructor(
    sheet: Sheet,
    private readonly format: GridFormat,
    options: Options,
  ) {
    super({ sheet, cells: sheet.cells }, options);
    const palette = this.palette();
    this.terrain = palette.find(({ cost }) => cost >= 3) ?? palette[0];
    const brushes = (["wall", "terrain", "ground"] as const).map((ink) => new Brush(this, ink));
    this.tools = [panTool, ...brushes, new Bucket(this)];
  }

  get title() {
    return this.lattice.hex ? "Hex map" : "Square map";
  }
  get isFreeForm() {
    return this.format.isFreeForm;
  }
  get isTiled() {
    return this.format.extension.startsWith(".tm");
  }

  get lattice(): Lattice {
    const { width, height } = this.state.sheet;
    const hex = this.format.hex ?? valueOf(this.given, "hex")?.toLowerCase();
    const known = this.cachedLattice;
    if (known?.width === width && known.height === height && known.hex === hex) return known;
    return (this.cachedLattice = new Lattice(width, height, hex));
  }

  protected override write() {
    return this.state.sheet.write(this.state.cells);
  }

  override get options() {
    const { meaning } = this.state.sheet;
    if (meaning === "costs") return withOption(this.given, "as", "costs");
    return this.given.filter(
      ([name, value]) => meaning !== "maze" || name !== "as" || value !== "costs",
    );
  }

  frame() {
    return { bounds: this.lattice.bounds, yUp: false, xStretch: 1 };
  }

  paint(pen: Pen) {
    const { sheet, cells } = this.state;
    const shades = sheet.terrains.map(({ cost }) => costColour(pen.theme, cost));
    const colours = new Uint32Array(cells.length);
    for (let cell = 0; cell < cells.length; ++cell) colours[cell] = shades[cells[cell]];
    this.lattice.paint(pen, colours);
    this.lattice.paintBorders(pen);
  }

  override isSlowToPaint() {
    return this.state.cells.length > 5000;
  }

  override paintPlaces(pen: Pen, places: readonly Place[], colourOf: (index: number) => Packed) {
    if (this.isAnyAngle) return super.paintPlaces(pen, places, colourOf);
    const { lattice } = this;
    const colours = new Uint32Array(this.state.cells.length);
    places.forEach((place, index) => (colours[lattice.index(place as Point)] = colourOf(index)));
    lattice.paint(pen, colours);
  }

  override placeAt(point: Point) {
    return this.lattice.clamped(this.lattice.cellAt(point));
  }

  override coordinatesAt({ point }: Pointer) {
    return this.lattice.cellsAround(this.lattice.cellAt(point), 0).at(0);
  }

  override pointOf(place: Place) {
    return typeof place === "string" ? undefined : this.lattice.centre(place);
  }

  override lengthScale() {
    return this.isAnyAngle ? 1 : undefined;
  }

  override inspector() {
    return gridInspector(this);
  }

  /** What there is to paint with, cheapest first. */
  palette(): Terrain[] {
    const { sheet } = this.state;
    if (!this.isFreeForm) sheet.terrainOf(Infinity, this.format.extension);
    const costs = new Set([
      ...usualCosts,
      1,
      ...sheet.terrains.slice(0, 12).map(({ cost }) => cost),
    ]);
    const terrains = this.isFreeForm
      ? Array.from(costs, (cost) => ({ word: "", cost }))
      : [...sheet.terrains];
    return terrains.sort((a, b) => a.cost - b.cost);
  }

  chooseTerrain(terrain: Terrain) {
    this.terrain = terrain;
    this.changed.emit("selection");
    this.toolWanted.emit(this.tools[2]);
  }

  /** The state with those cells painted. A maze that gets a cost becomes a file of costs. */
  painted(area: readonly Point[], ink: Ink): Painting {
    let { state } = this;
    let terrain = this.terrainFor(state.sheet, ink);
    if (terrain === undefined && this.isFreeForm && area.length > 0) {
      state = this.rewritten(state.sheet.width, state.sheet.height, "costs");
      terrain = this.terrainFor(state.sheet, ink);
    }
    const { lattice } = this;
    const changed = area
      .map((cell) => lattice.index(cell))
      .filter((cell) => state.cells[cell] !== terrain);
    if (terrain === undefined || changed.length === 0) return this.state;
    const cells = state.cells.slice();
    for (const cell of changed) cells[cell] = terrain;
    return { sheet: state.sheet, cells };
  }

  resize(width: number, height: number) {
    this.commit(
      this.rewritten(width, height, this.state.sheet.meaning === "maze" ? "maze" : "costs"),
    );
  }

  private get isAnyAngle() {
    return valueOf(this.given, "moves") === "any";
  }

  private terrainFor(sheet: Sheet, ink: Ink): number | undefined {
    if (ink === "terrain" && this.terrain.word) return sheet.terrains.indexOf(this.terrain);
    const cost = { wall: Infinity, terrain: this.terrain.cost, ground: 1 }[ink];
    const terrain = sheet.terrainOf(cost, this.format.extension);
    const cheapest = () => sheet.terrains.indexOf(this.palette()[0]);
    return terrain === undefined && ink === "ground" && !this.isFreeForm ? cheapest() : terrain;
  }

  private rewritten(width: number, height: number, meaning: "maze" | "costs"): Painting {
    const { sheet: old, cells } = this.state;
    const costs = new Float64Array(width * height).fill(1);
    for (let y = 0; y < Math.min(height, old.height); ++y) {
      for (let x = 0; x < Math.min(width, old.width); ++x) {
        costs[y * width + x] = old.terrains[cells[y * old.width + x]].cost;
      }
    }
    const sheet = Sheet.of(costs, width, this.format.extension, meaning);
    return { sheet, cells: sheet.cells };
  }
}
