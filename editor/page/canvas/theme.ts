// The colours on the canvas. Those of the controls are in style.css.
import { clamp } from "../base/geometry";

/** Red is the lowest byte and alpha the highest, as in a canvas's pixels. */
export type Packed = number;

const channels = (colour: Packed) => [0, 8, 16, 24].map((shift) => (colour >>> shift) & 255);
const fromChannels = ([red, green, blue, alpha]: number[]): Packed =>
  (red | (green << 8) | (blue << 16) | (alpha << 24)) >>> 0;

export function packed(hex: string): Packed {
  return fromChannels([1, 3, 5, 7].map((at) => parseInt(`${hex}ff`.slice(at, at + 2), 16)));
}

export function css(colour: Packed): string {
  return `#${channels(colour)
    .map((part) => part.toString(16).padStart(2, "0"))
    .join("")}`;
}

function along(stops: readonly string[], fraction: number): Packed {
  const at = clamp(fraction, 0, 1) * (stops.length - 1);
  const stop = Math.min(Math.floor(at), stops.length - 2);
  const [from, to] = [stops[stop], stops[stop + 1]].map((hex) => channels(packed(hex)));
  return fromChannels(
    from.map((part, index) => Math.round(part + (to[index] - part) * (at - stop))),
  );
}

const light = {
  isDark: false,
  page: "#e9e6df",
  ground: "#fffdf8",
  grid: "#3a404e10",
  wall: "#3a404e",
  obstacle: "#566074",
  line: "#a3a49f",
  mesh: "#3f6fb866",
  ink: "#22262e",
  faintInk: "#6b707a",
  casing: "#ffffff",
  route: "#f07f0a",
  start: "#16945c",
  goal: "#d6304a",
  selection: "#2f6feb",
  repair: "#b98a00",
  cheap: "#f7e3b5",
  band: "#f7f0df",
  wash: "#fbd9a0",
  dear: ["#eef5dc", "#cbe3a8", "#92c58e", "#8cc3de", "#7d9bd8", "#9a86c9"],
  distance: ["#ffe28ad0", "#bfe4a8c0", "#7ccdc3b8", "#6aa9dcb0", "#8683d2a8"],
};

const dark: typeof light = {
  isDark: true,
  page: "#111318",
  ground: "#232833",
  grid: "#ffffff0f",
  wall: "#b4bdd0",
  obstacle: "#6c7791",
  line: "#626a7c",
  mesh: "#8fb4ff55",
  ink: "#e8eaef",
  faintInk: "#9aa2b2",
  casing: "#14161c",
  route: "#ffa733",
  start: "#2bbd7e",
  goal: "#f2566e",
  selection: "#6ea1ff",
  repair: "#f0c53d",
  cheap: "#5a4c2c",
  band: "#2d3341",
  wash: "#6b4d1f",
  dear: ["#2b3a32", "#35553b", "#2f6b4d", "#28607f", "#36508f", "#57438c"],
  distance: ["#e0b848c0", "#6fae6ca8", "#2f9694a0", "#2f68a898", "#4a3f9690"],
};

export type Theme = typeof light;

export const currentTheme = () =>
  document.documentElement.dataset.theme === "dark" ? dark : light;

/** From near at 0 to far at 1. */
export const distanceColour = (theme: Theme, fraction: number) => along(theme.distance, fraction);

export function costColour(theme: Theme, cost: number): Packed {
  if (cost === Infinity) return packed(theme.obstacle);
  if (cost === 1) return packed(theme.ground);
  return cost < 1 ? packed(theme.cheap) : along(theme.dear, 1 - cost ** -0.55);
}

/** A colour of the engine's pictures, which are light: the dark theme turns its lightness over. */
export function themed(theme: Theme, colour: Packed): Packed {
  if (!theme.isDark) return colour;
  const [red, green, blue, alpha] = channels(colour);
  const shift = 255 - Math.max(red, green, blue) - Math.min(red, green, blue);
  const lifted = [red, green, blue].map((part, index) => 26 + 5 * index + (part + shift) * 0.6);
  return fromChannels([...lifted, alpha]);
}
