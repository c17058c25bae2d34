// Changes parts of valid JSON as text. Parsing and printing would round long numbers and reorder
// keys, in members that the editor has no business with.

interface Child {
  key: string;
  /** Where its key begins, or its value if it has none. */
  from: number;
  start: number;
  end: number;
}

function children(text: string): Child[] {
  const found: Child[] = [];
  let [depth, from, start, key] = [0, 0, 0, ""];
  for (const { 0: token, index = 0 } of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{},:]/g)) {
    if (depth === 1 && token === ":") {
      key = JSON.parse(text.slice(from, index)) as string;
      start = index + 1;
    } else if (depth === 1 && ",]}".includes(token)) {
      const value = text.slice(start, index);
      const end = start + value.trimEnd().length;
      if (end > start) found.push({ key, from, start: index - value.trimStart().length, end });
      from = start = index + 1;
    }
    if ("[{".includes(token) && ++depth === 1) from = start = index + 1;
    if ("]}".includes(token)) --depth;
  }
  return found;
}

export function members(text: string): [key: string, raw: string][] {
  return children(text).map(({ key, start, end }) => [key, text.slice(start, end)]);
}

export const items = (text: string) => members(text).map(([, raw]) => raw);
export const member = (text: string, key: string) => new Map(members(text)).get(key);

/** The text before and after a member's value. A missing member is added last. */
export function around(text: string, key: string): [string, string] {
  const all = children(text);
  const child = all.find((one) => one.key === key);
  if (child) return [text.slice(0, child.start), text.slice(child.end)];
  const end = all.at(-1)?.end ?? text.indexOf("{") + 1;
  return [
    `${text.slice(0, end)}${all.length ? ", " : ""}${JSON.stringify(key)}: `,
    text.slice(end),
  ];
}

export function withMember(text: string, key: string, raw: string): string {
  const [before, after] = around(text, key);
  return before + raw + after;
}

export function withoutMember(text: string, key: string): string {
  const kept = children(text).filter((child) => child.key !== key);
  return `{${kept.map(({ from, end }) => text.slice(from, end)).join(",")}}`;
}

/** An object on one line, or with a member a line if it has an `indent`. */
export function objectText(entries: Iterable<readonly [string, string]>, indent?: string): string {
  const parts = Array.from(entries, ([key, raw]) => `${JSON.stringify(key)}: ${raw}`);
  if (indent === undefined || parts.length === 0) return `{${parts.join(", ")}}`;
  return `{\n${parts.map((part) => `${indent}  ${part}`).join(",\n")}\n${indent}}`;
}
