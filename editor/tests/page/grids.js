import assert from "node:assert/strict";

import { assertClose, example } from "../support.js";

const field = `${".".repeat(12)}\n`.repeat(8);

export default function (editing) {
  const hexes = { files: { "hexes.txt": field }, words: ["hexes.txt", "--hex", "odd-r"] };
  editing(
    "a hex map is painted, changed, undone and saved, and the command agrees",
    hexes,
    async (editor, page, server) => {
      await editor.setEnds("1,2", "9,2");
      assert.equal(await editor.cost(), 8);
      await editor.button("Walls").click();
      await editor.drag(await editor.pixelOf(5, 0), await editor.pixelOf(5, 7));
      assert.equal(await editor.cost(), "No route");

      await editor.button("×5").click();
      const ford = await editor.pixelOf(5, 2);
      await page.mouse.click(...ford);
      assert.equal(await editor.cost(), 12);
      await page.keyboard.press("e");
      await page.mouse.click(...ford);
      assert.equal(await editor.cost(), 8);
      await page.keyboard.press("Control+z");
      assert.equal(await editor.cost(), 12);

      await editor.dragPin(await editor.pixelOf(9, 2), await editor.pixelOf(10, 2));
      assert.equal(await editor.cost(), 13);

      await editor.save();
      assert.equal(server.read("hexes.txt").split("\n")[2].split(" ")[5], "5");
      assert.equal(await editor.commandCost(), 13);
    },
  );

  const arena = "type octile\r\nheight 3\r\nwidth 6\r\nmap\r\nT..G.T\r\n......\r\nW@..S@\r\n";
  editing(
    "painting a Moving AI map changes one character",
    { files: { "arena.map": arena } },
    async (editor, page, server) => {
      await editor.setEnds("0,1", "5,1");
      await page.keyboard.press("w");
      await page.mouse.click(...(await editor.pixelOf(2, 1)));
      await editor.save();
      assert.equal(server.read("arena.map"), arena.replace("......", "..T..."));
      assert.equal(await editor.commandCost(), await editor.cost());
    },
  );

  const tiled = {
    files: Object.fromEntries(["valley.tmx", "valley.tsx"].map((name) => [name, example(name)])),
    words: ["valley.tmx", "--layer", "Ground", "--cost-property", "horse"],
  };
  editing(
    "a Tiled map is painted with its own tiles, and keeps all else",
    tiled,
    async (editor, page, server) => {
      await editor.setEnds("2,4", "14,7");
      await page.keyboard.press("w");
      await page.mouse.click(...(await editor.pixelOf(2, 4)));
      assert.equal(await editor.cost(), "The start is blocked");
      await editor.save();
      const [before, after] = [String(tiled.files["valley.tmx"]), server.read("valley.tmx")].map(
        (text) => text.split(","),
      );
      assert.equal(after.filter((word, index) => word !== before[index]).length, 1);
    },
  );

  editing(
    "a grid is resized, filled and given other moves",
    { files: { "field.txt": field } },
    async (editor, page) => {
      await editor.setEnds("0,0", "13,4");
      assert.equal(await editor.cost(), "The goal is blocked");
      await editor.type("Size", "14 x 6");
      assertClose(await editor.cost(), 9 + 4 * Math.SQRT2);
      await page.getByLabel("Cells").selectOption("moves any");
      assertClose(await editor.cost(), Math.hypot(13, 4));
      await page.getByLabel("Cells").selectOption("moves 4");
      await editor.button("Fill with terrain").click();
      await page.mouse.click(...(await editor.pixelOf(5, 3)));
      assert.equal(await editor.cost(), 3 * 17);
    },
  );

  editing(
    "the spiral gives the command's distance round blocked cells",
    {},
    async (editor, page, server) => {
      await editor.button("Spiral example").click();
      await page.getByText("beeway spiral 11 17").waitFor();
      assert.equal(await editor.cost(), 4);
      await editor.setEnds("2", "5");
      assert.equal(await editor.cost(), 2);
      const { x, y, width, height } = await page.locator("#room").boundingBox();
      await page.mouse.click(x + width / 2, y + height / 2);
      assert.equal(await editor.cost(), 3);
      assert.equal(await page.locator("#command").textContent(), "beeway spiral 2 5 --blocked 1");
      assert.equal(server.run("beeway spiral 2 5 --blocked 1 --distance").stdout, "3\n");
    },
  );
}
