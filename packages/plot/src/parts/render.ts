import * as Plot from "@observablehq/plot";
// linkedom's Worker build imports nothing from Node, so it runs in every host.
import { DOMParser } from "linkedom/worker";
import { createLegend, type LegendKey } from "./labels.ts";
import { mergeOptions } from "./options.ts";
import { COLOURS } from "./series.ts";
import { estimateWidth, FONT_SIZE, formatTick } from "./text.ts";

/**
 * An SVG element with its legend inside; with a `title` or a `caption`, an HTML figure around one. It shows as
 * the last expression of a Jupyter or Observable cell, and its `outerHTML` is the text of a file.
 */
export type Figure = ReturnType<typeof Plot.plot>;

export interface FigureSpec extends Plot.PlotOptions {
  /** The description for screen readers. */
  readonly ariaLabel: string;
  /** The series, in the order of their colours. */
  readonly names: readonly string[];
  /** The height without the margins, which depend on the legend. */
  readonly frameHeight?: number;
  readonly keys?: readonly LegendKey[];
  /** A note after the legend's keys, such as what was truncated. */
  readonly note?: string | undefined;
}

const AXIS = {
  labelAnchor: "center",
  labelArrow: "none",
  tickSize: 4,
  tickFormat: formatTick,
  inset: 6,
  line: true,
} as const;

/** Renders `spec`, overridden by the user's `options`. */
export function renderFigure(options: Plot.PlotOptions, spec: FigureSpec): Figure {
  const hostDocument = globalThis.document as Document | undefined;
  const document =
    hostDocument ?? (new DOMParser().parseFromString("<svg/>", "image/svg+xml") as unknown as Document);
  // In a document, colours are inherited. A standalone SVG sets both, so that it is legible on a dark page too.
  const colours = hostDocument ? {} : { color: "#1b1e23", background: "white" };
  const style = { fontSize: `${FONT_SIZE}px`, ...colours };

  const renderWithMargin = (marginLeft: number) => {
    const { names, keys = [], note, frameHeight = 290, marginBottom = 48, ...plotOptions } = spec;
    const width = options.width ?? plotOptions.width ?? 640;
    const legendLayout = createLegend(keys, note, width - marginLeft, spec.marginTop);
    const marginTop = legendLayout.height + (plotOptions.marginTop ?? 0);
    const defaults: Plot.PlotOptions = {
      marginRight: 32,
      ...plotOptions,
      ...{ document, style, width, height: marginTop + frameHeight + marginBottom },
      ...{ marginTop, marginBottom, marginLeft },
      x: { ...AXIS, tickSpacing: 90, labelOffset: 40, ...plotOptions.x },
      y: { ...AXIS, tickSpacing: 38, labelOffset: (options.marginLeft ?? marginLeft) - 8, ...plotOptions.y },
      color: { type: "ordinal", domain: names, range: COLOURS },
      marks: [plotOptions.marks, legendLayout.marks],
    };
    return Plot.plot(mergeOptions(defaults, options));
  };

  // Tick labels are known only after rendering, so render again if they need a wider margin.
  const defaultMargin = spec.marginLeft ?? 64;
  const draft = renderWithMargin(defaultMargin);
  const ticks = Array.from(draft.querySelectorAll('[aria-label="y-axis tick label"] text'));
  const requiredMargin = 32 + Math.max(0, ...ticks.map((tick) => estimateWidth(tick.textContent ?? "")));
  const figure = requiredMargin > defaultMargin ? renderWithMargin(requiredMargin) : draft;
  if (!hostDocument) assignClipIds(figure);
  replaceInvalidCharacters(figure);
  return attachDisplayHook(figure, spec.ariaLabel);
}

/** Names each clip path by its rectangle. Plot's ids restart at 1 in each process, so saved figures would collide. */
function assignClipIds(figure: Figure): void {
  for (const rect of figure.querySelectorAll("clipPath > rect")) {
    const clip = rect.parentElement as Element;
    const id = `frame_${["x", "y", "width", "height"].map((key) => rect.getAttribute(key)).join("_")}`;
    for (const mark of figure.querySelectorAll(`[clip-path="url(#${clip.id})"]`))
      mark.setAttribute("clip-path", `url(#${id})`);
    clip.id = id;
  }
}

/** XML 1.0 forbids these even as references. A browser writes a no-break space as &nbsp;, which XML lacks. */
const INVALID_XML = /[^\t\n\r\x20-\x9f\xa1-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Keeps `outerHTML` well-formed XML, whatever the labels and options contain. */
function replaceInvalidCharacters(element: Element): void {
  for (const { name, value } of element.attributes) {
    const valid = value.replace(INVALID_XML, " ");
    if (valid !== value) element.setAttribute(name, valid);
  }
  for (const node of element.childNodes) {
    if (node.nodeType === node.ELEMENT_NODE) replaceInvalidCharacters(node as Element);
    else node.textContent = (node.textContent ?? "").replace(INVALID_XML, " ");
  }
}

function attachDisplayHook(figure: Figure, description: string): Figure {
  const isSvg = figure.localName === "svg";
  if (isSvg) figure.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  return Object.defineProperty(figure, Symbol.for("Jupyter.display"), {
    value: () => ({ [isSvg ? "image/svg+xml" : "text/html"]: figure.outerHTML, "text/plain": description }),
  });
}
