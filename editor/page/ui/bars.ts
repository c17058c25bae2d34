// The top bar, the tools, the status line and the keyboard.
import { block, byId, element, fill } from "../base/dom";
import type { Desk } from "../work/desk";
import { type Command, keyOf } from "./commands";
import { attempt } from "./dialogs";
import type { Stage } from "./stage";

function iconButton(path: string, label: string, key: string, onclick: () => void) {
  const [icon, shape] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  icon.setAttribute("viewBox", "0 0 24 24");
  shape.setAttribute("d", path);
  const properties = { className: "icon", title: `${label} (${key})`, ariaLabel: label, onclick };
  return element("button", properties, fill(icon, shape), element("span", {}, label));
}

function addTopBar(desk: Desk, stage: Stage, groups: Command[][]) {
  const buttons = new Map<Command, HTMLButtonElement>();
  const button = (command: Command) => {
    const run = () => (byId("stage").focus(), attempt(() => command.run()), stage.redraw());
    const made = iconButton(command.icon ?? "", command.label, command.keys[0], run);
    buttons.set(command, made);
    return made;
  };
  const shown = groups
    .map((group) => group.filter((command) => command.icon))
    .filter((group) => group.length);
  fill(byId("commands"), ...shown.map((group) => block("group", ...group.map(button))));

  const update = () => {
    for (const [command, made] of buttons) made.disabled = command.enabled?.() === false;
    const work = desk.sitting?.work;
    fill(byId("name"), work?.target.name, work?.isDirty && element("i", {}, "unsaved"));
    document.title = work ? `${work.isDirty ? "• " : ""}${work.target.name} – beeway` : "beeway";
  };
  desk.stored.listen(update);
  update();
}

function addTools(desk: Desk, stage: Stage) {
  stage.changed.listen((event) => {
    const map = desk.sitting?.work.document;
    if (event === "pointer") {
      fill(byId("position"), stage.pointer && map?.coordinatesAt(stage.pointer)?.join(", "));
    }
    if (event !== "tool") return;
    const buttons = (map?.tools ?? []).map((tool) => {
      const made = iconButton(
        tool.icon,
        tool.label,
        tool.shortcut,
        () => (stage.use(tool), byId("stage").focus()),
      );
      return Object.assign(made, { ariaPressed: `${tool === stage.tool}` });
    });
    fill(byId("tools"), ...buttons).hidden = buttons.length < 2;
    fill(byId("hint"), stage.tool.hint);
  });
}

function addKeyboard(desk: Desk, stage: Stage, commands: Command[]) {
  addEventListener("keydown", (event) => {
    const key = keyOf(event);
    const focused = document.activeElement;
    if (document.querySelector("dialog[open]")) return;
    // A control keeps its own keys. Leaving it first commits what was typed, for saving.
    if (focused?.matches("input:not([type=checkbox], [type=range]), select")) {
      if (key !== "Escape" && key !== "Ctrl+S") return;
      byId("stage").focus();
    }
    if (focused?.matches("button, input") && /^(Enter|Arrow)/.test(key)) return;
    const tool = desk.sitting?.work.document.tools.find(({ shortcut }) => shortcut === key);
    const command = commands.find(({ keys }) => keys.includes(key));
    if (!tool && !command) return;
    event.preventDefault();
    if (tool) stage.use(tool);
    else if (command?.enabled?.() !== false) attempt(() => command?.run());
    stage.redraw();
  });
}

export function addBars(desk: Desk, stage: Stage, groups: Command[][]) {
  addTopBar(desk, stage, groups);
  addTools(desk, stage);
  addKeyboard(desk, stage, groups.flat());
}
