import { formatCell } from "@gefkit/display";

export const FONT_SIZE = 12;
export const LINE_HEIGHT = 16;
/** Axes whose magnitude is outside this range get exponential notation. */
const MIN_FIXED_NOTATION = 1e-3;
const MAX_FIXED_NOTATION = 1e7;

export const formatLabel = (label: unknown, maxLength = 36): string => formatCell(label, maxLength);

/** An overestimate in pixels, since text cannot be measured without a DOM layout. */
export function estimateWidth(text: string): number {
  let ems = 0;
  for (const letter of text)
    ems += /[ .,:;'()iljtfr]/.test(letter) ? 0.38 : /[A-Zmw\u2000-\u{10ffff}]/u.test(letter) ? 0.9 : 0.63;
  return Math.ceil(ems * FONT_SIZE);
}

export function formatNumber(x: number): string {
  return x === Infinity ? "∞" : formatCell(Number(x.toPrecision(4))).replaceAll("-", "−");
}

/** Ticks with equal decimals, no comma in a year, and an exponent for extreme magnitudes. */
export function formatTick(tick: number, _index?: number, ticks: ArrayLike<number> = [tick]): string {
  // An axis with no extent has one tick, at the value itself, which is not round.
  if (ticks.length === 1) return formatCell(tick).replaceAll("-", "−");
  const magnitude = Math.max(...Array.from(ticks, Math.abs));
  const isExponential = magnitude < MIN_FIXED_NOTATION || magnitude >= MAX_FIXED_NOTATION;
  const exponent = isExponential ? Number(magnitude.toExponential().split("e")[1]) : 0;
  const getMantissa = (x: number) => Number((x / 10 ** exponent).toPrecision(15));
  const mantissas = Array.from(ticks, getMantissa);
  let decimals = 0;
  while (decimals < 18 && mantissas.some((x) => Number(x.toFixed(decimals)) !== x)) decimals++;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  const text = getMantissa(tick).toLocaleString("en", { ...digits, useGrouping: magnitude >= 1e4 });
  return (exponent === 0 ? text : tick === 0 ? "0" : `${text}e${exponent}`).replaceAll("-", "−");
}

/** For an axis of counts: over a short span, Plot would put ticks between the integers. */
export function createIntegerTicks(first: number, last: number): number[] | undefined {
  return last - first <= 12 ? Array.from({ length: last - first + 1 }, (_, i) => first + i) : undefined;
}
