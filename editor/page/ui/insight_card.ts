// The controls for the radius, the range, the replay and the mesh.
import {
  block,
  button,
  type Content,
  element,
  field,
  fill,
  note,
  numberInput,
  slider,
  toggle,
} from "../base/dom";
import { minus } from "../base/geometry";
import { roundStep, shown, shownTime } from "../base/numbers";
import type { MapDocument } from "../documents/document";
import { valueOf, withOption } from "../engine/options";
import type { Sitting } from "../work/desk";
import { type Algorithm, algorithms, type Insight, type Mode } from "../work/insight";

export const modes: Record<Mode, string> = {
  route: "Route",
  range: "Range",
  field: "Field",
  replay: "Replay",
};

/** A slider that is finer near zero, beside a box for any number. */
function amount(label: string, value: number, most: number, change: (value: number) => void) {
  const box = numberInput(value, true, (typed) => {
    bar.valueAsNumber = Math.sqrt(typed / most);
    change(typed);
  });
  const bar = slider(Math.sqrt(value / most), 1, 0.01, (position) => {
    box.value = `${Number((most * position ** 2).toPrecision(2))}`;
    change(Number(box.value));
  });
  box.ariaLabel = `${label} as a number`;
  return field(label, bar, box);
}

function radiusControl(document: MapDocument): Content {
  const scale = document.lengthScale();
  if (scale === undefined) return undefined;
  const { bounds } = document.frame();
  const most = roundStep(Math.max(...minus(bounds.high, bounds.low)) / scale / 25);
  return amount("Radius", Number(valueOf(document.options, "radius") ?? 0), most, (radius) =>
    document.setOptions(withOption(document.options, "radius", radius ? `${radius}` : undefined)),
  );
}

function searchRows(insight: Insight): HTMLElement[] {
  const counts = Object.values(insight.searches).map((search) =>
    typeof search === "string" ? 0 : search.explored.length,
  );
  return (Object.keys(algorithms) as Algorithm[]).map((algorithm) => {
    const search = insight.searches[algorithm];
    const row = element("button", { className: "search", onclick: () => insight.play(algorithm) });
    row.ariaPressed = `${algorithm === insight.algorithm}`;
    const name = element("b", {}, algorithms[algorithm]);
    if (typeof search !== "object") {
      return fill(
        Object.assign(row, { disabled: true, title: search ?? "" }),
        name,
        search ? (algorithm === "bfs" ? "needs equal steps" : "not on this map") : "…",
      );
    }
    row.title = `Replay ${search.algorithm}`;
    row.style.setProperty("--share", `${(100 * search.explored.length) / Math.max(...counts, 1)}%`);
    return fill(
      row,
      name,
      element("span", {}, `${shown(search.explored.length)} seen`),
      element("span", {}, shownTime(search.seconds)),
    );
  });
}

export function insightCard({ work: { document }, routing, insight }: Sitting): HTMLElement {
  const card = element("section");
  const searches = block("searches");
  const problem = element("p", { className: "problem" });
  const progress = slider(1, 1, 0.001, (position) => insight.seek(position));
  let built = "";

  const modeButton = (mode: Mode) => {
    const made = button(modes[mode], () => insight.setMode(mode));
    made.ariaPressed = `${mode === insight.mode}`;
    return made;
  };
  const modeControls = (): Content[] => {
    if (insight.mode === "replay") return [searches, field("Progress", progress)];
    if (insight.mode === "field")
      return [block("legend"), note("The cost from the start, from near to far.")];
    return insight.mode === "range"
      ? [amount("Budget", insight.budget, insight.farCost, (budget) => insight.setBudget(budget))]
      : [];
  };
  // A control that is rebuilt loses the drag that is moving it, so only a new layout rebuilds.
  const update = () => {
    const hasMesh = Boolean(routing.map?.info.faces);
    const layout = [
      insight.mode,
      insight.showsMesh,
      document.lengthScale(),
      hasMesh,
      routing.map !== undefined,
    ].join();
    card.hidden = !routing.map && document.lengthScale() === undefined;
    if (layout === built) return;
    built = layout;
    fill(
      card,
      block("segments", ...(Object.keys(modes) as Mode[]).map(modeButton)),
      ...modeControls(),
      problem,
      radiusControl(document),
      hasMesh && toggle("Show the mesh", insight.showsMesh, (on) => insight.setMesh(on)),
    );
  };
  routing.changed.listen(update);
  insight.changed.listen((event) => {
    progress.valueAsNumber = insight.progress;
    if (event !== "answer") return;
    fill(problem, insight.problem);
    fill(searches, ...searchRows(insight));
    update();
  });
  update();
  return card;
}
