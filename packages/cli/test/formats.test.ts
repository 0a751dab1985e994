import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  getFixturePath,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile } = createTemporaryDirectory();
const SHOPS = "shop,size\nCafé,2\nThé,4\nCafé,9\nThé,1\n";
const FIT_ARGS = splitArgs("fit - --mean shop:Café=0.8");
const EXPECTED = expectCloseToEach([0.4, 0.1, 0.4, 0.1]);
const ASCII_ROWS = "Tea,1\n".repeat(60_000);
const readFixture = (name: string) => readFileSync(getFixturePath(name));

describe("encodings", () => {
  test.each(
    Object.entries({
      "UTF-16LE": Buffer.from(`\uFEFF${SHOPS.replaceAll(",", "\t")}`, "utf16le"),
      "UTF-16BE": Buffer.from(`\uFEFF${SHOPS}`, "utf16le").swap16(),
      "gzip of UTF-8": gzipSync(SHOPS),
      "gzip of UTF-16": gzipSync(Buffer.from(`\uFEFF${SHOPS}`, "utf16le")),
    }),
  )("%s gives the UTF-8 result, from a file or byte by byte", async (name, bytes) => {
    expect((await runJson(FIT_ARGS.with(1, writeFile(name, bytes)))).distribution).toEqual(EXPECTED);
    expect(
      (
        await runJson(
          FIT_ARGS,
          Array.from(bytes, (byte) => Uint8Array.of(byte)),
        )
      ).distribution,
    ).toEqual(EXPECTED);
  });

  test("Windows-1252 warns only if non-ASCII text is used or written", async () => {
    const stdin = [Buffer.from(SHOPS.replace("size", "BMI").replace(/^(.*),(.*)$/gm, "$2,$1"), "latin1")];
    expect((await runJson(FIT_ARGS, stdin, "--encoding")).distribution).toEqual(EXPECTED);
    await runJson([...FIT_ARGS, "--encoding", "windows-1252"], stdin);
    await runJson(splitArgs("fit - --mean BMI=4"), stdin);
    const { stdout, stderr } = await runInProcess(splitArgs("fit - --mean BMI=4 -o -"), { stdin });
    expect(stdout).toContain("2,Café,0.25");
    expect(stderr).toContain("warning: standard input was decoded as windows-1252");
  });

  test("another code page needs --encoding, and the error says so", async () => {
    const stdin = [Buffer.from("city\n\xa3\xf3d\x9f\nKrak\xf3w\n", "latin1")];
    const args = splitArgs("fit - --mean city:Łódź=0.75");
    expect(await runExpectingError(args, stdin)).toContain("--encoding");
    expect((await runJson([...args, "--encoding", "windows-1250"], stdin)).distribution).toEqual(
      expectCloseToEach([0.75, 0.25]),
    );
    expect(await runExpectingError([...args, "--encoding", "utf-8"], stdin)).toContain("is not valid utf-8");
    expect(await runExpectingError([...args, "--encoding", "polish"], stdin)).toContain(
      '"polish" is unknown',
    );
  });

  test.each([
    ["utf8", undefined],
    ["latin1", "--encoding"],
  ] as const)("%s is recognized after a long ASCII prefix", async (encoding, warning) => {
    const stdin = [Buffer.from(`shop,size\n${ASCII_ROWS}Café,2\n`, encoding)];
    expect((await runJson(FIT_ARGS, stdin, warning)).distribution.at(-1)).toBeCloseTo(0.8, 10);
  });

  test.each([SHOPS, "shop\nTea\n"])(
    "UTF-16 without a byte-order mark needs --encoding (%#)",
    async (text) => {
      const stdin = [Buffer.from(text, "utf16le")];
      const args = splitArgs(`fit - --mean shop:${text === SHOPS ? "Café" : "Tea"}=1`);
      expect(await runExpectingError(args, stdin)).toContain("--encoding");
      expect((await runJson([...args, "--encoding", "utf-16le"], stdin)).mean).toEqual([1]);
    },
  );

  test("a file of two encodings is an error", async () => {
    const stdin = [Buffer.from(SHOPS + ASCII_ROWS), Buffer.from("Café,2\n", "latin1")];
    expect(await runExpectingError(FIT_ARGS, stdin)).toContain("is not valid utf-8");
  });

  test("valid UTF-8 is read as UTF-8, wherever a chunk ends", async () => {
    const prefix = fc.constantFrom(
      "",
      "<meta charset=windows-1252>",
      "# coding: cp1252",
      "Caf+AOk-",
      "\x01\x02",
      "\0",
      "a\0b\0c\0",
    );
    const text = fc.string({ unit: "grapheme", minLength: 1, maxLength: 4 });
    const padding = fc.oneof(fc.constant(0), fc.integer({ min: 2 ** 14 - 50, max: 2 ** 14 }));
    await fc.assert(
      fc.property(prefix, text, padding, async (start, end, length) => {
        const row = `1,${start}${"a".repeat(length)}é${end.replace(/[",;|]/g, "")}${start}`;
        const { stdout } = await runInProcess(splitArgs("fit - --mean x=1 -o -"), { stdin: `x,n\n${row}\n` });
        expect(stdout).toBe(`x,n,weight\n${row},1\n`);
      }),
    );
  });
});

