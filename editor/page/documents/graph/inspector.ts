import { block, button, type Content, field, note, numberInput, textInput } from "../../base/dom";
import type { GraphDocument } from "./document";
import type { Edge } from "./network";

function nodeControls(map: GraphDocument, name: string): Content[] {
  if (map.file.pinned?.has(name))
    return [note(`${name} is part of a wall in the file, so it can only be moved.`)];
  const rename = (text: string) => {
    const wanted = text.trim();
    if (wanted === name) return;
    if (wanted === "" || map.state.nodes.has(wanted)) return "Give a name that no other node has.";
    map.rename(name, wanted);
  };
  return [
    map.file.numbered ? note(`Node ${name}`) : field("Name", textInput(name, rename)),
    block(
      "row",
      button("Delete node", () => map.deleteSelected()),
    ),
  ];
}

function edgeControls(map: GraphDocument, edge: Edge): Content[] {
  const { directed, weighsByLength } = map.file;
  return [
    note(`${edge.from} ${directed ? "→" : "–"} ${edge.to}`),
    !weighsByLength &&
      field(
        "Weight",
        numberInput(edge.weight, true, (weight) => map.reweigh(edge, weight)),
      ),
    block(
      "row",
      directed && button("Other way", () => map.join(map.state, edge.to, edge.from, edge.weight)),
      button("Delete edge", () => map.deleteSelected()),
    ),
  ];
}

export function graphInspector(map: GraphDocument): Content[] {
  const { selected } = map;
  if (typeof selected === "string") return nodeControls(map, selected);
  if (selected) return edgeControls(map, selected);
  if (!map.routesOnEdges)
    return [note("Closed loops are boundaries, and other edges are thin walls.")];
  return [note(map.file.directed ? "Each edge is one way." : "Each edge goes both ways.")];
}
