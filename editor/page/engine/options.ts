/** The command's options, as pairs of name and value. A flag's value is empty. */
export type Options = readonly (readonly [name: string, value: string])[];

export const valuesOf = (options: Options, name: string) =>
  options.filter(([one]) => one === name).map(([, value]) => value);
export const valueOf = (options: Options, name: string) => valuesOf(options, name).at(-1);
export const has = (options: Options, name: string) => valueOf(options, name) !== undefined;

/** With `name` set to `value` alone, or taken out if there is no value. */
export function withOption(options: Options, name: string, value?: string): Options {
  const others = options.filter(([one]) => one !== name);
  return value === undefined ? others : [...others, [name, value]];
}

function quoted(word: string): string {
  return /^[\w.,:=+/@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** As they would be typed into a shell. */
export function commandLine(words: string[], options: Options): string {
  const given = options.flatMap(([name, value]) => (value ? [`--${name}`, value] : [`--${name}`]));
  return [...words, ...given].map(quoted).join(" ");
}
