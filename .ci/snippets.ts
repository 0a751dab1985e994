// Runs every ts block in the README and docs/, and compares what it prints with the text block after it.
// With --write, the text blocks are brought up to date instead. The programs stay in .cache for tsc.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { format } from "node:util";

const BLOCK = /^```ts\n(.*?)^```\n(?:\n```text\n(.*?)^```\n)?/gms;
const folder = resolve(".cache/snippets");
const shouldWrite = process.argv.includes("--write");
const pages = ["README.md", ...readdirSync("docs").map((name) => `docs/${name}`)].filter((page) =>
  page.endsWith(".md"),
);

async function printedBy(file: string): Promise<string> {
  const { log } = console;
  let printed = "";
  console.log = (...values) => {
    printed += `${format(...values)}\n`;
  };
  try {
    await import(pathToFileURL(file).href);
  } finally {
    console.log = log;
  }
  return printed;
}

rmSync(folder, { recursive: true, force: true });
mkdirSync(folder, { recursive: true });
writeFileSync(`${folder}/tsconfig.json`, JSON.stringify({ extends: "../../tsconfig.base.json" }));
let count = 0;
for (const page of pages) {
  let text = readFileSync(page, "utf8");
  for (const [index, [block, program, shown]] of [...text.matchAll(BLOCK)].entries()) {
    const file = `${folder}/${basename(page, ".md")}-${index + 1}.ts`;
    writeFileSync(file, program);
    const printed = await printedBy(file);
    count++;
    if (shown === undefined || shown === printed) continue;
    if (shouldWrite)
      text = text.replace(block, () => `${block.slice(0, -shown.length - 4)}${printed}\`\`\`\n`);
    else {
      console.error(`${page}, block ${index + 1}, shows\n${shown}but prints\n${printed}`);
      process.exitCode = 1;
    }
  }
  if (shouldWrite) writeFileSync(page, text);
}
console.log(`Ran ${count} snippets.`);
