import assert from "node:assert/strict";

const [a, b, c] = [
  [200, 500],
  [450, 250],
  [700, 500],
];

export default function (editing) {
  editing(
    "a graph is drawn, changed, undone and saved, and the command agrees",
    { words: ["graph.csv"] },
    async (editor, page) => {
      await editor.settled();
      for (const node of [a, b, c]) await page.mouse.click(...node);
      await editor.button("Add edges").click();
      for (const [from, to, weight] of [
        [a, b, "2"],
        [b, c, "3.5"],
        [a, c, "9"],
      ]) {
        await editor.drag(from, to);
        await editor.type("Weight", weight);
      }
      await editor.setEnds("A", "B");
      assert.equal(await editor.cost(), 2);
      await editor.dragPin(b, c);
      assert.equal(await editor.cost(), 5.5);

      await page.keyboard.press("v");
      const moved = [450, 180];
      await editor.drag(b, moved);
      await page.keyboard.press("Delete");
      assert.equal(await editor.cost(), 9);
      await page.keyboard.press("Control+z");
      await editor.save();
      assert.equal(await editor.commandCost(), 5.5);

      await page.reload();
      await editor.settled();
      await page.mouse.click(...moved);
      assert.equal(await page.getByLabel("Name").inputValue(), "B");
    },
  );

  const table =
    '\ufeffNode1;Node2;"Trail; name";Distance;From X;From Y;To X;To Y\r\nhut;lake;"Old ""mill"" way";1,50;0;0;4;1,0\r\nlake;peak;;2;4;1,0;8;5\r\n';
  editing(
    "an edge list keeps its other columns and its spelling",
    { files: { "trails.csv": table } },
    async (editor, page, server) => {
      await editor.setEnds("hut", "peak");
      await page.mouse.click(...(await editor.calibrate())(4, 1));
      await editor.type("Name", "<img src=x>;");
      await editor.save();
      assert.equal(server.read("trails.csv"), table.replaceAll("lake", '"<img src=x>;"'));
      await editor.type("To", "<img src=x>;");
      assert.equal(await editor.commandCost(), 1.5);
      assert.equal(await page.locator("img").count(), 0);
    },
  );

  const header = "from,to,weight,from_x,from_y,to_x,to_y\n";
  editing(
    "a name that a spreadsheet would run stays text, and decimal commas stay commas",
    { files: { "sums.csv": `${header}'=A1,b,"1,5",0,0,8,5\n` } },
    async (editor, page, server) => {
      await editor.setEnds("=A1", "b");
      const pixel = await editor.calibrate();
      await page.mouse.click(...pixel(4, 2.5));
      await editor.type("Weight", "2.25");
      await page.mouse.click(...pixel(8, 5));
      await editor.type("Name", "@b");
      await editor.save();
      assert.equal(server.read("sums.csv"), `${header}'=A1,'@b,"2,25",0,0,8,5\n`);
      assert.equal(await editor.commandCost(), 2.25);
    },
  );

  editing(
    "an edge list with grouped thousands is only viewed",
    { files: { "far.csv": "from;to;weight\na;b;1,234\nb;c;2.5\n" } },
    async (editor, page) => {
      await editor.setEnds("a", "c");
      assert.equal(await editor.cost(), 1236.5);
      await page.getByText("grouped thousands").waitFor();
    },
  );

  for (const [name, text, ends, kept] of [
    [
      "graph.json",
      '{"__proto__": {"2": {"weight": 1, "id": 12345678901234567890}}, "2": {"z": 2.0}}',
      ["__proto__", "z"],
      /"id": 12345678901234567890/,
    ],
    [
      "graph.gr",
      "c from a survey\np sp 3 2\na 1 2 1\na 2 3 2\n",
      ["1", "3"],
      /^c from a survey\np sp 5 3\n/,
    ],
  ]) {
    editing(
      `${name} keeps what the editor does not understand`,
      { files: { [name]: text } },
      async (editor, page, server) => {
        await editor.setEnds(...ends);
        await page.keyboard.press("e");
        await editor.drag([150, 620], [300, 640]);
        await editor.save();
        assert.match(server.read(name), kept);
        assert.equal(await editor.commandCost(), 3);
      },
    );
  }
}
