// A form made from the engine's own table of options.
import { block, element, field, note } from "../base/dom";
import { messageOf, type OptionRow } from "../engine/api";
import { type Options, valuesOf } from "../engine/options";
import { question } from "./dialogs";

function control(row: OptionRow, options: Options): [HTMLElement, () => readonly string[]] {
  const values = valuesOf(options, row.name);
  if (row.value === "") {
    const box = element("input", { type: "checkbox", checked: values.length > 0 });
    return [box, () => (box.checked ? [""] : [])];
  }
  const placeholder = row.repeats ? `${row.value}; …` : row.value;
  const input = element("input", {
    value: values.join("; "),
    placeholder,
    disabled: row.namesFile,
  });
  const typed = () =>
    (row.repeats ? input.value.split(";") : [input.value]).map((value) => value.trim());
  return [input, () => (row.namesFile ? values : typed().filter(Boolean))];
}

async function askOptions(table: OptionRow[], options: Options, problem?: string) {
  const rows = table.filter((row) => !row.namesFile || valuesOf(options, row.name).length > 0);
  const controls = rows.map((row) => ({ row, made: control(row, options) }));
  const named = problem?.match(/--[a-z-]+/g) ?? ([] as string[]);
  const first = controls.find(({ row }) => `--${row.name}` === named[0]);
  if (first) first.made[0].autofocus = true;
  const groups = [...new Set(rows.map((row) => row.group))].map((group, index) => {
    const own = controls.filter(({ row }) => row.group === group);
    const isWanted = own.some(
      ({ row, made }) => made[1]().length > 0 || named.includes(`--${row.name}`),
    );
    const fields = own.map(({ row, made }) => field(`--${row.name}`, made[0], note(row.help)));
    return element(
      "details",
      { open: index === 0 || isWanted },
      element("summary", {}, group),
      ...fields,
    );
  });
  const content = [
    problem && element("p", { className: "problem", role: "alert" }, problem),
    block("options", ...groups),
  ];
  if (!(await question("How to read the map", content, "Apply"))) return undefined;
  return controls.flatMap(({ row, made }) => made[1]().map((value) => [row.name, value] as const));
}

/**
 * Asks for options until `open` accepts them or the user gives up. With `tryFirst`, it asks only
 * if the options at hand fail.
 */
export async function openWithOptions(
  table: OptionRow[],
  options: Options,
  tryFirst: boolean,
  open: (options: Options) => Promise<void>,
) {
  let chosen = tryFirst ? options : await askOptions(table, options);
  while (chosen) {
    try {
      return await open(chosen);
    } catch (error) {
      chosen = await askOptions(table, chosen, messageOf(error));
    }
  }
}
