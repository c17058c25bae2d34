// The requests that the server answers. All routing happens there.
import { type Bytes, encode, joined, type NamedBytes } from "../base/files";
import type { Point } from "../base/geometry";
import type { Options } from "./options";

/** A node's name, or coordinates. */
export type Place = string | Point;

export interface OptionRow {
  group: string;
  name: string;
  value: string;
  help: string;
  repeats: boolean;
  namesFile: boolean;
}

export interface Session {
  options: Options;
  table: OptionRow[];
  extensions: string[];
  file?: { name: string; typed: string; path: string };
}

/** The files of a map. With none, the server reads the file that it was given. */
export interface MapSource {
  files: NamedBytes[];
  /** Whether it is that file or an edited copy, and so may refer to the files beside it. */
  given: boolean;
}

export interface Repair {
  kind: string;
  count: number;
  places?: Point[];
}

export interface LoadedMap {
  map: number;
  seconds: number;
  info: Record<string, unknown> & { kind: string; units?: string; repairs?: Repair[] };
  notes: string[];
  dimensions: number;
  crs: string;
}

export type Status =
  "ok" | "partial" | "unreachable" | "start_blocked" | "goal_blocked" | "budget_exceeded";

export interface AnsweredEnd {
  typed: string;
  place: Place;
}

export interface Route {
  status: Status;
  cost: number | null;
  seconds: number;
  algorithm: string;
  from: AnsweredEnd | null;
  to: AnsweredEnd | null;
  lines: Place[][];
  explored: Place[];
}

export interface Reach {
  places?: Place[];
  costs?: number[];
  rings?: Point[][];
}

export const http = { changedOnDisk: 409, mapGone: 410, badInput: 422 };

export class EngineError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export const failedWith = (error: unknown, status: number) =>
  error instanceof EngineError && error.status === status;
export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

async function post(verb: string, head: object, content: Bytes[]): Promise<Response> {
  const line = `${JSON.stringify(head)}\n`;
  const body = content.length ? joined([encode(line), ...content]) : line;
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await fetch(`api/${verb}${location.search}`, {
    method: "POST",
    headers,
    body,
  }).catch(() => {
    throw new Error("beeway edit is no longer running. Save a copy to keep your work.");
  });
  if (!response.ok) throw new EngineError(await response.text(), response.status);
  return response;
}

export async function ask<Reply>(verb: string, head: object = {}, content: Bytes[] = []) {
  return (await (await post(verb, head, content)).json()) as Reply;
}

export async function askBytes(verb: string, head: object = {}): Promise<Bytes> {
  return new Uint8Array(await (await post(verb, head, [])).arrayBuffer());
}

/** The server may forget `replaces` once this has loaded. */
export function load({ files, given }: MapSource, options: Options, replaces?: LoadedMap) {
  const listed = files.map(({ name, bytes }) => ({ name, size: bytes.length }));
  const head = { files: files.length ? listed : null, given, options, replaces: replaces?.map };
  return ask<LoadedMap>(
    "load",
    head,
    files.map((file) => file.bytes),
  );
}
