// What the engine says of the map, its repairs, and the document's own controls.
import { block, button, type Content, element, fill, note, toggle } from "../base/dom";
import { shown, shownTime } from "../base/numbers";
import { SpiralDocument } from "../documents/spiral";
import type { LoadedMap, Repair } from "../engine/api";
import type { Sitting } from "../work/desk";
import { hasEditableCopy } from "../work/opening";
import { attempt } from "./dialogs";
import type { Filing } from "./filing";
import { isMarked } from "./overlay";
import type { Stage } from "./stage";

function summary({ info, seconds }: LoadedMap): string {
  const counts = ["vertices", "faces", "nodes", "arcs", "walkable", "parts"].flatMap((name) => {
    const count = info[name];
    return typeof count === "number" && (name !== "parts" || count > 1)
      ? [`${shown(count, 9)} ${name}`]
      : [];
  });
  return [...counts, `read in ${shownTime(seconds)}`].join(" · ");
}

function repairRow({ kind, count, places = [] }: Repair, stage: Stage): HTMLElement {
  const label = `${kind}: ${shown(count)}`;
  if (places.length === 0) return note(label);
  const mark = (on: boolean) => {
    stage.markedRepairs.set(kind, on);
    stage.redraw();
  };
  const box = toggle(label, isMarked(kind, stage.markedRepairs), mark);
  let visits = 0;
  const visit = () => {
    if (!isMarked(kind, stage.markedRepairs)) box.click();
    stage.centreOn(places[visits++ % places.length]);
  };
  return block("heading", box, button("Find", visit, "link"));
}

function repairList(repairs: Repair[], stage: Stage): Content {
  const total = repairs.reduce((sum, { count }) => sum + count, 0);
  const open = repairs.some(
    ({ kind, places }) => places?.length && isMarked(kind, stage.markedRepairs),
  );
  const title = element("summary", {}, `${shown(total)} ${total === 1 ? "repair" : "repairs"}`);
  return (
    total > 0 &&
    element(
      "details",
      { className: "repairs", open },
      title,
      ...repairs.map((repair) => repairRow(repair, stage)),
    )
  );
}

export function mapCard({ work, routing }: Sitting, stage: Stage, filing: Filing) {
  const { document } = work;
  const title = element("h3");
  const controls = block("stack");
  const facts = block("stack");
  let described: LoadedMap | undefined;

  const rebuild = () => {
    fill(title, document.title);
    // Removing a focused box commits it, which would rebuild in the middle of this.
    controls.querySelector<HTMLElement>(":focus")?.blur();
    const offersCopy = !work.isEditable && routing.map && hasEditableCopy(routing.map);
    fill(
      controls,
      ...document.inspector(),
      offersCopy && button("Edit a plain copy", () => attempt(() => filing.editCopy())),
    );
  };
  document.changed.listen(
    (change) => (change === "commit" || change === "selection") && queueMicrotask(rebuild),
  );
  routing.changed.listen(() => {
    if (routing.map === described) return;
    described = routing.map;
    fill(
      facts,
      ...Array.from(new Set(described?.notes), (remark) => note(remark)),
      repairList(described?.info.repairs ?? [], stage),
      described && note(summary(described)),
    );
  });
  rebuild();
  const heading = block(
    "heading",
    title,
    !(document instanceof SpiralDocument) &&
      button("Options…", () => attempt(() => filing.changeOptions()), "link"),
  );
  return element("section", {}, heading, controls, facts);
}
