import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string) => fileURLToPath(new URL(`packages/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^gefkit$/, replacement: source("gefkit/src/index.ts") },
      { find: /^gefkit\/(\w+)$/, replacement: source("$1/src/index.ts") },
    ],
  },
  test: {
    include: ["packages/*/test/**/*.test.ts"],
    setupFiles: ["packages/gefkit/test/setup.ts"],
    isolate: false,
    testTimeout: 120_000,
  },
});
