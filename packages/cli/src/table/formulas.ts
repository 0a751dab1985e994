// Prevents CSV injection. A spreadsheet may guess another delimiter than the file's. It then ignores the quotes,
// and a cell can start after any delimiter or line break inside the text.

const CELL_START = String.raw`(?<=^|[,;|\t\r\n])`;
const FORMULA_AHEAD = String.raw`(?=(?:"|[^\S\t\r\n])*[-+=@＝＋－＠])`;
const FORMULA_START = new RegExp(String.raw`${CELL_START}${FORMULA_AHEAD}|^(?=[\t\r])`, "g");
const ESCAPE = new RegExp(String.raw`${CELL_START}'${FORMULA_AHEAD}|^'(?=[\t\r])`, "g");
const SIGNED_NUMBER = /^\s*[-+][.,]?\d[\d.,'’ \u00a0\u202f]*(?:e[-+]?\d+)?%?\s*$/i;

/** A signed number is not a formula. The first test is the fast path. */
export function needsEscaping(cell: string): boolean {
  return /[-+=@＝＋－＠\t\r]/.test(cell) && !SIGNED_NUMBER.test(cell) && cell.search(FORMULA_START) >= 0;
}

/** Inserts an apostrophe wherever a formula could start. */
export function escapeFormulas(cell: string): string {
  return needsEscaping(cell) ? cell.replace(FORMULA_START, "'") : cell;
}

/** With semicolons and decimal commas, the row `-1,5+F(x)` is one formula. Quotes around its text make it invalid. */
export function continuesSignedNumber([first, second = ""]: readonly string[]): boolean {
  return /[(|!]/.test(second) && SIGNED_NUMBER.test(first);
}

export function unescapeFormulas(cell: string): string {
  return cell.includes("'") ? cell.replace(ESCAPE, "") : cell;
}
