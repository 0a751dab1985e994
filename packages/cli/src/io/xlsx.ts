import { createInputError, formatList, formatValue } from "@gefkit/numerics";
import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { assertDecompressedSize } from "./size-limits.ts";

/** The address of a cell that has content. */
const CELL_ADDRESS = /<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]+)(\d+)["'][^<>/]*>/g;

/** Reads the worksheet `sheetName`, by default the first that has rows. */
export async function readWorksheet(fileName: string, bytes: Buffer, sheetName: string | undefined) {
  assertWorkbookSize(fileName, bytes);
  const sheets = (await readWorkbook(bytes)).filter(({ data }) => data.length > 0);
  const names = sheets.map(({ sheet }) => sheet);
  const index = sheetName === undefined ? 0 : names.indexOf(sheetName);
  if (index < 0)
    throw createInputError(
      `${fileName} has no worksheet ${formatValue(sheetName)} with rows; it has ${formatList(names)}.`,
    );
  const warning =
    sheetName === undefined && names.length > 1
      ? `${fileName} has the worksheets ${formatList(names)}, and only the first was read; select one as FILE#WORKSHEET.`
      : undefined;
  return { rows: sheets[index]?.data ?? [], warning };
}

/** read-excel-file has no limits, and pads each worksheet to a dense rectangle. */
function assertWorkbookSize(fileName: string, bytes: Buffer): void {
  let [byteCount, cellCount] = [0, 0];
  const worksheets = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (/\.(xml|rels)$/.test(name)) byteCount += originalSize;
      assertDecompressedSize(fileName, "bytes of XML", byteCount);
      return /worksheets\/[^/]+\.xml$/.test(name);
    },
  });
  for (const xml of Object.values(worksheets)) {
    let [rowCount, columnCount] = [0, 0];
    for (const [, letters, digits] of strFromU8(xml).matchAll(CELL_ADDRESS)) {
      const columnNumber = [...letters].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0);
      rowCount = Math.max(rowCount, Number(digits));
      columnCount = Math.max(columnCount, columnNumber);
    }
    cellCount += rowCount * columnCount;
    assertDecompressedSize(fileName, "worksheet cells", cellCount);
  }
}
