// The one table behind the top bar, the keyboard and the help panel.
import type { Point } from "../base/geometry";
import type { Desk } from "../work/desk";
import type { Mode } from "../work/insight";
import type { Filing } from "./filing";
import { showHelp } from "./help";
import { modes } from "./insight_card";
import type { Stage } from "./stage";
import { showWelcome } from "./welcome";

export interface Command {
  label: string;
  /** Such as "Ctrl+Shift+Z". Ctrl also stands for ⌘. */
  keys: string[];
  run(): unknown;
  enabled?(): boolean;
  /** A command with an icon has a button in the top bar. */
  icon?: string;
}

export function useTheme(theme: string | null) {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  document.documentElement.dataset.theme = theme ?? preferred;
}

function fileCommands(desk: Desk, filing: Filing): Command[] {
  const work = () => desk.sitting?.work;
  return [
    {
      label: "New",
      keys: ["Shift+N"],
      icon: "M12 5v14M5 12h14",
      run: () => showWelcome(desk, filing),
    },
    { label: "Open", keys: ["Ctrl+O"], icon: "M3 19V5h6l2 2.5h10V19z", run: () => filing.choose() },
    {
      label: "Save",
      keys: ["Ctrl+S"],
      icon: "M4 4h13l3 3v13H4zM8 4v5h7M8 20v-6h8v6",
      run: () => filing.save(),
      enabled: () => work()?.isEditable ?? false,
    },
    {
      label: "Save a copy",
      keys: ["Ctrl+Shift+S"],
      icon: "M12 4v11M7 11l5 5 5-5M4 20h16",
      run: () => filing.saveCopy(),
      enabled: () => Boolean(work()?.isEditable || desk.sitting?.routing.map),
    },
    {
      label: "Picture",
      keys: ["Ctrl+E"],
      icon: "M3 7h4l2-2h6l2 2h4v12H3zM12 9.5a3.2 3.2 0 100 6.4 3.2 3.2 0 000-6.4",
      run: () => filing.exportPicture(),
    },
  ];
}

function editCommands(desk: Desk, stage: Stage): Command[] {
  const map = () => desk.sitting?.work.document;
  const cancel = () => {
    if (stage.gestures.dragging) stage.gestures.cancel();
    else if (!stage.tool.cancel?.()) stage.use(map()?.tools[0] ?? stage.tool);
  };
  return [
    {
      label: "Undo",
      keys: ["Ctrl+Z"],
      icon: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
      run: () => (stage.gestures.cancel(), map()?.undo()),
      enabled: () => map()?.canUndo ?? false,
    },
    {
      label: "Redo",
      keys: ["Ctrl+Shift+Z", "Ctrl+Y"],
      icon: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
      run: () => (stage.gestures.cancel(), map()?.redo()),
      enabled: () => map()?.canRedo ?? false,
    },
    { label: "Finish the shape", keys: ["Enter"], run: () => stage.tool.finish?.() },
    {
      label: "Delete",
      keys: ["Delete", "Backspace"],
      run: () => (stage.gestures.cancel(), stage.tool.erase?.() || map()?.tools[0].erase?.()),
    },
    { label: "Cancel", keys: ["Escape"], run: cancel },
  ];
}

function routeCommands(desk: Desk, stage: Stage): Command[] {
  const enabled = () => desk.sitting?.routing.map !== undefined;
  const insight = () => desk.sitting?.insight;
  return [
    { label: "Start at the pointer", keys: ["S"], run: () => stage.placeEnd("from") },
    { label: "Goal at the pointer", keys: ["G"], run: () => stage.placeEnd("to") },
    { label: "Swap the ends", keys: ["X"], run: () => desk.sitting?.routing.swapEnds() },
    ...Object.entries(modes).map(([mode, label], index) => ({
      label: `Show the ${label.toLowerCase()}`,
      keys: [`${index + 1}`],
      run: () => insight()?.setMode(mode as Mode),
      enabled,
    })),
    {
      label: "Show the mesh",
      keys: ["M"],
      run: () => insight()?.setMesh(!insight()?.showsMesh),
      enabled,
    },
  ];
}

function viewCommands(desk: Desk, stage: Stage, all: () => Command[][]): Command[] {
  const pans: Record<string, Point> = {
    Left: [80, 0],
    Right: [-80, 0],
    Up: [0, 80],
    Down: [0, -80],
  };
  const switchTheme = () => {
    const theme = document.documentElement.dataset.theme === "dark" ? "light" : "dark";
    localStorage.setItem("theme", theme);
    useTheme(theme);
    stage.repaintAll();
    desk.sitting?.work.document.changed.emit("selection");
  };
  return [
    { label: "Zoom in", keys: ["+", "="], run: () => stage.zoom(1.4) },
    { label: "Zoom out", keys: ["-"], run: () => stage.zoom(1 / 1.4) },
    ...Object.entries(pans).map(([side, pixels]) => ({
      label: "",
      keys: [`Arrow${side}`],
      run: () => stage.pan(pixels),
    })),
    {
      label: "Fit the map",
      keys: ["F"],
      icon: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
      run: () => stage.fit(),
    },
    {
      label: "Light or dark",
      keys: ["D"],
      icon: "M20 14.5A8.5 8.5 0 019.5 4 8.5 8.5 0 1020 14.5",
      run: switchTheme,
    },
    {
      label: "Help",
      keys: ["?"],
      icon: "M12 3a9 9 0 100 18 9 9 0 000-18M9.5 9.5a2.5 2.5 0 113.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.01",
      run: () => showHelp(all(), desk.sitting?.work.document.tools ?? []),
    },
  ];
}

/** In groups: files, editing, the route and the view. */
export function commandGroups(desk: Desk, stage: Stage, filing: Filing): Command[][] {
  const groups: Command[][] = [
    fileCommands(desk, filing),
    editCommands(desk, stage),
    routeCommands(desk, stage),
    viewCommands(desk, stage, () => groups),
  ];
  return groups;
}

/** In the form of a command's keys. */
export function keyOf(event: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(event.key);
  const modifiers = [
    (event.ctrlKey || event.metaKey) && "Ctrl",
    event.altKey && "Alt",
    event.shiftKey && isLetter && "Shift",
  ];
  return [...modifiers, isLetter ? event.key.toUpperCase() : event.key].filter(Boolean).join("+");
}
