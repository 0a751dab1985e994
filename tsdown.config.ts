import { defineConfig } from "tsdown";

export default defineConfig({
  entry: {
    index: "packages/gefkit/src/index.ts",
    cli: "packages/cli/src/bin.ts",
    exact: "packages/exact/src/index.ts",
    theorems: "packages/theorems/src/index.ts",
    plot: "packages/plot/src/index.ts",
  },
  platform: "neutral",
  dts: true,
  deps: { onlyBundle: [], neverBundle: [/^node:/] },
});
