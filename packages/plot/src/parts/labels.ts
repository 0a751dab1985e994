// Legends and direct labels are marks, not HTML, so that a figure is one SVG that can be saved.
import * as Plot from "@observablehq/plot";
import type { Point } from "./downsample.ts";
import { estimateWidth, formatLabel, LINE_HEIGHT } from "./text.ts";

export interface LegendKey {
  /** The label, and the value on the colour scale. */
  readonly name: string;
  /** A key has a dash pattern, a symbol, or both. */
  readonly dash?: string;
  readonly symbol?: Plot.SymbolName;
}

/** The position channels of a mark whose data are `Point`s. */
export const XY = { x: "x", y: "y" };

const KEY_WIDTH = 26;
const getKeyWidth = (dash?: string) => (dash ? KEY_WIDTH : 10);
const LINE_SYMBOL = {
  draw(path: CanvasPath) {
    path.moveTo(-KEY_WIDTH / 2, 0);
    path.lineTo(KEY_WIDTH / 2, 0);
  },
};

/** Wraps `keys` and `note` into rows `gap` pixels above the frame. `height` is the margin that they need. */
export function createLegend(keys: readonly LegendKey[], note: string | undefined, width: number, gap = 0) {
  let [x, row] = [0, 0];
  const allocateSlot = (slotWidth: number) => {
    if (x > 0 && x + slotWidth > width) [x, row] = [0, row + 1];
    x += slotWidth + 16;
    return { dx: x - slotWidth - 16, row };
  };
  const named = keys.filter(({ name }) => name !== "");
  const getIndent = (dash?: string) => getKeyWidth(dash) + 6;
  const slots = named.map(({ name, dash }) =>
    allocateSlot(getIndent(dash) + estimateWidth(formatLabel(name))),
  );
  const noteSlot = note ? allocateSlot(estimateWidth(note)) : undefined;
  const rowCount = x > 0 ? row + 1 : 0;
  const getPosition = (slot: { dx: number; row: number }, indent: number) =>
    ({
      frameAnchor: "top-left",
      clip: false,
      dx: slot.dx + indent,
      dy: (slot.row - rowCount) * (LINE_HEIGHT + 2) - gap,
    }) as const;
  const drawText = (text: string, style: Plot.TextOptions) =>
    Plot.text([text], { ...style, lineAnchor: "middle" });

  const marks: Plot.Markish[] = named.map(({ name, dash, symbol }, i) => {
    const centre = getPosition(slots[i], getKeyWidth(dash) / 2);
    return [
      dash ? Plot.dot([name], { ...centre, ...getLineStyle(name, dash), symbol: LINE_SYMBOL }) : null,
      symbol ? Plot.dot([name], { ...centre, fill: () => name, symbol, r: 4 }) : null,
      drawText(formatLabel(name), getPosition(slots[i], getIndent(dash))),
    ];
  });
  if (note && noteSlot) marks.push(drawText(note, { ...getPosition(noteSlot, 0), opacity: 0.75 }));
  return { marks, height: 14 + rowCount * (LINE_HEIGHT + 2) };
}

function getLineStyle(name: string, dash = "none") {
  return { stroke: () => name, strokeWidth: 2, strokeDasharray: dash, strokeLinecap: "round" } as const;
}

/** A series as a line, which breaks where it is not finite. */
export function drawLine(points: readonly Point[], name: string, dash?: string, style?: Plot.LineOptions) {
  return Plot.line(points, { ...XY, z: null, clip: true, ...getLineStyle(name, dash), ...style });
}

export interface EndLabel {
  /** The value on the colour scale. */
  readonly name: string;
  readonly text: string;
  /** The last value of its series. */
  readonly y: number;
}

/** Labels to the right of the frame, moved apart where they would overlap, each with a leader line to its series. */
export function drawEndLabels(labels: readonly EndLabel[]): { marks: Plot.Markish; marginRight: number } {
  const renderLeaders: Plot.RenderFunction = (index, scales, values, frame, context, next) => {
    const edge = frame.width - frame.marginRight;
    const [x1, x2] = [3, 15].map((dx) => labels.map(() => edge + dx));
    Object.assign(values, { x1, x2, y2: separateLabels(values.y1, frame) });
    return next?.(index, scales, values, frame, context) ?? null;
  };
  const renderTexts: Plot.RenderFunction = (index, scales, values, frame, context, next) => {
    Object.assign(values, { y: separateLabels(values.y, frame) });
    return next?.(index, scales, values, frame, context) ?? null;
  };
  const leaderStyle = { x: { value: () => 0, scale: null }, stroke: "name", strokeWidth: 1.5 };
  const textStyle = { text: "text", frameAnchor: "right", textAnchor: "start", dx: 19 } as const;
  return {
    marks: [
      Plot.link(labels, { ...leaderStyle, y: "y", clip: false, render: renderLeaders }),
      Plot.text(labels, { ...textStyle, y: "y", clip: false, render: renderTexts }),
    ],
    marginRight: 24 + Math.max(...labels.map(({ text }) => estimateWidth(text))),
  };
}

/** Moves pixel `heights` at least LINE_HEIGHT apart and inside the frame, preserving their order. */
function separateLabels(heights: readonly number[] = [], frame: Plot.Dimensions): number[] {
  const positions = Array.from(heights);
  const order = positions.map((_, i) => i).sort((a, b) => heights[a] - heights[b]);
  let minY = frame.marginTop;
  for (const i of order) {
    positions[i] = Math.max(positions[i], minY);
    minY = positions[i] + LINE_HEIGHT;
  }
  let maxY = frame.height - frame.marginBottom;
  for (const i of order.reverse()) {
    positions[i] = Math.min(positions[i], maxY);
    maxY = positions[i] - LINE_HEIGHT;
  }
  return positions;
}
