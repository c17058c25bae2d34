import assert from "node:assert/strict";

import { assertClose, example } from "../support.js";
import { collection, feature, floor, room } from "./maps.js";

const inRoom = { files: { "room.geojson": room } };

export default function (editing) {
  editing(
    "a room is drawn, changed, undone and saved, and the command agrees",
    { words: ["room.geojson"] },
    async (editor, page) => {
      assert.match(await editor.cost(), /^Draw/);
      const at = await editor.calibrate();
      await editor.drag(at(2, 2), at(22, 14));
      await editor.setEnds("6,8", "18,8");
      assert.equal(await editor.cost(), 12);

      await editor.button("Obstacle").click();
      for (const corner of [at(10, 4), at(14, 4), at(14, 11), at(10, 11), at(10, 4)])
        await page.mouse.click(...corner);
      assert.equal(await editor.cost(), 14);

      await editor.dragPin(at(18, 8), at(20, 11));
      const dragged = await editor.cost();
      assertClose(dragged, 15, 0.01);

      await page.keyboard.press("w");
      await editor.drag(at(16, 2), at(16, 14));
      assert.equal(await editor.cost(), "No route");
      await page.keyboard.press("Control+z");
      assert.equal(await editor.cost(), dragged);
      await page.keyboard.press("Control+Shift+z");
      assert.equal(await editor.cost(), "No route");
      await editor.button("Undo").click();

      await editor.save();
      assert.equal(await editor.commandCost(), dragged);
    },
  );

  editing("vertices and shapes are moved, added and deleted", inRoom, async (editor, page) => {
    await editor.setEnds("4,6", "16,6");
    const at = await editor.calibrate();
    await editor.drag(at(10, 5), at(10, 4));
    assertClose(await editor.cost(), 4 + 2 * Math.hypot(4, 2));
    await editor.drag(at(10, 8), at(10, 10));
    assertClose(await editor.cost(), 2 * Math.hypot(6, 4));
    await page.keyboard.press("Delete");
    assertClose(await editor.cost(), 4 + 2 * Math.hypot(4, 2));
    await editor.drag(at(8, 8), at(8, 6));
    assertClose(await editor.cost(), Math.hypot(8, 2) + Math.hypot(4, 2));
    await editor.button("Delete shape").click();
    assert.equal(await editor.cost(), 12);
  });

  const offGrid = {
    files: { "room.geojson": collection(floor, feature("{}", [8.123, 0, 12, 8.877])) },
  };
  editing("a wall that snaps to a vertex leaves no gap", offGrid, async (editor, page) => {
    await editor.setEnds("4,6", "16,6");
    const at = await editor.calibrate();
    await page.keyboard.press("w");
    await editor.drag(at(8, 12), at(8.05, 8.95));
    assert.equal(await editor.cost(), "No route");
  });

  editing(
    "a cost region is drawn, and the command agrees",
    { files: { "room.geojson": collection(floor) } },
    async (editor, page) => {
      await editor.setEnds("4,6", "16,6");
      const at = await editor.calibrate();
      await page.keyboard.press("c");
      await editor.drag(at(8, 0), at(12, 12));
      await editor.settled();
      await editor.type("Cost", "5");
      assertClose(await editor.cost(), 8 + 4 * 5, 0.01);
      await editor.save();
      assert.equal(await editor.commandCost(), await editor.cost());
    },
  );

  editing("the radius closes gaps that are too narrow", inRoom, async (editor, page) => {
    await editor.setEnds("4,6", "16,6");
    await page.getByLabel("Radius", { exact: true }).fill("1");
    assert.ok((await editor.cost()) > 15);
    assert.equal(await editor.commandCost(), await editor.cost());
    await editor.type("Radius as a number", "1.6");
    assert.equal(await editor.cost(), "No route");
  });

  const sliver =
    '{"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[10, 5], [10, 7]]]}}';
  editing(
    "a bad feature is marked on the map, where it can be deleted",
    { files: { "bad.geojson": collection(floor, sliver) } },
    async (editor, page) => {
      assert.equal(await editor.cost(), "No answer");
      assert.match(await page.locator("#route [role=alert]").textContent(), /feature 2/);
      const at = await editor.calibrate();
      await editor.expectPaint(2, at(10.1, 6), true);
      await page.mouse.click(...at(10, 6));
      await page.keyboard.press("Delete");
      await editor.setEnds("4,6", "16,6");
      assert.equal(await editor.cost(), 12);
    },
  );

  const bowTie =
    '{"type": "Feature", "geometry": {"type": "Polygon", "coordinates": [[[8,2],[12,8],[12,2],[8,8],[8,2]]]}}';
  editing(
    "a repair is listed and marked where it is",
    { files: { "bow.geojson": collection(floor, bowTie) } },
    async (editor, page) => {
      await editor.setEnds("1,11", "3,11");

      const [x, y] = (await editor.calibrate())(10, 5);
      await editor.expectPaint(2, [x + 5.5, y], true);
      await page.getByLabel(/cross.*: 1/).uncheck();
      await editor.expectPaint(2, [x + 5.5, y], false);
    },
  );

  editing("a background image is placed, and survives a reload", inRoom, async (editor, page) => {
    await editor.upload(() => editor.button("Trace over an image…").click(), {
      "plan.png": example("valley-tiles.png"),
    });
    await editor.type("Image width", "7");
    await page.waitForTimeout(400);
    await page.reload();
    assert.equal(await page.getByLabel("Image width").inputValue(), "7");
  });

  const outline =
    '{"note": 1.50, "vertices": {"a": [0,0], "b": [20,0], "c": [20,12], "d": [0,12]},\n"adjacency": {"a": ["b","d"], "c": ["b","d"]}}';
  editing(
    "an adjacency list is edited by its vertices",
    { files: { "room.json": outline } },
    async (editor, page, server) => {
      await editor.setEnds("4,2", "16,2");
      const at = await editor.calibrate();
      await page.keyboard.press("e");
      await editor.drag(at(0, 0), at(20, 12));
      await editor.setEnds("4,8", "16,2");
      assert.equal(await editor.cost(), "No route");
      await editor.save();
      assert.match(server.read("room.json"), /"note": 1\.50/);
      assert.equal(await editor.commandCost(), null);
    },
  );

  const wkt = "POLYGON ((0 0, 20 0, 20 12, 0 12, 0 0))\n";
  editing("WKT is saved as WKT", { files: { "room.wkt": wkt } }, async (editor, page) => {
    await editor.setEnds("4,6", "16,6");
    const at = await editor.calibrate();
    await page.keyboard.press("o");
    await editor.drag(at(8, 2), at(12, 9));
    await page.keyboard.press("Control+s");
    await editor.button("Rewrite").click();
    await page.getByText("Saved room.wkt").waitFor();
    assert.equal(await editor.commandCost(), 14);
  });
}
