import {
  block,
  button,
  choice,
  type Content,
  field,
  note,
  numberInput,
  textInput,
  toggle,
} from "../../base/dom";
import type { ShapesDocument } from "./document";
import type { Role, Shape } from "./geojson";

const areaRoles = { walkable: "Walkable area", obstacle: "Obstacle", region: "Cost region" };

function selectionControls(map: ShapesDocument, shape: Shape): Content[] {
  const name = shape.properties.get("name");
  const rename = (text: string) => map.setProperties({ name: text || undefined });
  const recost = (cost: number) =>
    map.setProperties({ [map.costProperty]: (map.regionCost = cost) });
  const recast = (role: Role) => map.setProperties(map.propertiesOf(role));
  return [
    shape.role !== "wall" && field("Shape", choice<Role>(shape.role, areaRoles, recast)),
    field("Name", textInput(typeof name === "string" ? name : "", rename)),
    shape.role === "region" && field("Cost", numberInput(shape.cost, false, recost)),
    block(
      "row",
      map.selectedVertex && button("Delete vertex", () => map.tools[0].erase?.()),
      button("Delete shape", () => map.replaceSelected(undefined)),
    ),
  ];
}

export function shapesInspector(map: ShapesDocument): Content[] {
  if (map.selectedShape) return selectionControls(map, map.selectedShape);
  return [
    block(
      "row",
      !map.inDegrees && toggle("Snap to grid", map.snapsToGrid, (on) => (map.snapsToGrid = on)),
      toggle("Snap to vertices", map.snapsToVertices, (on) => (map.snapsToVertices = on)),
    ),
    map.hasUnreadCosts() &&
      note(
        "Some polygons have a “cost”. ",
        button("Read them as regions", () => map.readCosts(), "link"),
      ),
    ...map.tracing.controls(),
  ];
}
