// GeoJSON as shapes. Each shape keeps its feature's text, and an edit changes only its own part.
import { type Box, boxOf, type Point, samePoint } from "../../base/geometry";
import { around, items, member, members, withMember, withoutMember } from "../../base/raw_json";

export type Role = "walkable" | "region" | "obstacle" | "wall";
/** Polygons as their rings, which do not repeat the first point, or lines alone in their parts. */
export type Parts = readonly (readonly (readonly Point[])[])[];

export interface Shape {
  readonly text: string;
  readonly role: Role;
  /** Empty for a feature that is no part of the map, such as a point. */
  readonly parts: Parts;
  readonly box: Box;
  /** With their names in lower case, as the engine matches them. */
  readonly properties: ReadonlyMap<string, unknown>;
  readonly cost: number;
}

interface Feature {
  properties?: object | null;
  geometry?: { type: string; coordinates?: unknown } | null;
}

export const isYes = (value: unknown) => /^(true|yes|1)$/i.test(String(value).trim());

function openRing(ring: Point[]): Point[] {
  return ring.length > 1 && samePoint(ring[0], ring[ring.length - 1]) ? ring.slice(0, -1) : ring;
}

function partsOf(type: string, coordinates: unknown): Parts {
  if (type === "geometrycollection") throw new Error("it holds a GeometryCollection");
  const all = type.startsWith("multi") ? (coordinates as unknown[]) : [coordinates];
  if (type.endsWith("linestring")) return all.map((line) => [line as Point[]]);
  return type.endsWith("polygon") ? all.map((rings) => (rings as Point[][]).map(openRing)) : [];
}

export function readShape(text: string, costProperty?: string): Shape {
  const { properties: given, geometry } = JSON.parse(text) as Feature;
  const entries = Object.entries(given ?? {}).filter(([, value]) => value !== null);
  const properties = new Map<string, unknown>(
    entries.map(([key, value]) => [key.toLowerCase(), value]),
  );
  const type = geometry?.type.toLowerCase() ?? "";
  const parts = partsOf(type, geometry?.coordinates);
  const cost = costProperty === undefined ? undefined : properties.get(costProperty.toLowerCase());
  let role: Role = isYes(properties.get("walkable")) ? "walkable" : "obstacle";
  if (cost !== undefined) role = "region";
  if (type.endsWith("linestring")) role = "wall";
  const amount = /^inf/i.test(String(cost)) ? Infinity : Number(cost ?? 1);
  return { text, role, parts, box: boxOf(parts.flat(2)), properties, cost: amount };
}

/** Brings a flat "bbox" member up to date, where there is one. */
function withBox(text: string, { low, high }: Box): string {
  const stated = text.includes('"bbox"') ? member(text, "bbox") : undefined;
  if (stated === undefined || items(stated).length !== 4) return text;
  if (low[0] > high[0]) return withoutMember(text, "bbox");
  return withMember(text, "bbox", JSON.stringify([...low, ...high]));
}

export function withParts(shape: Shape, parts: Parts): Shape {
  const geometry = member(shape.text, "geometry") ?? "";
  const written = parts.map((rings) =>
    shape.role === "wall" ? rings[0] : rings.map((ring) => [...ring, ring[0]]),
  );
  const isMulti = /^"multi/i.test(member(geometry, "type") ?? "");
  const box = boxOf(parts.flat(2));
  const moved = withMember(geometry, "coordinates", JSON.stringify(isMulti ? written : written[0]));
  return {
    ...shape,
    parts,
    box,
    text: withBox(withMember(shape.text, "geometry", withBox(moved, box)), box),
  };
}

/** A feature's text with properties set, or taken out where they have no value. */
export function withProperties(text: string, changes: Record<string, unknown>): string {
  let properties = member(text, "properties") ?? "null";
  if (!properties.startsWith("{")) properties = "{}";
  for (const [name, value] of Object.entries(changes)) {
    const key =
      members(properties).find(([one]) => one.toLowerCase() === name.toLowerCase())?.[0] ?? name;
    properties =
      value === undefined
        ? withoutMember(properties, key)
        : withMember(properties, key, JSON.stringify(value));
  }
  return withMember(text, "properties", properties);
}

function signedArea(ring: readonly Point[]): number {
  const [x, y] = ring[0];
  return ring.reduce((sum, a, index) => {
    const b = ring[(index + 1) % ring.length];
    return sum + (a[0] - x) * (b[1] - y) - (a[1] - y) * (b[0] - x);
  }, 0);
}

export function featureText(points: readonly Point[], closed: boolean, properties: object = {}) {
  // RFC 7946 wants a shell counter-clockwise.
  const ring = signedArea(points) < 0 ? [...points].reverse() : points;
  const geometry = closed
    ? { type: "Polygon", coordinates: [[...ring, ring[0]]] }
    : { type: "LineString", coordinates: points };
  return JSON.stringify({ type: "Feature", properties, geometry });
}

export function collectionText(features: string[]): string {
  const crs = '"crs": {"type": "name", "properties": {"name": "planar"}}';
  return `{"type": "FeatureCollection", ${crs}, "features": [\n${features.join(",\n")}\n]}\n`;
}

/** A lone feature or geometry becomes a collection of one, which takes over its "crs". */
function asCollection(text: string): string {
  if (member(text, "features") !== undefined) return text;
  const crs = member(text, "crs");
  const bare = withoutMember(text, "crs");
  const feature =
    member(text, "geometry") === undefined
      ? `{"type":"Feature","properties":{},"geometry":${bare}}`
      : bare;
  return `{"type": "FeatureCollection", ${crs ? `"crs": ${crs}, ` : ""}"features": [${feature}]}\n`;
}

export class GeoJsonFile {
  readonly shapes: readonly Shape[];
  readonly hasCrs: boolean;
  private readonly frame: [string, string];

  /** Throws if the text is not GeoJSON that can be edited. */
  constructor(
    private readonly text: string,
    costProperty?: string,
  ) {
    const root = JSON.parse(text) as { type?: unknown; crs?: unknown };
    if (typeof root.type !== "string") throw new Error("it is not GeoJSON");
    const collection = asCollection(text);
    this.shapes = items(member(collection, "features") ?? "").map((one) =>
      readShape(one, costProperty),
    );
    this.hasCrs = Boolean(root.crs);
    this.frame = around(collection, "features");
  }

  write(shapes: readonly Shape[]): string {
    if (shapes === this.shapes) return this.text;
    const [before, after] = this.frame;
    const text = `${before}[\n${shapes.map((shape) => shape.text).join(",\n")}\n]${after}`;
    return (before + after).includes('"bbox"') ? withBox(text, boxOfShapes(shapes)) : text;
  }
}

export function boxOfShapes(shapes: readonly Shape[]): Box {
  return boxOf(
    shapes.flatMap(({ box, parts }) => (parts.flat(2).length ? [box.low, box.high] : [])),
  );
}
