// Recovers data from a rendered figure, by parsing its SVG and inverting its scales.
import type { Figure } from "../src/parts/render.ts";

export const selectAll = (figure: Element, selector: string) => Array.from(figure.querySelectorAll(selector));

export const getTexts = (figure: Figure, label = "text") =>
  selectAll(figure, `[aria-label="${label}"] text`).map((text) => text.textContent);

export function invertScale(figure: Figure, axis: "x" | "y", pixel: unknown): number {
  return Number(figure.scale(axis)?.invert?.(Number(pixel)));
}

/** The [x, y] of the vertices of each path. A value is accurate to about 1e-5 of its axis. */
export function parseLines(figure: Figure, label = "line"): number[][][] {
  return selectAll(figure, `[aria-label="${label}"] path`).map((path) =>
    Array.from(path.getAttribute("d")?.matchAll(/[ML]([^,]+),([^MLZ]+)/g) ?? [], ([, x, y]) => [
      invertScale(figure, "x", x),
      invertScale(figure, "y", y),
    ]),
  );
}

export const getYs = (points: number[][]) => points.map(([, y]) => y);
