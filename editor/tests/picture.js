// Takes the screenshot that the README and the manual show.
import { join } from "node:path";

import { Editor, launchBrowser, newPage, repository, startServer } from "./support.js";

const browser = await launchBrowser();
const server = await startServer({});
try {
  const page = await newPage(browser, {
    viewport: { width: 1280, height: 720 },
    deviceScaleFactor: 1.5,
  });
  const editor = await Editor.open(page, server);
  await editor.button("Polygons example").click();
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await editor.settled();
  await editor.button("Field").click();
  await page.waitForTimeout(8000);
  await page.screenshot({ path: join(repository, "docs/images/editor.png") });
} finally {
  await browser.close();
  await server.stop();
}
