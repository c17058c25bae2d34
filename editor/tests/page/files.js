import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gunzipSync, gzipSync } from "node:zlib";

import { example } from "../support.js";
import { collection, feature, floor, room } from "./maps.js";

const inRoom = { files: { "room.geojson": room } };

async function deletePillar(editor) {
  await editor.setEnds("4,6", "16,6");
  await editor.page.mouse.click(...(await editor.calibrate())(10, 4));
  await editor.page.keyboard.press("Delete");
  assert.equal(await editor.cost(), 12);
}

export default function (editing) {
  const foreign = [
    '"id": 12345678901234567890, "2": "b", "1": "a", ',
    '{"name": "<b>Pier</b>", "height": 1.50, "tags": {"x": [null]}}',
  ];
  const bench =
    '{"type":"Feature", "properties":{"seat":1e0}, "geometry":{"type":"Point","coordinates":[1.0,1.0]}}';
  const surveyed = collection(floor, feature(foreign[1], [8, 2, 12, 9], foreign[0]), bench).replace(
    "{",
    '{"survey": [1.0], ',
  );
  editing(
    "saving keeps what the editor does not understand",
    { files: { "room.geojson.gz": gzipSync(surveyed) } },
    async (editor, page, server) => {
      await editor.setEnds("4,6", "16,6");
      const at = await editor.calibrate();
      await editor.drag(at(10, 4), at(11, 5));
      assert.equal(await page.getByLabel("Name").inputValue(), "<b>Pier</b>");
      await editor.save();
      const saved = String(gunzipSync(readFileSync(server.path("room.geojson.gz"))));
      assert.equal(
        saved,
        surveyed.replace(
          "[[8,2],[12,2],[12,9],[8,9],[8,2]]",
          "[[9,3],[13,3],[13,10],[9,10],[9,3]]",
        ),
      );
      assert.deepEqual(readdirSync(server.folder), ["room.geojson.gz"]);
    },
  );

  editing("unsaved work survives a reload", inRoom, async (editor, page, server) => {
    await deletePillar(editor);

    await page.reload();
    assert.equal(await editor.cost(), 12);
    assert.equal(server.read("room.geojson"), room);
    await editor.save();
    assert.equal(await editor.commandCost(), 12);
  });

  editing(
    "a file that changed on disk is overwritten only on request",
    inRoom,
    async (editor, page, server) => {
      await deletePillar(editor);
      const theirs = room.replace("{}", '{"by": "another program"}');
      writeFileSync(server.path("room.geojson"), theirs);
      await page.keyboard.press("Control+s");
      await editor.button("Overwrite it").waitFor();
      assert.equal(server.read("room.geojson"), theirs);
      await editor.button("Overwrite it").click();
      await page.getByText("Saved room.geojson").waitFor();
      assert.equal(await editor.commandCost(), 12);
    },
  );

  editing(
    "without unsaved work, the page follows the file",
    inRoom,
    async (editor, page, server) => {
      await editor.setEnds("4,6", "16,6");
      writeFileSync(server.path("room.geojson"), collection(floor));
      await page.getByText("was read again").waitFor();
      assert.equal(await editor.cost(), 12);
    },
  );

  editing(
    "an upload that needs an option asks for it, and is saved as a download",
    {},
    async (editor, page) => {
      const costs = "1 4 1\n1 2 1\n";
      await editor.upload(() => editor.button("Open a file…").click(), {
        "hills.txt.gz": gzipSync(costs),
      });
      await page.getByLabel("--as", { exact: true }).fill("costs");
      await editor.button("Apply").click();
      await page.locator("#name", { hasText: "hills" }).waitFor();
      await editor.setEnds("0,1", "2,1");
      assert.equal(await editor.cost(), 3);
      assert.equal(
        String(gunzipSync(await editor.downloadFrom(() => editor.button("Save").click()))),
        costs,
      );
    },
  );

  editing(
    "the command's remarks are shown",
    { files: { "huts.csv": "from,to\nHut,hut\n" } },
    (_, page) => page.getByText("differ only in letter case").waitFor(),
  );

  editing("a map is opened together with the files that it names", {}, async (editor, page) => {
    const files = { "valley.tsx": example("valley.tsx"), "valley.tmx": example("valley.tmx") };
    await editor.upload(() => editor.button("Open a file…").click(), files);
    await page.locator("[aria-label='--layer']:focus").fill("Ground");
    await page.getByLabel("--cost-property", { exact: true }).fill("horse");
    await editor.button("Apply").click();
    await page.locator("#name", { hasText: "valley.tmx" }).waitFor();
    assert.ok((await editor.cost()) > 0);
  });

  editing(
    "an uploaded index is viewed, and a plain copy of it edited",
    {},
    async (editor, page, server) => {
      writeFileSync(server.path("hills.txt"), "1 4 1\n1 2 1\n");
      server.run("beeway index hills.txt --as costs --hex odd-r -o made.bwy");
      await editor.upload(() => editor.button("Open a file…").click(), {
        "hills.bwy": readFileSync(server.path("made.bwy")),
      });
      await page.locator("#name", { hasText: "hills.bwy" }).waitFor();
      await editor.setEnds("0,1", "2,1");
      assert.equal(await editor.cost(), 3);
      await editor.button("Edit a plain copy").click();
      await editor.button("Walls").waitFor();
      await editor.setEnds("0,1", "2,1");
      assert.equal(await editor.cost(), 3);
    },
  );

  editing("copies and pictures are downloaded", inRoom, async (editor, page) => {
    await editor.settled();
    await editor.button("Save a copy").click();
    await page.getByLabel("File name").fill("room.wkt");
    assert.match(
      String(await editor.downloadFrom(() => editor.button("Download").click())),
      /POLYGON/,
    );
    for (const [format, start] of [
      ["PNG", /^.PNG/],
      ["SVG", /<svg/],
    ]) {
      await editor.button("Picture").click();
      assert.match(
        (await editor.downloadFrom(() => editor.button(format).click())).toString("latin1"),
        start,
      );
    }
  });
}
