/** The least of 1, 2 and 5 times a power of ten that is at least `least`. */
export function roundStep(least: number): number {
  const power = Math.floor(Math.log10(least));
  return (
    [1, 2, 5, 10].map((digit) => Number(`${digit}e${power}`)).find((step) => step >= least) ?? 1
  );
}

/** Without the noise that a sum or a product leaves in the last digits. */
export const tidy = (value: number) => Number(value.toPrecision(15));
export const roundTo = (value: number, step: number) => tidy(Math.round(value / step) * step);

export function shown(value: number, digits = 6): string {
  const whole = Math.abs(value) >= 10 ** digits;
  return value.toLocaleString(
    "en-US",
    whole ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: digits },
  );
}

export function shownTime(seconds: number): string {
  if (seconds < 1e-3) return `${shown(seconds * 1e6, seconds < 1e-5 ? 2 : 3)} µs`;
  return seconds < 1 ? `${shown(seconds * 1e3, 3)} ms` : `${shown(seconds, 3)} s`;
}
