// Starts the editor on a file of its own, and works its page as a user would.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
export const program = resolve(process.env.BEEWAY ?? join(repository, "build/release/beeway"));
export const example = (name) => readFileSync(join(repository, "examples/maps", name));

export function launchBrowser() {
  const found = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" });
  return chromium.launch({
    executablePath: found.trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });
}

export async function newPage(browser, settings = {}) {
  const page = await browser.newPage({ viewport: { width: 1200, height: 760 }, ...settings });
  page.setDefaultTimeout(15_000);
  return page.on("dialog", (dialog) => dialog.accept());
}

/** `beeway edit` with those arguments, in a new folder that holds `files`. */
export async function startServer(files, ...words) {
  const folder = mkdtempSync(join(tmpdir(), "beeway-editor-"));
  const path = (name) => join(folder, name);
  for (const [name, content] of Object.entries(files)) writeFileSync(path(name), content);
  const child = spawn(program, ["edit", ...words, "--no-browser"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(child, "exit");
  const failure = ended.then(() => assert.fail("the editor ended before printing its address"));
  const [address] = await Promise.race([once(createInterface(child.stdout), "line"), failure]);
  return {
    address,
    folder,
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    run: (line) =>
      spawnSync("sh", ["-c", `beeway() { "$0" "$@"; }; ${line}`, program], {
        cwd: folder,
        encoding: "utf8",
      }),
    async stop() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true });
    },
  };
}

export class Editor {
  errors = [];

  static async open(page, server) {
    page.removeAllListeners("pageerror").removeAllListeners("console");
    // The last test's page may yet find that its server has gone.
    await page.goto("about:blank");
    const editor = Object.assign(new Editor(), { page, server });
    page.on("pageerror", (error) => editor.errors.push(error.stack));
    page.on(
      "console",
      (message) => /Content Security/.test(message.text()) && editor.errors.push(message.text()),
    );
    await page.goto(server.address);
    return editor;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** Waits for the answer to all that has been done. */
  async settled() {
    await this.page.locator("#route[aria-busy=false]").waitFor();
  }

  /** The exact cost, or what is shown in its place. */
  async cost() {
    await this.settled();
    const cost = this.page.locator("#cost");
    const exact = await cost.getAttribute("title");
    return exact ? Number(exact) : cost.textContent();
  }

  async type(label, text) {
    const box = this.page.getByLabel(label, { exact: true });
    await box.fill(text);
    await box.press("Enter");
    await this.page.evaluate(() => document.activeElement.blur());
    await this.settled();
  }

  async setEnds(from, to) {
    await this.settled();
    await this.type("From", from);
    await this.type("To", to);
  }

  /** The coordinates that the page shows for a pixel. */
  async positionAt([x, y]) {
    await this.page.mouse.move(x, y);
    return (await this.page.locator("#position").textContent()).split(",").map(Number);
  }

  /** Returns a function from a plane's coordinates to pixels. */
  async calibrate() {
    const [a, b] = [await this.positionAt([200, 600]), await this.positionAt([800, 120])];
    return (x, y) => [
      200 + (600 * (x - a[0])) / (b[0] - a[0]),
      600 - (480 * (y - a[1])) / (b[1] - a[1]),
    ];
  }

  /** The pixel at the middle of a grid's cell, found from the coordinates that the page shows. */
  async pixelOf(column, row) {
    await this.settled();
    const pixels = await this.page.evaluate((wanted) => {
      const [stage, position] = ["stage", "position"].map((id) => document.getElementById(id));
      const found = [];
      for (let clientY = 96; clientY < 692; clientY += 12) {
        for (let clientX = 100; clientX < 844; clientX += 12) {
          stage.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
          if (position.textContent === wanted) found.push([clientX, clientY]);
        }
      }
      return found;
    }, `${column}, ${row}`);
    assert.ok(pixels.length > 0, `the cell ${column},${row} is not on the screen`);
    return [0, 1].map(
      (axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length,
    );
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...from);
    await mouse.down();
    await mouse.move(...to, { steps: 3 });
    await mouse.up();
  }

  /** By its head, which is above its place. */
  dragPin(from, to) {
    return this.drag([from[0], from[1] - 25], [to[0], to[1] - 25]);
  }

  async save() {
    await this.page.keyboard.press("Control+s");
    await this.page.locator("#name i").waitFor({ state: "detached" });
  }

  /** The cost that the command shown in the page gives on the saved file. */
  async commandCost() {
    await this.settled();
    const line = await this.page.locator("#command").textContent();
    const { stdout, stderr } = this.server.run(`${line} --format json`);
    assert.ok(stdout, stderr);
    return JSON.parse(stdout).cost;
  }

  async downloadFrom(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    return readFileSync(await download.path());
  }

  async upload(action, files) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), action()]);
    await chooser.setFiles(
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: "",
        buffer: Buffer.from(content),
      })),
    );
  }

  /** Waits until the map's canvas number `layer` has, or lacks, paint at a pixel. */
  async expectPaint(layer, [x, y], painted) {
    const check = ([layer, x, y, painted]) => {
      const canvas = document.querySelectorAll("#stage canvas")[layer];
      const { left, top } = canvas.getBoundingClientRect();
      return (
        (!canvas.hidden &&
          canvas.getContext("2d").getImageData(x - left, y - top, 1, 1).data[3] > 0) === painted
      );
    };
    await this.page.waitForFunction(check, [layer, x, y, painted]);
  }
}

export function assertClose(actual, expected, tolerance = 1e-9) {
  assert.ok(Math.abs(actual - expected) <= tolerance * expected, `${actual} is not ${expected}`);
}
