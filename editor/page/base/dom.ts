// Builds elements. A string always becomes a text node, so names in a map stay text.

export type Content = Node | string | false | undefined;
type Tags = HTMLElementTagNameMap;

export function element<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]> = {},
  ...content: Content[]
): Tags[Tag] {
  return fill(Object.assign(document.createElement(tag), properties), ...content);
}

export function fill<Parent extends Element>(parent: Parent, ...content: Content[]): Parent {
  parent.replaceChildren(...content.filter((part) => part !== false && part !== undefined));
  return parent;
}

export function byId(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

export const block = (className: string, ...content: Content[]) =>
  element("div", { className }, ...content);
export const note = (...content: Content[]) => element("p", { className: "note" }, ...content);

export function button(label: Content, onclick: () => unknown, className = "") {
  return element("button", { type: "button", className, onclick }, label);
}

export function field(label: string, control: HTMLElement, ...after: Content[]) {
  control.ariaLabel = label;
  return element("label", { className: "field" }, element("span", {}, label), control, ...after);
}

export function toggle(label: string, checked: boolean, change: (checked: boolean) => void) {
  const box = element("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return element("label", { className: "toggle" }, box, label);
}

/** `change` returns why it refuses a value, if it does. */
export function textInput(value: string, change: (value: string) => string | void) {
  const input = element("input", { value, spellcheck: false, autocomplete: "off" });
  input.oninput = () => input.setCustomValidity("");
  input.onchange = () => {
    input.setCustomValidity(change(input.value) ?? "");
    input.reportValidity();
  };
  return input;
}

export function numberInput(
  value: number,
  zeroAllowed: boolean,
  change: (value: number) => unknown,
) {
  const input = textInput(String(value), (text) => {
    const number = text.trim() === "" ? NaN : Number(text);
    if (!Number.isFinite(number) || number < 0 || (number === 0 && !zeroAllowed)) {
      return zeroAllowed ? "Give a number that is not negative." : "Give a number above zero.";
    }
    change(number);
  });
  input.inputMode = "decimal";
  return input;
}

export function slider(value: number, most: number, step: number, change: (value: number) => void) {
  const input = element("input", { type: "range", min: "0", max: `${most}`, step: `${step}` });
  input.valueAsNumber = value;
  input.oninput = () => change(input.valueAsNumber);
  return input;
}

export function choice<Value extends string>(
  value: Value,
  labels: Partial<Record<Value, string>>,
  change: (value: Value) => void,
) {
  const options = Object.entries<string | undefined>(labels).map(([key, label]) =>
    element("option", { value: key, selected: key === value }, label),
  );
  const select = element("select", { onchange: () => change(select.value as Value) }, ...options);
  return select;
}

/** Asks for files. Nothing happens if the user cancels. */
export function chooseFiles(accept: string, multiple: boolean, use: (files: File[]) => unknown) {
  const input = element("input", { type: "file", accept, multiple });
  input.onchange = () => use(Array.from(input.files ?? []));
  input.click();
}

export function download(name: string, content: BlobPart) {
  const href = URL.createObjectURL(new Blob([content]));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
