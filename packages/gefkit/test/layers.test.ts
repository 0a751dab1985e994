import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const root = fileURLToPath(new URL("../../..", import.meta.url));

/** The package table of the architecture page, from the top down. */
const layers = Array.from(
  readFileSync(join(root, "docs/architecture.md"), "utf8").matchAll(/^\| `([\w-]+)` \|/gm),
  ([, name]) => name,
);

/** The main entry passes these on whole. */
const REGISTRIES = [
  "@gefkit/entropy/builtin",
  "@gefkit/family-combinatorial/spaces",
  "@gefkit/family-infinite/spaces",
];

function importsOf(name) {
  const source = join(root, "packages", name, "src");
  const files = readdirSync(source, { recursive: true }).filter((file) => file.endsWith(".ts"));
  return files.flatMap((file) =>
    Array.from(
      readFileSync(join(source, file), "utf8").matchAll(
        /(?:^(?:import|export|\})[^"\n]*from |^import |\bimport\()"([^"]+)"/gm,
      ),
      ([, target]) => ({ file, target, source }),
    ),
  );
}

test("the architecture page lists every package", () => {
  expect(layers.toSorted()).toEqual(readdirSync(join(root, "packages")).sort());
});

test.each(layers)("%s imports only the packages below it, through their indexes", (name) => {
  const below = layers.slice(layers.indexOf(name) + 1);
  const isAllowed = ({ file, target, source }) => {
    if (name === "cli" && target.endsWith("/package.json")) return true;
    if (name === "gefkit" && REGISTRIES.includes(target)) return true;
    if (target.startsWith("."))
      return name === "bench" || resolve(source, dirname(file), target).startsWith(source);
    if (target.startsWith("node:")) return name === "cli" || name === "bench";
    if (!/^@?gefkit/.test(target)) return true;
    return below.includes(target.replace(/^@?gefkit\//, ""));
  };
  expect(importsOf(name).filter((entry) => !isAllowed(entry))).toEqual([]);
});
