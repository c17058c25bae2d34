// The tests share a browser tab, which is slow to start. Each has its own server, and so its own
// origin and storage.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";

import files from "./page/files.js";
import graphs from "./page/graphs.js";
import grids from "./page/grids.js";
import polygons from "./page/polygons.js";
import views from "./page/views.js";
import { Editor, launchBrowser, newPage, startServer } from "./support.js";

let browser;
let sharedPage;
before(async () => {
  browser = await launchBrowser();
  sharedPage = await newPage(browser);
});
after(() => browser.close());

/** A test of `beeway edit` with those words, among those files. No script may fail in it. */
function editing(
  name,
  { files = {}, words = Object.keys(files).slice(0, 1), browserSettings },
  body,
) {
  test(name, async (context) => {
    const server = await startServer(files, ...words);
    context.after(() => server.stop());
    const page = browserSettings ? await newPage(browser, browserSettings) : sharedPage;
    if (browserSettings) context.after(() => page.close());
    const editor = await Editor.open(page, server);
    await body(editor, editor.page, server);
    assert.deepEqual(editor.errors, []);
  });
}

for (const [name, addTests] of Object.entries({ polygons, grids, graphs, files, views })) {
  describe(name, () => addTests(editing));
}
