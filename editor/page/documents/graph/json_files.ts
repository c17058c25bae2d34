// The two JSON forms of a graph.
import type { Point } from "../../base/geometry";
import { items, member, members, objectText, withMember } from "../../base/raw_json";
import { type Edge, edgesByStart, type GraphFile, type Network, readWeight } from "./network";

const nameIn = (raw: string) => String(JSON.parse(raw));

/** `{"A": {"B": 1}}`, `{"A": {"B": {"weight": 1}}}` or `{"A": ["B"]}`. */
export class JsonGraph implements GraphFile {
  readonly nodes = new Map<string, undefined>();
  readonly edges: Edge[] = [];
  readonly directed = true;

  constructor(text: string) {
    for (const [from, raw] of members(text)) {
      this.nodes.set(from, undefined);
      for (const [key, record] of members(raw)) {
        if (raw.startsWith("[")) this.edges.push({ from, to: nameIn(record), weight: 1 });
        else this.edges.push({ from, to: key, weight: JsonGraph.weightIn(record), record });
      }
    }
    for (const { to } of this.edges) this.nodes.set(to, undefined);
  }

  write(network: Network): string {
    const arc = ({ to, weight, record }: Edge): [string, string] => {
      if (typeof record !== "string") return [to, `${weight}`];
      if (JsonGraph.weightIn(record) === weight) return [to, record];
      return [to, record.startsWith("{") ? withMember(record, "weight", `${weight}`) : `${weight}`];
    };
    const nodes = Array.from(
      edgesByStart(network),
      ([name, edges]) => [name, objectText(edges.map(arc))] as const,
    );
    return `${objectText(nodes, "")}\n`;
  }

  private static weightIn(record: string) {
    return readWeight(
      nameIn(record.startsWith("{") ? (member(record, "weight") ?? "null") : record),
    );
  }
}

/** `{"vertices": {"a": [0, 0]}, "adjacency": {"a": ["b"]}}`, read as boundaries or as a graph. */
export class AdjacencyList implements GraphFile {
  readonly nodes = new Map<string, Point>();
  readonly edges: Edge[] = [];
  readonly weighsByLength = true;
  readonly pinned: ReadonlySet<string>;
  private readonly positions: Map<string, string>;

  constructor(
    private readonly text: string,
    readonly directed: boolean,
  ) {
    this.positions = new Map(this.named("vertices"));
    for (const [name, raw] of this.positions) {
      const position = JSON.parse(raw) as Point | { x: number; y: number };
      this.nodes.set(name, "x" in position ? [position.x, position.y] : [position[0], position[1]]);
    }
    const seen = new Set<string>();
    for (const [from, raw] of this.named("adjacency")) {
      for (const to of items(raw).map(nameIn)) {
        if (directed || !seen.has(JSON.stringify([to, from])))
          this.edges.push({ from, to, weight: 1 });
        seen.add(JSON.stringify([from, to]));
      }
    }
    this.pinned = new Set(this.named("walls").flatMap(([, wall]) => items(wall).map(nameIn)));
  }

  write(network: Network): string {
    const back = this.directed
      ? []
      : network.edges.map((edge) => ({ ...edge, from: edge.to, to: edge.from }));
    const neighbours = Array.from(
      edgesByStart({ ...network, edges: [...network.edges, ...back] }),
      ([name, edges]) =>
        [name, `[${edges.map(({ to }) => JSON.stringify(to)).join(", ")}]`] as const,
    );
    const vertices = Array.from(
      network.nodes,
      ([name, point]) => [name, this.position(name, point)] as const,
    );
    const text = withMember(this.text, "vertices", objectText(vertices, "  "));
    return withMember(text, "adjacency", objectText(neighbours, "  "));
  }

  /** An object's members, or a list's items under their numbers. */
  private named(key: string): [string, string][] {
    const raw = member(this.text, key) ?? "{}";
    return raw.startsWith("[") ? items(raw).map((item, index) => [`${index}`, item]) : members(raw);
  }

  /** A new vertex is written like the first, and so at its height. */
  private position(name: string, [x, y]: Point): string {
    const [first = "[]"] = this.positions.values();
    const raw = this.positions.get(name) ?? first;
    if (raw.startsWith("{")) return withMember(withMember(raw, "x", `${x}`), "y", `${y}`);
    return `[${[x, y, ...items(raw).slice(2)].join(", ")}]`;
  }
}
