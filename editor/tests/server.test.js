// What the server refuses. Every request here goes to the editor that the test itself started.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { request } from "node:http";
import { text } from "node:stream/consumers";
import { after, before, test } from "node:test";

import { example, startServer } from "./support.js";

let server;
let address;
before(async () => {
  const files = {
    "maze.txt": "..\n..\n",
    "valley.tsx": example("valley.tsx"),
    "nodes.csv": "node,x,y\nA,0,0\nB,1,1\n",
  };
  server = await startServer(files, "maze.txt");
  address = new URL(server.address);
});
after(() => server.stop());

async function send(path, { query = address.search, headers, body } = {}) {
  const method = body === undefined ? "GET" : "POST";
  const [response] = await once(
    request(`${address.origin}${path}${query}`, { method, headers, agent: false }).end(body),
    "response",
  );
  return { status: response.statusCode, text: await text(response) };
}

function upload(name, content, options = [], given = false) {
  const head = { files: [{ name, size: Buffer.byteLength(content) }], options, given };
  return send("/api/load", { body: `${JSON.stringify(head)}\n${content}` });
}

test("the first line is an address on 127.0.0.1 with a token that differs each time", async () => {
  assert.match(server.address, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[0-9a-f]{32}$/);
  const other = await startServer({});
  await other.stop();
  assert.notEqual(new URL(other.address).search, address.search);
});

test("nothing is served without the token", async () => {
  for (const [path, body] of [["/"], ["/main.js"], ["/style.css"], ["/api/session", "{}"]]) {
    assert.equal((await send(path, { body })).status, 200);
    for (const query of ["", "?token=", `?token=${"0".repeat(32)}`]) {
      assert.equal((await send(path, { query, body })).status, 403);
    }
  }
});

test("another Host or Origin is refused", async () => {
  for (const headers of [
    { Host: `example.test:${address.port}` },
    { Origin: "http://example.test" },
    { Origin: "null" },
  ]) {
    assert.equal((await send("/api/session", { headers, body: "{}" })).status, 403);
  }
  assert.equal(
    (await send("/api/session", { headers: { Origin: address.origin }, body: "{}" })).status,
    200,
  );
});

test("a request that is too large, or of no stated size, is refused unread", async () => {
  assert.equal(
    (await send("/api/load", { headers: { "Content-Length": 2 ** 30 }, body: "{}" })).status,
    413,
  );
  assert.equal(
    (await send("/api/load", { headers: { "Transfer-Encoding": "chunked" }, body: "{}" })).status,
    411,
  );
});

test("a malformed request gets a message", async () => {
  for (const body of [
    "[",
    "{}",
    '{"options": [["x"]]}',
    '{"options": [], "files": [{"name": "a.txt", "size": -1}]}',
  ]) {
    assert.equal((await send("/api/load", { body })).status, 422, body);
  }
  assert.equal((await send("/api/route", { body: '{"map": 999}' })).status, 410);
});

test("an upload cannot make the editor read another file", async () => {
  assert.equal((await send("/nodes.csv")).status, 404);
  const options = [
    ["layer", "Ground"],
    ["cost-property", "horse"],
  ];
  for (const given of [false, true]) {
    assert.match(
      (await upload("valley.tmx", example("valley.tmx"), options, given)).text,
      /valley.tsx: there is no such file/,
    );
  }
  assert.match(
    (await upload("graph.csv", "from,to\nA,B\n", [["nodes", "nodes.csv"]])).text,
    /only be given on the command line/,
  );
});

test("saving writes only the given file, and only as it was last seen", async () => {
  const { stamp } = JSON.parse((await send("/api/stamp", { body: "{}" })).text);
  const save = (content) =>
    send("/api/save", { body: `${JSON.stringify({ stamp, name: "other.txt" })}\n${content}` });
  assert.equal((await save(".#\n..\n")).status, 200);
  assert.equal((await save("##\n..\n")).status, 409);
  assert.equal(server.read("maze.txt"), ".#\n..\n");
  assert.deepEqual(readdirSync(server.folder).sort(), ["maze.txt", "nodes.csv", "valley.tsx"]);
});

test("a port that is taken, or a folder for a map, is bad usage", () => {
  for (const words of [`--port ${address.port}`, ".", "missing/room.geojson", "--hex odd-r"]) {
    const { status, stdout } = server.run(`beeway edit ${words} --no-browser`);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: "" }, words);
  }
});
