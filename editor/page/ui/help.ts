import { block, element } from "../base/dom";
import type { Tool } from "../documents/tool";
import { showDialog } from "./dialogs";

type Shortcut = { label: string; keys: string[] };

const pointing: Shortcut[] = [
  { label: "Pan", keys: ["Space+drag", "Arrows"] },
  { label: "Pan and zoom by touch", keys: ["Two fingers"] },
  { label: "Draw without snapping", keys: ["Alt"] },
];

function list(title: string, shortcuts: Shortcut[]) {
  const rows = shortcuts
    .filter(({ label }) => label)
    .map(({ label, keys }) =>
      block("shortcut", element("span", {}, label), ...keys.map((key) => element("kbd", {}, key))),
    );
  return element("section", {}, element("h3", {}, title), ...rows);
}

export function showHelp([files, editing, route, view]: Shortcut[][], tools: readonly Tool[]) {
  const toolKeys = tools.map(({ label, shortcut }) => ({ label, keys: [shortcut] }));
  const lists = [
    list("Tools", toolKeys),
    list("Editing", editing),
    list("Files", files),
    list("Route", route),
    list("View", [...view, ...pointing]),
  ];
  showDialog("Keyboard shortcuts", "help", block("columns", ...lists));
}
