import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import {
  createTemporaryDirectory,
  expectCloseToEach,
  runExpectingError,
  runInProcess,
  runJson,
  splitArgs,
} from "./support.ts";

const { writeFile, getPath } = createTemporaryDirectory();
const FIT_ARGS = splitArgs("fit - --mean x=1 --mean kind:a=0.25");
const CLEAN_CSV = "name,x,kind\nAnn,-1.5,a\nBob,0.5,b\nCy,2.5,b\n";

describe("fit reads a table as users save it", () => {
  test.each(
    Object.entries({
      clean: CLEAN_CSV,
      tabs: CLEAN_CSV.replaceAll(",", "\t"),
      bars: CLEAN_CSV.replaceAll(",", "|"),
      "semicolons and decimal commas": CLEAN_CSV.replaceAll(",", ";").replaceAll(".", ","),
      "quoted decimal commas": 'name,x,kind\nAnn,"-1,5",a\nBob,"0,5",b\nCy,"2,5",b\n',
      "a byte-order mark and CRLF": `\uFEFF${CLEAN_CSV.replaceAll("\n", "\r\n")}`,
      "CR alone": CLEAN_CSV.replaceAll("\n", "\r"),
      "mixed line ends, and none at the end": 'name,x,kind\r\nAnn,-1.5,"a"\r\nBob,0.5,b\rCy,2.5,b',
      "case and spaces": " Name , X , KIND \nAnn, -1.5 , A\nBob, 0.5, b\nCy, 2.5, b\n",
      "empty rows": "\nname,x,kind\n\nAnn,-1.5,a\n,,\n  \nBob,0.5,b\nCy,2.5,b\n,,\n\n",
      "a title": `Survey of 2020, first wave\nExported,2021\n\n${CLEAN_CSV}`,
      "a padded title": `Survey,,\n,,\n${CLEAN_CSV}`,
      "a sep= line": `sep=;\r\n${CLEAN_CSV.replaceAll(",", ";")}`,
      "trailing separators": CLEAN_CSV.replaceAll("\n", ",\n"),
      "trailing separators under the header only": CLEAN_CSV.replace(/,(a|b)\n/g, ",$1,\n"),
      "R's write.table": '"x" "kind"\n"Ann A" -1.5 "a"\n"Bob" 0.5 "b"\n"Cy" 2.5 "b"\n',
      "R's write.csv": '"","x","kind"\n"1",-1.5,"a"\n"2",0.5,"b"\n"3",2.5,"b"\n',
      "aligned columns": "       x kind\nAnn -1.5    a\nBob  0.5    b\nCy   2.5    b\n",
      "line breaks in quotes": CLEAN_CSV.replace("Bob", '"Bob,\r\n""B""\n"'),
      "other spellings of numbers": "name,x,kind\nAnn,−15e-1,a\nBob,+.5,b\nCy,2.500,b\n",
      "missing values and duplicate names in unused columns": "n,x,kind,n\nNA,-1.5,a,\n,0.5,b,\n,2.5,b,?\n",
    }),
  )("%s", async (_, text) => {
    // By hand: Ann has 1/4, and −0.375 + 0.5 p + 2.5 (0.75 − p) = 1.
    const expected = expectCloseToEach([0.25, 0.25, 0.5]);
    expect((await runJson(FIT_ARGS, text)).distribution).toEqual(expected);
    const bytes = Array.from(Buffer.from(text), (byte) => Uint8Array.of(byte));
    expect((await runJson(FIT_ARGS, bytes)).distribution).toEqual(expected);
  });

  test.each([
    ["x\nTRUE\nfalse\n", 0.5, []],
    ["x\n0,5\n1,500\n", 1, []],
    ["x;y\n1.000,5;a\n2 000,5;b\n", 1500.5, []],
    ["x,y\n1.250,a\n1.750,b\n", 1.5, []],
    ['x,y\n"1,250",a\n"1,750",b\n', 1500, ["--decimal", "point"]],
    ['x,y\n"1,250",a\n"1,750",b\n', 1.5, ["--decimal", "comma"]],
  ])("the numbers in %j have the mean %d", async (text, mean, options) => {
    expect((await runJson(["fit", "-", "--mean", `x=${mean}`, ...options], text)).before).toEqual([mean]);
  });

  test("numbers are parsed with correct rounding", async () => {
    const cell = fc.oneof(
      fc.double({ min: -1e100, max: 1e100, noNaN: true }).map(String),
      fc.stringMatching(/^-?\d{1,12}\.\d{1,12}$/),
    );
    await fc.assert(
      fc.property(fc.array(cell, { minLength: 40, maxLength: 40 }), async (cells) => {
        const text = `${cells.map((_, j) => `s${j}`)}\n${cells}\n`;
        // Listed targets come back as they were read.
        const dataPath = writeFile("data.csv", text);
        const { target } = await runJson(["fit", dataPath, "--targets", "-"], text);
        expect(target).toEqual(cells.map((x) => Number(x) + 0));
      }),
      { numRuns: 25 },
    );
  });

  test("rows are the same wherever the chunk boundaries fall", async () => {
    const rows = Array.from({ length: 30_000 }, (_, i) => `${i % 9973 ? "é" : '"a\nb"'},${i}.5\r\n`);
    const inputPath = writeFile("long.csv", `name,x\r\n${rows.join("")}`);
    const { rows: count, before } = await runJson([
      "fit",
      inputPath,
      "--mean",
      "x=14000",
      "-o",
      getPath("out.csv"),
    ]);
    expect([count, ...before]).toEqual(expectCloseToEach([30_000, 15_000]));
    const written = readFileSync(getPath("out.csv"), "utf8");
    expect(written.replace(/,[^,]+\r\n/g, "\r\n") === readFileSync(inputPath, "utf8")).toBe(true);
  });
});

