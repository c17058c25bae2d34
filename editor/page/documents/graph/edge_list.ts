// CSV and TSV edge lists. A row keeps every field that an edit does not change, as it was spelled.
import type { Point } from "../../base/geometry";
import { has, type Options, valueOf } from "../../engine/options";
import { type Edge, type GraphFile, type Network, readWeight } from "./network";

const usualEnds = [
  ["from", "to"],
  ["source", "target"],
  ["node1", "node2"],
  ["u", "v"],
];
const positionColumns = ["from_x", "from_y", "to_x", "to_y"];

function rawRows(text: string, separator: string): string[][] {
  const rows: string[][] = [[]];
  const fields = new RegExp(
    `( *"[^"]*(?:""[^"]*)*" *|[^${separator}\\n]*)(${separator}|\\n)`,
    "gy",
  );
  for (const [, field, end] of `${text}\n`.matchAll(fields)) {
    rows[rows.length - 1].push(field);
    if (end === "\n") rows.push([]);
  }
  return rows.filter((row) => row.join("").trim() !== "");
}

function plain(field = ""): string {
  const text = field.trim();
  return text.startsWith('"') ? text.slice(1, -1).replaceAll('""', '"').trim() : text;
}

const quoted = (text: string) =>
  /[",;\t\n]|^#/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
/** As in the engine, an apostrophe keeps a spreadsheet from running a name as a formula. */
const isFormula = (text: string) =>
  /^[' ]*[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text.replace(/^'+/, "")));
const fieldOf = (name: string) => quoted(isFormula(name) ? `'${name}` : name);
function nameIn(field?: string): string {
  const text = plain(field);
  return text.startsWith("'") && isFormula(text) ? text.slice(1) : text.replace(/^(\d+)\.0$/, "$1");
}

const columnKey = (name: string) => plain(name).toLowerCase().replace(/[ -]/g, "_");

export class EdgeList implements GraphFile {
  readonly nodes = new Map<string, Point | undefined>();
  readonly edges: Edge[] = [];
  readonly directed: boolean;
  private readonly separator: string;
  private readonly header: string[];
  private readonly ends: number[];
  private readonly weightName: string;
  private readonly decimalMark: string;

  constructor(
    text: string,
    private readonly options: Options,
  ) {
    const firstLine = text.trimStart().split("\n", 1)[0];
    this.separator = ["\t", ";", ","].find((one) => firstLine.includes(one)) ?? ",";
    const [header, ...rows] = rawRows(text, this.separator);
    this.header = header;
    this.directed = has(options, "directed");
    const named = [valueOf(options, "from-column"), valueOf(options, "to-column")];
    const columnsOf = (names: string[]) =>
      names.map((name, end) => this.column(named[end] ?? name));
    const ends = usualEnds.map(columnsOf).find((columns) => !columns.includes(-1));
    if (!ends) throw new Error("its first line is not its header");
    this.ends = ends;
    const weights = ["weight", "cost", "length", "distance"].filter(
      (name) => this.column(name) >= 0,
    );
    this.weightName = valueOf(options, "weight") ?? weights[0] ?? "weight";
    const numeric = [this.weightName, ...positionColumns].map((name) => this.column(name));
    const isUsed = (mark: string) =>
      rows.some((row) => numeric.some((column) => row[column]?.includes(mark)));
    const stated = valueOf(options, "decimal")?.toLowerCase();
    const hasCommas = stated ? stated === "comma" : isUsed(",");
    if (isUsed(hasCommas ? "." : ",")) throw new Error("its numbers have grouped thousands");
    this.decimalMark = hasCommas ? "," : ".";
    for (const row of rows) this.readRow(row);
  }

  write({ nodes, edges, placed }: Network): string {
    const positioned = !has(this.options, "nodes") && (placed || this.column("from_x") >= 0);
    const weighed = positioned || edges.some((edge) => edge.weight !== 1);
    const needed = [...(weighed ? [this.weightName] : []), ...(positioned ? positionColumns : [])];
    const header = [...this.header, ...needed.filter((name) => this.column(name) < 0)];
    const [weightColumn, ...placeColumns] = [this.weightName, ...positionColumns].map((name) =>
      this.column(name, header),
    );

    const rowOf = ({ from, to, weight, record }: Edge) => {
      const row = header.map((_, column) => (record as string[] | undefined)?.[column] ?? "");
      const setNumber = (column: number, value: number) => {
        if (column < 0 || (plain(row[column]) && this.number(row[column]) === value)) return;
        const text = `${value}`.replace(".", this.decimalMark);
        row[column] = text.includes(this.separator) ? quoted(text) : text;
      };
      [from, to].forEach((name, end) => {
        if (nameIn(row[this.ends[end]]) !== name) row[this.ends[end]] = fieldOf(name);
        if (positioned)
          nodes.get(name)?.forEach((value, axis) => setNumber(placeColumns[2 * end + axis], value));
      });
      setNumber(weightColumn, weight);
      return row;
    };
    // A loop is how an edge list keeps a node that has no edge.
    const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
    const loops = [...nodes.keys()]
      .filter((name) => !joined.has(name))
      .map((name) => ({ from: name, to: name, weight: 0 }));
    return [header, ...[...edges, ...loops].map(rowOf)]
      .map((row) => `${row.join(this.separator)}\n`)
      .join("");
  }

  private column(name: string, header = this.header) {
    return header.findIndex((field) => columnKey(field) === columnKey(name));
  }

  private number(field: string) {
    return readWeight(plain(field).replace(this.decimalMark, "."));
  }

  private readRow(row: string[]) {
    const [from, to] = this.ends.map((column) => nameIn(row[column]));
    const places = positionColumns.map((name) => row[this.column(name)]);
    [from, to].forEach((name, end) => {
      const [x, y] = places.slice(2 * end);
      this.nodes.set(
        name,
        plain(x) && plain(y) ? [this.number(x), this.number(y)] : this.nodes.get(name),
      );
    });
    const column = this.column(this.weightName);
    const weight = column < 0 ? 1 : this.number(row[column]);
    if (from !== to || weight !== 0) this.edges.push({ from, to, weight, record: row });
  }
}
