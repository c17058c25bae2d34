// A grid's file as the words that spell its cells. Painting replaces those words and leaves all
// else as it was, so one writer serves text, CSV, JSON, Moving AI and Tiled files.

export interface Terrain {
  word: string;
  /** Infinite for a wall. */
  cost: number;
}

/** How a file's words get their costs. */
export type Meaning = "maze" | "costs" | "symbols";

const words = /[^\s,;[\]]+/g;
const wordsWithDecimalCommas = /[^\s;]+/g;
const characters = /[^\s,[\]"]/gu;
const charactersAndSpaces = /[^\n]/gu;

function* candidates(text: string, extension: string): Generator<[number, number, RegExp]> {
  const layers = /"data"\s*:\s*\[(?=([^\]]*))|<data encoding="csv">(?=([^<]*))/g;
  for (const { 0: head, 1: list, 2: table, index = 0 } of text.matchAll(layers)) {
    yield [index + head.length, index + head.length + (list ?? table).length, words];
  }
  const header = extension === ".map" ? /^\s*map\s*$/im.exec(text) : null;
  const start = header ? header.index + header[0].length : 0;
  for (const pattern of [words, characters, wordsWithDecimalCommas, charactersAndSpaces]) {
    yield [start, text.length, pattern];
  }
}

export class Sheet {
  /** Terrains are only ever added, so an index into them stays right through undo. */
  readonly terrains: Terrain[] = [];
  /** Each cell's terrain in the text. */
  readonly cells: Uint16Array;
  private readonly starts: Uint32Array;

  private constructor(
    private readonly text: string,
    readonly width: number,
    readonly height: number,
    readonly meaning: Meaning,
  ) {
    this.cells = new Uint16Array(width * height);
    this.starts = new Uint32Array(width * height);
  }

  /** `costs` are the engine's. Nothing unless the text has one word a cell that explains them. */
  static read(
    text: string,
    extension: string,
    costs: Float64Array,
    width: number,
    meaning: Meaning,
  ) {
    for (const [start, end, pattern] of candidates(text, extension)) {
      const sheet = new Sheet(text, width, costs.length / width, meaning);
      if (sheet.scan(text.slice(start, end).matchAll(pattern), start, costs)) return sheet;
    }
    return undefined;
  }

  /** A new text in the plainest form of `extension`, which is .json, .csv, .tsv or .txt. */
  static of(
    costs: Float64Array,
    width: number,
    extension: string,
    meaning: "maze" | "costs",
  ): Sheet {
    const gap =
      { ".json": ", ", ".csv": ",", ".tsv": "\t" }[extension] ?? (meaning === "maze" ? "" : " ");
    const [free, wall] = gap ? ["0", "1"] : [".", "#"];
    const infinite = extension === ".json" ? '"inf"' : "inf";
    const word = (cost: number) =>
      meaning === "maze" ? (cost < Infinity ? free : wall) : cost < Infinity ? `${cost}` : infinite;
    const rows = Array.from({ length: costs.length / width }, (_, y) =>
      Array.from(costs.subarray(y * width, (y + 1) * width), word).join(gap),
    );
    const text =
      extension === ".json" ? `[\n  [${rows.join("],\n  [")}]\n]\n` : `${rows.join("\n")}\n`;
    const sheet = Sheet.read(text, extension, costs, width, meaning);
    if (!sheet) throw new Error("the grid has too many different costs");
    return sheet;
  }

  /** The index of a terrain of that cost, which is added if the file has a way to spell it. */
  terrainOf(cost: number, extension: string): number | undefined {
    const known = this.terrains.findIndex((terrain) => terrain.cost === cost);
    if (known >= 0) return known;
    const word = this.spelling(cost, extension);
    return word === undefined ? undefined : this.terrains.push({ word, cost }) - 1;
  }

  write(cells: Uint16Array): string {
    const pieces: string[] = [];
    let copied = 0;
    for (let cell = 0; cell < cells.length; ++cell) {
      if (cells[cell] === this.cells[cell]) continue;
      pieces.push(this.text.slice(copied, this.starts[cell]), this.terrains[cells[cell]].word);
      copied = this.starts[cell] + this.terrains[this.cells[cell]].word.length;
    }
    return pieces.join("") + this.text.slice(copied);
  }

  private scan(matches: Iterable<RegExpMatchArray>, offset: number, costs: Float64Array): boolean {
    const known = new Map<string, number>();
    let cell = 0;
    for (const { 0: word, index = 0 } of matches) {
      let terrain = known.get(word);
      if (terrain === undefined)
        known.set(word, (terrain = this.terrains.push({ word, cost: costs[cell] }) - 1));
      if (cell === costs.length || terrain > 60_000 || this.terrains[terrain].cost !== costs[cell])
        return false;
      this.starts[cell] = offset + index;
      this.cells[cell++] = terrain;
    }
    return cell === costs.length;
  }

  private spelling(cost: number, extension: string): string | undefined {
    const isWall = cost === Infinity;
    if (this.meaning === "symbols")
      return isWall && /^\.(tmx|tmj)$/.test(extension) ? "0" : undefined;
    const sample = this.terrains[0].word;
    if (this.meaning === "maze") {
      if (!isWall && cost !== 1) return undefined;
      const [free, wall] = extension === ".map" ? ".@" : /[01]/.test(sample) ? "01" : ".#";
      return sample.replace(/[^"]+/, isWall ? wall : free);
    }
    const isPacked = this.starts[1] === this.starts[0] + sample.length;
    if (isPacked || this.terrains.some(({ word }) => word.includes(","))) return undefined;
    return isWall ? (extension === ".json" ? '"inf"' : "inf") : `${cost}`;
  }
}
