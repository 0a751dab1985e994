import { renderHtml } from "./html.ts";
import { computeLayout } from "./layout.ts";
import { renderText } from "./text.ts";
import type { View } from "./view.ts";

/** The method by which a value describes itself. A view is plain data, so any copy of gefkit can show it. */
export const VIEW = Symbol.for("gefkit.view");

export interface Viewable {
  [VIEW](): View;
}

/** The display protocols of Jupyter on Deno and of `console.log`. Spread them into a viewable plain object. */
export const displayHooks = {
  [Symbol.for("Jupyter.display")](this: Viewable) {
    const layout = computeLayout(this[VIEW]());
    return { "text/html": renderHtml(layout), "text/plain": renderText(layout) };
  },
  [Symbol.for("nodejs.util.inspect.custom")](this: Viewable) {
    return renderView(this[VIEW]());
  },
};

/** The base of classes that display as their view. */
export abstract class Displayable implements Viewable {
  /** @internal */
  abstract [VIEW](): View;

  toString(): string {
    return renderView(this[VIEW]());
  }
}
Object.assign(Displayable.prototype, displayHooks);

/** Attaches `view` and `methods` as non-enumerable properties, so `data` spreads, compares and serializes as before. */
export function withView<Data extends object, Methods extends object>(
  data: Data,
  view: () => View,
  methods?: Methods,
): Data & Methods {
  const properties: Record<PropertyKey, unknown> = { ...displayHooks, ...methods, [VIEW]: view };
  for (const key of Reflect.ownKeys(properties))
    Object.defineProperty(data, key, { value: properties[key], configurable: true });
  return data as Data & Methods;
}

/** The text that `console.log` prints for `view`. */
export function renderView(view: View): string {
  return renderText(computeLayout(view));
}
