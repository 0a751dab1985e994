import { GefError, validateNumber, validateOptions, validateVector } from "@gefkit/numerics";
import type { PlotOptions } from "@observablehq/plot";

const PLOT_KEYS = `width height aspectRatio margin marginTop marginRight marginBottom marginLeft
  inset insetTop insetRight insetBottom insetLeft style className title subtitle caption figure
  ariaLabel ariaDescription document clip marks x y r color opacity symbol length fx fy facet projection
  axis grid label nice zero clamp round align padding`.split(/\s+/) as (keyof PlotOptions)[];

const MAX_PIXELS = 1e5;

/** Throws on a key that is neither Plot's nor in `extraKeys`, and on an invalid length in pixels. */
export function validatePlotOptions<Options extends PlotOptions>(
  functionName: string,
  options: Options,
  extraKeys: readonly (keyof Options & string)[] = [],
): Options {
  validateOptions(functionName, options, [...extraKeys, ...PLOT_KEYS]);
  // Plot would draw NaN, or a tick for every few pixels of any width.
  for (const key of PLOT_KEYS.filter((name) => /^(width|height|margin|inset)/.test(name))) {
    if (options[key] === undefined) continue;
    const pixels = validateNumber(
      key,
      options[key],
      key === "width" || key === "height" ? "positive" : "finite",
    );
    if (Math.abs(pixels) > MAX_PIXELS)
      throw new GefError("too-large", `${key} is ${pixels}; use at most ${MAX_PIXELS} pixels.`);
  }
  return options;
}

/** The user's `x.domain` in ascending order, over which a curve is then evaluated. */
export function getXDomain({ x }: PlotOptions): [number, number] | undefined {
  if (x?.domain === undefined) return undefined;
  const [low, high] = validateVector("x.domain", x.domain, 2).sort();
  return [low, high];
}

/** Applies `overrides` to `defaults`. A scale is merged key by key, and marks are appended. */
export function mergeOptions(defaults: PlotOptions, overrides: PlotOptions): PlotOptions {
  // Plot would let the per-axis defaults take precedence over these shorthands.
  const { margin, axis, grid, inset, label, nice, zero } = overrides;
  const margins = { marginTop: margin, marginRight: margin, marginBottom: margin, marginLeft: margin };
  const bothAxes = removeUndefined({ axis, grid, inset, label, nice, zero });

  const merged: PlotOptions = {
    ...defaults,
    ...removeUndefined(margins),
    ...removeUndefined(overrides),
    marks: [defaults.marks, overrides.marks],
  };
  if (overrides.aspectRatio) merged.height = overrides.height;
  if (typeof defaults.style === "object" && typeof overrides.style === "object")
    merged.style = { ...defaults.style, ...overrides.style };
  for (const key of ["x", "y"] as const) {
    const onLogScale =
      overrides[key]?.type === "log" ? { zero: false, ticks: undefined, tickFormat: undefined } : {};
    merged[key] = { ...defaults[key], ...bothAxes, ...onLogScale, ...overrides[key] };
  }
  merged.color = {
    ...defaults.color,
    ...(overrides.color?.scheme ? { range: undefined } : {}),
    ...overrides.color,
  };
  merged.symbol = { ...defaults.symbol, ...overrides.symbol };
  return merged;
}

function removeUndefined<Options extends object>(options: Options): Partial<Options> {
  return Object.fromEntries(
    Object.entries(options).filter(([, value]) => value !== undefined),
  ) as Partial<Options>;
}
