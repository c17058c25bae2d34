import { type Edge, type GraphFile, type Network, readWeight } from "./network";

/** A DIMACS .gr file. Its comments are kept, above the problem line. */
export class Dimacs implements GraphFile {
  readonly nodes = new Map<string, undefined>();
  readonly edges: Edge[] = [];
  readonly directed = true;
  readonly numbered = true;
  private readonly comments: string[] = [];

  constructor(text: string) {
    for (const line of text.split("\n")) {
      const [type, from, to, weight] = line.trim().toLowerCase().split(/\s+/);
      if (type === "a") this.edges.push({ from, to, weight: readWeight(weight) });
      else if (type === "p")
        for (let node = 1; node <= Number(to); ++node) this.nodes.set(`${node}`, undefined);
      else if (type) this.comments.push(line);
    }
  }

  write({ nodes, edges }: Network): string {
    const problem = `p sp ${Math.max(0, ...Array.from(nodes.keys(), Number))} ${edges.length}`;
    const arcs = edges.map(({ from, to, weight }) => `a ${from} ${to} ${weight}`);
    return [...this.comments, problem, ...arcs, ""].join("\n");
  }
}
