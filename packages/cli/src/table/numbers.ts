// Parses numbers as spreadsheets and R write them.

export type DecimalMark = "." | ",";

const OTHER_MARK = { ".": ",", ",": "." } as const;
/** The thousands separator may be the other mark, a space or an apostrophe. */
const NUMBER_PATTERNS = {
  ".": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}([, '’])\d{3}(?:\1\d{3})*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i,
  ",": /^[-+]?(?:(?:\d+|[1-9]\d{0,2}([. '’])\d{3}(?:\1\d{3})*)(?:,\d*)?|,\d+)(?:e[-+]?\d+)?$/i,
};
const BOOLEANS = new Map([
  ["true", "1"],
  ["false", "0"],
]);
const POINT = 46;
const MINUS = 45;
const ZERO = 48;
const LETTER_E = 101;
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** Returns NaN if the cell is not a number with this decimal mark. */
export function parseNumber(cell: string, mark: DecimalMark): number {
  const trimmed = cell
    .trim()
    .replace(/[\u00a0\u2009\u202f]/g, " ")
    .replaceAll("−", "-");
  const text = BOOLEANS.get(trimmed.toLowerCase()) ?? trimmed;
  if (!NUMBER_PATTERNS[mark].test(text)) return Number.NaN;
  return Number(text.replaceAll(OTHER_MARK[mark], "").replace(/[ '’]/g, "").replace(mark, "."));
}

export function isNumeric(cell: string): boolean {
  return !(Number.isNaN(parseNumber(cell, ".")) && Number.isNaN(parseNumber(cell, ",")));
}

export function isMissing(cell: string): boolean {
  return /^(|NA|NaN|#?N\/A|NULL)$/i.test(cell.trim());
}

/**
 * The fast path: a sign, digits, and at most one decimal mark. Anything else gives NaN.
 * Integers below 2^53 and powers of ten up to 1e22 are exact, so their quotient is correctly rounded.
 */
export function parsePlainNumber(text: string, markCode: number): number {
  const end = text.length;
  const start = text.charCodeAt(0) === MINUS ? 1 : 0;
  let significand = 0;
  let markIndex = -1;
  for (let i = start; i < end; i++) {
    const code = text.charCodeAt(i);
    if (code >= ZERO && code <= ZERO + 9) significand = significand * 10 + (code - ZERO);
    else if (code === markCode && markIndex < 0) markIndex = i;
    else return (code | 32) === LETTER_E && markCode === POINT ? Number(text) : Number.NaN;
  }
  if (end <= start + (markIndex < 0 ? 0 : 1)) return Number.NaN;
  const decimalCount = markIndex < 0 ? 0 : end - 1 - markIndex;
  if (significand < 2 ** 53 && decimalCount <= 22)
    return (start > 0 ? -significand : significand) / POWERS_OF_TEN[decimalCount];
  return Number(markCode === POINT ? text : text.replace(",", "."));
}
