// Times the editor on real maps in $BEEWAY_DATA, from a pointer's event to the painted answer.
import { join, resolve } from "node:path";

import { Editor, launchBrowser, newPage, startServer } from "./support.js";

if (!process.env.BEEWAY_DATA) throw new Error("set BEEWAY_DATA to the folder of real maps");
const data = resolve(process.env.BEEWAY_DATA);

function report(name, milliseconds, target) {
  const sorted = [...milliseconds].sort((a, b) => a - b);
  if (sorted.length < 10) throw new Error(`${name}: only ${sorted.length} samples`);
  const [median, high] = [0.5, 0.95].map((share) =>
    sorted[Math.floor(share * sorted.length)].toFixed(1),
  );
  console.log(`${name.padEnd(34)} median ${median} ms, 95% ${high} ms (target ${target} ms)`);
}

/** Runs in the page. An edit is done once the frame after its answer has been painted too. */
function watchAnswers() {
  const route = document.getElementById("route");
  let asked = 0;
  addEventListener("pointermove", () => (asked = performance.now()), true);
  new MutationObserver(() => {
    if (route.ariaBusy === "true") return;
    const answer = performance.now() - asked;
    requestAnimationFrame(() =>
      setTimeout(() =>
        globalThis.heard?.({
          found: document.getElementById("cost").title !== "",
          answer,
          frame: performance.now() - asked,
        }),
      ),
    );
  }).observe(route, { attributes: true });
}

/** Drags from `from` in small steps, and gives the times of the answers that have a route. */
async function timeDrag({ page }, from, step) {
  const times = [];
  await page.mouse.move(...from);
  await page.mouse.down();
  for (let count = 1; count <= 60; ++count) {
    await page.evaluate(
      () => void (globalThis.next = new Promise((heard) => (globalThis.heard = heard))),
    );
    await page.mouse.move(from[0] + count * step[0], from[1] + count * step[1]);
    times.push(await page.evaluate(() => globalThis.next));
  }
  await page.mouse.up();
  return times.filter((time) => time.found);
}

async function timeEditing(name, editor, prepareEdit) {
  const { page } = editor;
  const ends = await Promise.all(
    ["From", "To"].map((label) => page.getByLabel(label, { exact: true }).inputValue()),
  );
  await page.evaluate(watchAnswers);
  await page.mouse.move(700, 200);
  await page.keyboard.press("g");
  await editor.settled();
  const drags = await timeDrag(editor, [700, 175], [-4, 4]);
  report(
    `${name}: dragging an end`,
    drags.map((time) => time.answer),
    16,
  );
  await editor.setEnds(...ends);
  const edits = await timeDrag(editor, await prepareEdit(), [4, 2]);
  report(
    `${name}: an edit`,
    edits.map((time) => time.frame),
    100,
  );
}

async function timePanning({ page }) {
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(310, 300);
  const frames = await page.evaluate(async () => {
    const times = [];
    for (let frame = 0; frame < 120; ++frame) {
      const at = { clientX: 310 + 2 * frame, clientY: 300 + frame, pointerId: 1 };
      document.getElementById("stage").dispatchEvent(new PointerEvent("pointermove", at));
      times.push(await new Promise(requestAnimationFrame));
    }
    return times.slice(1).map((time, index) => time - times[index]);
  });
  await page.mouse.up();
  report("Monaco: a frame while panning", frames, 16.7);
}

const benches = {
  "buildings/helsinki.geojson": (editor) =>
    timeEditing("Helsinki", editor, async () => {
      await editor.page.keyboard.press("o");
      await editor.drag([300, 380], [330, 410]);
      await editor.page.keyboard.press("v");
      await editor.settled();
      return [315, 395];
    }),
  "grids/16room_000.map": (editor) =>
    timeEditing("512² grid", editor, async () => {
      await editor.page.keyboard.press("w");
      return [300, 380];
    }),
  "buildings/monaco-large.geojson.gz": timePanning,
};

const browser = await launchBrowser();
for (const [file, bench] of Object.entries(benches)) {
  const server = await startServer({}, join(data, file));
  try {
    const editor = await Editor.open(await newPage(browser), server);
    await editor.settled();
    await bench(editor);
    await editor.page.close();
  } finally {
    await server.stop();
  }
}
await browser.close();