describe("fit rejects invalid or ambiguous input, and names the location", () => {
  test.each([
    [CLEAN_CSV.replace("0.5", ""), 'row 3, column "x": the cell is empty'],
    [`Title\n\n${CLEAN_CSV.replace("0.5", "NA")}`, 'row 5, column "x": "NA" marks a missing value'],
    [CLEAN_CSV.replace("0.5", "0x10"), 'row 3, column "x": "0x10" is not a finite number'],
    [CLEAN_CSV.replace("0.5", "1e999"), '"1e999" is not a finite number'],
    [CLEAN_CSV.replace("0.5", "-"), '"-" is not a finite number'],
    [CLEAN_CSV.replace("0.5", "\x1b[2J\x9b"), '"\\u001b[2J\\u009b" is not a finite number'],
    [CLEAN_CSV.replace("0.5", '"1,234"'), 'row 3, column "x": "1,234" could be 1234 or 1.234'],
    ["x;kind\n1.234;a\n2;b\n", 'row 2, column "x": "1.234" could be 1.234 or 1234'],
    [
      CLEAN_CSV.replace("0.5", '"0,5"'),
      'row 3, column "x": "0,5" implies a decimal comma, but "-1.5" in row 2',
    ],
    [CLEAN_CSV.replaceAll(".", ","), "row 2: 4 cells, but the header in row 1 has 3 columns"],
    ['kind,x\n"a",1,5\n"b",0,5\n', "row 2: 3 cells, but the header in row 1 has 2 columns"],
    [`${CLEAN_CSV}Source: us\n`, "row 5: 1 cell, but the header in row 1 has 3 columns"],
    [CLEAN_CSV.replace("name", "x"), 'row 1: columns 1 and 2 are both named "x"'],
    [CLEAN_CSV.replace("x", "y"), 'row 1: no column is named "x"; the header has "name", "y", "kind"'],
    [CLEAN_CSV.replace("Bob", '"Bob'), "row 3: a quote is unclosed"],
    [CLEAN_CSV.replace("0.5,b", "0.5,A"), 'row 3, column "kind": "A" may be the same level as "a" in row 2'],
    [CLEAN_CSV.replace("0.5,b", "0.5,NA"), 'row 3, column "kind": "NA" marks a missing value'],
    [CLEAN_CSV.replace("5,a", "5,c"), 'column "kind": no row has "a"; the levels are "c", "b"'],
    [CLEAN_CSV.replace("0.5", "50%"), '"50%" is not a finite number; save the column as plain numbers'],
    ["x;kind\n0,5;1;a\n2,5;3;b\n", "row 2: 3 cells, but the header in row 1 has 2 columns"],
    ["name,x,kind\n", "row 1: the header has no rows"],
    ["\n", "is empty"],
  ])("%j", async (text, message) => {
    const line = await runExpectingError(FIT_ARGS, text);
    expect(line).toContain("standard input");
    expect(line).toContain(message);
  });

  test.each([
    ["x\n1\n\n3\n", 3],
    ["x\n\n1\n3\n", 2],
    ['x\n""\n1\n3\n', 2],
    ['x\n1\n3\n""\n', 4],
  ])("an empty row in the single column of %j is an empty cell", async (text, row) => {
    expect(await runExpectingError(splitArgs("fit - --mean x=2"), text)).toContain(
      `row ${row}, column "x": the cell is empty`,
    );
  });

  test("a second header is not a row, even where only levels are read", async () => {
    expect(await runExpectingError(splitArgs("fit - --mean kind:a=0.5"), CLEAN_CSV + CLEAN_CSV)).toContain(
      "row 5: the header is repeated",
    );
  });

  test("a column with too many levels is rejected before the input ends", async () => {
    function* generateRows() {
      yield Buffer.from("kind,x\n");
      for (let i = 0; ; i++)
        yield Buffer.from(Array.from({ length: 999 }, (_, j) => `k${i}-${j},1\n`).join(""));
    }
    const args = ["fit", writeFile("clean.csv", CLEAN_CSV), ...splitArgs("--reference - --match kind")];
    expect(await runExpectingError(args, generateRows())).toContain("use at most 2048");
  });
});

