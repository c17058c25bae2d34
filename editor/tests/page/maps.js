export const planar = '"crs": {"type": "name", "properties": {"name": "planar"}}';

export function feature(properties, [left, bottom, right, top], more = "") {
  const ring = [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
    [left, bottom],
  ];
  const geometry = JSON.stringify({ type: "Polygon", coordinates: [ring] });
  return `{"type": "Feature", ${more}"properties": ${properties}, "geometry": ${geometry}}`;
}

export const collection = (...features) =>
  `{"type": "FeatureCollection", ${planar}, "features": [\n${features.join(",\n")}\n]}\n`;

export const floor = feature('{"walkable": true}', [0, 0, 20, 12]);
export const pillar = feature("{}", [8, 2, 12, 9]);
/** From 4,6 to 16,6 the route passes over the pillar: 5 + 4 + 5. */
export const room = collection(floor, pillar);
