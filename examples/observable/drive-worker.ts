// Bundles worker.ts, and runs it in headless Chromium. Usage: node drive-worker.ts PATH-TO-CHROMIUM
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";
import { build } from "tsdown";

await build({
  config: false,
  tsconfig: false,
  entry: "worker.ts",
  outDir: "dist/worker",
  platform: "browser",
  format: "iife",
  deps: { onlyBundle: false },
  logLevel: "error",
});

await using browser = await chromium.launch({ executablePath: process.argv[2] });
const page = await browser.newPage({ offline: true });
const labels = await page.evaluate(
  async (source) => {
    const worker = new Worker(URL.createObjectURL(new Blob([source])));
    const svg = await new Promise<string>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
    });
    const figure = new DOMParser().parseFromString(svg, "image/svg+xml");
    return Array.from(figure.querySelectorAll("text"), (text) => text.textContent);
  },
  readFileSync("dist/worker/worker.iife.js", "utf8"),
);
assert(labels.includes("<coin>"), `The figure's labels are ${JSON.stringify(labels)}.`);
console.log("A Worker drew a figure.");
