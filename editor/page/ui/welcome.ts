// The first screen: a map of each kind to start from.
import { block, button, element, note } from "../base/dom";
import { Pen } from "../canvas/pen";
import { View } from "../canvas/view";
import type { MapDocument } from "../documents/document";
import { SpiralDocument } from "../documents/spiral";
import { type Desk, sampleSource } from "../work/desk";
import { openWork } from "../work/opening";
import { type Sample, starters } from "../work/samples";
import { attempt, showDialog } from "./dialogs";
import type { Filing } from "./filing";

function paintThumbnail(canvas: HTMLCanvasElement, document: MapDocument) {
  const view = View.fitting(document.frame(), [480, 340], { low: [34, 30], high: [446, 300] });
  const pen = Pen.on(canvas, view, 1);
  document.paint(pen);
  document.paintAbove(pen);
  canvas.removeAttribute("style");
}

async function documentOf(sample: Sample) {
  const { name, options } = sample;
  const { work } = await openWork(
    { name, given: false, stamp: "", options },
    sampleSource(sample),
    options,
  );
  return work.document;
}

async function spiralDocument() {
  const document = new SpiralDocument([]);
  await document.number({ low: [-15, -11], high: [15, 11] });
  return document;
}

export function showWelcome(desk: Desk, filing: Filing) {
  const start = (open: () => Promise<void>) => () =>
    attempt(async () => {
      if (!(await filing.mayDiscard())) return;
      await open();
      dialog.close();
    });
  const card = (
    title: string,
    summary: string,
    shown: Promise<MapDocument>,
    open: () => Promise<void>,
  ) => {
    const canvas = element("canvas", { width: 480, height: 340 });
    attempt(async () => paintThumbnail(canvas, await shown));
    const made = element(
      "button",
      { className: "example", onclick: start(open) },
      canvas,
      element("b", {}, title),
      note(summary),
    );
    made.ariaLabel = `${title} example`;
    return made;
  };
  const cards = starters.map(({ title, summary, example, blank }) => {
    const startBlank = button(
      "Start blank",
      start(() => desk.openSample(blank)),
      "link",
    );
    startBlank.ariaLabel = `Blank ${title.toLowerCase()}`;
    return block(
      "card",
      card(title, summary, documentOf(example), () => desk.openSample(example)),
      startBlank,
    );
  });
  const spiral = card("Spiral", "The endless honeycomb, numbered from 1", spiralDocument(), () =>
    desk.openSpiral(),
  );
  const { file } = desk.session;
  const dialog = showDialog(
    "Draw a map and watch the route",
    "welcome",
    note("Pick an example, then drag its pins and change it. Every route is the engine's own."),
    block("cards", ...cards, block("card", spiral)),
    block(
      "opener",
      button("Open a file…", () => filing.choose(), "primary"),
      file && button(`Open ${file.name}`, () => (dialog.close(), attempt(() => filing.revert()))),
      note(`or drop one here: ${desk.session.extensions.join(" ")}`),
    ),
  );
}