describe("xlsx and Parquet", () => {
  test.each(["shops.xlsx#shops", "shops-snappy.parquet", "shops-zstd.parquet"])(
    "%s keeps its types",
    async (name) => {
      const args = [
        "fit",
        getFixturePath(name),
        ...splitArgs("--mean shop:Café=0.8 --report size,open,code:1.1,code:NA"),
      ];
      for (const options of [[], ["--decimal", "comma"]])
        expect(await runJson([...args, ...options])).toMatchObject({
          distribution: EXPECTED,
          report: { before: [4.03125, 0.75, 0.25, 0.5] },
        });
      const { stdout } = await runInProcess([...args, "-o", "-"]);
      expect(stdout).toContain(',"shop","size","code","open","day","weight"\n');
      expect(stdout).toContain('\n"a","Café",2.125,"1.1",TRUE,2026-01-01,0.');
      expect((await runJson(FIT_ARGS, stdout)).distribution).toEqual(EXPECTED);
    },
  );

  test("a workbook's first worksheet is read with a warning, and # selects another", async () => {
    const path = getFixturePath("shops.xlsx");
    const { distribution } = await runJson(
      ["fit", path, "--targets", `${path}#targets`],
      "",
      "only the first was read",
    );
    expect(distribution).toEqual(EXPECTED);
    expect(await runExpectingError(FIT_ARGS.with(1, `${path}#other`))).toContain('it has "shops", "targets"');
    const copy = writeFile("copy.xlsx", readFixture("shops.xlsx"));
    expect(await runExpectingError([...FIT_ARGS.with(1, `${copy}#shops`), "-o", copy])).toContain(
      "the output is CSV",
    );
  });

  test.each([
    ["gzip", gzipSync(SHOPS)],
    ["xlsx", readFixture("shops.xlsx")],
    ["Parquet", readFixture("shops-zstd.parquet")],
  ])("a truncated %s file is an error", async (format, bytes) => {
    expect(await runExpectingError(FIT_ARGS, [bytes.subarray(0, -30)])).toContain(
      `Cannot read standard input as ${format}`,
    );
  });
});

describe("the decompressed size is limited", () => {
  test("of a gzip row", async () => {
    const stdin = [gzipSync(`shop,size\n${ASCII_ROWS}`), gzipSync("a".repeat(2 ** 24 + 2 ** 16))];
    expect(await runExpectingError(FIT_ARGS, stdin)).toContain("the row exceeds 16 MB");
  });

  test("of Parquet rows", async () => {
    expect(await runExpectingError(FIT_ARGS, [readFixture("oversized.parquet")])).toContain(
      "more than 50,000,000 rows",
    );
  });

  test("of a workbook's XML", async () => {
    const bytes = Buffer.from(
      zipSync({
        "xl/worksheets/sheet1.xml": hash("shake256", "", { outputLength: 2 ** 20, outputEncoding: "buffer" }),
      }),
    );
    // Sets the uncompressed size in the central directory.
    bytes.writeUInt32LE(2 ** 29, bytes.lastIndexOf("PK\x01\x02") + 24);
    expect(await runExpectingError(FIT_ARGS, [bytes])).toContain("bytes of XML");
  });

  test("of a sparse worksheet", async () => {
    const entries = unzipSync(readFixture("shops.xlsx"));
    const name = "xl/worksheets/sheet1.xml";
    const lastRow = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    entries[name] = strToU8(strFromU8(entries[name]).replace("</sheetData>", lastRow));
    expect(await runExpectingError(FIT_ARGS, [zipSync(entries)])).toContain("worksheet cells");
  });
});
