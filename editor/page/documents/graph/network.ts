// A graph as it is edited, and what a file format must do for it.
import type { Point } from "../../base/geometry";

export interface Edge {
  readonly from: string;
  readonly to: string;
  readonly weight: number;
  /** The rest of its record in the file, in the format's own form. */
  readonly record?: unknown;
}

export interface Network {
  readonly nodes: ReadonlyMap<string, Point>;
  readonly edges: readonly Edge[];
  /** Whether the user has placed nodes, so that their positions are worth saving. */
  readonly placed: boolean;
}

export interface GraphFile {
  /** The nodes, with the positions that the file gives. */
  readonly nodes: ReadonlyMap<string, Point | undefined>;
  readonly edges: readonly Edge[];
  readonly directed: boolean;
  /** Weights are the edges' lengths, and not the user's to set. */
  readonly weighsByLength?: boolean;
  /** Nodes are called by their numbers, and cannot be renamed. */
  readonly numbered?: boolean;
  /** Nodes that the file needs for something other than edges. */
  readonly pinned?: ReadonlySet<string>;

  write(network: Network): string;
}

export function edgesByStart({ nodes, edges }: Network): Map<string, Edge[]> {
  const starting = new Map(Array.from(nodes.keys(), (name): [string, Edge[]] => [name, []]));
  for (const edge of edges) starting.get(edge.from)?.push(edge);
  return starting;
}

export function readWeight(text: string): number {
  const weight = /^\s*inf/i.test(text) ? Infinity : Number(text.trim() || NaN);
  if (Number.isNaN(weight)) throw new Error(`the weight “${text}” is not a plain number`);
  return weight;
}
