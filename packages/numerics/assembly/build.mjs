// Compiles the kernels and inlines their bytes, so that no runtime has to fetch a file. Their types come too.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import asc from "assemblyscript/asc";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const flags = [
  "-O3 --runtime stub --enable simd --noAssert --disableWarning 112 --bindings raw --outFile kernels.wasm",
  // The first page is the kernels' own. src/kernels lays out the rest.
  "--importMemory --noExportMemory --zeroFilledMemory --lowMemoryLimit 65536",
].flatMap((line) => line.split(" "));

const files = {};
const { error } = await asc.main([here("index.ts"), ...flags], {
  stderr: process.stderr,
  writeFile(name, contents) {
    files[name] = contents;
  },
});
if (error) throw error;

const base64 = Buffer.from(files["kernels.wasm"]).toString("base64");
writeFileSync(here("../src/kernels/bytes.generated.ts"), `export const base64: string = "${base64}";\n`);
writeFileSync(here("../src/kernels/signatures.generated.ts"), files["kernels.d.ts"]);
