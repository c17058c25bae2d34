import assert from "node:assert/strict";

import { assertClose } from "../support.js";
import { room } from "./maps.js";

const inRoom = { files: { "room.geojson": room } };
const insightLayer = 1;

export default function (editing) {
  editing("every example on the first screen has a route", {}, async (editor, page) => {
    for (const [title, file] of [
      ["Hexagons", "valley"],
      ["Squares", "halls"],
      ["Graph", "trails"],
      ["Polygons", "gallery"],
    ]) {
      await editor.button(`${title} example`).click();
      await page.locator("#command", { hasText: file }).waitFor();
      assert.ok((await editor.cost()) > 0, title);
      await editor.button("New").click();
    }
  });

  editing("the range ends at the budget, and the field does not", inRoom, async (editor) => {
    await editor.setEnds("4,6", "16,6");
    const at = await editor.calibrate();
    await editor.button("Range").click();
    await editor.type("Budget as a number", "3");
    await editor.expectPaint(insightLayer, at(4, 9.3), false);
    await editor.expectPaint(insightLayer, at(4, 8.7), true);
    await editor.button("Field").click();
    await editor.expectPaint(insightLayer, at(16, 6), true);
    await editor.expectPaint(insightLayer, at(10, 6), false);
  });

  editing("the mesh is shown on request", inRoom, async (editor, page) => {
    await editor.settled();
    const canvas = page.locator("#stage canvas").nth(insightLayer);
    await canvas.waitFor({ state: "hidden" });
    await page.getByLabel("Show the mesh").check();
    await canvas.waitFor();
    const inked = await canvas.evaluate(
      (shown) =>
        shown.getContext("2d").getImageData(0, 0, shown.width, shown.height).data.filter(Boolean)
          .length,
    );
    assert.ok(inked > 1000, `${inked}`);
  });

  const hall = {
    files: { "hall.txt": `${".".repeat(21)}\n`.repeat(15) },
    words: ["hall.txt", "--moves", "4"],
  };
  editing("a replay shows what each search explores", hall, async (editor, page) => {
    await editor.setEnds("10,7", "16,7");
    await editor.button("Replay").click();
    await page.locator(".search:enabled").nth(3).waitFor();
    const rows = await page.locator(".search").allTextContents();
    const [breadth, dijkstra, astar] = rows.map((row) => Number(/(\d+) seen/.exec(row)[1]));
    // There are 61 cells within five steps, and 85 within six.
    for (const count of [breadth, dijkstra]) assert.ok(count >= 61 && count <= 85, `${count}`);
    assert.ok(astar < 20, `${astar}`);
    const behind = await editor.pixelOf(7, 7);
    await page.locator(".search", { hasText: "Dijkstra" }).click();
    await page.getByLabel("Progress").fill("1");
    await editor.expectPaint(insightLayer, behind, true);
    await page.getByLabel("Progress").fill("0.05");
    await editor.expectPaint(insightLayer, behind, false);
  });

  const ramp = "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 8 3 0\nv 8 3 4\nf 1 2 3 4\nf 2 5 6 3\n";
  editing(
    "a surface in 3D is viewed and queried",
    { files: { "ramp.obj": ramp } },
    async (editor, page) => {
      await editor.setEnds("0,0,2", "8,3,2");
      assertClose(await editor.cost(), 9);
      const { x, y, width, height } = await page.locator("#room").boundingBox();
      await page.mouse.move(x + width / 2, y + height / 2);
      await page.keyboard.press("g");
      assert.ok((await editor.cost()) < 9);
      assert.equal(await editor.commandCost(), await editor.cost());
      assert.ok(await editor.button("Save").isDisabled());
    },
  );

  const yaml =
    "image: floor.pgm\nresolution: 0.1\norigin: [5, 5, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.25\n";
  const robot = {
    files: {
      "floor.yaml": yaml,
      "floor.pgm": Buffer.concat([Buffer.from("P5 21 11 255\n"), Buffer.alloc(21 * 11, 254)]),
    },
  };
  editing(
    "a robot's route is drawn on its map, whose picture is not in metres",
    robot,
    async (editor, page) => {
      await editor.setEnds("5.25,5.55", "6.85,5.55");
      assertClose(await editor.cost(), 1.6);
      const { x, y, width, height } = await page.locator("#room").boundingBox();
      await editor.expectPaint(2, [x + width / 2, y + height / 2], true);
    },
  );

  const chain = `from,to\n${Array.from({ length: 4000 }, (_, node) => `${node},${node + 1}\n`).join("")}`;
  editing(
    "a large graph is viewed and queried",
    { files: { "chain.csv": chain } },
    async (editor, page) => {
      await editor.setEnds("7", "3907");
      assert.equal(await editor.cost(), 3900);
      await page.getByText("it is too large").waitFor();
    },
  );

  editing("the wheel zooms about the pointer, and dragging pans", inRoom, async (editor, page) => {
    await editor.settled();
    const [held, other] = [
      await editor.positionAt([300, 300]),
      await editor.positionAt([400, 300]),
    ];
    await page.mouse.move(300, 300);
    await page.mouse.wheel(0, -385);
    await page.waitForTimeout(100);
    assertClose((await editor.positionAt([500, 300]))[0], other[0], 0.01);
    await editor.drag([300, 300], [350, 340]);
    assertClose((await editor.positionAt([350, 340]))[1], held[1], 0.01);
  });

  const touch = { ...inRoom, browserSettings: { hasTouch: true } };
  editing("a finger drags a pin, and two fingers zoom", touch, async (editor, page) => {
    await editor.setEnds("4,6", "16,6");
    const at = await editor.calibrate();
    const device = await page.context().newCDPSession(page);
    const swipe = async (...stops) => {
      for (const [index, fingers] of [...stops, []].entries()) {
        const type = index === 0 ? "touchStart" : fingers.length ? "touchMove" : "touchEnd";
        await device.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: fingers.map(([x, y], id) => ({ x, y, id })),
        });
      }
    };
    const head = ([x, y]) => [x, y - 25];
    await swipe([head(at(16, 6))], [head(at(4, 3))]);
    assertClose(await editor.cost(), 3, 0.02);
    await swipe([at(14, 10), at(16, 10)], [at(13, 10), at(17, 10)]);
    assertClose((await editor.positionAt(at(17, 10)))[0], 16, 0.01);
  });

  const dark = { ...inRoom, browserSettings: { colorScheme: "dark" } };
  editing(
    "the theme follows the system until it is changed, and help lists the keys",
    dark,
    async (editor, page) => {
      const theme = () => page.locator("html").getAttribute("data-theme");
      await editor.settled();
      assert.equal(await theme(), "dark");
      await page.keyboard.press("d");
      await page.reload();
      await editor.settled();
      assert.equal(await theme(), "light");
      await page.keyboard.press("?");
      assert.match(await page.getByRole("dialog").textContent(), /ObstacleO.*UndoCtrl\+Z/);
    },
  );
}