describe("fit --out writes the rows back", () => {
  const writeBack = async (text: string) =>
    (await runInProcess(splitArgs("fit - --mean x=2 --out -"), { stdin: text })).stdout;

  test.each([
    [
      '\uFEFFsep=;\r\nTitle\r\n\r\nn;x\r\n"a";1,5\r\n b ;2,50',
      '\uFEFFsep=;\r\nTitle\r\n\r\nn;x;weight\r\n"a";1,5;0,5\r\n b ;2,50;0,5',
    ],
    ['"x" "n"\n"r1" 1 "a"\n"r2" 3 NA\n', '"x" "n" "weight"\n"r1" 1 "a" 0.5\n"r2" 3 NA 0.5\n'],
    ["x,n\n-1,5+F(1)\n5,b\n", 'x,n,weight\n-1,"5+F(1)",0.5\n5,b,0.5\n'],
    ["n,x\n007,1,\n1e3,3,\n", "n,x,,weight\n007,1,,0.5\n1e3,3,,0.5\n"],
    ['x,n\n"1,5",a\n"2,5",b\n', 'x,n,weight\n"1,5",a,"0,5"\n"2,5",b,"0,5"\n'],
    ["=t\n@n,x\n=1+1,-1\n-2+3,+5\n", `"'=t"\n"'@n",x,weight\n"'=1+1",-1,0.5\n"'-2+3",+5,0.5\n`],
  ])("%j keeps its dialect", async (text, expected) => {
    expect(await writeBack(text)).toBe(expected);
  });

  test("a weight of three decimals cannot be read back as thousands", async () => {
    const args = splitArgs("fit - --mean x=2 --total 2.25 --out -");
    const { stdout } = await runInProcess(args, { stdin: "n;x\na;1\nb;3\n" });
    expect(stdout).toBe("n;x;weight\na;1;1,1250\nb;3;1,1250\n");
    expect((await runJson(splitArgs("fit - --mean x=2 --report weight"), stdout)).report.before).toEqual([
      1.125,
    ]);
  });

  test("formulas are escaped under every delimiter, and the output can be read back", async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab=+-@\t\n ,;|"é'), maxLength: 6 });
    await fc.assert(
      fc.property(cell, cell, fc.constantFrom(",", ";", "\t"), async (a, b, delimiter) => {
        const rows = [
          ["n", "x", "m"],
          [`k${a}`, "1", a],
          [b.trim() ? b : "b", "3", b],
        ];
        const output = await writeBack(Papa.unparse(rows, { delimiter }));
        for (const guess of ",;\t|")
          for (const field of output.split(new RegExp(`[${guess}\r\n]`)))
            expect(field).not.toMatch(/^[" ]*[-+=@]/);
        const { data } = Papa.parse<string[]>(output, { delimiter, newline: "\r\n" });
        expect(data.map((row) => row.slice(0, 3).map((text) => text.replaceAll("'", "")))).toEqual(rows);
        const { before } = await runJson(
          ["fit", "-", "--measure", "weight", "--mean", "x=2", "--mean", `n:k${a}=0.5`],
          output,
        );
        expect(before).toEqual([2, 0.5]);
      }),
    );
  });
});

describe("levels", () => {
  test.each([
    [
      'id,code\n1,"1.1"\n2,"1.10"\n3,"1.2"\n4,"1.2"\n',
      "--mean code:1.1=0.3 --mean code:1.10=0.2",
      [0.25, 0.25],
    ],
    ['n,code\n"a,""b" ,"01"\n",",1.0\n"","1.0"\nd,2\n', "--mean code:1=0.3", [0.25]],
    ['"n"  "code"\n"a b"   "1"\n"c"  "1.0"\n', "--mean code:1=0.3", [0.5]],
    ["treat,x\n0.0,1\n0,3\n1.0,9\n", "--where treat=0 --mean x=2.5", [2]],
    ["region\nNA\nEU\n", "--mean region:NA=0.3", [0.5]],
    ['region\n"NA"\n"EU"\n', "--mean region:EU=0.3", [0.5]],
  ])("%j with %s", async (text, options, expected) => {
    expect((await runJson(splitArgs(`fit - ${options}`), text)).before).toEqual(expected);
  });

  test("--match takes R's factors as levels, and a fully quoted file's numbers as numbers", async () => {
    const getColumns = async (text: string) =>
      (await runJson(splitArgs("fit - --reference-where t=1 --match code"), text)).columns;
    expect(await getColumns('"t","code"\n1,"1.1"\n1,"1.10"\n')).toEqual(["code:1.1", "code:1.10"]);
    expect(await getColumns('"t","code"\n"1","1.1"\n"1","1.2"\n')).toEqual(["code"]);
  });

  test.each([
    ['r\nNA\n"NA"\n"EU"\n', "--mean r:NA=0.5", 'row 2, column "r": "NA" marks a missing value'],
    ["r\n1.1\n1.10\n2\n", "--mean r:1.1=0.3 --mean r:1.10=0.3", "matches both levels"],
  ])("rejects %j with %s", async (text, options, message) => {
    expect(await runExpectingError(splitArgs(`fit - ${options}`), text)).toContain(message);
  });
});

describe("a row of totals", () => {
  const args = splitArgs("fit - --mean x=2");

  test.each([
    ["n,x\na,1\nb,3\nTotal,4\n", 4],
    ["n;x\na;1,1\nb;3,2\nGrand total;4,3\nc;1\n", 4],
    ["n,x\na,1\nb,3\nc,2\n,6\n", 5],
    [`n,x\n${"a,1\nb,3\n".repeat(200)}TOTAL,800\n`, 402],
  ])("is an error (%#)", async (text, row) => {
    expect(await runExpectingError(args, text)).toContain(`row ${row}: this is a row of totals`);
  });

  test("is data if it is not the sum", async () => {
    expect((await runJson(args, "eclipse,x\nnone,0\npartial,1\ntotal,5\n")).before).toEqual(
      expectCloseToEach([2]),
    );
  });
});
